"""The layout of a director's sheet, whose rows also say in which stage they were bowled."""

import re

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.cells import name_in, plain
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.event_rows import CLEARING, NUMBERED, EventRows, games_of, parts_of, take_scores
from bowlgame.files.judge import number_in
from bowlgame.files.league.entries import is_forfeit
from bowlgame.files.tournament.cells import read_average, read_pins, read_roll_off
from bowlgame.league.checks import read_text
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.text import name_key, words_of
from bowlgame.tournament.entering import ScoreRow
from bowlgame.tournament.event import Event
from bowlgame.tournament.record import Score

TITLES = {
    "division": "division|class|klasse|altersklasse|wertung|gender|sex|geschlecht",
    "squad": "squad|shift|gruppe|startgruppe|startzeit",
}
_OF_SCORES = {
    "roll_off": "roll ?off|stechen",
    "clearing": rf"(?:.*\d(?: \w+)? )?(?:{CLEARING})",
    "misses": r"(?:.*\d(?: \w+)? )?(?:fehlwurfe?|fehlwuerfe|fehl|fw|f|misses)",
}
_WITHDRAWALS = ("wd", "w d", "withdrawn", "dns", "dnf", "no show", "n a", "aufgegeben", "aufgabe")


def score_layout(event: Event, sample: TitledSample) -> EventRows | None:
    """None unless the table has players and scores."""
    header, games = sample.header, games_of(sample.header)
    for at in (at for at in range(len(header.titles)) if header.word(at) in ("lauf", "abschnitt")):
        if "stage" not in header.roles and at not in header.known:
            header.assign("stage", at)
    lanes, halves = ([], []) if games and "part" not in header.told else parts_of(header)
    table = ScoreRows(
        sample, event, [] if lanes or halves else games, lanes, [] if lanes else halves
    )
    if not (lanes or halves):
        take_scores(table, sample)
    has_players = table.owners or header.roles.keys() & {"team", "player", "first_name"}
    return table if has_players and (table.total_columns or table.by_shots) else None


class ScoreRows(EventRows):
    roles = ("stage", "round", "opponent", "lane", "game", "average", "handicap")

    def __init__(
        self,
        sample: TitledSample,
        event: Event,
        games: list[int],
        lanes: list[list[int]],
        halves: list[int],
    ) -> None:
        super().__init__(sample, games, lanes, halves)
        self.event, told = event, {at for own in self.header.told.values() for at in own}
        words = {
            at: self.header.word(at) for at in range(len(self.header.titles)) if at not in told
        }
        self._columns = {
            key: [at for at, word in words.items() if re.fullmatch(pattern, word)]
            for key, pattern in (TITLES | _OF_SCORES).items()
        }
        self._columns |= {key: own for key, own in self.header.told.items() if key in TITLES}
        sheet = name_key(sample.judge.sheet or "")
        named = (stage.name for stage in event.stages if name_key(stage.name) == sheet)
        self._above = {"stage": next(named, "")}

    def columns_read(self) -> set[int]:
        return super().columns_read().union(*self._columns.values())

    def _carry(self, cells: list[str]) -> None:
        for role in ("stage", "round", "team"):
            if (text := plain(self.cell(cells, role))) and text != self._above.get(role):
                self._above = ({} if role == "stage" else self._above) | {role: text}

    def _row(
        self, line: int, cells: list[str], name: str, games: list[str], absence: str
    ) -> ScoreRow | None:
        total = self.cell(cells, "total")
        parts = [cells[at] for at in self.total_columns] if self.lanes or self.halves else []
        withdraws = bool(absence) or any(map(_is_withdrawal, (*games, *parts, total)))
        games = [self._sum(parts, total)] if parts else games or [total]
        first = NUMBERED.fullmatch(self.cell(cells, "game")) if len(games) == 1 else None
        scores = {
            at: Score(pins)
            for at, cell in enumerate(games, max(int(first[1]) - 1, 0) if first else 0)
            if not (absence or _is_withdrawal(cell))
            and (pins := read_pins(self.event.game, cell)) is not None
        }
        if not (name or scores):
            return None
        lane = re.match(r"\D*([0-9]{1,3})", self.cell(cells, "lane"))
        opponent = name_in(self.cell(cells, "opponent")) or ""
        return ScoreRow(
            place=(self.judge.file, self.judge.sheet, line),
            name=clean_name(name),
            team=clean_name(team) if (team := self._above.get("team")) else "",
            average=read_average(self.cell(cells, "average")),
            division=self._text(cells, "division"),
            squad=self._text(cells, "squad"),
            lane=int(lane[1]) if lane else None,
            stage=self._above.get("stage", ""),
            round=self._above.get("round", ""),
            opponent="" if words_of(opponent) in ("", "bye", "freilos") else opponent,
            scores=self._with_details(cells, scores),
            withdraws=withdraws,
            roll_off=read_roll_off(self.event.game, self._text(cells, "roll_off")),
            handicap=number_in(self.cell(cells, "handicap")),
        )

    def _text(self, cells: list[str], key: str) -> str:
        return read_text(" ".join(plain(cells[at]) for at in self._columns[key]))

    def _sum(self, parts: list[str], total: str) -> str:
        """Of a game's lanes or halves, which must agree with its total."""
        figures = [read_pins(self.event.game, cell) for cell in parts if not _is_withdrawal(cell)]
        if not (known := [each for each in figures if each is not None]):
            return total
        if (stated := number_in(total)) not in (None, sum(known)):
            raise BowlBadOption(Text("league.parts-differ", sums=[sum(known), stated]))
        return str(sum(known))

    def _with_details(self, cells: list[str], scores: dict[int, Score]) -> dict[int, Score]:
        """Only their sums rank, so the row's first game has all of its Abräumen and misses."""
        figures = (
            [read_pins(self.event.game, cells[at]) or 0 for at in self._columns[key]]
            for key in ("clearing", "misses")
        )
        sums = [sum(own) if own else None for own in figures]
        return {
            game: Score(score.pins, *(each if game == min(scores) else each and 0 for each in sums))
            for game, score in scores.items()
        }


def _is_withdrawal(cell: str) -> bool:
    return not cell.isdigit() and (words_of(cell) in _WITHDRAWALS or is_forfeit(cell))
