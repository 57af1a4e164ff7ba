"""Starting the scoreboard on a club's laptop."""

import os
from pathlib import Path

import pytest

from bowlgame.web import app

LINK = "http://192.168.178.100:8300/?key=" + "k" * 22


@pytest.fixture
def wrong_registry(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\n"
        "for ending in ('.js', '.css', '.svg'): mimetypes.add_type('text/plain', ending)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_static_files_keep_their_types_whatever_the_system_says(wrong_registry, server):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for file in Path(app.__file__).with_name("static").iterdir():
        answer = server.guest.get(f"/static/{file.name}")
        assert answer.headers["content-type"].split(";")[0] == types[file.suffix]
