"""The manual's examples run, and nothing public is missing from it."""

import doctest
import os
import re
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest

from bowlgame import limits
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.rules.kegeln import race
from bowlgame.rules.variant import Variant
from tests.test_surface import CALLS, ERRORS, commands
from tools import games_page

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


def blocks(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", sorted(name for name in TEXTS if blocks(TEXTS[name], "pycon")))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_commands(page, tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "".join(blocks(TEXTS[page], "pycon")), {}, page, page, 0
    )
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", sorted(name for name in TEXTS if blocks(TEXTS[name], "console")))
def test_command_examples(page, tmp_path):
    run_commands(page, tmp_path)


def run_commands(page, tmp_path):
    """Writes the page's files, and checks its console examples."""
    for name, content in re.findall(
        r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", TEXTS[page], re.DOTALL
    ):
        (tmp_path / name).write_text(content, encoding="utf-8")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", "".join(blocks(TEXTS[page], "console")), flags=re.MULTILINE)[
        1:
    ]:
        line, _, expected = example.partition("\n")
        output = subprocess.run(
            line.replace("./run", "bowlgame") + " 2>&1",
            shell=True,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        ).stdout
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


def test_the_page_of_games_is_current():
    assert TEXTS["games.md"] == games_page.page(), "run tools/games_page.py"


def test_every_command_and_flag_is_documented():
    for name, flags in commands().items():
        assert re.search(rf"(#|`|bowlgame) ?{name}\b", TEXTS["commands.md"]), name
        assert [flag for flag in flags if f"`{flag}" not in TEXTS["commands.md"]] == []


def test_every_public_name_is_documented():
    """As a whole word in code, and outside the examples."""
    prose = re.sub(r"```.*?```", "", TEXTS["library.md"], flags=re.DOTALL)
    words = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", prose))))
    figures = set(re.findall(r"`(\w+)`", TEXTS["files.md"]))
    for name, arguments in CALLS.items():
        named = {*name.split("."), *re.findall(r"\w+", arguments)} - {"self"}
        assert named - words - (figures if name == "Figures" else set()) == set(), name
    for name, code in ERRORS.items():
        assert f"| `{name}` | `{code}` |" in prose


def test_every_limit_is_stated():
    """Each row of the page names its constants in a comment, and gives their values in order."""
    stated = {}
    for values, names in re.findall(
        r"\| ([^|]*)<!-- (.*) --> \|$", TEXTS["limits.md"], re.MULTILINE
    ):
        numbers = [int(re.sub("[,.]", "", n)) for n in re.findall(r"\d[\d,.]*", values)]
        stated.update(zip(names.split(), numbers, strict=True))
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_specifications_page_names_every_test():
    source = (ROOT / "tests/test_specifications.py").read_text(encoding="utf-8")
    named = re.findall(r"`(test_\w+)`", TEXTS["specifications.md"])
    assert sorted(named) == sorted(re.findall(r"def (test_\w+)", source))


@pytest.mark.parametrize("page", sorted(TEXTS))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", TEXTS[page]):
        path = PAGES[page].parent / (target or page)
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", TEXTS[path.name], re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_architecture_names_the_layers_that_are_checked():
    contract, *_ = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
        "contracts"
    ]
    table = TEXTS["architecture.md"].partition("| Package |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert [" | ".join(re.findall(r"\w+", row)) for row in rows] == contract["layers"]


def test_the_contributors_table_game_is_short_and_plays():
    code, _ = re.findall(r"   ```python\n(.*?)   ```", TEXTS["CONTRIBUTING.md"], re.DOTALL)
    names = vars(race) | {"Variant": Variant}
    exec(textwrap.dedent(code), names)
    record = Record(names["SCHUBSEN"].rules)
    read_game(record, names["SCHUBSEN"].example)
    assert [record.score_of(side) for side in (0, 1)] == [2, 9] and code.count("\n") <= 15
