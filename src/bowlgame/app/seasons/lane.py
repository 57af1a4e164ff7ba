"""Starting a fixture's next game at the lane, with its line-ups and handicaps."""

from collections import Counter

from bowlgame.app.seasons.records import BookSeason
from bowlgame.book.tables import seasons
from bowlgame.book.tables.matches import load_match, start_match
from bowlgame.bowlexception import BowlMatchError
from bowlgame.files.league.entries import Cells, read_entry
from bowlgame.files.league.grid import Grid, fixture_of, score_columns
from bowlgame.league.fixture import Entry
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.match.lineup import for_points, make_lineup
from bowlgame.match.stored import StoredMatch
from bowlgame.rules.specified import TENPIN
from bowlgame.text import name_key, shortened


def start_fixture(league: BookSeason, grid: Grid, lane: str) -> StoredMatch:
    """Or the game that is running. Absentees' and vacancies' scores go into the team's handicap."""
    book, form = league.book, league.season.format
    links = league.links_at(grid)
    for match in (load_match(book, link.match) for link in links):
        if not match.is_over:
            return match
    grid, variant = league.with_live_games(grid), form.game or TENPIN
    games = range(1 if form.lanes else score_columns(form))
    game = next(
        (n for n in games if all(_due(league, grid, side, n) for side in range(len(grid.teams)))),
        None,
    )
    if game is None:
        raise BowlMatchError(Text("league.nothing-to-play"))
    due = [_due(league, grid, side, game) for side in range(len(grid.teams))]
    twins = Counter(name_key(name) for names in (*due, grid.teams) for name in names)
    before, fixture = league.standings(grid.week - 1), fixture_of(league.season, grid)
    teams, handicaps, called = dict[str, list[str]](), {}, {}
    for (team, entries, _), own in zip(fixture.sides, due, strict=True):
        for name, entry in own.items():
            is_twin = twins[name_key(name)] > 1
            shown = shortened(f"{name} ({team})", MOST_NAME_LENGTH) if is_twin else name
            average = entry.average or before.bowlers.find(team, name).average(form)
            computed = 0 if average is None else form.handicap(average)
            handicaps[shown], called[shown] = (
                computed if entry.handicap is None else entry.handicap,
                name,
            )
            teams.setdefault(team, []).append(shown)
        others = (before.bowlers.rate(team, entry) for entry in entries if entry.name not in own)
        filled_in = [pins + p.handicap for p in others if (pins := p.scores[game]) is not None]
        empty = max(0, (form.players or 0) - len(own) - len(filled_in))
        handicaps[team] = sum(filled_in) + empty * (form.vacancy + form.handicap(form.vacancy))
    players, lineup = make_lineup(variant.rules, list(teams), teams, False, handicaps)
    if len(teams) == 2 and len(games) == 1 and not any(handicaps[team] for team in teams):
        lineup = for_points(variant.rules, lineup, form.scoring)
    match = start_match(book, variant, players, lineup, lane)
    where = league.stored.id, grid.week, grid.teams[0]
    seasons.keep_link(
        book, seasons.Link(match.id, *where, game, [called[name] for name in players])
    )
    return match


def _due(league: BookSeason, grid: Grid, side: int, game: int) -> dict[str, Entry]:
    """Those who have no score for that game yet, as many as the line-up lacks. `-` sits it out."""
    form, waiting, done = league.season.format, [], 0
    for row in range(grid.rows(side)):
        name, cell = (
            grid.cell(side, row, "name"),
            grid.cell(side, row, game) or grid.cell(side, row, "total"),
        )
        given = {key: grid.cell(side, row, key) for key in ("average", "handicap")}
        entry = read_entry(form, grid.teams[side], Cells(name, ["0"], **given)) if name else None
        if entry and entry.kind == "bowler" and not cell:
            waiting.append(entry)
        else:
            done += bool(entry) and cell != "-"
    return {entry.name: entry for entry in waiting[: form.players and max(0, form.players - done)]}
