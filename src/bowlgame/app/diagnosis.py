"""One bowler among the others: what costs them pins, their bests, and how they do against whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from bowlgame.app.statistics import Question, book_statistics
from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.odds.bounds import possible_totals
from bowlgame.odds.costs import Leave, losses_of
from bowlgame.odds.fitting import Sample, fit
from bowlgame.rules.variant import Variant, suggestion
from bowlgame.stats.counters import Counters, PlayedGame
from bowlgame.stats.report import Figures, Rate, Settings, Statistics, report
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

if TYPE_CHECKING:
    from bowlgame.book.storage.store import Book

GAMES_RESCORED = 500


class LeaveCost(NamedTuple):
    leave: Leave
    attempts: int
    missed: int
    pins_a_game: float


class Costs(NamedTuple):
    games: int
    leaves: list[LeaveCost]
    """The dearest first."""
    one_more_strike: float | None
    single_pins: float | None
    """What the field's rate on them would add to the average; 0 if the player's is better."""


def games_of_player(games: Iterable[PlayedGame], name: str | None) -> list[PlayedGame]:
    """By date."""
    own = (game for game in games if name_key(game.player or "") == name_key(name or ""))
    return sorted(own, key=lambda game: game.date or "")


def samples(games: Iterable[PlayedGame]) -> Iterator[Sample]:
    return (
        Sample(game.variant.rules, game.moves, game.total)
        for game in games
        if game.kind == "bowled"
    )


def field_rate(statistics: Statistics) -> Rate:
    """On single pins. One bowler alone is no field."""
    has_field = sum(bool(each.single_pin.attempts) for each in statistics.players) > 1
    return statistics.all.single_pin if has_field else Rate(0, 0)


def costs_of(variant: Variant, own: Sequence[PlayedGame], field: Rate) -> Costs | None:
    """Of the latest games that have their shots. None in Kegeln, which has no leaves to convert."""
    rules, with_shots = variant.rules, [game for game in own if game.moves][-GAMES_RESCORED:]
    if not (with_shots and rules.bowling_marks and possible_totals(rules)) or rules.lowest_wins:
        return None
    losses = losses_of(rules, (game.moves for game in with_shots), fit(rules, samples(with_shots)))
    leaves = [
        LeaveCost(leave, losses.faced[leave], losses.missed[leave], pins / losses.games)
        for leave, pins in sorted(losses.pins.items(), key=lambda item: -item[1])
    ]
    singles = [
        leave
        for leave in losses.faced
        if leave[0] < 2 * min(rules.pin_values) or leave[1].isdigit()
    ]
    faced, missed = (
        sum(counts[leave] for leave in singles) for counts in (losses.faced, losses.missed)
    )
    gain = None
    if faced and field.attempts:
        too_many = max(0, missed - faced * (1 - field.made / field.attempts))
        gain = (
            too_many
            / max(missed, 1)
            * sum(losses.pins.get(leave, 0) for leave in singles)
            / losses.games
        )
    return Costs(
        losses.games, leaves, fmean(losses.strike_gains) if losses.strike_gains else None, gain
    )


def statistics_of(variant: Variant, games: Iterable[PlayedGame], settings: Settings) -> Statistics:
    counters = Counters(variant)
    for game in games:
        counters.add(game)
    return report(counters, settings)


def titles_in(games: Iterable[PlayedGame]) -> list[str]:
    return list({name_key(title): title for game in games for title in game.columns}.values())


def split_by(
    variant: Variant, games: Sequence[PlayedGame], title: str, settings: Settings
) -> dict[str, Statistics]:
    """By what that column holds; an empty text for the games that lack it."""
    if name_key(title) not in map(name_key, known := titles_in(games)):
        hint = suggestion(title, tuple(known))
        raise BowlBadOption(
            Text("odds.no-column", name=shown(title), known=known or "-", hint=hint)
        )
    groups: dict[str, tuple[str, list[PlayedGame]]] = {}
    for game in games:
        value = next(
            (text for own, text in game.columns.items() if name_key(own) == name_key(title)), ""
        )
        groups.setdefault(name_key(value), (value, []))[1].append(game)
    return {
        value: statistics_of(variant, own, settings) for _, (value, own) in sorted(groups.items())
    }


def head_to_head(
    variant: Variant, games: Iterable[PlayedGame], name: str
) -> dict[str, Counter[int]]:
    """By opponent, how many games were won (1), level (0) and lost (-1), without handicaps.

    The games of one match meet; and in an import, the first of a day meet, the second, and so on.
    """
    sittings: defaultdict[object, defaultdict[str, list[int]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for game in games:
        if game.player and game.date:
            sittings[game.source, game.date][game.player].append(game.total)
    sign, records = -1 if variant.rules.lowest_wins else 1, defaultdict[str, Counter[int]](Counter)
    for totals in sittings.values():
        own = totals.pop(name, [])
        for other, theirs in totals.items() if own else ():
            records[other].update(
                sign * ((a > b) - (a < b)) for a, b in zip(own, theirs, strict=False)
            )
    return dict(sorted(records.items(), key=lambda item: -item[1].total()))


class Profile(NamedTuple):
    """One player in one game."""

    name: str
    variant: Variant
    games: list[Variant]
    """All that they have played, this one first."""
    own: list[PlayedGame]
    figures: Figures
    costs: Costs | None
    opponents: dict[str, Counter[int]]


def profile_of(book: "Book", name: str, wanted: Variant | None) -> Profile:
    answer = book_statistics(book, Question(wanted, bool(wanted), keeps_games=True, player=name))
    variant, own = answer.variant, games_of_player(answer.games, name)
    name = next((game.player for game in own if game.player), name)
    return Profile(
        name,
        variant,
        [variant, *(other for other, _ in answer.others)],
        own,
        statistics_of(variant, own, Settings()).all,
        costs_of(variant, own, field_rate(answer.statistics)),
        head_to_head(variant, answer.games, name),
    )
