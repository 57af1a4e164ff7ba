"""Setting a season up, or a single team match, and changing it later."""

from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons.renaming import RenameInSeason
from bowlgame.app.seasons.setup import ChangeSeason, NewSeason, PutBack, season_setup
from bowlgame.league.format import FORMATS, OPTIONS, option_of
from bowlgame.locale import day_text
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import choice_of
from bowlgame.values.clock import tonight
from bowlgame.web.bodies import Shown, body_of
from bowlgame.web.reader import plain_language
from bowlgame.web.render import (
    done,
    page,
    saved,
)
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read_long, url

_FIELDS = ("name", "format", "game", "teams", "schedule", "weeks", *OPTIONS)
# The format's options are listed once, so the form is made from that list.
_SeasonForm: Any = msgspec.defstruct(
    "SeasonForm",
    [
        *((name, str | None, None) for name in _FIELDS),
        ("was", Shown, {}),
        ("removed", bool | None, None),
    ],
)


def _typed(form: object) -> dict[str, str]:
    return {name: text for name in _FIELDS if (text := getattr(form, name)) is not None}


async def setup_page(request: Request) -> Response:
    season = number(request, "id") if "id" in request.path_params else None
    format_name = request.query_params.get("format", "four-point")
    setup = await read_long(request, season_setup, season, format_name)
    form = setup.season.format
    offered = (*setup.house_games, *CATALOGUE.values(), *filter(None, [form.game]))
    return page(
        request,
        "league/setup.html",
        formats=FORMATS,
        usual={key: option_of(FORMATS[form.id], key) for key in OPTIONS},
        games={choice_of(game): game for game in offered if not game.rules.is_table},
        **setup._asdict(),
    )


async def create(request: Request) -> Response:
    day = day_text(tonight(), plain_language(request)) if "single" in request.query_params else None
    season = await change(request, NewSeason(_typed(await body_of(request, _SeasonForm)), day))
    return done(
        request,
        "web.saved",
        url(request, "week", season, 1) if day else url(request, "season", season),
    )


async def change_season(request: Request) -> Response:
    form, season = await body_of(request, _SeasonForm), number(request, "id")
    notes = await change(request, ChangeSeason(season, _typed(form), form.was, form.removed))
    return saved(request, notes, url(request, "season", season))


async def rename(request: Request) -> Response:
    command = await body_of(request, RenameInSeason, season=number(request, "id"))
    return saved(request, await change(request, command))


async def put_back(request: Request) -> Response:
    command = await body_of(request, PutBack, season=number(request, "id"))
    return saved(request, await change(request, command))


ROUTES = [
    get("new_season", setup_page, SCORER),
    post("new_season", create, SCORER),
    get("season_setup", setup_page, SCORER),
    post("season_setup", change_season, SCORER),
    post("season_rename", rename, SCORER),
    post("put_back", put_back, SCORER),
]
