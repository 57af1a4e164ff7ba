"""A week's grid: typing its scores, and starting a fixture at the lane."""

from typing import Annotated

import msgspec
from markupsafe import escape
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.seasons.setup import DateWeek
from bowlgame.app.seasons.weeks import Figures, FixtureEdit, SaveWeek, typed_figures, week_of
from bowlgame.league.checks import read_count, read_week
from bowlgame.league.fixture import Slot
from bowlgame.league.recap import REPORT_DETAILS
from bowlgame.limits import MOST_ROUNDS
from bowlgame.views.league import week_title
from bowlgame.views.league_grid import grid_figures
from bowlgame.web.bodies import Form, Shown, body_of, prefixed
from bowlgame.web.reader import language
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


def _asked(request: Request) -> tuple[int, Slot, list[str]]:
    """The season, the week with its round, and the teams of a fixture that the schedule lacks."""
    added = [team for team in request.query_params.getlist("team")[:2] if team]
    return number(request, "id"), slot_of(request), added


def slot_of(request: Request) -> Slot:
    round_ = read_count("round", number(request, "round", 1), 1, MOST_ROUNDS)
    return Slot(read_week(number(request, "week")), round_ - 1)


async def week_page(request: Request) -> Response:
    season, slot, added = _asked(request)
    shown = await read_long(request, week_of, season, slot, added)
    form = shown.season.format
    return page(
        request,
        "league/week.html",
        slot=slot,
        form=form,
        query_string=request.url.query,
        teams_shown={each.grid.teams[0]: each.grid.teams for each in shown.fixtures},
        texts=_texts(request, [each.figures for each in shown.fixtures]),
        report_details=REPORT_DETAILS,
        week_title=week_title,
        **shown._asdict(),
    )


def _texts(request: Request, figures: list[Figures]) -> dict[str, str]:
    return {
        f"{key}@{each.outcome.fixture.teams[0]}": text
        for each in figures
        for key, text in grid_figures(each, language(request)).items()
    }


async def show_figures(request: Request) -> Response:
    form, (season, slot, added) = await body_of(request, WeekForm), _asked(request)
    texts = _texts(
        request, await read_long(request, typed_figures, season, slot, form.edits(), added)
    )
    return JSONResponse({key: escape(text) for key, text in texts.items()})


async def save_week(request: Request) -> Response:
    form, (season, slot, added) = await body_of(request, WeekForm), _asked(request)
    lane = form.lanes.get(form.start or "", "")
    notes, match = await change(
        request, SaveWeek(season, slot, form.edits(), added, form.start, lane)
    )
    return saved(request, notes, url(request, "scorer", match) if match else None)


async def date_week(request: Request) -> Response:
    known = {"season": number(request, "id"), "week": number(request, "week")}
    command = await body_of(request, DateWeek, **known)
    return saved(request, await change(request, command))


ROUTES = [
    get("week", week_page, SCORER),
    post("week", save_week, SCORER),
    post("week_figures", show_figures, SCORER),
    post("week_date", date_week, SCORER),
]
