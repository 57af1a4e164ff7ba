"""Reading what a request's address brings."""

import re
from datetime import date

from starlette.requests import Request

from bowlgame.bowlexception import BowlBadOption, BowlBookError, BowlNotFound
from bowlgame.limits import (
    MOST_DAYS_AHEAD,
)
from bowlgame.locale import Text
from bowlgame.rules.stored import game_of_choice
from bowlgame.rules.variant import Variant
from bowlgame.text import printable, shortened
from bowlgame.values.clock import tonight
from bowlgame.values.dates import Order, read_date
from bowlgame.web.refusals import Refusal


def date_of(request: Request) -> date:
    """The date in the path or the query, or else tonight."""
    try:
        return read_date(
            request.path_params.get("date") or request.query_params.get("date") or tonight()
        )
    except BowlBadOption as error:
        raise BowlNotFound(error._parts[-1]) from None


def not_far_ahead(day: date) -> date:
    """On a page, a year's typo would hide an entry where nobody looks."""
    if (day - date.fromisoformat(tonight())).days > MOST_DAYS_AHEAD:
        raise BowlBadOption(Text("club.far-ahead", date=str(day), most=MOST_DAYS_AHEAD))
    return day


def chosen_game(request: Request) -> Variant | None:
    """The game in the query."""
    choice = request.query_params.get("game")
    try:
        return game_of_choice(choice) if choice else None
    except BowlBookError:
        raise BowlNotFound(Text("web.not-found")) from None


def number(request: Request, name: str, default: int = 0) -> int:
    """A number in the path or the query."""
    text = request.path_params.get(name, request.query_params.get(name))
    if text is None:
        return default
    if not re.fullmatch("[0-9]{1,18}", text):
        status = 404 if name in request.path_params else 422
        code = "not-found" if status == 404 else "bad-request"
        raise Refusal(status, code, Text("web.wrong-type", name=name, kind="integer"))
    return int(text)


def file_name(request: Request) -> str:
    """That of an upload."""
    name = request.query_params.get("name", "").rpartition("/")[2]
    return shortened(printable(name), 200).strip(".") or "?"


def order_in_query(request: Request) -> Order | None:
    orders: dict[str, Order] = {"dmy": "dmy", "mdy": "mdy"}
    return orders.get(request.query_params.get("dates", ""))
