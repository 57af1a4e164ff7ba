"""What a stage comes to, and the order in which its results rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bowlgame.locale import Text
from bowlgame.stats.ranking import ranked
from bowlgame.tournament.record import Record, Series, Spot

Figures = Mapping[str, int | None]
"""By entrant. The higher is the better."""


class Match(NamedTuple):
    round: int
    sides: tuple[str, ...]
    """One side has a bye. An empty one is not known yet."""
    series: tuple[Series, ...]
    winner: str | None = None
    is_decided: bool = False

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    def opponent_of(self, key: str) -> str:
        return next((side for side in self.sides if side != key), "")


class Tie(NamedTuple):
    kind: Literal["cut", "seed", "match", "first"]
    stage: int
    round: int
    entrants: tuple[str, ...]
    is_open: bool
    """A tie for the first place never is, as they may share it."""


class Misfit(NamedTuple):
    """Scores that the results before them do not lead to."""

    spot: Spot
    text: Text


@dataclass
class Outcome:
    """Of one stage."""

    index: int
    series: dict[str, Series] = field(default_factory=dict)
    """What ranks, in the order of the seeds."""
    progress: dict[str, int] = field(default_factory=dict)
    """In a tree, how far each has come. It ranks before the pins."""
    spots: list[Spot] = field(default_factory=list)
    """Those that can have scores."""
    due: list[Spot] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    misfits: list[Misfit] = field(default_factory=list)
    moved: int = 0
    """How many pairings differ from those that the seeds give."""
    standings: list[tuple[int, str]] = field(default_factory=list)
    advancing: list[str] = field(default_factory=list)
    """As it stands, in the order of the next stage's seeds."""
    is_bowled: bool = False
    turn: tuple[int, int] = (0, 1)
    """Which of how many divisions that share the lanes."""

    @property
    def is_over(self) -> bool:
        return self.is_bowled and not any(tie.is_open for tie in self.ties)

    @property
    def tied_on_the_cut(self) -> set[str]:
        ties = (tie for tie in self.ties if tie.is_open and tie.kind == "cut")
        return {key for tie in ties for key in tie.entrants}

    def add_spot(self, record: Record, spot: Spot, is_due: bool = True) -> Series:
        series = record.series(spot)
        self.spots.append(spot)
        if is_due and series.missing and not record.entrants[spot.entrant].has_withdrawn:
            self.due.append(spot)
        return series


def by_result(record: Record, series: Mapping[str, Series]) -> list[Figures]:
    """The figures that rank these series: the total, and then the event's tie-breaks."""
    sign = record.event.sign

    def figure(name: str, own: Series) -> int | None:
        match name:
            case "bowled":  # where the lowest total wins, a missing game must not help
                return len(own.games) if sign < 0 else bool(own.games)
            case "high-game":
                return max((sign * game for game in own.games), default=None)
            case "last-game":
                return sign * own.games[-1] if own.games else None
            case "abraeumen":
                return own.clearing
            case "misses":
                return None if own.misses is None else -own.misses
        return sign * own.total

    names = ("bowled", "total", *record.event.ties)
    return [{key: figure(name, own) for key, own in series.items()} for name in names]


def by_roll_offs(record: Record, keys: Sequence[str], stage: int, round_: int) -> list[Figures]:
    counts = {key: record.roll_offs.get(Spot(key, stage, round_), ()) for key in keys}
    return [
        {key: record.event.sign * own[at] for key, own in counts.items() if own[at:]}
        for at in range(max(map(len, counts.values()), default=0))
    ]


def placed(keys: Sequence[str], figures: Sequence[Figures]) -> list[tuple[int, str]]:
    """A figure parts only those who all have it."""
    return ranked(keys, figures, lambda own, key, level: own.get(key))
