import pytest

from bowlgame.book.storage.opening import change_book
from bowlgame.book.tables.notes import set_note
from bowlgame.book.tables.payers import remember_payer
from bowlgame.book.tables.seasons.links import Link, keep_link
from bowlgame.book.tables.tournaments.links import StageLink
from bowlgame.money.bank import BankLine
from bowlgame.values.money import Money
from tests.files.sheets import as_text, shot_table


@pytest.fixture
def add(cli, tmp_path):
    def run(name, text, *flags):
        (tmp_path / name).write_text(text)
        outcome = cli("book", "import", "--json", tmp_path / name, *flags)
        return outcome.code or [outcome.json[key] for key in ("added", "unchanged", "conflicting")]

    return run


@pytest.fixture
def full_book(cli, add, tmp_path, book_path):
    """It has a row in every table, which a test sees to."""
    cli("book evening --price nine=0.2")
    cli(
        "play",
        "=A1",
        "'+B",
        'C; "D"',
        "--game",
        "kleine-hausnummer",
        stdin="G\nU\n1\nH\n2\nT\n3\nH\n4\nU\n5\nH\n1\n2\n3",
    )
    cli("play --team T=A,B --shared-sheet --set frames=2", stdin="8:7-10\n1\nX\nF\nundo\n(8)\n/")
    cli("play F H --game fuchsjagd", stdin="1\n1\n9")
    (tmp_path / "ours.toml").write_text(
        'name = "Ours"\ngame = "berg-und-talfahrt"\nweights = [1, -2]'
    )
    cli("play", "A", "--rules", tmp_path / "ours.toml", stdin="1\nG")
    cli("play A B", stdin="X\njoin Z\nundo\nfix A 1 7 2")
    add("a.csv", as_text(shot_table()))
    cli("book rename Ann Anna")
    cli("book add A=5 B=5 --game volle --date 2020-03-01")
    cli("book throw-off 7 A=7 B=3")
    cli("book add A B --title Lotto --lost B")
    for line in ("join A B", "set losers=half", "attend H", "pay A 5", "fine B pudel"):
        cli(f"club {line} --date 2020-03-01")
    cli("club close 2020")
    (tmp_path / "league.csv").write_text(
        "Week,Team,Opponent,Name,Game 1\n1,R,B,Ada,\n1,R,B,Bo,99\n1,B,R,Cy,98"
    )
    cli("league", "import", "four-point", tmp_path / "league.csv")
    with change_book(str(book_path), print) as book, book.writing():
        keep_link(book, Link(1, 1, 2, 0, 1, None))
        set_note(book, 1, 0, "Ball: Zen")
    (tmp_path / "cup.toml").write_text('stages = [{ kind = "knockout" }]')
    (tmp_path / "cup.csv").write_text("Name,Score,Average\nAda,99,150\nCy,98,")
    cli("tournament", "import", tmp_path / "cup.toml", tmp_path / "cup.csv")
    with change_book(str(book_path), print) as book, book.writing():
        book.insert("tournament_matches", StageLink(5, 1, 0, 0, 0)._asdict())
        remember_payer(book, BankLine(1, "2020-03-01", "Lanes Ltd", "", Money(-1)), "club", None)
