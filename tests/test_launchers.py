"""The files that start bowlgame. `tools/wine.py` runs those for Windows."""

import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from tools import bootstrap

ROOT = Path(__file__).parent.parent


def test_the_double_click_on_macos_starts_from_any_folder(tmp_path):
    (folder := tmp_path / "Kegelclub Süd").mkdir()
    (folder / "run").write_text('#!/bin/sh\necho "$@"')
    (folder / "run").chmod(0o755)
    launcher = shutil.copy(ROOT / "scoreboard.command", folder)
    assert subprocess.check_output([launcher], cwd="/") == b"serve --lan --open\n"


@pytest.mark.parametrize("name", ["run.cmd", "scoreboard.cmd"])
def test_batch_files_read_alike_in_every_code_page(name):
    text = (ROOT / name).read_bytes()
    assert text.isascii() and text.count(b"\n") == text.count(b"\r\n")


def test_an_install_below_an_umlaut_is_found_in_every_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Jörg"
    packages = root / ".venv/Lib/site-packages"
    link = packages / "_editable_impl_bowlgame.pth"
    (root / "src").mkdir(parents=True)

    def pip(line, **_):
        if "pip" in line:
            link.write_text(str(root / "src"), encoding="utf-8")
        return subprocess.CompletedProcess(line, 0)

    for name, path in {"ROOT": root, "VENV": root / ".venv", "STAMP": root / "stamp"}.items():
        monkeypatch.setattr(bootstrap, name, path)
    monkeypatch.setattr(bootstrap, "stamp_for", str)
    monkeypatch.setattr(bootstrap.venv, "create", lambda *_, **__: packages.mkdir(parents=True))
    monkeypatch.setattr(subprocess, "run", pip)
    monkeypatch.setattr(sys, "path", sys.path[:])
    assert bootstrap.install("run") == 0
    site.addsitedir(str(packages))
    assert link.read_bytes().isascii() and str(root / "src") in sys.path
