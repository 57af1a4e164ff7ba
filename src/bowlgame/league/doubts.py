"""What may be a slip, though it can be scored: it is pointed out before it stands."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from fractions import Fraction

from bowlgame.league.fixture import Fixture, Side
from bowlgame.league.lineup import first_lane, lined_up
from bowlgame.league.outcome import Outcome
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.text import name_key, words_of
from bowlgame.values.points import Points

_ALIKE = 0.82


def doubts_of(season: Season, fixture: Fixture) -> list[Text]:
    return [season.about(fixture.week, doubt) for doubt in _doubts(season, fixture)]


def _doubts(season: Season, fixture: Fixture) -> Iterator[Text]:
    form, entries = season.format, [entry for side in fixture.sides for entry in side.entries]
    came = [side for side in fixture.sides if not side.forfeits]
    begun = {at for e in entries for at, score in enumerate(e.scores) if isinstance(score, int)}
    short = [_short_sheets(season, side) for side in came]
    has_room = any(side.waiting and len(side.entries) < (form.sheets or 0) for side in came)
    is_under_way = form.games and any(e.lanes for e in entries) and (has_room or all(short))
    for side in came if form.games and not form.old_rules else ():
        yield from _unclear_substitutes(season, side)
    if not begun or is_under_way:
        return
    if form.games and (names := [name for own in short for name in own]):
        yield Text("league.lanes-missing", names=names, count=len(names))
    sizes = [_sizes(season, side, begun) for side in came]
    for side, own in zip(came, sizes, strict=True):
        most = max(own.values(), default=0)
        thin = [game for game, size in own.items() if size < most]
        if own and not most:
            yield Text("league.side-missing", name=side.team)
        elif gaps := [
            e.name for e in side.entries if any(e.scores[g : g + 1] in ((), (None,)) for g in thin)
        ]:
            yield Text(
                "league.vacant-gaps" if form.players else "league.gaps", names=gaps, count=len(gaps)
            )
        elif side.waiting and most < (
            form.players or max(max(o.values(), default=0) for o in sizes)
        ):
            yield Text("league.rows-missing", names=side.waiting, count=len(side.waiting))
    full = {max(own.values(), default=0) for own in sizes} - {0}
    if len(full) > 1 and not form.players and all(entry.kind != "team" for entry in entries):
        yield Text("league.uneven-sheets" if form.lanes else "league.uneven", names=fixture.teams)
    is_bowling = form.game and form.game.rules.bowling_marks
    if is_bowling and (zeros := [entry.name for entry in entries if 0 in entry.bowled]):
        yield Text("league.zeros", names=zeros)
    if form.scoring.set_points and any(
        e.sets is None and not e.lanes and e.bowled for e in entries
    ):
        yield Text("league.no-sets", names=fixture.teams)


def _unclear_substitutes(season: Season, side: Side) -> Iterator[Text]:
    sheets = lined_up(season.format, side.entries, len(side.entries))
    for entry in (entry for entry in side.entries if first_lane(entry)):
        stopped = [other for other in side.entries if len(other.lanes) == first_lane(entry)]
        if len(stopped) > 1:
            own = (sheet.name for sheet in sheets if sheet.name.endswith(f" / {entry.name}"))
            yield from (Text("league.whose-duel", name=entry.name, sheet=name) for name in own)


def _short_sheets(season: Season, side: Side) -> list[str]:
    sheets = lined_up(season.format, side.entries, len(side.entries))
    return [sheet.name for sheet in sheets if 0 < len(sheet.lanes) < season.format.lanes]


def _sizes(season: Season, side: Side, games: set[int]) -> dict[int, int]:
    """How many scores it has in each of these games, but for those that it forfeits."""
    sheets = [e for e in lined_up(season.format, side.entries, len(side.entries)) if e.name]
    return {
        game: sum(sheet.scores[game : game + 1] not in ((), (None,)) for sheet in sheets)
        for game in games.difference(side.forfeited)
    }


def near_misses(known: Iterable[str], lineup: Iterable[str]) -> Iterator[Text]:
    """Names that are new, and close to that of a known bowler who is not in the line-up."""
    by_key, named = ({name_key(name): name for name in own} for own in (known, lineup))
    for name in (name for key, name in named.items() if key not in by_key):
        others = (own for key, own in by_key.items() if key not in named)
        if meant := next((own for own in others if is_alike(name, own)), None):
            yield Text("league.near-miss", name=name, known=meant)


def is_alike(one: str, other: str) -> bool:
    """By a slip of the pen, the order of its words, or an initial. Numbers tell names apart."""
    first, second = (sorted(words_of(name).split()) for name in (one, other))
    if not (first and second) or [*filter(str.isdigit, first)] != [*filter(str.isdigit, second)]:
        return False
    rest = [
        [word for word in own if word not in theirs]
        for own, theirs in ((first, second), (second, first))
    ]
    if len(rest[0]) < len(first) and all(len(own) <= 1 for own in rest):
        short, long = sorted(("".join(own) for own in rest), key=len)
        if long.startswith(short):
            return True
    return SequenceMatcher(None, words_of(one), words_of(other)).ratio() >= _ALIKE


def changed_results(season: Season, before: list[Outcome], after: list[Outcome]) -> list[Text]:
    """Of the fixtures that were decided."""

    def by_team(outcome: Outcome) -> dict[str, Fraction]:
        return dict(zip(map(name_key, outcome.fixture.teams), outcome.points or (), strict=False))

    now = {(each.fixture.slot, *sorted(by_team(each))): by_team(each) for each in after}
    changes = []
    for outcome in sorted(before, key=lambda each: each.fixture.slot):
        old, fixture = by_team(outcome), outcome.fixture
        if old and (new := now.get((fixture.slot, *sorted(old)))) != old:
            to = Points(new[key] for key in old) if new else Text("league.undecided")
            teams = " – ".join(fixture.teams)
            change = Text("league.result-changes", teams=teams, old=Points(old.values()), new=to)
            changes.append(season.about(fixture.week, change))
    return changes
