"""A week's grid: typing its scores, and starting a fixture at the lane."""

from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons.weeks import FixtureEdit, SaveWeek, week_of
from bowlgame.league.checks import read_week
from bowlgame.views.league import fixture_title
from bowlgame.web.bodies import Form, Shown, body_of, prefixed
from bowlgame.web.render import (
    page,
    saved,
)
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read_long, url


class WeekForm(Form, kw_only=True):
    """A cell is called by its key in a grid and its fixture's home side: `cell-0-2-1@Reds`."""

    fixtures: dict[str, tuple[str, ...]]
    """By the home side, the teams that the page has shown."""
    cells: Annotated[dict[str, str], prefixed("cell-")]
    lanes: Annotated[dict[str, str], prefixed("lane-")]
    start: str | None = None
    was: Shown = msgspec.field(default_factory=dict)

    def edits(self) -> list[FixtureEdit]:
        typed = [(*name.partition("@")[::2], text) for name, text in self.cells.items()]
        homes = sorted({home for _, home, _ in typed} | ({self.start} if self.start else set()))
        edits = {home: FixtureEdit(self.fixtures.get(home, ()), {}, {}) for home in homes}
        for key, home, text in typed:
            edits[home].cells[key] = text
        for name, shown in self.was.items():
            key, _, home = name.removeprefix("cell-").partition("@")
            if home in edits:
                edits[home].was[key] = shown
        return list(edits.values())


def _asked(request: Request) -> tuple[int, int, list[str]]:
    """The season, the week, and the teams of a fixture that the schedule lacks."""
    added = [team for team in request.query_params.getlist("team")[:2] if team]
    return number(request, "id"), read_week(number(request, "week")), added


async def week_page(request: Request) -> Response:
    season, week, added = _asked(request)
    shown = await read_long(request, week_of, season, week, added)
    fixtures = {grid.teams[0]: grid.teams for grid, _, _ in shown.grids}
    more = {"week": week, "query_string": request.url.query, "title_of": fixture_title}
    return page(request, "league/week.html", fixtures=fixtures, **shown._asdict(), **more)


async def save_week(request: Request) -> Response:
    form, (season, week, added) = await body_of(request, WeekForm), _asked(request)
    lane = form.lanes.get(form.start or "", "")
    notes, match = await change(
        request, SaveWeek(season, week, form.edits(), added, form.start, lane)
    )
    return saved(request, notes, url(request, "scorer", match) if match else None)


ROUTES = [get("week", week_page, SCORER), post("week", save_week, SCORER)]
