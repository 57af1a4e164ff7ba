import random

import pytest

from bowlgame import Match
from tests.support import ALL_GAMES, Terminal, play_randomly


def scores(outcome):
    return [(side["name"], side["score"]) for side in outcome.json["standings"]]


def test_a_match_is_resumed(cli):
    first = cli("play A B --json --set frames=1 --handicap B=5", stdin="3\n4\n")
    assert (first.json["id"], first.json["over"]) == (1, False)
    assert cli("play --resume --json", stdin="2\n0\n").json["standings"] == [
        {"name": "A", "score": 7, "handicap": 0, "place": 1},
        {"name": "B", "score": 2, "handicap": 5, "place": 1},
    ]
    assert "no open match" in cli("play --resume").err
    assert scores(cli("play --match 1 --json", stdin="fix B 1 9-")) == [("B", 9), ("A", 7)]


def test_a_bad_line_in_a_pipe_stops_before_anyone_gets_the_wrong_shot(cli):
    code, out, err = cli("play A B --json", stdin="X\n11\n5\n")
    assert (code, out) == (1, "") and "line 2: B: frame 1, shot 1: 11 pins" in err
    assert scores(cli("book show 1 --json")) == [("A", 10), ("B", 0)]


@pytest.mark.parametrize(("answer", "code", "hunter"), [("y", 0, 9), ("n", 0, 4), ("3", 1, 4)])
def test_a_fix_that_drops_entries_is_asked_about(cli, answer, code, hunter):
    outcome = cli("play F H --game fuchsjagd", stdin=f"3\n3\n4\n3\nfix H 1 9\n{answer}\n")
    assert outcome.code == code and "would fall: F 3" in outcome.err
    assert dict(scores(cli("book show 1 --json")))["H"] == hunter


def test_teams(cli):
    outcome = cli(
        "play --team R=A,B --team S=C --shared-sheet --json", stdin="X\n1\n1\njoin S=D\nfix R 1 4 4"
    )
    assert scores(outcome) == [("R", 8), ("S", 2)]


@pytest.mark.parametrize("name", ALL_GAMES)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_game_is_played_stored_and_drawn_in_80_columns(cli, name, lang):
    players = ["Hildegard von Bingen-Rüdesheim", "山田太郎"]
    match = Match(players, name)
    entries = "\n".join(play_randomly(match, random.Random(name), 50))
    outcome = cli("play", "--game", name, "--lang", lang, *players, stdin=entries)
    assert outcome.code == 0 and max(map(len, outcome.out.splitlines())) <= 80
    assert cli("book show 1 --json").json["standings"] == list(map(vars, match.get_standings()))
    assert cli("book", "show", 1, "--lang", lang).out.strip() in outcome.out


def test_at_a_terminal(cli):
    terminal = Terminal("play", "Ann", "Ben", "--game", "volle", "--set", "shots=1")
    terminal.expect("Ann · Turn 1, shot 1 (9 standing): ")
    terminal.type("10\n?\n7\n")
    terminal.expect("only 9 are standing")
    terminal.expect("fix NAME TURN SHOTS")
    terminal.expect("Ben · ")
    terminal.type("\x03")
    terminal.expect("bowlgame play --match 1")
    assert terminal.finish()[0] == 130

    terminal = Terminal("play", "--resume")
    terminal.expect("Ben · ")
    cli("play --resume", stdin="undo")
    terminal.type("5\n")
    terminal.expect("someone else has made an entry")
    terminal.expect("Ann · ")
    terminal.type("8\nK\n")
    code, out = terminal.finish()
    assert code == 0 and out.endswith("1.  Ann       8\n   1.  Ben       8\n")
