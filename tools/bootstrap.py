"""Create .venv and install the project into it: `bootstrap.py run` or `bootstrap.py check`.

A stamp is written only after a whole install, so an interrupted one is started afresh.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "installed"
EXTRAS = {"run": "bulk,web", "check": "bulk,web,dev"}


def stamp_for(purpose: str) -> str:
    # The path is part of it, because a virtual environment does not survive being moved.
    needs = [
        (ROOT / name).read_text(encoding="utf-8") for name in ("pyproject.toml", "constraints.txt")
    ]
    return "\n".join([str(ROOT), *needs, purpose])


def link_sources_in_ascii() -> None:
    """The path is written as UTF-8, but Python 3.11 reads it in Windows' code page."""
    sources = ROOT / "src"
    for link in VENV.glob("**/site-packages/*bowlgame.pth"):
        if not link.read_bytes().isascii():
            link.write_text(os.path.relpath(sources, link.parent), encoding="ascii")


def install(purpose: str) -> int:
    installed = STAMP.read_text(encoding="utf-8") if STAMP.exists() and PYTHON.exists() else ""
    if installed in (stamp_for(purpose), stamp_for("check")):
        return 0
    print("bowlgame: installing into .venv (once; this needs the internet)", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    reusable = installed.startswith(f"{ROOT}\n")
    if not reusable:
        venv.create(VENV, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--constraint", "constraints.txt", "--editable", f".[{EXTRAS[purpose]}]"]
    result = subprocess.run(
        pip + wanted, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False
    )
    link_sources_in_ascii()
    if result.returncode:
        if reusable and result.returncode > 0:  # offline, say: what worked before must stay
            STAMP.write_text(installed, encoding="utf-8")
        print("bowlgame: the install failed; the next start tries again", file=sys.stderr)
        return 1
    # pip compiles what it copies, but not an editable project. Every start would pay for that
    # where Python may not write its caches.
    subprocess.run([str(PYTHON), "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)
    STAMP.write_text(stamp_for(purpose), encoding="utf-8")
    return 0


def main() -> int:
    with (ROOT / ".venv.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        return install(sys.argv[1])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("bowlgame: the install was interrupted; the next start tries again")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bowlgame: cannot create .venv: {error}")
