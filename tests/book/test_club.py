from datetime import datetime

import pytest

from bowlgame.values import clock
from tests.book.tools import games_by_player, sql

VOLLE = "--game volle --set shots=2"


def at(monkeypatch, moment):
    monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(moment))


def owed(cli, date=""):
    return {row["name"]: row["owes"] for row in cli(f"book evening --json {date}").json["players"]}


def test_dues_follow_corrections_and_spare_the_absent(cli):
    cli("book evening --price pudel=0,10 --price last=1 --price nine=0.5 --price kranz=0.07")
    cli(f"play A B {VOLLE}", stdin="9\nG\njoin C\nK\n1\nG\n5")
    assert owed(cli) == {"A": 7, "B": 20 + 100 + 50 + 7, "C": 0}
    cli("play --match 1", stdin="fix B 1 9\nfix C 1 8")
    assert owed(cli) == {"A": 50, "B": 10 + 100 + 50, "C": 0}
    assert "1.60" in cli("book evening").out
    cli("book void 1")
    assert owed(cli) == {} == games_by_player(cli)
    cli("book void 1 --undo")
    assert len(owed(cli)) == 3


def test_a_last_place_takes_a_whole_match_and_is_no_fine_for_leaving(cli):
    cli("book evening --price last=1")
    cli(f"play A B C {VOLLE}", stdin="5\nend")
    cli(f"play A B C {VOLLE}", stdin="1\n2\n3\nleave A\n2\n3")
    assert owed(cli) == {"A": 0, "B": 100, "C": 0}


def test_merging_a_mistyped_latecomer_in_a_running_match(cli):
    cli(f"play A {VOLLE}", stdin="join Wili\nundo\njoin Willi")
    cli("book rename Wili Willi")
    assert "already in" in cli("play --resume", stdin="join Willi").err
    assert cli("play --resume", stdin="leave Willi").code == 0


def test_an_evening_passes_midnight_and_keeps_its_prices(cli, monkeypatch):
    at(monkeypatch, "2025-03-07T21:00")
    cli("book evening --price pudel=0.10")
    cli(f"play A {VOLLE}", stdin="G\nG")
    at(monkeypatch, "2025-03-08T01:30")
    cli(f"play A {VOLLE}", stdin="G\n1")
    at(monkeypatch, "2025-03-14T20:00")
    cli(f"play A {VOLLE}", stdin="G\n1")
    assert owed(cli) == {"A": 10}
    cli("book evening --price pudel=0.25")
    assert (owed(cli, "07.03.2025"), owed(cli)) == ({"A": 30}, {"A": 25})


@pytest.mark.parametrize("price", ["pudel=0.001", "pudel=-1", "pudel=x", "beer=2"])
def test_a_bad_price_is_refused(cli, price):
    assert cli(f"book evening --price {price}").code == 1


def test_spellings_renames_and_merges(cli):
    for name in ("Jörg", "JO\u0308RG", "Joerg"):
        cli(f"play {name} Ann {VOLLE}", stdin="1\n1\n1\n1")
    assert games_by_player(cli) == {"Ann": 3, "Joerg": 1, "Jörg": 2}
    assert cli("book rename joerg Jörg --json").json["merged"]
    assert "same match" in cli("book rename Ann Jörg").err
    assert 'mean "Ann"' in cli("book rename Anne Bo").err
    cli("book rename Ann Anna")
    assert games_by_player(cli) == {"Anna": 3, "Jörg": 3}
    assert "Anna" in cli("book show 1").out


def test_stats_names_the_other_games(cli):
    cli(f"play A {VOLLE}", stdin="1\n1")
    cli("play A --game volle --set shots=1", stdin="1")
    cli("play A")
    outcome = cli("stats --json --game volle --set shots=1")
    assert outcome.json["all"]["pins"] == 1 and "1 × open match, 1 × Volle (shots=2)" in outcome.err


def test_a_refused_first_entry_leaves_no_trace(cli):
    assert cli("play Ann Bem", stdin="11").code == 1
    assert not any(cli("book export --json").json["tables"].values())
    cli("book evening --price pudel=0.10")
    cli("play Ann", stdin="7\n11")
    before = cli("book export --json").json
    assert "not kept" in cli("play Ann Bem", stdin="11").err
    assert cli("book export --json").json == before and before["tables"]["entries"]


def test_a_house_game_never_replaces_another(cli, book_path, tmp_path):
    def play(game, shots):
        (tmp_path / "ours.toml").write_text(f'name = "Ours"\ngame = "{game}"\nshots = {shots}')
        return cli("play", "A", "--rules", tmp_path / "ours.toml").out

    def shelf():
        return sql(book_path, "SELECT name, game, options ->> 'shots' FROM house_rules")

    play("volle", 3)
    assert "Ours (2)" in play("abraeumen", 3) and "Ours (3)" in play("volle", 4)
    assert "Ours (2)" in play("abraeumen", 3)
    assert shelf() == [("Ours", "volle", 3), ("Ours (2)", "abraeumen", 3), ("Ours (3)", "volle", 4)]
    # As release 1.0 left it after saving other rules under the name.
    sql(book_path, "UPDATE house_rules SET options = replace(options, '3', '9') WHERE key = 'ours'")
    before = shelf()
    play("volle", 3)
    assert shelf() == before
