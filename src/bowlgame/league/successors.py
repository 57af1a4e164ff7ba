"""Who has taken whose place, when a line-up is retyped or imported again."""

from collections.abc import Callable, Mapping

from bowlgame.league.recap import Lineup, RecapRow
from bowlgame.model.person import Person


def successors(old: Lineup, new: Lineup, played: list[Person]) -> Mapping[Person, Person]:
    """For each who has `played` at the lane and has left the line-up, the newcomer in their place.

    `old` has the lane's scores. Without this, those would count beside the newcomer's.
    """
    gone = {
        row.person: (at, row)
        for at, row in enumerate(old.rows)
        if row.person and row.person in played and new.place_of(row.person) is None
    }
    newcomers = {
        row.person: (at, row)
        for at, row in enumerate(new.rows)
        if row.person and old.place_of(row.person) is None and row.person not in played
    }
    tests: tuple[Callable[[int, RecapRow, int, RecapRow], bool], ...] = (
        lambda _, was, __, now: any(a == b for a, b in _both_marked(was, now)),
        lambda place, _, new_place, __: place == new_place,
        lambda _, was, __, now: bool(_both_marked(was, now)),
    )
    found = {}
    for fits in tests:
        for person, was in list(gone.items()):
            if heir := next((each for each, now in newcomers.items() if fits(*was, *now)), None):
                found[person] = heir
                del gone[person], newcomers[heir]
    return found


def _both_marked(was: RecapRow, now: RecapRow) -> list[tuple[object, object]]:
    pairs = [*zip(was.marks, now.marks, strict=False), (sum(was.lanes()), now.total)]
    return [(a, b) for a, b in pairs if isinstance(a, int) and isinstance(b, int)]
