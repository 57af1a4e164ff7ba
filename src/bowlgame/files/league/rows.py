"""Finding the columns of a secretary's sheet, and reading its rows."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from bowlgame.bowlexception import BowlBadOption, BowlError, BowlFileError
from bowlgame.files.calendar import Calendar
from bowlgame.files.cells import name_in, plain
from bowlgame.files.detect.told import told_header
from bowlgame.files.findings import Plan, Reading
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Source
from bowlgame.files.league.entries import Cells, is_forfeit, read_entry
from bowlgame.files.notes import Notes
from bowlgame.files.read import chosen_sheets, filled_rows
from bowlgame.files.sums import is_sum_label, is_sure_sum
from bowlgame.league.checks import read_week
from bowlgame.league.format import Format
from bowlgame.league.pairing import Fault, Place, WeekRow
from bowlgame.limits import MOST_GAMES_A_NIGHT
from bowlgame.locale import Text
from bowlgame.text import words_of
from bowlgame.values.numbers import shown

_TITLES = {
    "week": "week|wk|week (?:no|nr|number)|spieltag|spielwoche|woche|runde|round|matchday",
    "opponent": "opponents?|opp|vs|versus|against|opposing team|gegner",
    "lane": "lanes?|bahn|bahnen|pair|startbahn",
    "average": "average|avg|ave|schnitt|durchschnitt",
    "sets": "sp|satzpunkte|set points|sets",
    "halves": "volle|voll|v|vo|abraumen|abraeumen|raumen|abr|ab|clearing",
    "lanes": r"(?:bahn|lane|satz|set|b) \d+|\d+ (?:bahn|satz)",
}
_CARRIED_DOWN = ("week", "date", "team")
_NUMBER = re.compile(r"\D*([0-9]{1,4})\D*")

Columns = dict[str, list[int]]


def columns_of(titles: list[str], reading: Reading) -> Columns | None:
    """By role; None unless the row has the titles of a team, a name and scores."""
    header = told_header(titles, reading.columns)
    told, roles = {at for own in header.told.values() for at in own}, header.roles
    columns = {
        role: [
            at
            for at in range(len(titles))
            if at not in told and re.fullmatch(words, header.word(at))
        ]
        for role, words in _TITLES.items()
    }
    columns |= {
        role: [roles[role]] for role in ("team", "date", "handicap", "total") if role in roles
    }
    columns["name"] = [roles[role] for role in ("first_name", "player") if role in roles]
    if parts := header.told.get("part"):
        columns["halves" if len(parts) == 2 else "lanes"] = parts
    is_one_game = columns["lanes"] or columns["halves"]
    games = header.told.get("score") or header.columns("games") or header.columns("numbers")
    columns["games"] = [] if is_one_game else games
    columns = {role: own for role, own in columns.items() if own}
    has_scores = columns.keys() & {"games", "lanes", "halves", "total"}
    return columns if has_scores and columns.keys() & {"team", "name"} else None


def week_cells(cells: Mapping[str, str]) -> dict[str, str]:
    """What a season needs of the other cells that an import has kept, by role."""
    return {
        role: next(
            (text for title, text in cells.items() if re.fullmatch(words, words_of(title))), ""
        )
        for role, words in _TITLES.items()
    }


class SheetReader:
    def __init__(self, source: Source, reading: Reading, form: Format, fault: Fault) -> None:
        self.source, self.reading, self.format, self.fault = source, reading, form, fault
        self.notes = Notes()
        self._calendar = Calendar(reading.date_order, self._cells_of_column)
        self._weeks: dict[str, int | str] = {}

    def rows(self) -> Iterator[WeekRow]:
        chosen, _ = chosen_sheets(self.source, self.reading)
        for sheet, rows in self.source.sheets():
            if sheet is None or sheet in chosen:
                yield from self._sheet(sheet, filled_rows(sheet, rows))
        if not self.notes.plans:
            raise BowlFileError(Text("league.no-titles"))

    def _sheet(self, sheet: str | None, rows: Iterator[Row]) -> Iterator[WeekRow]:
        columns, width, above = None, 0, dict[str, str]()
        for line, cells in rows:
            is_text = not any(cell.strip().isdigit() for cell in cells)
            found = columns_of(cells, self.reading) if columns is None or is_text else None
            if found and (found.keys() & {"week", "date"} or re.search("[0-9]", sheet or "")):
                if len(found.get("games", ())) > MOST_GAMES_A_NIGHT:
                    raise BowlFileError(Text("league.many-games", most=MOST_GAMES_A_NIGHT))
                columns, width, above = found, len(cells), {}
                self.notes.read_as(Plan(sheet, line, cells, columns, []))
            elif columns:
                cells += [""] * (width - len(cells))
                try:
                    if "".join(cells[width:]).strip():
                        raise BowlBadOption(Text("files.wide-row", width=width))
                    yield from self._row((self.source.path, sheet, line), cells, columns, above)
                except BowlError as error:
                    self.fault((self.source.path, sheet, line), error)
        if columns is None and sheet:
            self.notes.doubt(Text("files.no-layout-sheet", sheet=sheet), sheet)

    def _row(
        self, place: Place, row: list[str], columns: Columns, above: dict[str, str]
    ) -> Iterator[WeekRow]:
        _, sheet, line = place
        texts = {role: [row[at] for at in own] for role, own in columns.items()}
        one = partial(_first, texts)
        name = " ".join(filter(None, map(name_in, texts.get("name", texts.get("team", [])))))
        if is_sure_sum(name) or is_sure_sum(one("team")):
            self.notes.skip("files.skipped-sums", sheet, line)
            return
        stated = {role: one(role) for role in (*_CARRIED_DOWN, "opponent", "lane") if one(role)}
        if any(above.get(role) != text for role, text in stated.items() if role in _CARRIED_DOWN):
            for role in ("opponent", "lane"):
                above.pop(role, None)
        above.update(stated)
        team = (name_in(above.get("team", "")) or "") if "team" in columns else name
        if is_sum_label(name) and words_of(name).startswith(words_of(team) + " "):
            name = team
        games, lanes, halves = (texts.get(role, ()) for role in ("games", "lanes", "halves"))
        cells = Cells(
            name, games, lanes, halves, *map(one, ("total", "sets", "average", "handicap"))
        )
        forfeits = is_forfeit(cells)
        entry = None if forfeits else read_entry(self.format, team * ("team" in columns), cells)
        if not (entry or forfeits):
            self.notes.skip("files.skipped-unplayed", sheet, line)
            return
        role = "week" if "week" in columns else "date"
        week = self._week(
            above.get(role, "") if role in columns else sheet or "", columns.get(role)
        )
        lane = re.match(r"\D*([0-9]{1,4})", above.get("lane", ""))
        opponent = name_in(above.get("opponent", "")) or ""
        yield WeekRow(place, week, team, opponent, int(lane[1]) if lane else None, entry)

    def _week(self, text: str, column: list[int] | None) -> int | str:
        if text not in self._weeks:
            found = _NUMBER.fullmatch(plain(text))
            days = [] if found else self._calendar.read(text, column[0] if column else None)
            if not found and len(days) != 1:
                key = "files.ambiguous-date" if days else "league.bad-week"
                raise BowlBadOption(Text(key, text=shown(text), days=list(map(str, days))))
            self._weeks[text] = read_week(found[1]) if found else str(*days)
        return self._weeks[text]

    def _cells_of_column(self, column: int | None) -> Iterator[str]:
        rows = (cells for _, rows in self.source.sheets() for _, cells in rows)
        return (cell for cells in rows if column is not None for cell in cells[column : column + 1])


def _first(texts: dict[str, list[str]], role: str) -> str:
    return texts[role][0].strip() if role in texts else ""
