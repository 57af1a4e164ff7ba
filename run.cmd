@echo off
setlocal
set "launcher=python"
where py >nul 2>nul && set "launcher=py -3"
%launcher% "%~dp0tools\bootstrap.py" run || exit /b 1
"%~dp0.venv\Scripts\python.exe" -P -m bowlgame %*
