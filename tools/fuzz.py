"""Spoils good files and requests at random. It fails on a crash, or if the book is unfit after.

Usage: fuzz.py [ROUNDS [SEED]]
"""

import asyncio
import contextlib
import io
import json
import re
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from html import unescape
from pathlib import Path
from random import Random

import httpx

from bowlgame.app.runner import Runner
from bowlgame.app.scorebook import change_book
from bowlgame.cli.main import main as bowlgame
from bowlgame.web.app import create_app

ROOT = Path(__file__).parent.parent
BOOK, EXPORT = (ROOT / f"tests/data/book-v3.{suffix}" for suffix in ("sqlite", "json"))
READERS = {
    "tournament-rules.md": (
        "tournament table cup.toml cup.csv",
        "tournament import cup.toml cup.csv",
    ),
    "league-rules.md": ("league import winter.toml season.csv", "check season.csv"),
    "club-rules.md": ("club bank bank.csv",),
}
"""By the page of the manual that has their files."""

ODD = (
    *(
        "",
        " ",
        "0",
        "-1",
        "1",
        "2",
        "3",
        "7",
        "99",
        "300",
        "301",
        "1e9",
        "9" * 30,
        "1.5",
        "1,5",
        "nan",
    ),
    *(
        "true",
        "[]",
        "[1]",
        "{}",
        '"',
        "'",
        ",",
        ";",
        "\t",
        "\n",
        "/",
        ":",
        "\0",
        "ß",
        "<b>",
        "x" * 300,
    ),
    *("WD", "blind", "Ada", "knockout", "stepladder", "round-robin", "2026-02-30", "0001-01-01"),
)
_WORD = re.compile(r"[\w.-]+")
_FORM = re.compile(r'(?s)<form[^>]* data-post="([^"]+)"([^>]*)>(.*?)</form>')
_FIELD = re.compile(
    r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"(?:[^>]* value="([^"]*)")?'
)


def spoiled(text: str, rng: Random) -> str:
    for _ in range(rng.randint(1, 3)):
        lines, words = text.splitlines(True), list(_WORD.finditer(text))
        if rng.random() < 0.2 and lines[1:]:
            lines[rng.randrange(len(lines))] = rng.choice([*lines, ""])
            text = "".join(lines)
        elif words:
            word, other = rng.choice(words), rng.choice([rng.choice(ODD), rng.choice(words)[0]])
            text = text[: word.start()] + other + text[word.end() :]
    return text


def run(line: str) -> int:
    """Its exit code. Anything else that it raises is a crash."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        try:
            bowlgame([*line.split(), "--lang", "en"])
        except SystemExit as stop:
            return int(stop.code or 0)
    return 0


def require_fit(book: str) -> None:
    """Its export passes all checks of an import."""
    for name in ("whole.json", "whole.sqlite"):
        Path(name).unlink(missing_ok=True)
    assert not run(f"book export whole.json --book {book}")
    assert not run("book import whole.json --book whole.sqlite"), "the book is unfit"


def fuzz_files(rng: Random, counts: Counter[str]) -> None:
    page, lines = rng.choice(list(READERS.items()))
    manual = (ROOT / "docs" / page).read_text(encoding="utf-8")
    files = dict(re.findall(r"(?s)<!-- file: (\S+) -->\n```\w+\n(.*?)```", manual))
    if rng.random() < 0.2:
        files, lines = {"book.json": EXPORT.read_text("utf-8")}, ("book import book.json",)
    victim = rng.choice(list(files))
    for name, text in files.items():
        Path(name).write_text(spoiled(text, rng) if name == victim else text, encoding="utf-8")
    shutil.copy(BOOK, "book.sqlite")
    for line in lines:
        code = run(line if line.startswith("check") else f"{line} --book book.sqlite")
        counts["files refused" if code else "files read"] += 1


async def fuzz_forms(rng: Random, counts: Counter[str]) -> None:
    """It wanders over the pages, and sends their forms with some fields changed."""
    shutil.copy(BOOK, "book.sqlite")
    with change_book("book.sqlite", print) as book:
        transport, key = (
            httpx.ASGITransport(create_app(Runner(book), "k")),
            {"Authorization": "Bearer k"},
        )
        async with httpx.AsyncClient(
            transport=transport, base_url="http://localhost", headers=key
        ) as client:
            address = home = rng.choice(
                ["/tournaments/1", "/tournaments/1", "/league/1", "/club/cash"]
            )
            for _ in range(60):
                page = (answer := await client.get(address)).text
                forms = [own for own in _FORM.findall(page) if "backups" not in own[0]]
                for target, attributes, inside in rng.sample(forms, min(2, len(forms))):
                    body = _body(attributes, inside, rng)
                    sent = await client.post(unescape(target), json=body)
                    counts["forms saved" if sent.is_success else "forms refused"] += 1
                counts["pages"] += 1
                links = re.findall(r'<a [^>]*href="([/?][^"]*)"', page.partition("<main")[2])
                address = str(answer.url.join(unescape(rng.choice([home, *links]))))
    require_fit("book.sqlite")


def _body(attributes: str, inside: str, rng: Random) -> dict[str, object]:
    fixed = re.search('data-body="([^"]*)"', attributes)
    fields = {unescape(name): unescape(value) for name, value in _FIELD.findall(inside)}
    changed = rng.sample(list(fields), min(len(fields), rng.randint(1, 3)))
    body: dict[str, object] = json.loads(unescape(fixed[1])) if fixed else {}
    body |= fields if "data-all" in attributes else {}
    usual = (str(rng.randint(0, 12)), str(rng.randint(100, 200)))
    typed = {name: rng.choice([rng.choice(ODD), *usual, fields[name]]) for name in changed}
    return body | typed | {"confirmed": rng.random() < 0.8}


def main(rounds: int = 2000, seed: int = 0) -> None:
    counts = Counter[str]()
    for number in range(seed, seed + rounds):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            try:
                if number % 20:
                    fuzz_files(Random(number), counts)
                else:
                    asyncio.run(fuzz_forms(Random(number), counts))
            except Exception:
                print(f"Seed {number}:", traceback.format_exc(-3))
                counts["crashes"] += 1
    print(*(f"{count:,} {what}" for what, count in sorted(counts.items())), sep="\n")
    sys.exit(bool(counts["crashes"]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
