"""Importing a file, and tending what it brought."""

from collections import defaultdict
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app import upload
from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.corrections import CorrectGame, RevertGame, VoidGame, VoidItem, imported_game
from bowlgame.app.history import Import, games_of, numbered
from bowlgame.app.house_games import house_games
from bowlgame.app.scorebook import Book
from bowlgame.bowlexception import BowlNotFound
from bowlgame.files.detect.told import ROLES_OF_GAMES, read_told
from bowlgame.files.findings import Reading, read_encoding
from bowlgame.limits import MOST_ROWS_PREVIEWED
from bowlgame.locale import Text
from bowlgame.model.result import typed_fields
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.values.dates import Order, read_date
from bowlgame.views.games import left_out_table, preview_table, remarks_on
from bowlgame.web.bodies import Form, Shown, body_of, upload_of
from bowlgame.web.reader import language, order_of_dates
from bowlgame.web.render import done, fragment, page
from bowlgame.web.requests import chosen_game, file_name, number, order_in_query
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change, read, read_long, url

_GAMES_A_PAGE = 200
ENCODINGS = ("utf-8", "cp1252", "cp850", "cp1250", "mac-roman")


class GameChange(Form):
    name: str | None = None
    date: str | None = None
    result: str | None = None
    void: bool | None = None
    revert: bool = False
    was: Shown = msgspec.field(default_factory=dict)

    def command(self, game: str, order: Order | None) -> Command[None]:
        if self.void is not None:
            return VoidGame(game, self.void)
        if self.revert:
            return RevertGame(game)
        day = self.date and str(read_date(self.date, order))
        return CorrectGame(game, self.name, day, self.result)


async def uploaded(request: Request) -> upload.Upload:
    content, query = await upload_of(request), request.query_params
    titles = defaultdict(list)
    for role, _, title in (pair.partition("=") for pair in query.getlist("column")):
        titles[role].append(title)
    reading = Reading(
        chosen_game(request) or CATALOGUE["tenpin"],
        order_in_query(request),
        columns=read_told(titles),
        worksheets=tuple(filter(None, query.getlist("worksheet"))),
        is_game_named=bool(query.get("game")),
        encoding=read_encoding(query["encoding"]) if query.get("encoding") else "",
    )
    return upload.Upload(file_name(request), content, reading, "skip" in query)


async def import_page(request: Request) -> Response:
    games = [*await read(request, house_games), *CATALOGUE.values()]
    return page(request, "import.html", games=games)


async def preview(request: Request) -> Response:
    given = await uploaded(request)
    shown = await read_long(request, upload.preview, given)
    games = preview_table(shown.trial.games if shown.trial else [], language(request))
    values = {
        "reading": given.reading,
        "roles": ROLES_OF_GAMES,
        "games": games,
        "most": MOST_ROWS_PREVIEWED,
    }
    values |= {"rows": left_out_table(shown.left_out, language(request)), "encodings": ENCODINGS}
    return fragment(request, "live/preview.html", **shown._asdict(), **values)


async def store(request: Request) -> Response:
    outcome = await change(request, upload.StoreUpload(await uploaded(request)))
    then = url(request, "imported", outcome.item) if outcome.item else url(request, "history")
    return done(request, "book.imported", then, **outcome.counts())


async def games_page(request: Request) -> Response:
    found, first = await read(request, numbered, number(request, "id")), number(request, "from")
    if not isinstance(found, Import):
        raise BowlNotFound(Text("web.not-found"))
    return page(
        request,
        "imported.html",
        games=await read(request, games_of, found, first, _GAMES_A_PAGE),
        first=first,
        step=_GAMES_A_PAGE,
        remarks=partial(remarks_on, lang=language(request)),
        fields=typed_fields,
        **found._asdict(),
    )


async def void_item(request: Request) -> Response:
    await change(request, await body_of(request, VoidItem, number=number(request, "id")))
    return done(request, "web.saved")


async def change_game(request: Request) -> Response:
    form, game = await body_of(request, GameChange), request.path_params["game"]

    def guard(book: Book) -> None:
        now = typed_fields(imported_game(book, game))
        require_as_shown(form.was, now, msgspec.structs.asdict(form))

    await change(request, form.command(game, order_of_dates(request)), guard)
    return done(request, "web.saved")


ROUTES = [
    get("import", import_page, SCORER),
    post("preview_import", preview, SCORER),
    post("store_import", store, SCORER),
    get("imported", games_page, VIEWER),
    post("void_import", void_item, SCORER),
    post("imported_game", change_game, SCORER),
]
