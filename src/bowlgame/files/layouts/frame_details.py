"""The columns that some exports have beside the shots: bowlers, leaves, splits, running totals."""

from collections.abc import Sequence

from bowlgame.bowlexception import BowlError, BowlIllegalEntry
from bowlgame.engine.record import Record
from bowlgame.engine.sheet import running_totals
from bowlgame.files.cells import is_filler, is_yes, leave_in, name_in, plain
from bowlgame.files.detect.header import Header, Place
from bowlgame.files.findings import Claim, Finding
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.shots import ByPlace
from bowlgame.locale import Text
from bowlgame.rules.base import Action, Shot
from bowlgame.text import name_key
from bowlgame.values.numbers import shown


def has_details(header: Header) -> bool:
    return len(header.by_shot) > 1 or "running" in header.numbered


class DetailedRow:
    def __init__(self, judge: Judge, header: Header, line: int, cells: list[str]) -> None:
        self.judge, self.header, self.line, self.cells = judge, header, line, cells

    def _cell(self, kind: str, place: Place) -> str:
        column = self.header.by_shot.get(kind, {}).get(place)
        return "" if column is None else self.cells[column]

    def read(self, claim: Claim, shots: ByPlace, cells: Sequence[str]) -> Finding:
        named = [name_in(self._cell("throwers", place)) for place in shots.places]
        bowlers = {name_key(name): name for name in named if name}
        if len(bowlers) > 1:  # a Baker game, which belongs to the team
            team = self.header.roles.get("team")
            name = None if team is None else name_in(self.cells[team])
            claim = claim._replace(player=name or claim.player or ", ".join(bowlers.values()))
        elif bowlers:
            claim = claim._replace(player=next(iter(bowlers.values())))
        throwers: list[str] = []

        def play(record: Record, action: Action, place: Place) -> None:
            self._play(record, action, place)
            throwers.append(name_in(self._cell("throwers", place)) or claim.player or "")

        record = Record(claim.variant.rules)
        try:
            shots.read(record, cells, play)
        except BowlError as error:
            return self.judge.fault(claim, "illegal", error)
        finding = self.judge.played(claim, record, throwers if len(bowlers) > 1 else ())
        return self.with_running_totals(finding, record)

    def with_running_totals(self, finding: Finding, record: Record) -> Finding:
        if finding.status != "ok":
            return finding
        totals = dict(enumerate(running_totals(record), 1))
        for frame, column in sorted(self.header.numbered.get("running", {}).items()):
            cell = plain(self.cells[column])
            if cell and frame in totals and number_in(cell) != totals[frame]:
                message = Text(
                    "files.running-mismatch", frame=frame, total=totals[frame], recorded=shown(cell)
                )
                return finding._replace(status="mismatch", message=message)
        return finding

    def _play(self, record: Record, action: Action, place: Place) -> None:
        """Keeps each fact that fits the count. One that does not is no reason to lose the game."""
        move = record.apply(action)
        if not isinstance(action, Shot):
            return
        left = record.rules.rack(move.before).standing - action.pins
        cell = plain(self._cell("leaves", place))
        if not is_filler(cell):
            leave = leave_in(cell, left)
            if leave and _amend(record, action._replace(standing=leave)):
                action = action._replace(standing=leave)
            else:
                self.judge.doubt(
                    self.line, "files.bad-leave", frame=place[0], shot=place[1], text=shown(cell)
                )
        flag = self._cell("splits", place)
        if is_yes(flag) or plain(flag).lower() in ("s", "split"):
            _amend(record, action._replace(split=True))


def _amend(record: Record, shot: Shot) -> bool:
    earlier = record.undo().action
    try:
        record.apply(shot)
    except BowlIllegalEntry:
        record.apply(earlier)
        return False
    return True
