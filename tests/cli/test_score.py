import subprocess
import sys

import pytest

from tests.support import COMMAND, SPEC_GAME, Terminal

SHOTS = " ".join(map(str, SPEC_GAME))


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("score X 7/ 9- X -8 8/ -6 X X X81", 167),
        ("score -- -- -- -- -- -- -- -- -- -/ X", 20),
        ("score --partial -- -8", 8),
        ("score --x7/9- --partial", 48),
        ("score --------------------", 0),
        ("score 7 9 G --game volle --set shots=3", 16),
        ("--game=volle --lang de --set shots=3 score 7 9 G", 16),
        ("score --game berg-und-talfahrt --set weights=-1,2 7 9", 11),
    ],
)
def test_arguments(cli, line, total):
    assert cli(line) == (0, f"{total}\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piped_shots_give_the_total_alone(cli, encoding):
    assert cli(stdin=SHOTS.replace(" ", "\r\n").encode(encoding)) == (0, "133\n", "")


def test_json(cli):
    assert cli("score --json --partial 1 4 X").json == {
        "game": "tenpin",
        "total": 15,
        "complete": False,
        "frames": [
            {"shots": [1, 4], "marks": ["1", "4"], "total": 5},
            {"shots": [10], "marks": ["X"], "total": None},
        ],
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score 1 1 1 1 6 7", "frame 3, shot 2: 7 pins, but only 4 are standing"),
        ("score 6 7 --lang de", "Frame 1, Wurf 2: 7 Kegel"),
        ("score 1 4", "too few shots"),
        (f"score {SHOTS} 1", "too many shots"),
        ("score --game vole 1", 'mean "volle"'),
        ("score --set frames=1000000000 1", "at most 9 digits"),
        ("score \x1b[2J", "\\x1b"),
        ("score", "--help"),
    ],
)
def test_a_refusal_exits_1_with_nothing_on_stdout(cli, line, message):
    code, out, err = cli(line)
    assert (code, out) == (1, "") and message in err


@pytest.mark.parametrize(
    "line", ["scroe 1", "score --shet 1", "score --set frames 1", "score --game"]
)
def test_wrong_usage_exits_2(cli, line):
    assert cli(line)[:2] == (2, "")


def test_the_language_follows_the_locale(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert "Wurf" in cli("score 11").err


def test_typos_undo_and_pasting_at_a_terminal():
    terminal = Terminal("score")
    assert "--help" in terminal.expect("Frame 1, shot 1 (10 standing): ")
    terminal.type("1\n")
    for typo, reason in [
        ("11", "only 9"),
        ("-1", "negative"),
        ("abc", 'cannot read "abc"'),
        ("4 4 9", "only 6"),
    ]:
        terminal.expect("Frame 1, shot 2 (9 standing): ")
        terminal.type(typo + "\n")
        terminal.expect(reason)
    terminal.type("undo\n")
    terminal.expect("Frame 1, shot 1 (10 standing): ")
    terminal.type(SHOTS + "\n")
    assert terminal.finish() == (0, "133\n")


def test_an_open_tenth_gets_no_third_question():
    terminal = Terminal()
    terminal.type("0 " * 18 + "3\n")
    terminal.expect("Frame 10, shot 2 (7 standing): ")
    terminal.type("4\n")
    assert terminal.finish() == (0, "7\n") and b"shot 3" not in terminal.unread


def test_decisions_at_a_terminal():
    terminal = Terminal("--game", "große hausnummer")
    terminal.type("4\n")
    terminal.expect("choose one of H, T, U: ")
    terminal.type("z\n2\nh\n6\n")
    assert terminal.finish() == (0, "246\n")


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 1)])
def test_breaking_off_shows_what_was_entered(key, code):
    terminal = Terminal()
    terminal.type("X 7\n")
    terminal.expect("Frame 2, shot 2 (3 standing): ")
    terminal.type(key)
    terminal.expect("Entered so far: X 7")
    assert terminal.finish() == (code, "")


def test_scoring_imports_nothing_heavy():
    started = [sys.executable, "-X", "importtime", *COMMAND[1:], "score", SHOTS]
    result = subprocess.run(started, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported and not imported & {"numpy", "rich", "starlette", "sqlite3"}
