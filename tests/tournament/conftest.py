import pytest

from tests.tournament.tools import QUALIFYING


@pytest.fixture
def run(cli, tmp_path):
    """Runs a command on an event and its rows."""

    def run_with(rows, event=QUALIFYING, command="table", titles="Stage,Round,Name,Game 1,Game 2"):
        (toml := tmp_path / "cup.toml").write_text(event)
        (csv := tmp_path / "cup.csv").write_text("\n".join([titles, *rows.split(";")]))
        return cli("tournament", command, toml, csv, "--json")

    return run_with
