import json

import pytest

from bowlgame.book.exchange import json_import
from bowlgame.book.storage import file, migrate, opening
from tests.book.tools import sql


@pytest.mark.usefixtures("full_book")
@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_csv_export_reads_back(cli, tmp_path, lang):
    text = cli(f"book export --lang {lang}").out
    assert text.startswith("\ufeffdate" + {"en": ",", "de": ";"}[lang]) and "'=A1" in text
    outcome = cli("check --json", stdin=text)
    assert (outcome.code, outcome.warnings) == (0, "")
    assert [(row["player"], row["total"]) for row in outcome.lines[:7]] == [
        ("=A1", 319),
        ("'+B", 124),
        ('C; "D"', 523),
        ("T", 29),
        ("F", 2),
        ("H", 9),
        ("A", -17),
    ]
    other = tmp_path / "other.sqlite"
    cli("book", "import", "-", "--book", other, stdin=text)
    for game in ("--set=frames=2", "--game=kleine-hausnummer", "--game=tenpin"):
        assert (
            cli("stats", "--json", game, "--book", other).json == cli("stats", "--json", game).json
        )


@pytest.mark.usefixtures("full_book")
def test_the_json_export_restores_without_loss(cli, tmp_path):
    export, other = cli("book export --json").out, ["--book", tmp_path / "other.sqlite"]
    assert [table for table, rows in json.loads(export)["tables"].items() if not rows] == []
    assert cli("book", "import", "-", "--json", *other, stdin=export).json["added"] == 10
    assert cli("book", "export", "--json", *other).out == export
    cli("play", "--resume", *other, stdin="5")
    again = cli("book", "import", "-", "--json", *other, stdin=export).json
    assert [again[key] for key in ("added", "unchanged", "conflicting")] == [0, 8, 0]


@pytest.mark.usefixtures("full_book")
def test_a_json_export_joins_a_book_that_has_other_games(cli, tmp_path):
    other = ["--book", tmp_path / "other.sqlite"]
    cli("play", "Q", "b", *other, stdin="X")
    cli("book", "import", "-", *other, stdin=cli("book export --json").out)
    names = [side["name"] for side in cli("book", "show", 6, "--json", *other).json["standings"]]
    assert names == ["A", "b"]


@pytest.mark.usefixtures("full_book")
@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("entries", "text", "11"),
        ("entries", "seat", 99),
        ("entries", "thrower", 99),
        ("entries", "thrower", 1),
        ("entries", "seat", -1),
        ("match_players", "pudel", -5),
        ("match_players", "side", 7),
        ("games", "total", 9),
        ("matches", "lineup", "[]"),
        ("matches", "game", "chess"),
        ("games", "total", "9"),
        ("games", "player", 99),
        ("evenings", "date", "soon"),
        ("sides", "score", 2**70),
        ("players", "name", "\ud800"),
    ],
)
def test_a_spoiled_export_is_refused(cli, tmp_path, table, column, value):
    export = cli("book export --json").json
    export["tables"][table][0][column] = value
    outcome = cli(
        "book", "import", "-", "--book", tmp_path / "other.sqlite", stdin=json.dumps(export)
    )
    assert outcome.code == 1 and not (tmp_path / "other.sqlite").exists()


@pytest.mark.usefixtures("full_book")
def test_an_export_with_any_one_value_changed_is_refused_or_shows(cli, tmp_path):
    text = cli("book export --json").out
    for table, rows in json.loads(text)["tables"].items():
        for column, old in rows[0].items():
            for number, value in enumerate([-1, 99] if isinstance(old, int) else ["", "[\x1b"]):
                export, other = json.loads(text), tmp_path / f"{table}-{column}-{number}.sqlite"
                export["tables"][table][0][column] = value
                if cli("book", "import", "-", "--book", other, stdin=json.dumps(export)).code == 0:
                    for line in ("book list", "book show 1", "book evening", "stats"):
                        code, out, _ = cli(*line.split(), "--book", other)
                        assert code == 0 and "\x1b" not in out, (table, column, value, line)


@pytest.mark.usefixtures("full_book")
def test_a_new_table_is_exported_restored_and_merged(cli, book_path, tmp_path, monkeypatch):
    script = tmp_path / "later.sql"
    script.write_text(
        "CREATE TABLE a_note (id INTEGER PRIMARY KEY, text TEXT NOT NULL,"
        " author INTEGER REFERENCES players, game INTEGER REFERENCES games);\n"
        "CREATE TABLE guests (evening INTEGER NOT NULL REFERENCES evenings,"
        " who INTEGER NOT NULL REFERENCES players);\n"
    )
    for module in (file, json_import, migrate, opening):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, script])
    cli("book rename F Fox")
    sql(book_path, "INSERT INTO a_note SELECT 1, 'fine', player, id FROM games WHERE total = 2")
    sql(book_path, "INSERT INTO guests SELECT 1, author FROM a_note UNION ALL SELECT 1, 1")
    export, other = cli("book export --json").out, tmp_path / "other.sqlite"
    cli("book", "import", "-", "--book", tmp_path / "empty.sqlite", stdin=export)
    assert cli("book", "export", "--json", "--book", tmp_path / "empty.sqlite").out == export
    cli("play", "Q", "--game=volle", "--set=shots=1", "--book", other, stdin="5")
    for _ in range(2):
        cli("book", "import", "-", "--book", other, stdin=export)
    cli("book", "rename", "Fox", "Q", "--book", other)
    notes = "SELECT name, total FROM a_note JOIN players p ON p.id = author "
    assert sql(other, notes + "JOIN games g ON g.id = a_note.game") == [("Q", 2)]
    guests = "SELECT name FROM guests JOIN players ON id = who ORDER BY name"
    assert sql(other, guests) == [("=A1",), ("Q",)]


@pytest.mark.usefixtures("full_book")
def test_a_merge_leaves_no_trace_of_the_old_player_in_any_table(cli, book_path):
    before = cli("book export --json").json["tables"]
    for old in ("B", "Anna"):
        assert cli(f"book rename {old} H --json").json["merged"]
    after = cli("book export --json").json["tables"]
    assert sql(book_path, "PRAGMA foreign_key_check") == []
    assert {
        table: len(rows) - len(before[table]) for table, rows in after.items()
    } == dict.fromkeys(before, 0) | {"players": -2, "former_names": 2}


def test_what_two_books_disagree_on_is_told(cli, tmp_path):
    cli("book evening --price pudel=0.10")
    cli("play A --game volle", stdin="G")
    export, other = cli("book export --json").out, ["--book", tmp_path / "other.sqlite"]
    cli("play", "B", *other)
    _, out, err = cli("book", "import", "-", *other, stdin=export)
    assert "conflicting 1" in out and "other prices" in err
    cli(*err.partition("bowlgame ")[2].split(), *other)
    assert cli("book", "evening", "--json", *other).json["total"] == 10
    cli("book", "void", 2, *other)
    assert "conflicting 0" in cli("book", "import", "-", *other, stdin=export).out
    assert cli("book", "show", 2, "--json", *other).json["void"]


def test_two_who_met_stay_two_although_one_name_is_a_former_one(cli, tmp_path):
    cli("play Ann Anna --game volle --set shots=1", stdin="1\n2")
    other = ["--book", tmp_path / "other.sqlite"]
    cli("play", "Ann", *other)
    cli("book", "rename", "Ann", "Anna", *other)
    cli("book", "import", "-", *other, stdin=cli("book export --json").out)
    standings = cli("book", "show", 2, "--json", *other).json["standings"]
    assert [side["name"] for side in standings] == ["Anna", "Ann"]


def test_a_match_that_went_on_in_the_other_book_catches_up(cli, tmp_path):
    other = ["--book", tmp_path / "other.sqlite"]
    for line, entries in (("A B --game volle --set shots=1", "G"), ("--resume", "join C\n2\n9")):
        cli(f"play {line}", stdin=entries)
        export = cli("book export --json").out
        assert cli("book", "import", "-", "--json", *other, stdin=export).json["added"] == 1
    assert cli("book", "export", "--json", *other).out == export


@pytest.mark.usefixtures("full_book")
def test_an_export_that_another_program_has_sorted_and_indented_is_the_same(cli, tmp_path):
    export, other = cli("book export --json").out, ["--book", tmp_path / "other.sqlite"]
    sorted_anew = json.dumps(json.loads(export), sort_keys=True, indent=1, ensure_ascii=False)
    assert cli("book", "import", "-", *other, stdin=sorted_anew + "]").code == 1
    assert cli("book", "import", "-", *other, stdin=sorted_anew.encode("utf-16")).code == 0
    assert cli("book", "export", "--json", *other).out == export
