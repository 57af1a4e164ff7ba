"""A club's own games: trying one, keeping it, handing it on, and tending it."""

import random
from itertools import islice
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bowlgame.book.tables.house_games import change_house_rules, house_rules, save_house_game
from bowlgame.bowlexception import BowlNotFound
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.locale import Text
from bowlgame.match.events import Throw
from bowlgame.match.lineup import make_lineup
from bowlgame.match.log import MatchLog
from bowlgame.odds.playout import random_actions, seated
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
from bowlgame.web.refusals import language
from bowlgame.web.render import download, fragment
from bowlgame.web.requests import Shape, desk_of, done, scorer_body, scorer_upload

_GAME: Shape = dict.fromkeys(("game", "house_name", "description", "shots"), (str,)) | {
    "options": (dict,)
}
_LONGEST_TRIAL = 200


def _variant(body: dict[str, Any]) -> Variant:
    variant = choose_game(body["game"], None, body.get("options", {}))
    return with_house_name(variant, body.get("house_name", ""), body.get("description", ""))


async def try_game(request: Request) -> Response:
    """With the shots that were typed, or else by chance. Nothing is stored."""
    body, lang = await scorer_body(request, _GAME, "game"), language(request)
    variant = _variant(body)
    record = Record(rules := seated(variant.rules))
    read_game(record, body.get("shots", ""))
    actions = [move.action for move in record.moves] or random_actions(rules, random.Random())
    names, lineup = make_lineup(rules, list("ABCD"[: rules.sides]), None, False, None)
    log = MatchLog(variant, lineup, names)
    for action in islice(actions, _LONGEST_TRIAL):
        seat = log.position.next_seat() or 0
        log.add(Throw(seat, seat, action))
    html = fragment(
        "live/trial.html",
        lang,
        variant=variant,
        entries=[local_mark(rules, each, lang) for each in log.position.seats[0].record.entries()],
        is_over=log.position.is_over,
        table=rules.is_table,
        rows=board.rows_of(log, lang),
        scene=board.scene_of(log),
        caption=board.table_caption(log, lang),
    )
    return JSONResponse({"html": html})


async def _keep(request: Request, variant: Variant) -> Response:
    name = await desk_of(request).change(lambda book: save_house_game(book, variant))
    return done(request, "web.game-kept", "/", name=name)


async def keep_game(request: Request) -> Response:
    return await _keep(request, _variant(await scorer_body(request, _GAME, "game")))


async def upload_game(request: Request) -> Response:
    return await _keep(request, read_house_rules(parse_toml(await scorer_upload(request))))


async def download_game(request: Request) -> Response:
    for variant in await desk_of(request).read(house_rules):
        if variant.house_name == request.query_params.get("name"):
            return download(
                f"{words_of(variant.house_name).replace(' ', '-') or 'game'}.toml",
                house_rule_file(variant),
            )
    raise BowlNotFound(Text("web.not-found"))


async def change_house_game(request: Request) -> Response:
    body = await scorer_body(
        request, {"name": (str,), "new_name": (str,), "removed": (bool,)}, "name"
    )
    await desk_of(request).change(
        lambda book: change_house_rules(
            book, body["name"], body.get("new_name"), body.get("removed")
        )
    )
    return JSONResponse({})


ROUTES = [
    Route("/house-games", change_house_game, methods=["POST"]),
    Route("/house-games/try", try_game, methods=["POST"]),
    Route("/house-games/keep", keep_game, methods=["POST"]),
    Route("/house-games/upload", upload_game, methods=["POST"]),
    Route("/house-games/file", download_game),
]
