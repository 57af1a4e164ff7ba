"""Setting a season up, or a single team match, and changing it later."""

from typing import Annotated, Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons.renaming import RenameInSeason
from bowlgame.app.seasons.setup import ChangeSeason, NewSeason, PutBack, season_setup
from bowlgame.files.league.season_form import TIE_FIELDS
from bowlgame.files.league.team_form import pasted_teams, team_of_fields
from bowlgame.league.format import FORMATS, OPTIONS, TIE_BREAKS, Format, option_of
from bowlgame.locale import day_text
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import choice_of
from bowlgame.stats.handicap import ROUNDINGS
from bowlgame.values.clock import tonight
from bowlgame.web.bodies import Shown, body_of, prefixed
from bowlgame.web.reader import plain_language
from bowlgame.web.render import (
    done,
    page,
    saved,
)
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read_long, url

_OPTIONS = [key for key in OPTIONS if key != "ties"]
_FIELDS = ("name", "format", "game", "start", "schedule", "weeks", *_OPTIONS, *TIE_FIELDS)
_OF_HANDICAPS = ("most_handicap", "negative_handicap", "rounding", "establish", "blind_penalty")
_TeamFields = dict[str, str]
# The format's options are listed once, so the form is made from that list.
_SeasonForm: Any = msgspec.defstruct(
    "SeasonForm",
    [
        *((name, str | None, None) for name in _FIELDS),
        ("teams", str, ""),
        ("home", Annotated[_TeamFields, prefixed("home-")], {}),
        ("guests", Annotated[_TeamFields, prefixed("guests-")], {}),
        ("was", Shown, {}),
        ("removed", bool | None, None),
    ],
)


def _typed(form: object) -> dict[str, str]:
    return {name: text for name in _FIELDS if (text := getattr(form, name)) is not None}


async def setup_page(request: Request) -> Response:
    season = number(request, "id") if "id" in request.path_params else None
    format_name = request.query_params.get("format", "four-point")
    setup = await read_long(request, season_setup, season, format_name, number(request, "after"))
    form = setup.season.format
    single = setup.stored.is_single if setup.stored else "single" in request.query_params
    offered = (*setup.house_games, *CATALOGUE.values(), *filter(None, [form.game]))
    return page(
        request,
        "league/setup.html",
        formats=FORMATS,
        usual={key: option_of(FORMATS[form.id], key) for key in _offered(form, single)},
        single=single,
        words={"rounding": ROUNDINGS, "ties": TIE_BREAKS, "tie_fields": TIE_FIELDS},
        games={choice_of(game): game for game in offered if not game.rules.is_table},
        **setup._asdict(),
    )


def _offered(form: Format, is_single: bool) -> list[str]:
    """The options that mean something for it."""
    unused = ["old_rules"] if not form.old_rules else []
    if form.lanes:
        unused += ["games", "game_points", "blind_penalty", "vacancy", "forfeit_margin"]
    if is_single:
        unused += ["second_half", "rounds", "least_games", "win_points", "establish"]
    if is_single and not form.percent:
        unused += ["basis", "percent", *_OF_HANDICAPS]
    return [key for key in _OPTIONS if key not in unused]


async def create(request: Request) -> Response:
    day = day_text(tonight(), plain_language(request)) if "single" in request.query_params else None
    form = await body_of(request, _SeasonForm)
    in_rows = (team_of_fields(own) for own in (form.home, form.guests) if any(own.values()))
    teams = pasted_teams(form.teams) or list(in_rows)
    season = await change(request, NewSeason(_typed(form), teams, day, number(request, "after")))
    then = url(request, "season", season) if teams[1:] else url(request, "roster", season)
    return done(request, "web.saved", url(request, "week", season, 1) if day else then)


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
