"""The start page, the list of games, and the page that leads to all the others."""

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from bowlgame.app.house_games import house_games
from bowlgame.app.scorebook import About
from bowlgame.app.tonight import ChooseUse, Tonight, debts_today, last_backup, tonight_in
from bowlgame.locale import say
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.variant import Variant
from bowlgame.values.money import Money
from bowlgame.web.access import admit, is_scorer, require_role
from bowlgame.web.bodies import body_of
from bowlgame.web.reader import language
from bowlgame.web.render import page
from bowlgame.web.routing import NOBODY, SCORER, VIEWER, get, post
from bowlgame.web.site import change, read, read_long, site_of, url

_FIRST_PAGES = {
    "play": "games",
    "club": "club_setup",
    "league": "new_season",
    "tournament": "new_tournament",
}


async def start_page(request: Request) -> Response:
    if "key" in request.query_params:
        response = RedirectResponse(url(request, "start"), 303)  # the key leaves the address bar
        admit(request, request.query_params["key"], response)
        return response
    require_role(request, VIEWER)
    about, shown = site_of(request).feeds.about, await read(request, tonight_in)
    if is_scorer(request) and not (about.uses or shown.running or shown.finished):
        return page(request, "welcome.html")
    debts = await read_long(request, debts_today) if about.has_club and is_scorer(request) else []
    owed = {"debtors": len(debts), "owed": sum(debts, Money()), "game_count": len(CATALOGUE)}
    step = _next_step(request, about, shown)
    backup = await read(request, last_backup) if site_of(request).is_alone else None
    return page(request, "start.html", step=step, backup=backup, **owed, **shown._asdict())


def _next_step(request: Request, about: About, shown: Tonight) -> tuple[str, str]:
    """Its address, and the key of its label."""
    if shown.running:
        return url(request, "scorer", shown.running[0].id), "web.keep-score"
    if "club" in about.uses and not about.has_club:
        return url(request, "club_setup"), "club.begin"
    if about.has_club and not shown.evening.present:
        return url(request, "attendance", shown.evening.date), "club.ask-who"
    if "league" in about.uses and not (shown.seasons or about.has_club):
        return url(request, "new_season"), "league.new-season"
    return url(request, "games"), "web.new-match"


async def choose_use(request: Request) -> Response:
    await change(request, command := await body_of(request, ChooseUse))
    return JSONResponse({"then": url(request, _FIRST_PAGES[command.use])})


async def games_page(request: Request) -> Response:
    kinds = ["web.kegeln", "web.table-games", "web.bowling"]
    kinds.sort(key=lambda kind: kind != f"web.{say('language.first-games', language(request))}")
    shelves: dict[str, list[Variant]] = {"web.house-games": await read(request, house_games)}
    shelves |= {kind: [] for kind in kinds}
    for game in CATALOGUE.values():
        shelf = "web.bowling" if game.rules.bowling_marks else "web.kegeln"
        shelves["web.table-games" if game.rules.is_table else shelf].append(game)
    removed = await read(request, house_games, removed=True)
    return page(request, "games.html", shelves=shelves, families=FAMILIES.values(), removed=removed)


async def more_page(request: Request) -> Response:
    return page(request, "more.html")


ROUTES = [
    get("start", start_page, NOBODY),  # it takes a key; without one, it is for viewers
    post("use", choose_use, SCORER),
    get("games", games_page, VIEWER),
    get("more", more_page, VIEWER),
]
