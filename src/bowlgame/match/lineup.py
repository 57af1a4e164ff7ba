"""Who plays with whom. Players are numbers here, so that a name can change later."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlLimitExceeded, BowlMatchError
from bowlgame.limits import MOST_HANDICAP, MOST_NAME_LENGTH, MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.points import Scoring
from bowlgame.rules.base import Rules
from bowlgame.text import is_control, name_key, printable, shortened, tidy
from bowlgame.values.numbers import shown, whole_number


class Side(NamedTuple):
    members: tuple[int, ...]
    team: str = ""
    """Empty for a lone player and for the hunters, who go by their own names."""
    handicap: int = 0
    """The team's own and that of its members."""


class Lineup(NamedTuple):
    sides: tuple[Side, ...]
    shared_sheet: bool
    handicaps: tuple[int, ...]
    """Each player's own, which the handicap of their side includes."""
    order: str = "rotation"
    """One of `TURN_ORDERS`."""
    scoring: Sequence[str] = ()
    """The numbers of a `Scoring`, where two teams play for points and not just for pins."""
    scotch: bool = False
    """Whether those who share a sheet change after every shot."""


def clean_name(name: object) -> str:
    if not isinstance(name, str):
        raise BowlMatchError(Text("match.name-empty"))
    cleaned = tidy(name[: 4 * MOST_NAME_LENGTH])
    if len(cleaned) > MOST_NAME_LENGTH or len(name) > 4 * MOST_NAME_LENGTH:
        raise BowlLimitExceeded(Text("match.name-long", name=shown(name), most=MOST_NAME_LENGTH))
    if not name_key(cleaned):
        raise BowlMatchError(Text("match.name-empty"))
    if any(map(is_control, cleaned)):
        raise BowlMatchError(Text("match.name-control", name=shown(name)))
    return cleaned


def spellings_of(name: str) -> Iterator[str]:
    """Names that `clean_name` takes: the nearest to this one, and then with (2), (3) and so on."""
    fit = printable(tidy(name)) if name_key(name) else "?"
    for number in count(1):
        suffix = f" ({number})" if number > 1 else ""
        yield shortened(fit, MOST_NAME_LENGTH - len(suffix)) + suffix


def read_lane(text: object) -> str:
    """`Bahn 01` and `lane 1` are lane 1."""
    lane = clean_name(str(text))
    found = re.fullmatch(r"(?:bahn|lane)?[ .#]*0*([0-9]+)|(?:bahn|lane) (.+)", lane, re.IGNORECASE)
    return (found[1] or found[2]) if found else lane


def too_many_players() -> BowlLimitExceeded:
    return BowlLimitExceeded(Text("match.many-players", most=MOST_PLAYERS))


def make_lineup(
    rules: Rules[Any],
    players: object,
    teams: object,
    shared_sheet: bool,
    handicaps: object,
    scotch: bool = False,
) -> tuple[list[str], Lineup]:
    """The players' names in their order, and the sides. It takes input that nobody has checked."""
    shared_sheet = shared_sheet or scotch
    members_of = {team: distinct_names(members) for team, members in _by_name(teams).items()}
    if empty := [team for team, members in members_of.items() if not members]:
        raise BowlMatchError(Text("match.team-empty", team=empty[0]))
    in_teams = distinct_names([name for members in members_of.values() for name in members])
    if clash := [team for team in members_of if name_key(team) in map(name_key, in_teams)]:
        raise BowlMatchError(Text("match.name-twice", name=clash[0]))

    # Among the players, a team's name stands for its members.
    by_key = {name_key(team): members for team, members in members_of.items()}
    named = [
        name for given in distinct_names(players) for name in by_key.get(name_key(given), [given])
    ]
    first_spelling: dict[str, str] = {}
    for name in named + in_teams:
        first_spelling.setdefault(name_key(name), name)
    names = distinct_names(list(first_spelling.values()))
    if not names:
        raise BowlMatchError(Text("match.no-players"))

    numbers = {key: number for number, key in enumerate(first_spelling)}
    sides = [
        Side(tuple(numbers[name_key(name)] for name in members), team)
        for team, members in members_of.items()
    ]
    teamed = {member for side in sides for member in side.members}
    sides += [Side((number,)) for number in range(len(names)) if number not in teamed]
    sides.sort(key=lambda side: min(side.members))
    given = _read_handicaps(_by_name(handicaps), names, list(members_of))
    own = tuple(given.get(key, 0) for key in numbers)
    sides = [
        side._replace(
            handicap=given.get(name_key(side.team), 0) + sum(own[m] for m in side.members)
        )
        for side in sides
    ]
    if rules.is_table:
        return names, Lineup(tuple(_table_sides(rules, sides)), True, own, scotch=scotch)
    if shared_sheet and not members_of:
        sides = [Side(tuple(numbers.values()), "", sum(own))]
    return names, Lineup(tuple(sides), shared_sheet, own, scotch=scotch)


def for_points(rules: Rules[Any], lineup: Lineup, scoring: Scoring) -> Lineup:
    """In Sport Kegeln, its duels run side by side."""
    if len(lineup.sides) != 2 or lineup.shared_sheet:
        raise BowlMatchError(Text("match.format-needs-teams"))
    order = "side-by-side" if rules.sheet_style == "halves" else lineup.order
    return lineup._replace(order=order, scoring=tuple(map(str, scoring)))


def distinct_names(given: object) -> list[str]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise BowlMatchError(Text("match.not-a-list", text=shown(given)))
    names: dict[str, str] = {}
    for name in map(clean_name, given):
        if name_key(name) in names:
            raise BowlMatchError(Text("match.name-twice", name=name))
        names[name_key(name)] = name
        if len(names) > MOST_PLAYERS:
            raise too_many_players()
    return list(names.values())


def _by_name(given: object) -> dict[str, object]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise BowlMatchError(Text("match.not-a-mapping", text=shown(given)))
    return dict(zip(distinct_names(list(given)), given.values(), strict=True))


def _read_handicaps(given: dict[str, object], names: list[str], teams: list[str]) -> dict[str, int]:
    """By the key of a player's or team's name."""
    handicaps = {}
    for name, value in given.items():
        if name_key(name) not in map(name_key, names + teams):
            raise BowlMatchError(Text("match.unknown-name", name=name, known=names))
        handicap = None if isinstance(value, bool) else whole_number(value)
        if handicap is None or abs(handicap) > MOST_HANDICAP:
            raise BowlMatchError(
                Text("match.handicap", name=name, text=shown(value), most=MOST_HANDICAP)
            )
        handicaps[name_key(name)] = handicap
    return handicaps


def _table_sides(rules: Rules[Any], sides: list[Side]) -> list[Side]:
    if any(side.handicap for side in sides):
        raise BowlMatchError(Text("match.table-handicap"))
    if rules.one_against_all and len(sides) > 2:
        sides = [sides[0], Side(tuple(member for side in sides[1:] for member in side.members))]
    if len(sides) < 2:
        raise BowlMatchError(Text("match.needs-opponent"))
    if rules.two_sides_only and len(sides) > 2:
        raise BowlMatchError(Text("match.two-sides", sides=len(sides)))
    return sides
