"""A column that could change the result, and that is not understood, makes the reader ask."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median_high

from bowlgame.files.cells import plain
from bowlgame.files.detect.asides import is_aside, names_no_result
from bowlgame.files.detect.names import holds_names, player_marks
from bowlgame.files.detect.sample import Sample
from bowlgame.files.detect.sampling import mostly
from bowlgame.files.detect.told import GAME_ROLES
from bowlgame.files.findings import Plan
from bowlgame.files.judge import number_in
from bowlgame.files.layouts.attendance import is_absence, truth_in
from bowlgame.files.layouts.titled_rows import TitledRows
from bowlgame.files.refusals import Hint

VAGUE_TOTALS = ("total", "gesamt", "summe", "sum", "points", "punkte", "series", "serie")
_MOST_HINTS = 3


def ask_about(sample: Sample, table: TitledRows) -> None:
    header, plan, read = sample.header, table.plan(), table.columns_read()
    if table.total_columns and not sample.numbers(*table.total_columns):
        return  # a blank form
    free = [at for at in range(len(header.titles)) if at not in read and at not in header.known]
    unknown = [at for at in free if not is_aside(header.word(at))]
    if "name" not in header.told:
        _ask_about_names(sample, plan, unknown)
    if header.told.keys().isdisjoint(GAME_ROLES) and "part" not in plan.roles:
        _ask_about_lineup(sample, plan, table.owners)
        _ask_about_results(sample, plan, list(table.total_columns), unknown)
    table.watch = _watch_for_absence(sample, plan, free, unknown)
    for cells in sample.rows if table.total_columns else ():
        table.watch(cells)


def _ask_about_names(sample: Sample, plan: Plan, unknown: list[int]) -> None:
    roles, texts = sample.header.roles, [at for at in unknown if holds_names(sample, at)]
    if "name" not in plan.roles:
        numbers = [at for at in unknown if "team" in roles and not sample.holds_results(at)]
        rivals = texts + [
            at
            for at in numbers
            if sample.is_numeric(at)
            and not _follows_from(sample, at, roles["team"])
            and not mostly(truth_in(value) is not None for value in sample.values(at))
        ]
        as_it_is = Hint({"name": [roles["team"]]} if "team" in roles else {"ignore": rivals})
    elif "player" in roles and sample.is_numeric(number := roles["player"]):
        rivals = [
            at
            for at in texts
            if _follows_from(sample, at, number) and _follows_from(sample, number, at)
        ]
        as_it_is = Hint({"name": [number]})
    else:
        return
    if rivals:
        hints = (Hint({"name": [at]}) for at in rivals[:_MOST_HINTS])
        raise sample.question("files.ask-name", rivals, *hints, as_it_is, table=plan)


def _follows_from(sample: Sample, column: int, key: int) -> bool:
    """Whether rows that agree in the key agree in the column."""
    pairs = {(plain(row[key]), plain(row[column])) for row in sample.rows if plain(row[column])}
    return len(pairs) == len(dict(pairs))


def _ask_about_lineup(sample: Sample, plan: Plan, owners: dict[int, int]) -> None:
    """The games of several players in a row must have titles of one kind."""
    kinds = defaultdict(list)
    for column in owners:
        words = sample.header.word(column).split()
        kinds[tuple(word for word in words if word not in player_marks(words))].append(column)
    if len(kinds) > 1:
        choices = [*list(kinds.values())[:_MOST_HINTS], list(owners)]
        hints = (Hint({"score": own}) for own in choices)
        raise sample.question("files.which-score", list(owners), *hints, table=plan)


def _ask_about_results(sample: Sample, plan: Plan, games: list[int], unknown: list[int]) -> None:
    if not games:
        return
    header, usual = sample.header, median_high(sample.numbers(*games))
    title = header.word(games[0]) if len(games) == 1 else ""
    if "scratch" in title:
        return
    # Beside "Score", a "Total" is a sum. Beside "Total", any other such title may be meant.
    others = [
        at
        for at in header.fitting("total")
        if title and at not in games and (title in VAGUE_TOTALS or not is_aside(header.word(at)))
    ]
    is_unlikely = not any(map(sample.holds_results, games))
    rivals = [
        at
        for at in sorted(others + unknown)
        if sample.holds_results(at)
        and (is_unlikely or usual / 2 <= median_high(sample.numbers(at)) <= usual * 2)
        and not _is_worked_out(sample, at, games)
    ]
    if rivals:
        instead = (Hint({"score": [at]}) for at in rivals[:_MOST_HINTS] if title)
        too = Hint({"score": sorted(games + rivals)})
        unread = Hint({"ignore": rivals})
        raise sample.question("files.ask-score", rivals, unread, *instead, too, table=plan)


def _is_worked_out(sample: Sample, column: int, games: list[int]) -> bool:
    """Whether it follows from the row's games, or is fixed for each player as an average is."""
    roles = sample.header.roles
    if "player" in roles and _follows_from(sample, column, roles["player"]):
        names = sample.values(roles["player"])
        if 2 * len(set(names)) <= len(names):
            return True

    def figures(row: list[str]) -> Iterator[int]:
        totals = [total for at in games if (total := number_in(row[at]))] or [0]
        handicap = number_in(row[roles["handicap"]]) or 0 if "handicap" in roles else 0
        mean = sum(totals) // len(totals)
        yield from (
            sum(totals),
            sum(totals) + handicap * len(totals),
            mean,
            -(-sum(totals) // len(totals)),
        )
        yield from (total + extra for total in totals for extra in (0, handicap))

    return mostly(n in figures(row) for row in sample.rows if (n := number_in(row[column])))


def _watch_for_absence(
    sample: Sample, plan: Plan, free: list[int], unknown: list[int]
) -> Callable[[list[str]], None]:
    """It looks at every row, as the first absentee may come late in a file."""
    parts = plan.roles.get("part", [0])
    among_parts = range(min(parts), max(parts) + 2) if "part" in plan.roles else ()  # the misses
    flags = {
        at: bool(truth_in(sample.rows[0][at]))
        for at in unknown
        if sample.rows
        and at not in among_parts
        and all(truth_in(value) is not None for value in sample.values(at))
    }
    texts = [
        at
        for at in free
        if not sample.is_numeric(at) and not names_no_result(sample.header.word(at))
    ]
    by_letter = [
        at for at in texts if {v.upper() for v in sample.values(at)} in ({"P"}, {"P", "A"})
    ]

    def watch(cells: list[str]) -> None:
        for at, first in list(flags.items()):
            if (truth := truth_in(cells[at])) is None:
                del flags[at]
            elif truth != first:
                hints = (Hint({role: [at]}) for role in ("absent", "present", "ignore"))
                raise sample.question("files.ask-absent", [at], *hints, table=plan)
        for at in texts:
            if is_absence(cells[at]) or (at in by_letter and cells[at].strip() in ("A", "a")):
                hints = (Hint({role: [at]}) for role in ("absent", "ignore"))
                raise sample.question("files.ask-absent", [at], *hints, table=plan)

    return watch
