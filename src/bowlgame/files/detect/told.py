"""Columns whose roles the user has named. They win over every guess."""

from collections.abc import Iterable, Mapping

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.detect.header import Header, guess_header
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

ROLES = ("name", "team", "date", "score", "part", "shots", "ignore")
GAME_ROLES = ("score", "part", "shots")
_MOST_TITLES = {"team": 1, "date": 1}
_HEADER_ROLES = {"name": ("first_name", "player"), "team": ("team",), "date": ("date",)}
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
        if len(told[role]) > _MOST_TITLES.get(role, len(told[role])):
            raise BowlBadOption(Text("files.role-many", role=role, most=_MOST_TITLES[role]))
    holding = [role for role in GAME_ROLES if told.get(role)]
    # Beside parts or shots, one score is the total that they are checked against.
    if len(holding) - (len(told.get("score", ())) == 1) > 1:
        raise BowlBadOption(Text("files.roles-clash", roles=holding))
    return {role: titles for role, titles in told.items() if titles}


def missing_titles(cells: list[str], told: Told) -> list[str]:
    return [title for titles in told.values() for title in titles if not _columns(cells, title)]


def told_header(cells: list[str], told: Told) -> Header | None:
    """None unless the row has all the titles."""
    # A title may hold a comma itself.
    told = {
        role: (whole,) if _columns(cells, whole := ",".join(titles)) else titles
        for role, titles in told.items()
    }
    if missing_titles(cells, told):
        return None
    columns = {
        role: list(dict.fromkeys(at for title in titles for at in _columns(cells, title)))
        for role, titles in told.items()
    }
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
    if columns.keys() & set(GAME_ROLES):
        header.forget(*_GAME_GUESSES)
        header.numbered, header.by_shot, header.doubled = {}, {}, ""
    if len(columns.get("score", ())) == 1:
        header.assign("total", columns["score"][0])
    return header


def _columns(cells: list[str], title: str) -> list[int]:
    """`#3` is the third column, for one that has no title of its own."""
    named = [at for at, cell in enumerate(cells) if name_key(cell) == name_key(title) != ""]
    number = title.strip().removeprefix("#")
    is_number = title.strip().startswith("#") and number.isascii() and number.isdigit()
    return named or ([int(number) - 1] if is_number and 0 < int(number[:5]) <= len(cells) else [])
