"""Looking back: the history, the players, and the downloads."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.backups import csv_export, xlsx_export
from bowlgame.app.history import history_of
from bowlgame.app.statistics import Question, book_statistics
from bowlgame.views.figures import figure_tables, named_figures, remarks
from bowlgame.web.reader import language, plain_language
from bowlgame.web.render import download, page
from bowlgame.web.requests import chosen_game, number
from bowlgame.web.routing import ANYONE, get
from bowlgame.web.site import read, read_long


async def history_page(request: Request) -> Response:
    history = await read(request, history_of, number(request, "year"))
    return page(request, "history.html", **history._asdict())


async def players_page(request: Request) -> Response:
    wanted, lang = chosen_game(request), language(request)
    answer = await read_long(request, book_statistics, Question(wanted, is_exact=bool(wanted)))
    variant, statistics = answer.variant, answer.statistics
    return page(
        request,
        "players.html",
        games=[variant, *(other for other, _ in answer.others)],
        players=named_figures(statistics, lang)[: len(statistics.players)],
        tables=list(figure_tables(variant, statistics, lang)),
        remarks=list(remarks(variant, statistics, lang)),
    )


async def download_csv(request: Request) -> Response:
    content = await read_long(request, csv_export, plain_language(request))
    return download("bowlgame.csv", content)


async def download_xlsx(request: Request) -> Response:
    return download("bowlgame.xlsx", await read_long(request, xlsx_export))


ROUTES = [
    get("history", history_page, ANYONE),
    get("players", players_page, ANYONE),
    get("export_csv", download_csv, ANYONE),
    get("export_xlsx", download_xlsx, ANYONE),
]
