"""Setting a season up, or a single team match, and changing it later."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons import changes as league_changes
from bowlgame.app.seasons.records import BookSeason
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import seasons
from bowlgame.book.tables.house_games import house_rules
from bowlgame.bowlexception import BowlNotFound
from bowlgame.league.format import FORMATS, OPTIONS, option_of
from bowlgame.league.season import read_season
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text, day_text
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import choice_of
from bowlgame.text import shortened
from bowlgame.values.clock import tonight
from bowlgame.views.season_form import form_fields, with_fields
from bowlgame.web.refusals import language
from bowlgame.web.render import done, page
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.season_bodies import Shape, change_season_with, require_as_shown, scorer_body
from bowlgame.web.site import read

_FIELDS = ("name", "format", "game", "teams", "schedule", "weeks", *OPTIONS)
_SEASON: Shape = dict.fromkeys((*_FIELDS, "request_id"), (str,)) | {
    "was": (dict,),
    "removed": (bool,),
}


async def setup_page(request: Request) -> Response:
    season_id = number(request, "id")

    def load(book: Book) -> dict[str, Any]:
        stored = seasons.load_season(book, season_id) if "id" in request.path_params else None
        definition = (
            league_changes.with_teams(book, stored)
            if stored
            else {"format": request.query_params.get("format", "four-point")}
        )
        season = read_season(definition)
        offered = (*house_rules(book), *CATALOGUE.values(), *filter(None, [season.format.game]))
        return {
            "stored": stored,
            "fields": form_fields(definition, season),
            "usual": {key: option_of(FORMATS[season.format.id], key) for key in OPTIONS},
            "games": {choice_of(game): game for game in offered if not game.rules.is_table},
            "versions": seasons.versions(book, season_id, 0)[:-1],
        }

    return page(request, "league/setup.html", formats=FORMATS, **await read(request, load))


def _typed(body: dict[str, Any]) -> dict[str, str]:
    return {key: body[key] for key in _FIELDS if key in body}


async def create(request: Request) -> Response:
    body = await scorer_body(request, _SEASON, "format")
    definition, is_single = with_fields({}, _typed(body)), "single" in request.query_params
    if is_single:
        teams = [team["name"] for team in definition.get("teams", [])]
        name = shortened(
            f"{day_text(tonight(), language(request))} {' – '.join(teams)}", MOST_NAME_LENGTH
        )
        definition |= {"name": name, "schedule": [{"fixtures": [teams]}]}
    definition, uid = league_changes.written_out(definition), body.get("request_id")

    def change(book: Book) -> int:
        created = seasons.new_season(book, definition, uid, is_single)
        league_changes.require_own_name(book, seasons.load_season(book, created))
        return created

    created = await change_season_with(request, change)
    return done(request, "web.saved", f"/league/{created}" + "/week/1" * is_single)


async def change_season(request: Request) -> Response:
    body, season_id = await scorer_body(request, _SEASON), number(request, "id")

    def change(book: Book) -> None:
        stored = seasons.load_season(book, season_id)
        shown = league_changes.with_teams(book, stored)
        definition = league_changes.written_out(with_fields(shown, _typed(body)))
        wanted = form_fields(definition, read_season(definition))
        require_as_shown(body | wanted, form_fields(shown, read_season(shown)))
        league_changes.redefine(book, season_id, definition, body.get("removed", stored.is_removed))

    await change_season_with(request, change)
    return done(request, "web.saved", f"/league/{season_id}")


async def rename(request: Request) -> Response:
    body = await scorer_body(request, dict.fromkeys(("old", "new", "team"), (str,)), "old", "new")
    names, season_id = (body["old"], body["new"], body.get("team", "")), number(request, "id")
    await change_season_with(request, lambda book: league_changes.rename(book, season_id, *names))
    return done(request, "web.saved")


async def put_back(request: Request) -> Response:
    body, season_id = (
        await scorer_body(request, {"version": (int,)}, "version"),
        number(request, "id"),
    )

    def change(book: Book) -> None:
        found = [each for each in seasons.versions(book, season_id) if each.id == body["version"]]
        if not found:
            raise BowlNotFound(Text("web.not-found"))
        if found[0].week:
            league_changes.save_grids(BookSeason(book, season_id), [found[0].grid()])
        else:
            league_changes.redefine(book, season_id, found[0].content["definition"])

    await change_season_with(request, change)
    return done(request, "web.saved")


ROUTES = [
    get("new_season", setup_page, SCORER),
    post("new_season", create, SCORER),
    get("season_setup", setup_page, SCORER),
    post("season_setup", change_season, SCORER),
    post("season_rename", rename, SCORER),
    post("put_back", put_back, SCORER),
]
