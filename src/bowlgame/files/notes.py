"""What there is to say of a file besides its games: how it was read, what was skipped, doubts."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from bowlgame.files.findings import Plan, at_line, short_place
from bowlgame.limits import MOST_ROWS_PREVIEWED
from bowlgame.locale import Text
from bowlgame.text import shortened

_MOST_LINES_NAMED = 8
_MOST_OF_A_KIND = 3
_MOST_TITLES_NAMED = 6
_MOST_PLANS = 100
_ROW_CAUSES = {
    "files.skipped-text": "files.skipped-text-row",
    "files.skipped-sums": "files.skipped-sums-row",
    "files.skipped-unplayed": "files.skipped-unplayed-row",
}


@dataclass
class Notes:
    """It keeps few lines, however long the file is."""

    plans: list[Plan] = field(default_factory=list)
    asked: list[Plan] = field(default_factory=list)
    """The tables that a question has kept from being read."""
    left_out: list[tuple[str | None, int, Text]] = field(default_factory=list)
    """The first rows that gave no game, or not all of theirs: the sheet, the line, and why."""
    _counts: Counter[str] = field(default_factory=Counter)
    _skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _doubts: defaultdict[str, list[Text]] = field(default_factory=lambda: defaultdict(list))
    _further: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def read_as(self, plan: Plan) -> None:
        if len(self.plans) < _MOST_PLANS:
            self.plans.append(plan)

    def skip(self, key: str, sheet: str | None, line: int) -> None:
        self._counts[key] += 1
        _name(self._skipped[key], short_place(sheet, line))
        self.leave_out(sheet, line, Text(_ROW_CAUSES[key]))

    def leave_out(self, sheet: str | None, line: int, cause: Text) -> None:
        if len(self.left_out) <= MOST_ROWS_PREVIEWED:
            self.left_out.append((sheet, line, cause))

    def doubt(self, text: Text, sheet: str | None, line: int | None = None) -> None:
        self._counts[text.key] += 1
        if self._counts[text.key] <= _MOST_OF_A_KIND:
            self._doubts[text.key].append(at_line(sheet, line, text) if line else text)
        else:
            _name(self._further[text.key], short_place(sheet, line) if line else sheet or "")

    def tell(
        self,
        game: Text,
        encoding: Text | str,
        inform: Callable[[Text], None],
        warn: Callable[[Text], None],
    ) -> None:
        """What may need action comes last."""
        alike: dict[str, tuple[Plan, dict[str | None, None]]] = {}
        for plan in self.plans:
            alike.setdefault(_columns_text(plan).explain("en"), (plan, {}))[1][plan.sheet] = None
        for plan, sheets in alike.values():
            names = [sheet for sheet in sheets if sheet]
            where = Text("files.on-sheets", count=len(names), sheets=_few(names)) if names else ""
            game_text = Text("files.games-named") if plan.names_games else game
            columns = _columns_text(plan)
            inform(
                Text(
                    "files.read-as", where=where, game=game_text, columns=columns, encoding=encoding
                )
            )
        for key, places in self._skipped.items():
            warn(Text("files.skipped", what=Text(key, count=self._counts[key]), lines=places))
        for key, doubts in self._doubts.items():
            for doubt in doubts:
                warn(doubt)
            if further := self._further.get(key):
                warn(
                    Text(
                        "files.more-warnings", count=self._counts[key] - len(doubts), lines=further
                    )
                )


def _columns_text(plan: Plan) -> Text:
    if not plan.titles:
        return Text("files.untitled-lines", what=Text(f"files.lines-of-{next(iter(plan.roles))}"))
    parts = [
        Text("files.role", role=role, titles=_few([*map(plan.title, columns)]))
        for role, columns in plan.roles.items()
    ]
    unread = (
        Text("files.unread", titles=_few([*map(plan.title, plan.unread)])) if plan.unread else ""
    )
    return Text("files.columns", parts=parts, unread=unread)


def _few(names: list[str]) -> str:
    names = [shortened(name, 30) for name in names]
    return ",".join([*names[:2], "…", names[-1]] if len(names) > _MOST_TITLES_NAMED else names)


def _name(places: list[str], place: str) -> None:
    if len(places) <= _MOST_LINES_NAMED and place not in places:
        places.append(place if len(places) < _MOST_LINES_NAMED else "…")
