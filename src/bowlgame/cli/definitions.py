"""What the command line states about a season or a tournament, and the file that defines it."""

from pathlib import Path
from typing import Any

from bowlgame.cli.options import Invocation
from bowlgame.files.findings import Reading
from bowlgame.limits import MOST_SEASON_FILE_BYTES
from bowlgame.rules.choose import read_toml

_RESULT_FILES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def stated_game(call: Invocation, reading: Reading) -> dict[str, Any]:
    if not (call.game or call.rules):
        return {}
    return {"game": reading.variant.id, "options": reading.variant.options}


def names_a_file(given: str) -> bool:
    return given.lower().endswith(".toml") or Path(given).is_file()


def holds_results(file: str) -> bool:
    return Path(file).suffix.lower() in _RESULT_FILES


def definition_in(file: str) -> dict[str, Any]:
    """Without a name of its own, it takes the file's."""
    return {"name": Path(file).stem} | read_toml(file, MOST_SEASON_FILE_BYTES)
