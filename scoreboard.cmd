@echo off
rem To double-click on Windows. After a failure the window stays, so that the reason can be read.
call "%~dp0run.cmd" serve --lan --open %*
if %errorlevel% equ 0 exit /b 0
pause
exit /b 1
