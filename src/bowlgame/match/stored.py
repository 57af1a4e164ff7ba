"""A match as the book has it."""

from collections.abc import Sequence
from dataclasses import asdict
from types import MappingProxyType
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlMatchError
from bowlgame.locale import Text
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import SideResult, award_of, ranked
from bowlgame.match.throw_off import Rounds
from bowlgame.rules.variant import Variant
from bowlgame.values.points import plain_number

FIRST_LANE = "1"


class StoredMatch(NamedTuple):
    id: int
    date: str
    started: str
    lane: str
    variant: Variant
    revision: int
    is_over: bool
    is_broken_off: bool
    is_void: bool
    names: list[str]
    results: list[SideResult]
    """With the places after any throw-off."""
    log: MatchLog | None
    """None if it was not asked for, or if its replay does not lead to the stored standings."""
    typed: str = ""
    """`results` or `losers`, for a match that was entered without its shots."""
    throw_off: Rounds = MappingProxyType({})
    ties: Sequence[Sequence[int]] = ()
    """The sides that share the first place, and the last, before any throw-off."""
    shows_chances: bool = False

    @property
    def why_no_log(self) -> Text:
        return Text("book.typed-match" if self.typed else "book.other-rules")

    def require_log(self) -> MatchLog:
        if self.log is None:
            raise BowlMatchError(self.why_no_log)
        return self.log

    def throw_off_texts(self) -> list[dict[str, str]]:
        """For each tie for first or last, its sides with their counts in the throw-off."""
        names = [result.standing(self.names).name for result in self.results]
        return [
            {names[side]: " ".join(map(str, self.throw_off.get(side, ()))) for side in tie}
            for tie in self.ties
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "game": self.variant.id,
            "options": self.variant.options,
            "date": self.date,
            "lane": self.lane,
            "over": self.is_over,
            "broken_off": self.is_broken_off,
            "void": self.is_void,
            "standings": [asdict(standing) for standing in ranked(self.results, self.names)],
        } | self._points_json()

    def _points_json(self) -> dict[str, Any]:
        if not (self.log and self.log.position.scoring):
            return {}
        names = (result.standing(self.names).name for result in self.results)
        return {
            "points": dict(
                zip(names, map(plain_number, award_of(self.log.position).points), strict=True)
            )
        }
