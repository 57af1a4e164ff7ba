"""Importing a file, and tending what it brought."""

from collections import defaultdict
from copy import copy
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from bowlgame.app import upload
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import corrections
from bowlgame.book.tables.house_games import house_rules
from bowlgame.book.tables.items import files_of, find_item, set_void
from bowlgame.book.tables.results import games_from
from bowlgame.bowlexception import BowlError, BowlNotFound
from bowlgame.files.detect.told import ROLES, read_told
from bowlgame.files.findings import Reading
from bowlgame.locale import Text
from bowlgame.model.result import typed_fields
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import stored_variant
from bowlgame.text import printable, shortened
from bowlgame.values.dates import Order
from bowlgame.views.games import remarks_on
from bowlgame.web.access import require_scorer
from bowlgame.web.refusals import language
from bowlgame.web.render import fragment, page
from bowlgame.web.requests import (
    Shape,
    back_office_of,
    chosen_game,
    desk_of,
    done,
    number,
    require_as_shown,
    scorer_body,
    scorer_upload,
)

_GAMES_A_PAGE = 200
_ORDERS: dict[str, Order] = {"dmy": "dmy", "mdy": "mdy"}
_CHANGE: Shape = dict.fromkeys(("name", "date", "result"), (str,)) | {
    "void": (bool,),
    "revert": (bool,),
    "was": (dict,),
}


async def _upload(request: Request) -> upload.Upload:
    content, query = await scorer_upload(request), request.query_params
    titles = defaultdict(list)
    for role, _, title in (pair.partition("=") for pair in query.getlist("column")):
        titles[role].append(title)
    reading = Reading(
        chosen_game(request) or CATALOGUE["tenpin"],
        _ORDERS.get(query.get("dates", "")),
        columns=read_told(titles),
        worksheets=tuple(filter(None, query.getlist("worksheet"))),
        is_game_named=bool(query.get("game")),
    )
    name = shortened(printable(query.get("name", "").rpartition("/")[2]), 200).strip(".") or "?"
    return upload.Upload(name, content, reading, "skip" in query)


def _without_flags(said: Any) -> Any:
    """The page has lists in place of the flags that a message suggests."""
    if isinstance(said, BowlError):
        said = copy(said)
        said._parts = list(map(_without_flags, said._parts))
    if not isinstance(said, Text):
        return said
    values = {name: _without_flags(value) for name, value in said.values.items()}
    return values["cause"] if said.key == "files.settle" else Text(said.key, **values)


async def import_page(request: Request) -> Response:
    require_scorer(request)
    house = await desk_of(request).read(house_rules)
    return page(request, "import.html", games=[*house, *CATALOGUE.values()])


async def preview(request: Request) -> Response:
    given, lang = await _upload(request), language(request)
    shown = await back_office_of(request).read(partial(upload.preview, given))
    remarks = partial(remarks_on, lang=lang)
    values = {"reading": given.reading, "roles": ROLES, "remarks": remarks, "plain": _without_flags}
    return HTMLResponse(fragment("live/preview.html", lang, **shown._asdict(), **values))


async def store(request: Request) -> Response:
    outcome = await back_office_of(request).change(partial(upload.store, await _upload(request)))
    then = f"/imports/{outcome.item}" if outcome.item else "/history"
    return done(request, "book.imported", then, **outcome.counts())


async def games_page(request: Request) -> Response:
    item_id, first = number(request, "id"), number(request, "from")

    def load(book: Book) -> dict[str, Any]:
        item = find_item(book, item_id)
        if item.is_match:
            raise BowlNotFound(Text("web.not-found"))
        games = games_from(book, item_id, first, _GAMES_A_PAGE)
        return {"item": item, "files": files_of(book, item_id), "games": games}

    return page(
        request,
        "imported.html",
        first=first,
        step=_GAMES_A_PAGE,
        remarks=partial(remarks_on, lang=language(request)),
        fields=typed_fields,
        variant_of=lambda game: stored_variant(game.row.game, game.row.options),
        **await desk_of(request).read(load),
    )


async def void_import(request: Request) -> Response:
    body, item = await scorer_body(request, {"void": (bool,)}, "void"), number(request, "id")
    await desk_of(request).change(lambda book: set_void(book, item, body["void"]))
    return done(request, "web.saved")


async def change_game(request: Request) -> Response:
    body, game_id = await scorer_body(request, _CHANGE), request.path_params["game"]

    def change(book: Book) -> None:
        require_as_shown(body, typed_fields(corrections.imported_game(book, game_id)))
        if "void" in body:
            corrections.set_game_void(book, game_id, body["void"])
        elif body.get("revert"):
            corrections.revert_game(book, game_id)
        else:
            corrections.correct_game(book, game_id, *map(body.get, ("name", "date", "result")))

    await desk_of(request).change(change)
    return done(request, "web.saved")


ROUTES = [
    Route("/import", import_page),
    Route("/import/preview", preview, methods=["POST"]),
    Route("/import/store", store, methods=["POST"]),
    Route("/imports/{id}", games_page),
    Route("/imports/{id}/void", void_import, methods=["POST"]),
    Route("/games/{game}", change_game, methods=["POST"]),
]
