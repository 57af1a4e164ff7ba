"""The files that start bowlgame. `tools/wine.py` runs those for Windows."""

import shutil
import subprocess
from pathlib import Path

import pytest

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
