"""A season's teams: one in rows, or many pasted."""

from datetime import date
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.seasons.rosters import ChangeTeam, PasteTeams, team_setup
from bowlgame.files.league.team_form import pasted_teams
from bowlgame.values.clock import tonight
from bowlgame.views.league import pasted_table
from bowlgame.web.bodies import Form, Shown, body_of, prefixed
from bowlgame.web.reader import language
from bowlgame.web.render import display_of, page, saved
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read_long, url


class TeamForm(Form, kw_only=True):
    fields: Annotated[dict[str, str], prefixed("team-")]
    day: date | None = None
    was: Shown = msgspec.field(default_factory=dict)
    removes: bool = False
    another: str = ""


class PasteForm(Form):
    teams: str = ""
    day: date | None = None


async def roster_page(request: Request) -> Response:
    name = request.query_params.get("name", "")
    setup = await read_long(request, team_setup, number(request, "id"), name)
    return page(request, "league/roster.html", **setup._asdict())


async def change_team(request: Request) -> Response:
    form, season = await body_of(request, TeamForm), number(request, "id")
    was = {key.removeprefix("team-"): shown for key, shown in form.was.items() if key != "day"}
    name, day = request.query_params.get("name", ""), str(form.day or tonight())
    notes = await change(request, ChangeTeam(season, name, form.fields, was, day, form.removes))
    return saved(request, notes, url(request, "roster" if form.another else "season_setup", season))


async def paste_teams(request: Request) -> Response:
    form = await body_of(request, PasteForm)
    command = PasteTeams(
        number(request, "id"), pasted_teams(form.teams), str(form.day or tonight())
    )
    return saved(request, await change(request, command))


async def show_pasted(request: Request) -> Response:
    teams = pasted_teams((await body_of(request, PasteForm)).teams)
    tables = [pasted_table(team, language(request)) for team in teams]
    return JSONResponse({"pasted": display_of(request).render("live/tables.html", tables=tables)})


ROUTES = [
    get("roster", roster_page, SCORER),
    post("roster", change_team, SCORER),
    post("paste_teams", paste_teams, SCORER),
    post("pasted_teams", show_pasted, SCORER),
]
