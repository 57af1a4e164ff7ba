"""A club's own games: trying one, keeping it, handing it on, and tending it."""

from typing import Annotated

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.house_games import (
    ChangeHouseGame,
    EditHouseGame,
    KeepHouseGame,
    house_game,
    trial_of,
)
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.choose import (
    choose_game,
    find_game,
    house_rule_file,
    parse_toml,
    read_house_rules,
    with_house_name,
)
from bowlgame.rules.variant import Variant
from bowlgame.text import words_of
from bowlgame.views import board
from bowlgame.views.boxes import local_mark
from bowlgame.web.bodies import (
    Form,
    body_of,
    prefixed,
    upload_of,
)
from bowlgame.web.render import display_of, done, download, page
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change, read, url


class OptionsForm(Form, kw_only=True):
    options: Annotated[dict[str, str], prefixed("option-")]

    def variant_of(self, game: Variant) -> Variant:
        """Without a name. A box without a tick sends an empty text."""
        typed = {
            name: text or "false" if isinstance(game.options.get(name), bool) else text
            for name, text in self.options.items()
        }
        return choose_game(game.id, None, {**game.options, **typed})


class EditorForm(OptionsForm, kw_only=True):
    house_name: str = ""
    description: str = ""
    shots: str = ""


async def game_in_address(request: Request) -> Variant:
    """The club's own that the query names, or else the one in the path."""
    game = find_game(request.path_params["game"])
    return await read(request, house_game, request.query_params.get("house")) or game


async def editor_page(request: Request) -> Response:
    return page(request, "house_game.html", variant=await game_in_address(request))


async def save_game(request: Request) -> Response:
    form, game = await body_of(request, EditorForm), find_game(request.path_params["game"])
    variant = with_house_name(form.variant_of(game), clean_name(form.house_name), form.description)
    name = await change(request, EditHouseGame(variant, request.query_params.get("house")))
    return done(request, "web.game-kept", url(request, "new_match", game.id, house=name), name=name)


async def try_game(request: Request) -> Response:
    form, display = await body_of(request, EditorForm), display_of(request)
    variant = form.variant_of(find_game(request.path_params["game"]))
    log, lang = trial_of(variant, form.shots), display.lang
    record = log.position.seats[0].record
    html = display.render(
        "live/trial.html",
        variant=log.variant,
        entries=[local_mark(record.rules, each, lang) for each in record.entries()],
        is_over=log.position.is_over,
        table=record.rules.is_table,
        rows=board.rows_of(log, lang),
        scene=board.scene_of(log),
        caption=board.table_caption(log, lang),
    )
    return JSONResponse({"html": html})


async def upload_game(request: Request) -> Response:
    variant = read_house_rules(parse_toml(await upload_of(request)))
    name = await change(request, KeepHouseGame(variant))
    then = url(request, "new_match", variant.id, house=name)
    return done(request, "web.game-kept", then, name=name)


async def download_game(request: Request) -> Response:
    if not (variant := await read(request, house_game, request.query_params.get("name"))):
        raise BowlNotFound(Text("web.not-found"))
    stem = words_of(variant.house_name).replace(" ", "-") or "game"
    return download(f"{stem}.toml", house_rule_file(variant))


async def change_house_game(request: Request) -> Response:
    await change(request, await body_of(request, ChangeHouseGame))
    return done(request, "web.saved", url(request, "games"))


ROUTES = [
    post("house_games", change_house_game, SCORER),
    post("try_house_game", try_game, SCORER),
    get("house_game", editor_page, SCORER),
    post("house_game", save_game, SCORER),
    post("upload_house_game", upload_game, SCORER),
    get("house_game_file", download_game, VIEWER),
]
