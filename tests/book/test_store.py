import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from bowlgame.book.storage import file, migrate, opening, store
from bowlgame.book.storage.opening import change_book, open_book
from bowlgame.book.tables.matches import enter, load_match
from bowlgame.bowlexception import BowlBookError
from bowlgame.rules.base import Rules
from bowlgame.rules.kegeln.ninepin import NinePin
from tests.book.tools import DATA, logged, overwrite, sql
from tests.forked import Forked
from tests.support import COMMAND

VERSION_1 = DATA / "book-v1.sqlite"
LONG_MATCH = ["play", "A", "--game", "volle", "--set", "shots=1000"]


@pytest.mark.parametrize("part", range(4))
def test_a_kill_at_any_moment_loses_and_doubles_nothing(book_path, part):
    """25 kills in each part. A board that was printed is the acknowledgement."""
    rng = random.Random(part)
    for match in range(1, 26):
        shots = [str(rng.randrange(10)) for _ in range(200)]
        typed = "\n".join([*shots, ""])
        play = Forked("play", "A", "--game", "kegeln", "--set", "target=1000", typed=typed)
        out = play.read_through("Up next")
        time.sleep(rng.random() * 0.04)
        acknowledged = (out + play.stop(signal.SIGKILL)[1]).count("Up next") - 1
        with open_book(str(book_path)) as book:
            stored = load_match(book, match)
        assert stored.log and acknowledged <= stored.revision <= acknowledged + 1
        assert logged(book_path, match) == shots[: stored.revision]


def test_processes_share_a_book_from_its_creation_on(book_path):
    processes = [
        subprocess.Popen(
            [*COMMAND, *LONG_MATCH, "--json"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        for _ in range(3)
    ]
    for pins, process in enumerate(processes):
        process.stdin.write(f"{pins}\n".encode() * 40)
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert sorted(logged(book_path, match) for match in (1, 2, 3)) == [
        [pins] * 40 for pins in "012"
    ]


def test_the_log_only_grows(cli, book_path):
    cli("play A", stdin="7\nundo\n8\n1\nfix A 1 X")
    assert sql(book_path, "SELECT kind FROM entries") == [
        (k,) for k in ("shot", "undo", "shot", "shot", "fix")
    ]
    for statement in ("DELETE FROM entries", "UPDATE entries SET text = '9'"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            sql(book_path, statement)


@pytest.mark.parametrize(
    "line",
    ["book", "book show 1", "book evening", "book export", "stats", "play --resume", "book void 1"],
)
def test_reading_creates_no_book(cli, book_path, line):
    assert cli(line).code in (0, 1) and not list(book_path.parent.iterdir())


def make_foreign_with_journal(path):
    sql(path, "PRAGMA application_id = 0")
    path.with_name(path.name + "-journal").touch()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_foreign_with_journal, "not a bowlgame scorebook"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer bowlgame"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "not a bowlgame scorebook"),
        (lambda path: path.write_text("Name,Score"), "not a bowlgame scorebook"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5]), "end is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: path.write_bytes(b"S"), "not a bowlgame scorebook"),
        (lambda path: overwrite(path, 8192, b"\xff" * 4096), "damaged"),
        (lambda path: overwrite(path, 0, b"junk"), "damaged"),
    ],
)
@pytest.mark.parametrize("line", ["book list", "play B", "serve --port 0"])
def test_an_unfit_file_is_left_untouched(cli, book_path, spoil, cause, line):
    cli("play A", stdin="7")
    spoil(book_path)
    before = book_path.read_bytes()
    code, out, err = cli(line, stdin="5")
    assert (code, out, book_path.read_bytes()) == (1, "", before) and cause in err


def test_a_read_only_book_shows_nothing_as_saved(cli, book_path):
    cli("play A", stdin="7")
    book = store.Book(
        book_path, sqlite3.connect(f"file:{book_path}?mode=ro", uri=True, isolation_level=None)
    )
    with closing(book.db):
        with pytest.raises(BowlBookError, match="read-only; this was not saved"):
            enter(book, 1, "2", None)
        assert load_match(book, 1).log.choices() == ["0", "1", "2", "/", "F", "G"]


def test_a_full_disk_shows_nothing_as_saved(cli, book_path):
    cli(*LONG_MATCH)
    sql(book_path, "VACUUM")  # free pages would take long to fill
    size = book_path.stat().st_size
    result = subprocess.run(
        [*COMMAND, "play", "--resume"],
        input="5\n" * 1000,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert result.returncode == 1 and "not saved" in result.stderr
    assert 0 < result.stdout.count("Up next") - 1 == len(logged(book_path, 1))


def test_a_mended_rule_leaves_older_matches_whole(cli, book_path, monkeypatch):
    cli("play A --game volle --set shots=2", stdin="9\n8")
    cli("play B --game volle --set shots=2", stdin="9")
    sheet = cli("book show 1").out
    for table in ("matches", "games"):
        sql(book_path, f"UPDATE {table} SET rules_version = 0")

    def worth(rules, shot):
        return shot.pins + 3 * (shot.pins == 9 and rules.version > 0)

    monkeypatch.setattr(NinePin, "worth", worth)
    assert cli("book show 1").out == sheet
    cli("play --resume", stdin="9")
    cli("play C --game volle --set shots=2", stdin="9\n8")
    players = cli("stats --json").json["players"]
    assert [(p["pins"], p["shots"], p["nines"]) for p in players] == [
        (17, 2, 1),
        (18, 2, 2),
        (20, 2, 1),
    ]


def test_stored_results_hold_although_the_log_leads_elsewhere(cli, monkeypatch):
    cli("play A --game volle --set shots=2", stdin="7\n8")
    monkeypatch.setattr(Rules, "final_score", lambda rules, points, fouls: points + 1)
    assert cli("book show 1 --json").json["standings"][0]["score"] == 15
    assert [cli("stats --json").json["all"][key] for key in ("pins", "shots")] == [15, 2]
    assert "do not lead to" in cli("play --match 1", stdin="undo").err


def test_a_later_migration_is_applied_whole_or_not_at_all(cli, book_path, tmp_path, monkeypatch):
    cli("play A", stdin="7")
    script = tmp_path / "002.sql"
    for module in (file, migrate, opening):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, script])
    script.write_text("CREATE TABLE later (a);\nSELECT nonsense;\n")
    version = len(migrate.MIGRATIONS)
    assert cli("book void 1").code == 1 and sql(book_path, "PRAGMA user_version") == [
        (version - 1,)
    ]
    script.write_text("DELETE FROM players;\n")
    assert "match_players → players" in cli("book void 1").err
    script.write_text("CREATE TABLE later (a);\n")
    assert cli("book list").code == 0 and sql(book_path, "PRAGMA user_version") == [(version - 1,)]
    assert cli("book void 1").code == 0 and sql(book_path, "PRAGMA user_version") == [(version,)]
    kept = max(book_path.parent.glob(f"*.backups/*before-format-{version}*"))
    assert sql(kept, "PRAGMA user_version") == [(version - 1,)]


def test_a_migration_that_rebuilds_a_table_keeps_its_children(
    cli, book_path, tmp_path, monkeypatch
):
    cli("play A B --shared-sheet --set frames=1", stdin="1\n2")
    ((games,),) = sql(book_path, "SELECT sql FROM sqlite_master WHERE name = 'games'")
    script = tmp_path / "later.sql"
    script.write_text(
        games.replace('"games"', "rebuilt", 1) + ";\nINSERT INTO rebuilt SELECT * FROM games;\n"
        "DROP TABLE games;\nALTER TABLE rebuilt RENAME TO games;\n"
    )
    for module in (file, migrate, opening):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, script])
    assert cli("book void 1").code == 0 and sql(book_path, "SELECT count(*) FROM throwers") == [
        (2,)
    ]


def test_a_backup_while_in_use(cli, book_path, tmp_path):
    cli("play A", stdin="7")
    with change_book(str(book_path), print) as book, book.writing():
        book.run("UPDATE items SET void = 1")
        assert cli("book", "backup", tmp_path / "copy.sqlite").code == 0
    assert (
        cli("book", "show", 1, "--json", "--book", tmp_path / "copy.sqlite").json["void"] is False
    )
    assert "no such file or folder" in cli("book", "backup", f"{tmp_path}/stick/").err
    assert "not replaced" in cli("book", "backup", book_path).err


@pytest.mark.parametrize("source", ["sqlite", "json"])
def test_a_version_1_book_opens_whole(cli, book_path, source):
    """Both files were written by release 1.0, and must never be written again."""
    if source == "sqlite":
        shutil.copy(VERSION_1, book_path)
    else:
        assert cli("book", "import", VERSION_1.with_suffix(".json")).code == 0
    with open_book(str(book_path)) as book:
        matches = [load_match(book, number) for number in range(1, 25)]
    assert (
        all(match.log for match in matches) and len({match.variant.id for match in matches}) == 20
    )
    assert [
        [(s["name"], s["score"], s["place"]) for s in m.as_json()["standings"]]
        for m in matches[20:]
    ] == [
        [("Ann", 133, 1)],
        [("Reds", 24, 1), ("Cleo", 19, 2)],
        [("Jörg", 21, 1), ("Dora", 3, 2), ("Ann", 9, 3)],
        [("Ann", 7, 1)],
    ]
    assert matches[22].variant.house_name == "Kranzkegeln" and matches[23].is_void
    evening = cli("book evening --json").json
    assert evening["prices"] == {"pudel": 10, "last": 50, "nine": 20, "kranz": 30}
    assert cli("book show 25 --json").json["games"] == 2
    assert cli("play --match 24 --json", stdin="3").json["standings"][0]["score"] == 10


@pytest.mark.parametrize("source", ["sqlite", "json"])
def test_a_version_2_book_opens_whole(cli, book_path, source):
    """Both files were written by release 1.1, and must never be written again."""
    if source == "sqlite":
        shutil.copy(DATA / "book-v2.sqlite", book_path)
    else:
        assert cli("book", "import", DATA / "book-v2.json").code == 0
    year = cli("club year 2026 --json").json
    assert (year["opening"], year["closing"]) == (12000, 12000 + 46710 - 33600)
    table = cli("league table Vorführliga --json").json["table"]
    assert [(row["team"], row["points"], row["pins"]) for row in table] == [
        ("Alpha", 15, 11691),
        ("Lima", 15, 11397),
        ("Echo", 13, 11737),
        ("Tango", 12, 11389),
        ("Delta", 10, 11551),
        ("Bravo", 7, 11546),
    ]
    assert "Anna      12" in cli("book show 39").out and "Ewig" in cli("book show 39").out
    assert "3.  Bernd" in cli("book show 38").out  # after the throw-off
    assert "closed" in cli("club pay Anna 1 --date 2026-12-01").err
