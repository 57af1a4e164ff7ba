import inspect
import os
import subprocess
import sys

import click
import pytest

from bowlgame.cli.main import bowlgame, main
from bowlgame.locale import catalogue
from tests.support import COMMAND


@pytest.mark.parametrize(
    "line",
    [
        "book --limit 1 --json",
        "book --json --limit 1 list",
        "--limit 1 --json book",
        "--lang de --limit=1 book --json list",
    ],
)
def test_options_may_stand_before_their_command(cli, line):
    for _ in range(2):
        cli("play A")
    assert [item["id"] for item in cli(line).json] == [2]


def test_a_value_that_is_a_commands_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("--book score play stats").code == 0 and (tmp_path / "score").exists()
    assert "No such option '--book'" in cli("--book b score 7").err
    assert "No such command 'nonsense'" in cli("--json nonsense").err


def test_wildcards_are_expanded_on_windows(tmp_path, monkeypatch, capsys):
    class Windows:
        name, environ, path = "nt", os.environ, os.path

    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("Name,Score\nAnn,150")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", Windows)
    monkeypatch.setattr(sys, "argv", ["bowlgame", "check", "*.csv"])
    with pytest.raises(SystemExit):
        main()
    assert "2 games" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("st", "stats"), ("book res", "restore"), ("score --sh", "--sheet"), ("stats --lang d", "de")],
)
def test_the_shell_completes(typed, offered):
    asked = {"COMP_WORDS": f"bowlgame {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | asked | {"_BOWLGAME_COMPLETE": "bash_complete"}
    done = subprocess.run(COMMAND, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == [f"plain,{offered}"]


def test_columns_line_up_after_any_name(cli):
    widths = {"Ann": 3, "สมศักดิ์": 5, "👩\u200d🔬": 2, "李明": 4}
    text = "Name,Score\n" + "".join(f"{name},150\n" for name in widths)
    for line, (name, width) in zip(
        cli("check", stdin=text).out.splitlines()[2:], widths.items(), strict=False
    ):
        assert line.partition(name)[2].index("150") + width == 44


def test_every_help_text_is_translated_and_none_is_left_over():
    def texts(command):
        yield inspect.cleandoc(command.help)
        yield from (p.help for p in command.params if getattr(p, "help", None))
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                yield from texts(command.get_command(context, name))

    assert set(texts(bowlgame)) == catalogue("de")["help"].keys()


def test_help_and_usage_errors_speak_german_and_then_english_again(cli):
    german = (
        cli("club pay --help --lang de").out
        + cli("--lang=de book show").err
        + cli("play --lang de").err
    )
    for words in (
        "Aufruf:",
        "Der Club zahlt zurück.",
        "Diese Hilfe",
        "Es fehlt das Argument",
        "die Spieler nennen",
    ):
        assert words in german
    assert (
        "The club pays it back." in (english := cli("club pay --help").out)
        and "Show this" in english
    )


def test_the_language_may_be_chosen_without_a_command(cli):
    assert cli("--help --lang de").out.startswith("Aufruf:")
    assert cli("--lang de --help").out == cli("--help --lang de").out
    assert cli("--lang de score 11").err == cli("score 11 --lang de").err != cli("score 11").err
    assert cli("--lang de", stdin="X\n" * 12).out == cli("score --lang de", stdin="X\n" * 12).out
