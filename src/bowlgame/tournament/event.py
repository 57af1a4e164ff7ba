"""A tournament as its file, or the book, defines it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.checks import (
    read_count,
    read_day,
    read_list,
    read_money_of,
    read_percentages,
    read_switch,
    read_table,
    read_word,
    read_words,
    require_keys,
)
from bowlgame.league.format import Format, read_option
from bowlgame.limits import (
    MOST_ENTRANTS,
    MOST_GAMES_A_STAGE,
    MOST_HANDICAP,
    MOST_IN_A_TEAM,
    MOST_LANES,
    MOST_REENTRIES,
    MOST_STAGES,
)
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.choose import choose_game, require_solo
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import Variant
from bowlgame.stats.handicap import handicap
from bowlgame.text import name_key
from bowlgame.values.money import Money
from bowlgame.values.numbers import shown
from bowlgame.values.points import plain_number

KINDS = ("total", "round-robin", "knockout", "stepladder")
TIE_BREAKS = ("high-game", "last-game", "abraeumen", "misses")
BRACKET_SIZE, BRACKET_GAMES = 8, 3
_NOTHING = Money()


class Stage(NamedTuple):
    name: str
    kind: str = "total"
    games: tuple[int, ...] = (1,)
    """By round, and the last holds for the rest. In a round robin, more than 1 is its length."""
    advance: int | None = None
    carry: bool = False
    bonus: tuple[int, ...] = (0, 0)
    """For a win and for a tie."""
    position_round: bool = False

    @property
    def is_tree(self) -> bool:
        """Whether the loser of a match is out."""
        return self.kind in ("knockout", "stepladder")

    def games_in(self, round_: int) -> int:
        return 1 if self.kind == "round-robin" else self.games[min(round_, len(self.games) - 1)]


@dataclass(frozen=True)
class Event:
    name: str
    stages: tuple[Stage, ...]
    game: Variant = TENPIN
    date: str | None = None
    size: int = 1
    """How many people make one entrant."""
    basis: int = Format.basis
    percent: Fraction = Fraction(0)
    rounding: str = "down"
    ties: tuple[str, ...] = ()
    reentries: int = 0
    separate: bool = False
    """Whether each division plays a tournament of its own."""
    lanes: tuple[int, ...] = ()
    """The first and the last."""
    fee: Money = _NOTHING
    """For one person's entry, and for each re-entry."""
    expenses: Money = _NOTHING
    """The part of each fee that stays out of the fund."""
    added: Money = _NOTHING
    prizes: tuple[Money, ...] = ()
    shares: tuple[Fraction, ...] = ()
    """The percentages in which the rest of the fund goes to the places."""
    bracket_fee: Money = _NOTHING
    bracket_prizes: tuple[Money, ...] = ()
    pot_fee: Money = _NOTHING

    @property
    def sign(self) -> int:
        """A total times this is the higher, the better it is."""
        return -1 if self.game.rules.lowest_wins else 1

    def handicap(self, average: Fraction | None) -> int:
        if average is None:
            return 0
        return handicap(average, self.basis, self.percent, self.sign < 0, self.rounding)

    def where(self, stage: int, round_: int = -1) -> Text | str:
        """The stage, with the round of a match or the number of a re-entry."""
        if stage >= len(self.stages):
            return str(stage + 1)
        own = self.stages[stage]
        if round_ < (own.kind == "total"):
            return own.name
        if own.kind == "total":
            return Text("tournament.in-reentry", stage=own.name, number=round_)
        return Text("tournament.in-round", stage=own.name, number=round_ + 1)

    def as_definition(self) -> dict[str, Any]:
        """As its file would say it, without what is as usual."""
        own = {key: getattr(self, key) for key in _READERS}
        given = {k: _spelled(value) for k, value in own.items() if value != getattr(Event, k)}
        stages = [
            {
                k: _spelled(v)
                for k, v in stage._asdict().items()
                if v != Stage._field_defaults.get(k)
            }
            for stage in self.stages
        ]
        game = {"game": self.game.id, "options": self.game.options}
        return {"name": self.name, **game, **given, "stages": stages}


def _spelled(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_spelled, value))
    if isinstance(value, Money):
        return value.explain("en")
    return plain_number(value) if isinstance(value, Fraction) else value


def _amounts(name: str, value: object) -> tuple[Money, ...]:
    return tuple(read_money_of(name, each) for each in read_list(value))


def _pair(name: str, value: object, lowest: int, highest: int) -> tuple[int, ...]:
    pair = tuple(read_count(name, each, lowest, highest) for each in read_list(value))
    if len(pair) != 2:
        raise BowlBadOption(Text(f"tournament.two-{name}"))
    return pair


def read_range(name: str, value: object) -> tuple[int, ...]:
    return tuple(sorted(_pair(name, value, 1, MOST_LANES)))


def _games(name: str, value: object) -> tuple[int, ...]:
    given = value if isinstance(value, list) and value else [value]
    return tuple(read_count(name, each, 1, MOST_GAMES_A_STAGE) for each in given)


_Reader = Callable[[str, Any], Any]
_READERS: dict[str, _Reader] = {
    "date": lambda _, value: read_day(value),
    "size": partial(read_count, lowest=1, highest=MOST_IN_A_TEAM),
    **dict.fromkeys(("basis", "percent", "rounding"), read_option),
    "ties": partial(read_words, known=TIE_BREAKS),
    "reentries": partial(read_count, lowest=0, highest=MOST_REENTRIES),
    "separate": read_switch,
    "lanes": read_range,
    **dict.fromkeys(("fee", "expenses", "added", "bracket_fee", "pot_fee"), read_money_of),
    **dict.fromkeys(("prizes", "bracket_prizes"), _amounts),
    "shares": read_percentages,
}
_STAGE_READERS: dict[str, _Reader] = {
    "name": lambda _, value: clean_name(shown(value)),
    "kind": partial(read_word, known=KINDS),
    "games": _games,
    "advance": partial(read_count, lowest=1, highest=MOST_ENTRANTS),
    "carry": read_switch,
    "bonus": partial(_pair, lowest=0, highest=MOST_HANDICAP),
    "position_round": read_switch,
}


def read_event(given: Mapping[str, Any]) -> Event:
    require_keys(given, ("name", "game", "options", "stages", *_READERS))
    options = {shown(key): value for key, value in read_table(given.get("options", {})).items()}
    game = require_solo(choose_game(given.get("game", TENPIN.id), None, options))
    tables = read_list(given.get("stages", []))
    if not 0 < len(tables) <= MOST_STAGES:
        raise BowlBadOption(Text("tournament.count-stages", most=MOST_STAGES))
    stages = tuple(_stage(number, each) for number, each in enumerate(tables, 1))
    values = {key: read(key, given[key]) for key, read in _READERS.items() if key in given}
    event = replace(Event(clean_name(given.get("name", "")), stages, game), **values)
    _check_chain(stages)
    _check_entry(event)
    return event


def _stage(number: int, table: object) -> Stage:
    try:
        require_keys(given := read_table(table), _STAGE_READERS)
        values = {key: _STAGE_READERS[key](key, value) for key, value in given.items()}
        stage = Stage(**{"name": values.get("kind", "total")} | values)
        misplaced = {
            "games": stage.games[1:] and not stage.is_tree,
            "carry": stage.carry and stage.is_tree,
            "bonus": any(stage.bonus) and stage.kind != "round-robin",
            "position_round": stage.position_round and stage.kind != "round-robin",
        }
        for key in (key for key, is_misplaced in misplaced.items() if is_misplaced):
            raise BowlBadOption(Text(f"tournament.misplaced-{key}"))
    except BowlError as error:
        raise error._within(Text("tournament.stage-number", number=number)) from None
    return stage


def _check_chain(stages: tuple[Stage, ...]) -> None:
    keys = [name_key(stage.name) for stage in stages]
    for stage in (stage for stage in stages if keys.count(name_key(stage.name)) > 1):
        raise BowlBadOption(Text("match.name-twice", name=stage.name))
    for earlier, later in pairwise(stages):
        if later.carry and earlier.is_tree:
            raise BowlBadOption(Text("tournament.misplaced-carry"))


def _check_entry(event: Event) -> None:
    first = event.stages[0]
    if first.kind != "total" and (event.reentries or event.bracket_fee or event.pot_fee):
        raise BowlBadOption(Text("tournament.needs-total"))
    if event.bracket_fee and first.games[0] < BRACKET_GAMES:
        raise BowlBadOption(Text("tournament.needs-three", games=BRACKET_GAMES))
    taken = event.bracket_fee * BRACKET_SIZE
    if event.bracket_prizes[2:] or sum(event.bracket_prizes, Money()) > taken:
        raise BowlBadOption(Text("tournament.bracket-prizes", amount=taken))
    if event.expenses > event.fee:
        raise BowlBadOption(Text("tournament.expenses-above-fee"))
