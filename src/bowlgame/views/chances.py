"""Chances and advice in words, and how the chances swung."""

from collections.abc import Iterator
from typing import NamedTuple

from bowlgame.engine.record import Record
from bowlgame.locale import decimal, say
from bowlgame.match.chances import Models, needed_to_win, prospect_of
from bowlgame.match.log import MatchLog
from bowlgame.match.position import Position
from bowlgame.match.standings import results_of
from bowlgame.odds.bounds import final_bounds, possible_totals
from bowlgame.odds.forecast import THROW
from bowlgame.odds.skill import Model
from bowlgame.views.board import side_label
from bowlgame.views.boxes import decision_word

FEWEST_GAMES = 3
_MOMENTS, _MOMENTS_SIMULATED, _RUNS_A_MOMENT = 60, 16, 300


class SideChance(NamedTuple):
    name: str
    chance: float
    text: str
    swing: list[float]
    """Its chance from the first shot to the last, once the match is over."""


class ChancesView(NamedTuple):
    sides: list[SideChance]
    """The likeliest first."""
    remarks: list[str]


def percent(chance: float, is_over: bool) -> str:
    """Nothing is certain while it can still turn."""
    whole = round(100 * chance)
    return f"{whole}%" if is_over or 0 < whole < 100 else ">99%" if whole else "<1%"


def chances_view(log: MatchLog, models: Models, field: Model, lang: str) -> ChancesView:
    position = log.position
    chances, error = prospect_of(position, models)
    swings = _swings(log, models) if position.is_over else [[] for _ in chances]
    sides = [
        SideChance(
            side_label(log.variant, result, log.names, lang),
            chance,
            percent(
                chance, position.is_over or not (chance or error or _throws_on(position, side))
            ),
            swing,
        )
        for side, (result, chance, swing) in enumerate(
            zip(results_of(position), chances, swings, strict=True)
        )
    ]
    unknown = [
        log.names[p]
        for p in position.players_present()
        if models[p] is field or models[p].games < FEWEST_GAMES
    ]
    remarks = list(_needed(log, lang))
    if unknown:
        is_all = len(unknown) == len(position.players_present())
        remarks.append(
            say(
                "odds.little-known-of-all" if is_all else "odds.little-known",
                lang,
                names=[*unknown[:3], *("…" if unknown[3:] else "")],
            )
        )
    remarks += [say("odds.simulated", lang, error=round(100 * error))] if error else []
    return ChancesView(sorted(sides, key=lambda side: -side.chance), remarks)


def _throws_on(position: Position, side: int) -> bool:
    return any(seat.side == side and not seat.record.is_over for seat in position.seats)


def _needed(log: MatchLog, lang: str) -> Iterator[str]:
    position, rules = log.position, log.position.rules
    if not (needed := needed_to_win(position)):
        return
    seat, name, score = position.seats[needed[0]], log.seat_name(needed[0]), needed[1]
    low, high = final_bounds(seat.record) if possible_totals(rules) else (score - 1, score + 1)
    is_open = low <= score < high if rules.lowest_wins else low < score <= high
    if is_open:
        key = "odds.needs-at-most" if rules.lowest_wins else "odds.needs"
        yield say(key, lang, name=name, score=score, more=score - seat.score)
    elif score - 1 == high and not rules.lowest_wins:
        yield say("odds.needs-to-draw", lang, name=name, score=high, more=high - seat.score)


def _swings(log: MatchLog, models: Models) -> list[list[float]]:
    timeline, rules = log.position.timeline, log.position.rules
    is_simulated = rules.is_table or rules.is_race or log.position.scoring
    every = len(timeline) // (_MOMENTS_SIMULATED if is_simulated else _MOMENTS) + 1
    position, moments = Position(rules, log.lineup), []
    for at, happening in enumerate(timeline):
        if not at % every:
            moments.append(prospect_of(position, models, _RUNS_A_MOMENT).chances)
        position.apply(happening)
    moments.append(prospect_of(position, models).chances)
    return [
        [sum(chances[side : side + 1]) for chances in moments]
        for side in range(len(position.sides))
    ]


def advice_lines(record: Record, advice: dict[str, float], lang: str) -> Iterator[str]:
    for name, mean in advice.items():
        choice = (
            say("odds.throw-on", lang) if name == THROW else decision_word(record.rules, name, lang)
        )
        yield say("odds.advice-line", lang, choice=choice, mean=decimal(mean, lang))
