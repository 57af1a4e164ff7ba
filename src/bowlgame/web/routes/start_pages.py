"""The pages before a match: choosing a game, and setting it up."""

from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from bowlgame.app.house_games import house_game
from bowlgame.app.matches import candidates, what_to_play
from bowlgame.bowlexception import BowlError
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.match.lineup import read_lane
from bowlgame.match.stored import FIRST_LANE
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.choose import find_game
from bowlgame.rules.variant import Variant
from bowlgame.views.describe import option_help
from bowlgame.views.lineup import with_attendance
from bowlgame.web.access import admit_scorer, is_key
from bowlgame.web.reader import language
from bowlgame.web.refusals import Refusal
from bowlgame.web.render import page
from bowlgame.web.routing import ANYONE, SCORER, get
from bowlgame.web.site import read, url


async def start_page(request: Request) -> Response:
    if "key" in request.query_params:
        if not is_key(request, request.query_params["key"]):
            raise Refusal(401, "no-key", Text("web.wrong-key"))
        response = RedirectResponse(url(request, "start"), 303)  # the key leaves the address bar
        admit_scorer(request, response)
        return response
    shelves: dict[str, list[Variant]] = {"web.kegeln": [], "web.table-games": [], "web.bowling": []}
    for game in CATALOGUE.values():
        shelf = "web.bowling" if game.rules.bowling_marks else "web.kegeln"
        shelves["web.table-games" if game.rules.is_table else shelf].append(game)
    start = await read(request, what_to_play)
    return page(
        request, "start.html", shelves=shelves, families=FAMILIES.values(), **start._asdict()
    )


async def setup_page(request: Request) -> Response:
    game = find_game(request.path_params["game"])
    try:
        lane = read_lane(unquote(request.cookies.get("lane", FIRST_LANE)))
    except BowlError:
        lane = FIRST_LANE
    variant = await read(request, house_game, request.query_params.get("house")) or game
    before, marks, known = await read(request, candidates, lane)
    return page(
        request,
        "setup.html",
        variant=variant,
        known=known,
        lineup=with_attendance(before, marks),
        lane=lane,
        options=option_help(variant, language(request)),
        table=variant.rules if variant.rules.is_table else None,
        is_family=game.id in FAMILIES and not variant.house_name,
        longest_name=MOST_NAME_LENGTH,
    )


ROUTES = [get("start", start_page, ANYONE), get("new_match", setup_page, SCORER)]
