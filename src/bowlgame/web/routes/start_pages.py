"""The pages before a match: choosing a game, and setting it up."""

from typing import Any
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import record_of
from bowlgame.book.tables.house_games import house_rules, recent_games
from bowlgame.book.tables.matches import find_matches, load_match, load_summaries
from bowlgame.book.tables.people import regulars
from bowlgame.book.tables.terms import load_timeline
from bowlgame.bowlexception import BowlError
from bowlgame.limits import MOST_NAME_LENGTH, MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.lineup import read_lane
from bowlgame.match.stored import FIRST_LANE
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.choose import find_game
from bowlgame.text import name_key
from bowlgame.values.clock import tonight
from bowlgame.views.describe import option_help
from bowlgame.views.lineup import with_attendance
from bowlgame.web.access import admit_scorer, is_key, require_scorer
from bowlgame.web.refusals import Refusal, language
from bowlgame.web.render import page
from bowlgame.web.requests import desk_of

_MOST_OPEN_SHOWN, _RECENT_SHOWN = 200, 8


async def start_page(request: Request) -> Response:
    if "key" in request.query_params:
        if not is_key(request, request.query_params["key"]):
            raise Refusal(401, "no-key", Text("web.wrong-key"))
        response = RedirectResponse("/", 303)  # so that the key leaves the address bar
        admit_scorer(request, response)
        return response

    def load(book: Book) -> dict[str, Any]:
        unfinished = load_summaries(book, find_matches(book, _MOST_OPEN_SHOWN, only_open=True))
        # Of each lane, only tonight's newest match can be the one that is being played.
        lanes = {match.lane for match in unfinished if match.date == tonight()}
        newest = {each for lane in lanes for each in find_matches(book, 1, lane=lane)}
        latest = [match for match in load_summaries(book, find_matches(book, 1)) if match.is_over]
        return {
            "running": [match for match in unfinished if match.id in newest] + latest,
            "unfinished": [match for match in unfinished if match.id not in newest],
            "recent": recent_games(book, _RECENT_SHOWN),
            "families": FAMILIES.values(),
            "house": house_rules(book),
            "removed": house_rules(book, removed=True),
        }

    shelves: dict[str, list[Any]] = {"web.kegeln": [], "web.table-games": [], "web.bowling": []}
    for game in CATALOGUE.values():
        is_table = game.rules.is_table
        shelf = "web.bowling" if game.rules.bowling_marks else "web.kegeln"
        shelves["web.table-games" if is_table else shelf].append(game)
    return page(request, "start.html", shelves=shelves, **await desk_of(request).read(load))


async def setup_page(request: Request) -> Response:
    require_scorer(request)
    game, house = find_game(request.path_params["game"]), request.query_params.get("house")
    try:
        lane = read_lane(unquote(request.cookies.get("lane", FIRST_LANE)))
    except BowlError:
        lane = FIRST_LANE

    def load(book: Book) -> dict[str, Any]:
        variant = next((v for v in house_rules(book) if v.house_name == house), game)
        before = (load_match(book, m) for m in find_matches(book, 1, lane=lane, no_fixtures=True))
        logs = (match.log for match in before if match.log and match.date == tonight())
        lineup = with_attendance(next(logs, None), record_of(book, tonight()).marks)
        members = load_timeline(book).on(tonight()).members
        known = sorted(members.union(regulars(book, MOST_PLAYERS)), key=name_key)
        return {"variant": variant, "known": known, "lineup": lineup, "lane": lane}

    values = await desk_of(request).read(load)
    rules = values["variant"].rules
    return page(
        request,
        "setup.html",
        options=option_help(values["variant"], language(request)),
        table=rules if rules.is_table else None,
        is_family=game.id in FAMILIES and not values["variant"].house_name,
        longest_name=MOST_NAME_LENGTH,
        **values,
    )


ROUTES = [
    Route("/", start_page),
    Route("/new/{game}", setup_page),
]
