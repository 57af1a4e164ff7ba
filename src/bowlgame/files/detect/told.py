"""Columns whose roles the user has named. They win over every guess."""

import re
from collections.abc import Iterable, Mapping

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.detect.header import Header, guess_header
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

ROLES_OF_GAMES = ("name", "team", "date", "score", "part", "shots", "absent", "present", "ignore")
_OF_EVENTS = (
    "week",
    "round",
    "stage",
    "game",
    "lane",
    "opponent",
    "handicap",
    "average",
    "division",
    "squad",
)
ROLES = (*ROLES_OF_GAMES, *_OF_EVENTS)
GAME_ROLES = ("score", "part", "shots")
_MOST_TITLES = dict.fromkeys(("team", "date", *_OF_EVENTS), 1)
_HEADER_ROLES: dict[str, tuple[str, ...]] = {"name": ("first_name", "player")} | {
    role: (role,) for role in _MOST_TITLES
}
_FLAG_ROLES = ("absent", "present")
_GAME_GUESSES = ("sheet", "shot", "bonus", "summary")

Told = Mapping[str, tuple[str, ...]]
"""For each role, the titles of its columns."""


def read_told(given: Mapping[str, str | Iterable[str]]) -> Told:
    told: dict[str, tuple[str, ...]] = {}
    for role, titles in given.items():
        role = "name" if role == "player" else role
        if role not in ROLES:
            hint = suggestion(shown(role), ROLES)
            raise BowlBadOption(
                Text("files.unknown-role", role=shown(role), hint=hint, known=ROLES)
            )
        is_list = isinstance(titles, Iterable) and not isinstance(titles, str)
        told[role] = tuple(map(str, titles)) if is_list else (str(titles),)
    return {role: titles for role, titles in told.items() if titles}


def told_on(sheet: str | None, told: Told) -> Told:
    """`#3@March` is the third column of that sheet alone."""

    def here(title: str) -> str:
        number, at, own = title.partition("@")
        if not (at and is_number(number)):
            return title
        return number if name_key(own) == name_key(sheet or "") else ""

    kept = {role: tuple(filter(None, map(here, titles))) for role, titles in told.items()}
    return {role: titles for role, titles in kept.items() if titles}


def is_number(title: str) -> bool:
    """`#3` is the third column, for one that has no title of its own."""
    return bool(re.fullmatch("#[0-9]{1,5}", title.strip()))


def titles_in(cells: list[str], told: Told) -> set[str]:
    """Those that the row has."""
    return {
        title
        for titles in told.values()
        for title in titles
        if _columns(cells, title) or _columns(cells, ",".join(titles))
    }


def told_columns(cells: list[str], told: Told) -> dict[str, list[int]]:
    """A title that the row lacks is meant for another sheet."""
    found = {
        # A title may hold a comma itself.
        role: _columns(cells, ",".join(titles))
        or list(dict.fromkeys(at for title in titles for at in _columns(cells, title)))
        for role, titles in told.items()
    }
    return {role: own for role, own in found.items() if own}


def told_header(cells: list[str], told: Told) -> Header:
    _refuse_clashes(columns := told_columns(cells, told))
    taken = {at for each in columns.values() for at in each}
    header = guess_header(["" if at in taken else cell for at, cell in enumerate(cells)])
    header.titles, header.told = cells, columns
    header.known |= taken
    for role in columns.keys() & _HEADER_ROLES.keys():
        header.forget(*_HEADER_ROLES[role])
        for own, column in zip(
            reversed(_HEADER_ROLES[role]), reversed(columns[role]), strict=False
        ):
            header.assign(own, column)
    for role in columns.keys() & set(_FLAG_ROLES):
        header.candidates.setdefault(role, []).extend((0, column) for column in columns[role])
    if columns.keys() & set(GAME_ROLES):
        header.forget(*_GAME_GUESSES)
        header.numbered, header.by_shot, header.doubled = {}, {}, ""
    if len(columns.get("score", ())) == 1:
        header.assign("total", columns["score"][0])
    return header


def _refuse_clashes(columns: Mapping[str, list[int]]) -> None:
    for role, most in _MOST_TITLES.items():
        if len(columns.get(role, ())) > most:
            raise BowlBadOption(Text("files.role-many", role=role, most=most))
    holding = [role for role in GAME_ROLES if role in columns]
    # Beside parts or shots, one score is the total that they are checked against.
    if len(holding) - (len(columns.get("score", ())) == 1) > 1:
        raise BowlBadOption(Text("files.roles-clash", roles=holding))


def _columns(cells: list[str], title: str) -> list[int]:
    named = [at for at, cell in enumerate(cells) if name_key(cell) == name_key(title) != ""]
    number = int(title.strip()[1:]) if is_number(title) else 0
    return named or ([number - 1] if 0 < number <= len(cells) else [])
