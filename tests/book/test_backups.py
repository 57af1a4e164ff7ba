import os
import shutil
from datetime import date, datetime, timedelta

import pytest

from bowlgame.book.storage import file
from bowlgame.book.storage.backup import days_to_keep
from bowlgame.book.storage.opening import change_book
from bowlgame.book.tables.matches import enter, load_match
from bowlgame.bowlexception import BowlBookError
from tests.book.tools import DATA, cut_off_a_commit, logged, overwrite, sql
from tests.support import Terminal


@pytest.fixture
def folder(book_path):
    return book_path.with_name("book.sqlite.backups")


@pytest.fixture
def backup(cli, tmp_path):
    """Of a match with one shot, in a book that then got another."""
    cli("play A", stdin="7")
    cli("book", "backup", tmp_path / "copy.sqlite")
    cli("play --resume", stdin="2")
    return tmp_path / "copy.sqlite"


def last_changed(path, moment):
    os.utime(path, (datetime.fromisoformat(moment).timestamp(),) * 2)


def test_a_day_of_play_has_one_backup_that_holds_all_of_it(cli, book_path, folder):
    cli("play A", stdin="7")
    cli("play --resume", stdin="2")
    (today,) = folder.iterdir()
    assert logged(today, 1) == ["7", "2"]
    assert cli("book restore --json").json == {"backups": [str(today)]}


def test_a_large_book_is_not_copied_for_every_piped_shot(cli, folder, monkeypatch):
    monkeypatch.setattr("bowlgame.book.storage.backup.MOST_BYTES_CHECKED_AT_OPENING", 0)
    cli("play A --game volle --set shots=4", stdin="1")
    cli("play --resume", stdin="2")
    (today,) = folder.iterdir()
    assert logged(today, 1) == ["1"]
    os.utime(today, (today.stat().st_mtime - 601,) * 2)
    cli("play --resume", stdin="3")
    assert logged(today, 1) == ["1", "2"]
    cli("play --resume", stdin="4")
    assert logged(today, 1) == ["1", "2", "3", "4"]


def test_an_evening_that_ended_in_a_kill_is_backed_up_before_the_next(cli, book_path, folder):
    cli("play A", stdin="7")
    shutil.rmtree(folder)
    last_changed(book_path, "2020-03-08T01:30")
    cli("play --resume", stdin="2")
    assert logged(folder / "2020-03-07.sqlite", 1) == ["7"] and len(list(folder.iterdir())) == 2


def test_a_book_begun_anew_spares_the_backup_of_the_deleted_one(cli, book_path, folder):
    cli("play A", stdin="7")
    book_path.unlink()
    cli("play B", stdin="3")
    assert sorted(logged(path, 1) for path in folder.iterdir()) == [["3"], ["7"]]


def test_old_backups_are_thinned_out(cli, folder):
    fridays = [str(date(2018, 1, 5) + timedelta(weeks=week)) for week in range(3 * 52)]
    assert sorted(days_to_keep(fridays)) == [
        "2018-12-28",
        "2019-12-27",
        *(f"2020-0{m}-{d}" for m, d in enumerate((31, 28, 27, 24, 29, 26, 31, 28, 25), 1)),
        *fridays[-10:],
    ]
    folder.mkdir()
    others = ["2018-01-05-200000-before-restore.sqlite", "mine.sqlite"]
    for name in (*(f"{day}.sqlite" for day in fridays), *others):
        (folder / name).touch()
    cli("play A")
    left = {path.name for path in folder.iterdir()}
    assert len(left) == 10 + 8 + 2 + len(others) and left > set(others)


def test_a_failed_backup_is_told_and_stops_nothing(cli, book_path, folder):
    folder.touch()
    code, _, err = cli("play A", stdin="7")
    assert (code, logged(book_path, 1)) == (0, ["7"]) and "backup could not be made" in err


def test_damage_in_a_large_book_is_found_with_the_backup(cli, book_path, folder, monkeypatch):
    monkeypatch.setattr(file, "MOST_BYTES_CHECKED_AT_OPENING", 0)
    cli("play A", stdin="7")
    ((page,),) = sql(book_path, "SELECT rootpage FROM sqlite_master WHERE name = 'former_names'")
    overwrite(book_path, (page - 1) * 4096, b"\xff" * 4096)
    last_changed(book_path, "2020-03-07T22:00")
    assert cli("book list").code == 0
    assert "damaged" in cli("play --resume", stdin="2").err and len(list(folder.iterdir())) == 1


@pytest.mark.parametrize("spoil", [lambda path: None, cut_off_a_commit])
def test_restoring_keeps_the_replaced_book_and_can_be_undone(cli, book_path, backup, spoil):
    spoil(book_path)
    before = backup.read_bytes()
    kept = cli("book", "restore", backup, "--yes", "--json").json["kept"]
    assert logged(book_path, 1) == ["7"] and backup.read_bytes() == before
    assert sql(book_path, "PRAGMA integrity_check") == [("ok",)]
    cli("book", "restore", kept, "--yes")
    assert cli("book show 1 --json").json["standings"][0]["score"] == 9


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: overwrite(path, 0, b"junk" * 30),
        lambda path: overwrite(path, 8192, b"\xff" * 4096),
        lambda path: path.write_bytes(path.read_bytes()[:-5]),
        lambda path: sql(path, "PRAGMA user_version = 99"),
    ],
)
def test_an_unfit_book_is_restored_and_kept_as_it_was(cli, book_path, folder, backup, spoil):
    spoil(book_path)
    before = book_path.read_bytes()
    assert "nothing that can be read" in cli("book", "restore", backup).err
    assert cli("book", "restore", backup, "--yes").code == 0 and logged(book_path, 1) == ["7"]
    assert next(folder.glob("*before-restore*")).read_bytes() == before


def test_a_deleted_book_is_restored_despite_its_journal(cli, book_path, backup):
    cut_off_a_commit(book_path)
    book_path.unlink()
    assert cli("book", "restore", backup, "--yes", "--json").json["kept"] is None
    assert logged(book_path, 1) == ["7"] and sql(book_path, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("Name,Score"),
        lambda path: overwrite(path, 8192, b"\xff" * 4096),
    ],
)
def test_an_unfit_backup_changes_nothing(cli, book_path, backup, spoil):
    spoil(backup)
    code, _, err = cli("book", "restore", backup, "--yes")
    assert code == 1 and "copy.sqlite" in err and logged(book_path, 1) == ["7", "2"]


def test_restoring_asks_first(cli, book_path, backup):
    code, _, err = cli("book", "restore", backup, stdin="y\n")
    assert code == 1 and "--yes" in err and "1 match or import" in err
    for answer, expected, shots in (("n", 1, ["7", "2"]), ("y", 0, ["7"])):
        terminal = Terminal("book", "restore", backup)
        terminal.expect("[y/N]")
        terminal.type(answer + "\n")
        assert (terminal.finish()[0], logged(book_path, 1)) == (expected, shots)


def test_a_program_that_has_the_book_open_sees_the_restored_one(cli, book_path, backup):
    with change_book(str(book_path), print) as book:
        assert load_match(book, 1).log
        cli("book", "restore", backup, "--yes")
        cli("play --resume", stdin="1")
        assert enter(book, 1, "1", 2).results[0].score == 9
        sql(book_path, "PRAGMA user_version = 99")
        sql(book_path, "CREATE TABLE later (a)")
        with pytest.raises(BowlBookError, match="newer bowlgame"):
            enter(book, 1, "1", None)


def test_a_backup_of_an_older_format_is_restored(cli):
    assert cli("book", "restore", DATA / "book-v1.sqlite", "--yes").code == 0
    assert len(cli("book list --json").json) == 25


@pytest.mark.parametrize("spoil", [os.unlink, lambda path: overwrite(path, 0, b"junk" * 30)])
def test_an_open_book_follows_the_file_that_replaces_it(cli, book_path, folder, backup, spoil):
    with change_book(str(book_path), print) as book:
        enter(book, 1, "X", None)
        spoil(book_path)
        cli("book", "restore", backup, "--yes")
        enter(book, 1, "1", 1)
    assert logged(book_path, 1) == logged(next(folder.glob("????-??-??.*")), 1) == ["7", "1"]


def test_a_book_that_is_deleted_in_use_is_rescued(cli, book_path, folder):
    cli("play A")
    told = []
    with change_book(str(book_path), told.append) as book:
        enter(book, 1, "7", None)
        book_path.unlink()
        with pytest.raises(BowlBookError, match="is gone; this was not saved"):
            enter(book, 1, "1", None)
    assert logged(told[0].values["kept"], 1) == ["7"]
    assert "there are backups" in cli("book list").err and "there are backups" in cli("play A").err
