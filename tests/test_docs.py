"""The manual's examples run, and nothing public is missing from it."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bowlgame
from bowlgame import bowlexception, limits
from tests.test_surface import commands
from tools import games_page

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


def blocks(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", sorted(name for name in TEXTS if blocks(TEXTS[name], "pycon")))
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "".join(blocks(TEXTS[page], "pycon")), {}, page, page, 0
    )
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", sorted(name for name in TEXTS if blocks(TEXTS[name], "console")))
def test_command_examples(page, tmp_path):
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
    assert [
        n for n in bowlgame.__all__ + bowlexception.__all__ if n not in TEXTS["library.md"]
    ] == []


def test_every_limit_is_stated():
    values = [value for name, value in vars(limits).items() if name.startswith("MOST_")]
    assert [value for value in values if f" {value:,} " not in TEXTS["limits.md"]] == []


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
