"""Changing a season in the book. Each change must leave it readable, or nothing is changed."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from bowlgame.app.seasons.records import BookSeason
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import seasons
from bowlgame.bowlexception import BowlBadOption, BowlNotFound
from bowlgame.files.league.grid import Grid, grid_of, score_columns
from bowlgame.league.fixture import Fixture
from bowlgame.league.season import Season, read_season
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.text import name_key
from bowlgame.values.points import plain_number


def written_out(definition: Mapping[str, Any]) -> dict[str, Any]:
    """With its teams and schedule in full, so that a later team does not move earlier weeks."""
    season = read_season(definition)
    teams = [
        {"name": team.name, "players": [_set_fields(member._asdict()) for member in team.members]}
        | _set_fields(
            {"points": plain_number(team.points), "pins": team.pins, "played": team.played}
        )
        for team in season.teams.values()
    ]
    schedule = [
        {"week": week} | ({"position": True} if pairs is None else {"fixtures": pairs})
        for week, pairs in season.schedule.items()
    ]
    kept = {key: value for key, value in definition.items() if key != "weeks"}
    return kept | {"name": season.name, "teams": teams, "schedule": schedule}


def _set_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def redefine(book: Book, number: int, definition: Mapping[str, Any], removed: bool = False) -> None:
    """Fewer games or lanes must not hide scores."""
    definition = written_out(definition)
    columns = score_columns(read_season(definition).format)
    for grid in seasons.grids_of(book, number):
        ends = (key.split("-")[2:] for key in grid.cells)
        if any(end and end[0].isdigit() and int(end[0]) >= columns for end in ends):
            raise BowlBadOption(Text("league.has-more-games", week=grid.week, count=columns))
    seasons.define(book, number, definition, removed)
    require_own_name(book, BookSeason(book, number).stored)


def require_own_name(book: Book, stored: seasons.StoredSeason) -> None:
    key = name_key(name := stored.definition["name"])
    kept = (s for s in seasons.all_seasons(book) if not (s.is_removed or s.is_single))
    if sum(name_key(each.definition["name"]) == key for each in kept) > 1:
        raise BowlBadOption(Text("league.name-taken", name=name))


def save_grids(league: BookSeason, grids: list[Grid]) -> BookSeason:
    """Returns the season with them."""
    for grid in grids:
        seasons.keep_grid(league.book, league.stored.id, grid)
    league = BookSeason(league.book, league.stored.id)
    sides = Counter((grid.week, team) for grid in league.grids for team in grid.teams)
    for (week, team), count in sides.items():
        if count > 1:
            raise BowlBadOption(Text("league.twice", name=team, week=week))
    return league


class Imported(NamedTuple):
    changed: int
    """The fixtures that were new, or differ."""
    replaced: list[Text]


def import_season(book: Book, definition: Mapping[str, Any], fixtures: list[Fixture]) -> Imported:
    """Each fixture replaces its teams' week."""
    season, definition = read_season(definition), dict(definition)
    entries = [entry for fixture in fixtures for side in fixture.sides for entry in side.entries]
    if lanes := max((len(entry.lanes) for entry in entries), default=0):
        game = season.format.game.id if season.format.game and season.format.lanes else "classic"
        if lanes != season.format.lanes:
            definition |= {
                "game": game,
                "options": {**definition.get("options", {}), "lanes": lanes},
            }
            season = read_season(definition)
    elif entries and not season.format.lanes:
        definition.setdefault("games", max(len(entry.scores) for entry in entries))
    with book.writing():
        stored = seasons.season_named(book, season.name)
        number = stored.id if stored else seasons.new_season(book, written_out(definition))
        imported = _keep_fixtures(book, number, season, fixtures)
        on_pages = {key: stored.definition[key] for key in ("teams", "schedule")} if stored else {}
        redefine(book, number, definition if season.teams else definition | on_pages)
    return imported


def _keep_fixtures(book: Book, number: int, season: Season, fixtures: list[Fixture]) -> Imported:
    changed, replaced = 0, []
    earlier = {(g.week, team): g for g in seasons.grids_of(book, number) for team in g.teams}
    for grid in (grid_of(season.format, fixture) for fixture in fixtures):
        olds = list(filter(None, (earlier.get((grid.week, team)) for team in grid.teams)))
        for old in olds:
            if old.teams[0] != grid.teams[0]:
                seasons.keep_grid(book, number, old._replace(cells={}))
        if seasons.keep_grid(book, number, grid):
            changed += 1
            replaced += [Text("league.replaced", week=grid.week, names=grid.teams)] * bool(olds)
    return Imported(changed, replaced)


def with_teams(book: Book, stored: seasons.StoredSeason) -> Mapping[str, Any]:
    """Its definition. A season that came from a file knows its teams only from the results."""
    grids = () if stored.definition["teams"] else seasons.grids_of(book, stored.id)
    teams = dict.fromkeys(team for grid in grids for team in grid.teams)
    return stored.definition | ({"teams": list(teams)} if teams else {})


def rename(book: Book, number: int, old: str, new: str, only_in: str = "") -> None:
    """A team; or else a bowler, in one team or in all."""
    league, new = BookSeason(book, number), clean_name(new)
    teams = {*league.season.teams, *(name_key(team) for g in league.grids for team in g.teams)}
    is_team, hits = name_key(old) in teams, list[str]()
    if is_team and name_key(new) in teams - {name_key(old)}:
        raise BowlBadOption(Text("match.name-twice", name=new))

    def called(name: str, team: str | None = None) -> str:
        """Without a team, the name is a team's."""
        is_meant = is_team == (team in (None, name)) and (team is None or only_in in ("", team))
        if not (is_meant and name_key(name) == name_key(old)):
            return name
        hits.append(name)
        return new

    definition = written_out(league.stored.definition)
    for team in definition["teams"]:
        for player in team["players"]:
            player["name"] = called(player["name"], team["name"])
        team["name"] = called(team["name"])
    for week in definition["schedule"]:
        if "fixtures" in week:
            week["fixtures"] = [list(map(called, pair)) for pair in week["fixtures"]]
    definition["overrides"] = [
        each | {"points": {called(team): points for team, points in each["points"].items()}}
        for each in definition.get("overrides", [])
    ]
    for grid in league.grids:
        names = {
            k: called(n, grid.teams[int(k[0])]) for k, n in grid.cells.items() if k.endswith("name")
        }
        if called(grid.teams[0]) != grid.teams[0]:
            seasons.keep_grid(book, number, grid._replace(cells={}))
        seasons.keep_grid(
            book,
            number,
            grid._replace(teams=tuple(map(called, grid.teams)), cells={**grid.cells, **names}),
        )
        for link in league.links_at(grid):
            pairs = ((n, grid.teams[int(k[0])]) for k, n in grid.cells.items() if k in names)
            renamed = {name: called(name, team) for name, team in pairs}
            seasons.keep_link(
                book,
                link._replace(
                    home=called(link.home), names=[renamed.get(n, n) for n in link.names]
                ),
            )
    if not hits:
        raise BowlNotFound(Text("league.nobody-named", name=old))
    redefine(book, number, definition)
