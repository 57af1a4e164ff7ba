"""Looking back: the history and the players."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.history import history_of
from bowlgame.app.statistics import Question, book_statistics
from bowlgame.rules.stored import choice_of
from bowlgame.views.figures import figure_tables, ranking_table, remarks
from bowlgame.views.tables import Table
from bowlgame.web.reader import language
from bowlgame.web.render import page
from bowlgame.web.requests import chosen_game, number
from bowlgame.web.routing import VIEWER, get
from bowlgame.web.site import read, read_long, url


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
        ranking=ranking_table(variant, statistics, lang),
        links={
            each.player: url(request, "player", name=each.player, game=choice_of(variant))
            for each in statistics.players
            if each.player
        },
        tables=[Table("", *table) for table in figure_tables(variant, statistics, lang)],
        remarks=list(remarks(variant, statistics, lang)),
    )


ROUTES = [
    get("history", history_page, VIEWER),
    get("players", players_page, VIEWER),
]
