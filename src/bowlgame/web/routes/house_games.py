"""A club's own games: trying one, keeping it, handing it on, and tending it."""

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.house_games import ChangeHouseGame, KeepHouseGame, house_game, trial_of
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.rules.choose import (
    choose_game,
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
    upload_of,
)
from bowlgame.web.render import display_of, done, download
from bowlgame.web.routing import ANYONE, SCORER, get, post
from bowlgame.web.site import change, read, url


class GameForm(Form):
    game: str | None = None
    options: dict[str, object] = msgspec.field(default_factory=dict)
    house_name: str = ""
    description: str = ""

    def variant(self) -> Variant:
        variant = choose_game(self.game, None, self.options)
        return with_house_name(variant, self.house_name, self.description)


class TrialForm(GameForm):
    shots: str = ""


async def try_game(request: Request) -> Response:
    form, display = await body_of(request, TrialForm), display_of(request)
    log, lang = trial_of(form.variant(), form.shots), display.lang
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


async def _keep(request: Request, variant: Variant) -> Response:
    name = await change(request, KeepHouseGame(variant))
    return done(request, "web.game-kept", url(request, "start"), name=name)


async def keep_game(request: Request) -> Response:
    return await _keep(request, (await body_of(request, GameForm)).variant())


async def upload_game(request: Request) -> Response:
    return await _keep(request, read_house_rules(parse_toml(await upload_of(request))))


async def download_game(request: Request) -> Response:
    if not (variant := await read(request, house_game, request.query_params.get("name"))):
        raise BowlNotFound(Text("web.not-found"))
    stem = words_of(variant.house_name).replace(" ", "-") or "game"
    return download(f"{stem}.toml", house_rule_file(variant))


async def change_house_game(request: Request) -> Response:
    await change(request, await body_of(request, ChangeHouseGame))
    return JSONResponse({})


ROUTES = [
    post("house_games", change_house_game, SCORER),
    post("try_house_game", try_game, SCORER),
    post("keep_house_game", keep_game, SCORER),
    post("upload_house_game", upload_game, SCORER),
    get("house_game_file", download_game, ANYONE),
]
