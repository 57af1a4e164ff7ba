import pytest


@pytest.fixture
def table(cli, tmp_path):
    """The JSON of `league table` for a season's text, or a format's name, and a file's rows."""

    def run(season, rows, *flags, fails=False):
        (results := tmp_path / "results.csv").write_text("\n".join(rows), encoding="utf-8")
        if "=" in season:
            (tmp_path / "season.toml").write_text(season, encoding="utf-8")
            season = tmp_path / "season.toml"
        outcome = cli("league", "table", season, results, "--json", *flags)
        assert outcome.code == fails, outcome.err
        return outcome.err if fails else outcome.json

    return run
