"""Entrants, pasted from a spreadsheet or a mail."""

import re
from collections.abc import Iterator

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.cells import plain
from bowlgame.files.league.team_form import NUMBER, WITH_AVERAGE, pasted_columns
from bowlgame.files.tournament.cells import read_average
from bowlgame.files.tournament.rows import TITLES
from bowlgame.league.checks import read_text
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.text import name_key
from bowlgame.tournament.entering import ScoreRow

_NUMBERING = re.compile(r"^\s*(?:[0-9]{1,4}[.)]\s+|[0-9]{1,4}\t|[-*•]\s+)")


def pasted_entrants(text: str, size: int) -> list[ScoreRow]:
    """A line has a name, and may have an average, a division and a squad, or else titles say.

    A team's line is `Reds: Ada 180 / Bo 165`, with or without the team's name.
    """
    separator, columns = "\t" if "\t" in text else ";", dict[str, list[int]]()
    rows: dict[str, ScoreRow] = {}
    for line, typed in enumerate(text.splitlines(), 1):
        cells = [cell.strip() for cell in typed.split(separator)]
        if "name" in (titled := pasted_columns(cells, TITLES)) and not rows:
            columns = titled
            continue
        try:
            found = _titled(cells, columns) if columns else _untitled(typed, separator, size)
            for row in (_row(line, **fields) for fields in found if fields["name"]):
                if rows.setdefault(name_key(row.name), row) is not row:
                    raise BowlBadOption(Text("tournament.entered-twice", name=row.name))
        except BowlError as error:
            raise error._within(Text("errors.line", line=line)) from None
    return list(rows.values())


def _titled(cells: list[str], columns: dict[str, list[int]]) -> Iterator[dict[str, str]]:
    yield {
        key: " ".join(plain(cells[at]) for at in own if cells[at:]).strip()
        for key, own in columns.items()
    }


def _untitled(typed: str, separator: str, size: int) -> Iterator[dict[str, str]]:
    first, *others = (cell.strip() for cell in _NUMBERING.sub("", typed).split(separator))
    at = next((at for at, cell in enumerate(others) if NUMBER.fullmatch(cell)), None)
    if size == 1 and at is not None:
        names, others = [f"{' '.join([first, *others[:at]])} = {others[at]}"], others[at + 1 :]
        team = ""
    else:
        others = others[others[:1] == [""] :]  # the average's cell is blank
        team, _, people = first.rpartition(":") if size > 1 else ("", "", first)
        names = people.split("/") if size > 1 else [people]
    members = [_with_average(name.strip()) for name in names]
    team = team or " / ".join(member["name"] for member in members) if size > 1 else ""
    for member in members:
        yield member | dict(zip(TITLES, others, strict=False)) | {"team": team}


def _with_average(text: str) -> dict[str, str]:
    if not (found := WITH_AVERAGE.fullmatch(text)):
        return {"name": text}
    return {"name": found[1].rstrip(" =,;:"), "average": (found[2] or found[3]) + (found[4] or "")}


def _row(
    line: int, name: str, team: str = "", average: str = "", division: str = "", squad: str = ""
) -> ScoreRow:
    team = read_text(team) if name in team.split(" / ") else team and clean_name(team)
    texts = read_text(division), read_text(squad)
    return ScoreRow(("", None, line), clean_name(name), team, read_average(average), *texts)
