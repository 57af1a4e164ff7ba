import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import bowlgame
from bowlgame.app.bank import OTHER_ANSWERS, State
from bowlgame.book.exchange.pairing import Verdict
from bowlgame.book.storage import contents
from bowlgame.club.evening import Presence
from bowlgame.club.terms import CHOICES, PRICES, SETTINGS
from bowlgame.files.detect.told import ROLES_OF_GAMES
from bowlgame.files.findings import Status
from bowlgame.files.layouts.lines import Lines
from bowlgame.files.league.grid import DETAILS
from bowlgame.files.league.team_form import MEMBER_FIELDS, TEAM_FIELDS
from bowlgame.files.tournament.form import AMOUNTS, TEMPLATES
from bowlgame.league.fees import SWITCHES, Fee
from bowlgame.league.format import FORMATS, OPTIONS, TIE_BREAKS
from bowlgame.league.recap import REPORT_DETAILS
from bowlgame.locale import LANGUAGES, catalogue, say
from bowlgame.model.line import LINE_KINDS
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.kegeln.slots import PLACES
from bowlgame.stats.handicap import ROUNDINGS
from bowlgame.tournament import event
from bowlgame.tournament.record import Score
from bowlgame.views import figures
from bowlgame.web.routes.import_pages import ENCODINGS

SOURCE = Path(bowlgame.__file__).parent
AREAS = list(catalogue("en"))
MESSAGES = {
    f"{area}.{name}": {lang: catalogue(lang)[area][name] for lang in LANGUAGES}
    for area in AREAS
    for name in catalogue("en")[area]
}
CODE = "".join(
    p.read_text(encoding="utf-8") for p in SOURCE.rglob("*") if p.suffix in (".py", ".html")
)
NAMED = set(re.findall(rf"""["']((?:{"|".join(AREAS)})\.[\w-]+)(?<!-)(?<!\.html)["']""", CODE))
SHELL = "".join(path.read_text() for path in (SOURCE.parents[1] / "phone").glob("*.js"))
COMPOSED = {
    *(f"import.encoding-{name}" for name in ENCODINGS),
    *(f"phone.{name}" for name in catalogue("en")["phone"] if f'"{name}"' in SHELL),
    *(f"games.{game}{part}" for game in CATALOGUE | FAMILIES for part in ("", "-rules")),
    *(f"options.{name}" for game in CATALOGUE.values() for name in game.option_names),
    *(
        f"options.{name}-{choice}"
        for game in FAMILIES.values()
        for name in game.option_names
        for choice in game.option_words(name)[1]
    ),
    *(f"sheet.card-{value}" for value in (2, 3, 4, 11)),
    *(f"{start}{word}" for start in ("cli.", "errors.in-") for word in ("frame", "lane", "turn")),
    *(f"book.contents-{kind}" for kind in contents.KINDS),
    *(f"check.{status}" for status in get_args(Status)),
    *(f"book.conflict-{verdict}" for verdict in get_args(Verdict) if verdict != "same"),
    *(f"files.lines-of-{kind.holds}" for kind in Lines.__subclasses__()),
    *(f"import.role-{role}" for role in ROLES_OF_GAMES),
    *(f"sheet.place-{place}" for place in PLACES),
    *(f"{part}-{price}" for price in PRICES for part in ("web.price", "club.short")),
    *(
        f"book.charge-{k}"
        for k in (*PRICES, "average", "round", "fine", "others")
        if k != "monthly"
    ),
    *(f"club.kind-{k}" for k in (*LINE_KINDS[1:], "monthly")),
    *(f"club.kind-{k}-back" for k in ("payment", "debt", "charge", "transfer")),
    *(f"fees.{part}" for part in (*Fee._fields, *SWITCHES)),
    *(f"bank.{state}" for state in get_args(State)),
    *(f"bank.is-{answer[1:]}" for answer in OTHER_ANSWERS),
    *(f"club.{key}-values" for key in ("currency", "holder", "paypal")),
    *(f"league.format-{name}{part}" for name in FORMATS for part in ("", "-rules")),
    *(f"league.option-{name}" for name in OPTIONS),
    *(f"league.cell-{name}" for name in DETAILS),
    *(f"league.field-{name}" for name in (*MEMBER_FIELDS, *TEAM_FIELDS)),
    *(f"league.report-{name}" for name in REPORT_DETAILS),
    *(f"league.tie-{name}" for name in TIE_BREAKS),
    *(f"league.rounding-{name}" for name in ROUNDINGS),
    *(f"league.part-{name}" for name in ("first", "second", "whole")),
    *(f"league.side-{name}" for name in ("home", "guests")),
    *(f"league.award-{kind}{how}" for kind in ("game", "series") for how in ("", "-handicap")),
    *(f"league.award-{kind}" for kind in ("average", "improved")),
    *(f"tournament.template-{name}" for name in TEMPLATES),
    *(f"tournament.named-{own['name']}" for each in TEMPLATES.values() for own in each["stages"]),
    *(f"tournament.kind-{kind}" for kind in event.KINDS),
    *(f"tournament.by-{name}" for name in event.TIE_BREAKS),
    *(f"tournament.field-{key}" for key in (*AMOUNTS, "percent", "basis")),
    *(f"tournament.field-{key}" for key in ("prizes", "shares")),
    *(f"tournament.two-{key}" for key in ("bonus", "lanes")),
    *(f"tournament.misplaced-{key}" for key in ("games", "bonus", "position_round")),
    *(f"tournament.tie-{kind}" for kind in ("cut", "seed", "match")),
    *(f"tournament.part-{part}" for part in Score._fields[1:]),
    *(f"tournament.fund-{key}" for key in ("fees", "expenses", "added", "prizes")),
    *(f"club.is-{presence}" for presence in get_args(Presence)),
    *(f"club.from-{kind}" for kind in ("payment", "guests")),
    *(f"club.setting-{key}" for key in SETTINGS),
    *(f"club.{key}-{value}" for key, values in CHOICES.items() for value in values),
    *(key for key in MESSAGES if key.removesuffix("-columns") in NAMED & MESSAGES.keys()),
    *(key for key in MESSAGES if key.endswith("@page") and key[:-5] in MESSAGES),
    *(f"stats.{column}" for column in figures.COLUMNS),
}
"""The keys that the code puts together, from the lists that it takes their parts from."""

TERMINAL_HINTS = {"book.only-backups", "book.restore-unconfirmed"}


def test_both_languages_take_the_same_values():
    for key, texts in MESSAGES.items():
        fields = [
            {field for _, field, _, _ in Formatter().parse(texts[lang]) if field}
            for lang in LANGUAGES
        ]
        assert fields[0] == fields[1], key


def test_every_message_that_is_named_exists_and_none_is_unused():
    assert (NAMED | COMPOSED) ^ MESSAGES.keys() == set()


def test_a_message_for_pages_takes_no_value_that_its_twin_lacks():
    for key in filter(lambda key: "@" in key, MESSAGES):
        own, twin = (set(re.findall(r"{(\w+)", MESSAGES[k]["en"])) for k in (key, key[:-5]))
        assert own <= twin, key


def test_a_message_that_names_a_flag_or_a_command_has_a_twin_for_pages():
    terminal_only = ("cli", "help", "play", "serve")
    names_flag = re.compile(r"--[a-z]|bowlgame (book|club|play|games|league)")
    in_terminal = "".join(p.read_text(encoding="utf-8") for p in (SOURCE / "cli").rglob("*.py"))
    for key, texts in MESSAGES.items():
        if key.partition(".")[0] not in terminal_only and CODE.count(key) > in_terminal.count(key):
            on_page = MESSAGES.get(f"{key}@page", texts)
            assert key in TERMINAL_HINTS or not names_flag.search(str(on_page)), key


def test_plurals():
    assert [say("web.count-matches", "en", count=n) for n in (1, 2)] == ["1 match", "2 matches"]


@pytest.mark.parametrize("value", ["-", 3, [], ["A", "B"]])
def test_any_kind_of_value_fits_every_message(value):
    for key, texts in MESSAGES.items():
        for lang, text in texts.items():
            assert "{" not in say(key, lang, **dict.fromkeys(re.findall(r"{(\w+)", text), value))


def test_german_has_no_message_of_its_own():
    own = {f"{area}.{name}" for area in AREAS for name in catalogue("de")[area]}
    assert own == MESSAGES.keys()


def test_a_third_language_is_one_file_and_falls_back_to_english(tmp_path):
    shutil.copytree(SOURCE, tmp_path / "bowlgame")
    czech = {
        "language": {"plural": "n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2"},
        "errors": {"too-many-pins": "{pins:# kuželka|# kuželky|# kuželek}"},
    }
    (tmp_path / "bowlgame/locale/cs.json").write_text(json.dumps(czech))

    def refusal(*shots):
        line = [sys.executable, "-m", "bowlgame", "score", *shots]
        settings = os.environ | {"PYTHONPATH": str(tmp_path), "LC_ALL": "cs_CZ.UTF-8"}
        return subprocess.run(line, env=settings, capture_output=True).stderr.decode()

    assert "frame 1, shot 2: 3 kuželky" in refusal("9", "3")
    assert "5 kuželek" in refusal("9", "5", "--lang", "cs")
