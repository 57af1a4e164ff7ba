"""A player's skill."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Self

from bowlgame.api.rows import GameRow, played_game
from bowlgame.bowlexception import BowlBadNotation, BowlBadOption, BowlError
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.locale import Text
from bowlgame.odds.bounds import possible_totals
from bowlgame.odds.fitting import Sample, ability_for, fit
from bowlgame.odds.skill import Model, lane_of
from bowlgame.rules.base import Rules
from bowlgame.rules.choose import HouseRules, choose_game
from bowlgame.values.numbers import shown

_GAMES_OF_AN_AVERAGE = 9


class Skill:
    """The chance of each count at each rack. It serves every game that has the same pins."""

    _model: Model

    def __init__(self) -> None:
        raise BowlBadOption(Text("odds.how-to-make"))

    @classmethod
    def fit(
        cls,
        games: Iterable[object],
        /,
        game: str | None = None,
        *,
        rules: HouseRules | None = None,
        **options: object,
    ) -> Self:
        """From texts, lists of shots, or rows. With few or none, it leans on a usual player."""
        own = choose_game(game, rules, options).rules
        if isinstance(games, str | bytes) or not isinstance(games, Iterable):
            raise BowlBadNotation(Text("odds.not-games", text=shown(games)))
        return cls._of(fit(own, _samples(own, games)))

    @classmethod
    def from_average(
        cls,
        average: float,
        /,
        game: str | None = None,
        *,
        rules: HouseRules | None = None,
        **options: object,
    ) -> Self:
        variant = choose_game(game, rules, options)
        low, high = possible_totals(variant.rules) or (0, 0)
        if low < high and (
            isinstance(average, bool)
            or not isinstance(average, Real)
            or not low <= float(average) <= high
        ):
            raise BowlBadOption(Text("odds.bad-average", text=shown(average), low=low, high=high))
        ability = ability_for(variant.rules, float(average)) if low < high else None
        if ability is None:
            raise BowlBadOption(Text("odds.no-average", game=variant.name()))
        return cls._of(Model(lane_of(variant.rules), ability, None, _GAMES_OF_AN_AVERAGE))

    @classmethod
    def _of(cls, model: Model) -> Self:
        skill = object.__new__(cls)
        skill._model = model
        return skill

    def __repr__(self) -> str:
        return f"<Skill at {self._model.lane.pins} pins, from {self._model.games} games>"


def model_for(rules: Rules[Any], skill: object) -> Model:
    if not isinstance(skill, Skill):
        raise BowlBadOption(Text("odds.not-a-skill", text=shown(skill)))
    if skill._model.lane != lane_of(rules):
        raise BowlBadOption(
            Text("odds.other-pins", own=skill._model.lane.pins, pins=lane_of(rules).pins)
        )
    return skill._model


def _samples(rules: Rules[Any], games: Iterable[object]) -> Iterator[Sample]:
    for number, game in enumerate(games, 1):
        if isinstance(game, GameRow):
            if game.total is not None and game.kind == "bowled":
                played = played_game(game)
                yield Sample(played.variant.rules, played.moves, played.total)
            continue
        try:
            read_game(record := Record(rules), game)
        except BowlError as error:
            raise error._within(Text("odds.game-number", number=number)) from None
        if record.moves:
            yield Sample(rules, record.moves, record.score)
