"""The season's best, from the games of its bowlers and teams."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bowlgame.league.averages import Bowler
from bowlgame.league.fees import PLACES_AWARDED
from bowlgame.league.format import Format
from bowlgame.league.standings import Standings
from bowlgame.stats.ranking import ranked
from bowlgame.text import name_key


class Placing(NamedTuple):
    place: int
    name: str
    team: str
    figure: int


class Award(NamedTuple):
    kind: str
    """`game`, `series`, `game-handicap`, `series-handicap`, `average` or `improved`."""
    placings: list[Placing]


Nights = list[tuple[str, str, list[int]]]
"""A name, a team, and the games of one night."""


def least_games(standings: Standings) -> int:
    if (least := standings.season.format.least_games) is not None:
        return least
    games = (sum(len(night.games(0)) for night in own) for own in standings.nights().values())
    return -(-2 * max(games, default=0) // 3)


def regulars_and_substitutes(
    standings: Standings, team: str | None = None
) -> tuple[list[Bowler], list[Bowler]]:
    """A team without a roster has only regulars."""
    listed = {team.name for team in standings.teams if team.members}
    own = (bowler for bowler in standings.bowlers.all.values() if team in (None, bowler.team))
    everybody = sorted(own, key=lambda bowler: name_key(bowler.name))
    substitutes = [bowler for bowler in everybody if not bowler.member and bowler.team in listed]
    return [
        bowler for bowler in everybody if bowler.member or bowler.team not in listed
    ], substitutes


def by_division(standings: Standings) -> dict[str, list[Award]]:
    """Of the regulars who have enough games."""
    least, divisions = max(1, least_games(standings)), dict[str, list[Bowler]]()
    spelled: dict[str, str] = {}
    for bowler in regulars_and_substitutes(standings)[0]:
        if bowler.games >= least:
            own = bowler.member.division if bowler.member else ""
            divisions.setdefault(spelled.setdefault(name_key(own), own), []).append(bowler)
    form = standings.season.format
    return {
        division: [*bowlers_highs(form, own), *_by_average(form, own)]
        for division, own in sorted(divisions.items())
    }


def bowlers_highs(form: Format, bowlers: Iterable[Bowler]) -> Iterator[Award]:
    nights = [(b.name, b.team, games, handicap) for b in bowlers for games, handicap in b.nights]
    for counted, suffix in _countings(form):
        own = [(name, team, [g + counted * h for g in games]) for name, team, games, h in nights]
        yield from _highs(form, own, suffix)


def teams_highs(standings: Standings) -> Iterator[Award]:
    form, nights = standings.season.format, standings.nights()
    for counted, suffix in _countings(form):
        own = [
            (team, "", n.games(counted)) for team in nights for n in nights[team] if not n.forfeits
        ]
        yield from _highs(form, own, suffix)


def _countings(form: Format) -> list[tuple[int, str]]:
    return [(0, ""), *([(-1 if form.lowest_wins else 1, "-handicap")] if form.percent else [])]


def _highs(form: Format, nights: Nights, suffix: str) -> Iterator[Award]:
    games = ((name, team, game) for name, team, own in nights for game in own if game)
    yield _best(f"game{suffix}", games, form.lowest_wins)
    if (longest := max((len(own) for *_, own in nights), default=0)) > 1:
        series = ((name, team, sum(own)) for name, team, own in nights if len(own) == longest)
        yield _best(f"series{suffix}", series, form.lowest_wins)


def _by_average(form: Format, bowlers: list[Bowler]) -> Iterator[Award]:
    """Averages are compared with their fractions, and shown without."""
    sign = -1 if form.lowest_wins else 1
    exact = [(bowler, Fraction(bowler.pins, bowler.games)) for bowler in bowlers]
    yield _best("average", ((b.name, b.team, own) for b, own in exact), form.lowest_wins)
    gains = ((b.name, b.team, sign * (own - b.entering)) for b, own in exact if b.entering)
    yield _best("improved", (gain for gain in gains if gain[2] >= 1), False)


def _best(
    kind: str, results: Iterable[tuple[str, str, int | Fraction]], lowest_wins: bool
) -> Award:
    """Everybody once, and all who are level on the last place."""
    sign = -1 if lowest_wins else 1
    best = {(name, team): own for name, team, own in sorted(results, key=lambda r: sign * r[2])}
    placed = ranked(sorted(best), [kind], lambda _, who, __: sign * best[who])
    return Award(
        kind, [Placing(at, *who, floor(best[who])) for at, who in placed if at <= PLACES_AWARDED]
    )
