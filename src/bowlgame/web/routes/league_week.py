"""A week's grid: typing its scores, and starting a fixture at the lane."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons.changes import save_grids
from bowlgame.app.seasons.lane import start_fixture
from bowlgame.app.seasons.records import BookSeason
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import seasons
from bowlgame.bowlexception import BowlStaleRevision
from bowlgame.files.league.grid import Grid, is_cell, score_columns
from bowlgame.league.season import read_week
from bowlgame.locale import Text
from bowlgame.match.lineup import read_lane
from bowlgame.match.stored import FIRST_LANE
from bowlgame.model.line import read_note
from bowlgame.values.numbers import shown
from bowlgame.views.league import fixture_title
from bowlgame.web.refusals import bad_request
from bowlgame.web.render import done, page
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.season_bodies import (
    Shape,
    change_season_with,
    fields_of,
    require_as_shown,
    scorer_body,
)
from bowlgame.web.site import read

_GRID: Shape = {
    "cell-*": (str,),
    "lane-*": (str,),
    "start": (str,),
    "was": (dict,),
    "fixtures": (dict,),
}


def _grids(league: BookSeason, week: int, request: Request) -> dict[str, Grid]:
    """By the home side. The query may add a fixture that the schedule lacks."""
    grids = league.week(week)
    added = tuple(
        map(league.season.team_named, filter(None, request.query_params.getlist("team")[:2]))
    )
    if added and not any(grid.teams == added for grid in grids):
        kept = [g for g in grids if g in league.grids or set(added).isdisjoint(g.teams)]
        grids = [league.blank(week, added), *kept]
    return {grid.teams[0]: grid for grid in grids}


async def week_page(request: Request) -> Response:
    season_id, week = number(request, "id"), read_week(number(request, "week"))

    def load(book: Book) -> dict[str, Any]:
        league = BookSeason(book, season_id)
        standings, grids = league.standings(week), _grids(league, week, request)
        changes = seasons.versions(book, season_id, week)
        newest = {each.home: each for each in changes}
        return {
            "stored": league.stored,
            "form": league.season.format,
            "columns": score_columns(league.season.format),
            "grids": [(g, league.with_live_games(g), league.links_at(g)) for g in grids.values()],
            "outcomes": {o.sides[0].team: o for o in standings.outcomes if o.fixture.week == week},
            "teams": sorted(row.team for row in standings.table),
            "names": sorted({bowler.name for bowler in standings.bowlers.all.values()}),
            "versions": [each for each in changes if each not in newest.values()],
        }

    values = await read(request, load)
    return page(
        request,
        "league/week.html",
        week=week,
        query_string=request.url.query,
        title_of=fixture_title,
        **values,
    )


async def save_week(request: Request) -> Response:
    body = await scorer_body(request, _GRID, "fixtures")
    season_id, week = number(request, "id"), read_week(number(request, "week"))

    def change(book: Book) -> str | None:
        league = BookSeason(book, season_id)
        grids, start = _grids(league, week, request), body.get("start")
        typed = [
            (*field.partition("@")[::2], text) for field, text in fields_of(body, "cell-").items()
        ]
        touched = {home for _, home, _ in typed} | ({start} if start else set())
        if any(
            home not in grids or list(grids[home].teams) != body["fixtures"].get(home)
            for home in touched
        ):
            raise BowlStaleRevision(Text("web.changed-meanwhile"))
        require_as_shown(
            body, {f"cell-{key}@{home}": grids[home].cell(key) for key, home, _ in typed}
        )
        for key, home, text in typed:
            if not is_cell(league.season.format, grids[home], key):
                raise bad_request("web.unknown-key", name=shown(key), known="-")
            grids[home] = grids[home]._replace(cells={**grids[home].cells, key: read_note(text)})
        league = save_grids(league, [grids[home] for home in sorted(touched)])
        if not start:
            return None
        lane = read_lane(
            body.get(f"lane-{start}") or 2 * list(grids).index(start) + int(FIRST_LANE)
        )
        return f"/matches/{start_fixture(league, grids[start], lane).id}/score"

    return done(request, "web.saved", await change_season_with(request, change))


ROUTES = [
    get("week", week_page, SCORER),
    post("week", save_week, SCORER),
]
