"""Teams as people enter them: in the rows of a form, or pasted from a spreadsheet or a mail."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.cells import plain
from bowlgame.files.detect.header import guess_header
from bowlgame.files.league.entries import read_whole
from bowlgame.league.roster import Team, read_team
from bowlgame.locale import Text
from bowlgame.text import name_key, words_of
from bowlgame.values.points import plain_number

MEMBER_FIELDS = ("name", "average", "division", "number", "pins", "games")
TEAM_FIELDS = ("points", "pins", "played")
_ROW = re.compile(rf"([0-9]{{1,3}})-({'|'.join(MEMBER_FIELDS)})")
WITH_AVERAGE = re.compile(
    r"(.*?\S)(?:\s*[=,;:]\s*([0-9]+)|\s+\(?([4-9][0-9]|[0-9]{3}))([.,][0-9]+)?\)?"
)
NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_TITLES = {
    "division": "division|class|klasse|wertung|gender|sex|geschlecht",
    "number": r"(?:member|pass|usbc|card)? ?(?:number|no|nr|id)|pass|passnummer|nummer",
}


def team_fields(team: Team) -> dict[str, str]:
    """`2-average` is that of the third row. Those who have left have none."""
    fields: dict[str, object] = {"team": team.name, "points": plain_number(team.points)}
    fields |= {"pins": team.pins, "played": team.played}
    for at, member in enumerate(member for member in team.members if member.until is None):
        fields |= {f"{at}-{key}": getattr(member, key) for key in MEMBER_FIELDS}
    return {
        key: str(value)
        for key, value in fields.items()
        if value or (key.endswith("average") and value == 0)
    }


def team_of_fields(fields: Mapping[str, str]) -> Team:
    rows = defaultdict[int, dict[str, Any]](dict)
    for key, text in fields.items():
        if text.strip() and (found := _ROW.fullmatch(key)):
            rows[int(found[1])][found[2]] = text.strip()
    players = [_player(row) for _, row in sorted(rows.items()) if "name" in row]
    carried = {key: fields[key] for key in TEAM_FIELDS if fields.get(key, "").strip()}
    return read_team({"name": fields.get("team", ""), "players": players, **carried})


def _player(row: Mapping[str, Any]) -> dict[str, Any]:
    """An average may be typed after the name, and may have a fraction."""
    own = dict(row)
    if "average" not in own and (found := WITH_AVERAGE.fullmatch(own["name"])):
        own |= {"name": found[1].rstrip(" =,;:"), "average": found[2] or found[3]}
    if "average" in own and (average := read_whole(own.pop("average"))) is not None:
        own["average"] = average
    return own


def pasted_teams(text: str) -> list[Team]:
    """Columns of team, name and average; or each team's name above its bowlers."""
    teams: dict[str, dict[str, Any]] = {}
    for line, team, row in _pasted_rows(text):
        try:
            if not team:
                raise BowlBadOption(Text("league.no-team-named", name=row.get("name", "")))
            own = teams.setdefault(name_key(team), {"name": team, "players": []})
            own["players"] += [_player(row)] if "name" in row else []
        except BowlError as error:
            raise error._within(Text("errors.line", line=line)) from None
    return [read_team(team) for team in teams.values()]


def _pasted_rows(text: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    separator = "\t" if "\t" in text else ";"
    rows = [[cell.strip() for cell in line.split(separator)] for line in text.splitlines()]
    has_blocks = not all(map(any, (line.split() for line in text.strip().splitlines())))
    has_averages = any(_has_average(cells) for cells in rows)
    team, columns, is_first = "", dict[str, list[int]](), True
    for line, cells in enumerate(rows, 1):
        texts = [cell for cell in cells if cell]
        if not texts:
            is_first = True
            continue
        if "name" in (titled := pasted_columns(cells, _TITLES)) and len(titled) > 1:
            columns = titled
            continue
        row = {
            key: " ".join(filter(None, (plain(cells[at]) for at in own if cells[at:])))
            for key, own in columns.items()
        }
        if texts[1:] and not columns:
            row = _untitled(texts)
        elif "team" not in columns and not texts[1:]:
            is_team = is_first or (has_averages and not (has_blocks or _has_average(cells)))
            row = {"team" if is_team else "name": texts[0]}
        team, is_first = row.pop("team", "") or team, False
        yield line, team, {key: value for key, value in row.items() if value}


def _has_average(cells: list[str]) -> bool:
    return bool(WITH_AVERAGE.fullmatch(cells[0]) or any(map(NUMBER.fullmatch, cells[1:])))


def _untitled(texts: list[str]) -> dict[str, str]:
    """The number is the average. Before it stand the name, and before that the team."""
    at = next((at for at, text in enumerate(texts) if at and NUMBER.fullmatch(text)), len(texts))
    *before, name = texts[:at]
    row = {"team": "".join(before[:1]), "name": " ".join([*before[1:], name])}
    return row | dict(zip(("average", "division", "number"), texts[at:], strict=False))


def pasted_columns(cells: list[str], titles: Mapping[str, str]) -> dict[str, list[int]]:
    roles = guess_header(cells).roles
    columns: dict[str, list[int]] = {
        role: [roles[role]] for role in ("team", "average") if role in roles
    }
    if names := [roles[role] for role in ("first_name", "player") if role in roles]:
        columns["name"] = names
    for role, words in titles.items():
        own = [at for at, title in enumerate(cells) if re.fullmatch(words, words_of(title))]
        columns |= {role: own[:1]} if own else {}
    return columns
