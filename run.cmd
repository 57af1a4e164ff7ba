@echo off
setlocal
rem Each is asked, as it may be missing, too old, or only a link to the Microsoft Store.
set "probe=import sys; sys.exit(sys.version_info < (3, 11))"
set "launcher=py -3"
call %launcher% -c "%probe%" >nul 2>nul
if %errorlevel% equ 0 goto found
set "launcher=python"
call %launcher% -c "%probe%" >nul 2>nul
if %errorlevel% equ 0 goto found
>&2 echo bowlgame needs Python 3.11 or newer, from python.org
>&2 echo bowlgame braucht Python 3.11 oder neuer, von python.org
exit /b 1

:found
call %launcher% -P "%~dp0tools\bootstrap.py" run
if %errorlevel% neq 0 exit /b 1
"%~dp0.venv\Scripts\python.exe" -P -m bowlgame %*
exit /b %errorlevel%
