"""An evening: its dues for everybody, and with the key who is here, fines, results and payments."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from bowlgame.app.cash import accounts_on
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import evenings, history, lines, typed_matches
from bowlgame.book.tables.house_games import house_rules
from bowlgame.book.tables.items import item_of_request, set_void
from bowlgame.book.tables.matches import load_match, load_summaries
from bowlgame.book.tables.people import regulars
from bowlgame.book.tables.results import imported_on, stored_games
from bowlgame.book.tables.terms import load_timeline
from bowlgame.bowlexception import BowlBadOption, BowlMatchError, BowlStaleRevision
from bowlgame.club.evening import PRESENCES, Evening
from bowlgame.club.terms import MATCH_PRICES, read_match_prices
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.stored import StoredMatch
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import choice_of, game_of_choice
from bowlgame.text import name_key
from bowlgame.views.club import line_text
from bowlgame.views.evening import chat_text, evening_table, prices_json, winners_text
from bowlgame.views.lineup import ties_shown
from bowlgame.web.access import require_scorer
from bowlgame.web.refusals import language
from bowlgame.web.render import fragment, live_page, page
from bowlgame.web.requests import (
    Shape,
    bad_request,
    date_of,
    desk_of,
    done,
    fields_of,
    not_far_ahead,
    number,
    request_id_of,
    require_as_shown,
    scorer_body,
)

_MOST_IMPORTED_SHOWN = 500
_FINE: Shape = {"name": (str,), "price": (str,), "times": (str,), "request_id": (str,)}
_RESULT: Shape = dict.fromkeys(
    ("game", "title", "who-*", "result-*", "lost-*", "request_id"), (str,)
) | {"replaces": (int,)}


def _dues(date: str, lang: str, book: Book) -> str:
    evening = evenings.load_evening(book, date)
    matches = load_summaries(book, history.matches_on(book, date))
    imported = [
        (game, game.played().variant) for game in imported_on(book, date, _MOST_IMPORTED_SHOWN)
    ]
    return fragment(
        "live/dues.html",
        lang,
        evening=evening,
        imported=imported,
        table=evening_table(evening, lang),
        winners=winners_text(evening, lang),
        chat=chat_text(evening, matches, lang),
        matches=matches,
    )


async def evening_page(request: Request) -> Response:
    date = date_of(request)

    def load(book: Book) -> dict[str, Any]:
        return {
            "date": date,
            "terms": load_timeline(book).on(date),
            "earlier": history.day_before(book, date),
            "later": history.day_after(book, date),
        }

    values = await desk_of(request).read(load)
    return await live_page(request, "evening.html", ("evening", date), _dues, **values)


async def change_prices(request: Request) -> Response:
    body = await scorer_body(request, dict.fromkeys(MATCH_PRICES, (str,)))
    date, prices = date_of(request), read_match_prices(body)
    await desk_of(request).change(lambda book: evenings.set_evening_prices(book, date, prices))
    return JSONResponse(prices_json(prices))


def _step(
    template: str, load: Callable[[Book, Evening, Request], dict[str, Any]]
) -> Callable[[Request], Awaitable[Response]]:
    """A page of the evening for those with the key."""

    async def show(request: Request) -> Response:
        require_scorer(request)
        date, lang = date_of(request), language(request)

        def gather(book: Book) -> dict[str, Any]:
            evening = evenings.load_evening(book, date)
            return {"date": date, "terms": evening.terms, **load(book, evening, request)}

        values = await desk_of(request).read(gather) | {"line_text": line_text}
        if values.get("is_part"):
            return HTMLResponse(fragment("live/fine.html", lang, **values))
        return page(request, template, **values)

    return show


def _people(evening: Evening) -> list[str]:
    """Those who were there, or else all members."""
    return sorted([bill.name for bill in evening.present] or evening.terms.members, key=name_key)


def _presences(book: Book, evening: Evening) -> dict[str, str]:
    """As the ticks show them. Whoever has played and is unticked has gone home."""
    marks = evenings.record_of(book, evening.date).marks
    there = {bill.name: "present" for bill in evening.present}
    names = sorted(evening.terms.members | there.keys(), key=name_key)
    return {name: marks.get(name) or there.get(name, "absent") for name in names}


def _attendance(book: Book, evening: Evening, request: Request) -> dict[str, Any]:
    presences = _presences(book, evening)
    return {
        "presences": presences,
        "counted": _counted(book, evening.date),
        "guests": [name for name in regulars(book, MOST_PLAYERS) if name not in presences],
    }


def _counted(book: Book, date: str) -> set[str]:
    """Those who were there whatever their tick says."""
    contests, fines, _ = evenings.record_of(book, date)
    return {e.name for contest in contests for e in contest.entrants} | {f.name for f in fines}


async def change_attendance(request: Request) -> Response:
    body = await scorer_body(
        request, {"is-*": (str,), "guest": (str,), "was": (dict,), "clear": (bool,)}
    )
    date, ticks = not_far_ahead(date_of(request)), fields_of(body, "is-")
    if not set(PRESENCES).issuperset(ticks.values()):
        raise bad_request("web.unknown-key", name="is-", known=PRESENCES)

    def change(book: Book) -> None:
        shown = _presences(book, evenings.load_evening(book, date))
        require_as_shown(body, {f"is-{name}": presence for name, presence in shown.items()})
        counted = _counted(book, date)
        for name, presence in ticks.items():
            is_default = presence == "absent" and name not in counted
            evenings.mark(book, date, name, None if is_default else presence)
        for name in evenings.record_of(book, date).marks if body.get("clear") else ():
            evenings.mark(book, date, name, None)
        if body.get("guest", "").strip():
            evenings.mark(book, date, body["guest"], "present")

    await desk_of(request).change(change)
    return done(request, "web.saved")


def _fines(book: Book, evening: Evening, request: Request) -> dict[str, Any]:
    people, day = _people(evening), lines.lines_between(book, evening.date, evening.date)
    return {
        "people": people,
        "others": sorted(evening.terms.members.difference(people), key=name_key),
        "chosen": request.query_params.get("name"),
        "fines": [line for line in reversed(day) if line.kind == "fine"],
        "is_part": "part" in request.query_params,
    }


async def give_fine(request: Request) -> Response:
    body, date = await scorer_body(request, _FINE, "name", "price"), not_far_ahead(date_of(request))
    times = body.get("times", "1").strip()
    given = body["name"], body["price"], int(times) if times.isdecimal() and len(times) < 9 else 0
    uid = request_id_of(body)
    line = await desk_of(request).change(lambda book: lines.give_fine(book, date, *given, uid))
    return done(request, "club.noted", what=line_text(line, language(request)))


def _result_form(book: Book, evening: Evening, request: Request) -> dict[str, Any]:
    ticked = [name for name, state in _presences(book, evening).items() if state == "present"]
    people = dict.fromkeys(ticked or _people(evening) or regulars(book, MOST_PLAYERS), "")
    played = load_summaries(book, evening.matches[-1:])
    old = load_match(book, number(request, "change")) if "change" in request.query_params else None
    if old:
        games = {
            game.name: game.row.entries or str(game.row.total)
            for game in stored_games(book, old.id)
        }
        people = {name: games.get(name, "") for name in (*old.names, *people)}
    games_offered = {choice_of(v): v for v in (*house_rules(book), *CATALOGUE.values())}
    latest = next((m.variant for m in filter(None, (old, *played)) if m.typed != "losers"), None)
    return {
        "people": people,
        "old": old,
        "by_losers": old.typed == "losers" if old else "losers" in request.query_params,
        "games": games_offered | ({choice_of(latest): latest} if latest else {}),
        "latest": choice_of(latest or CATALOGUE["volle" if evening.terms.members else "tenpin"]),
        "titles": history.typed_titles(book),
    }


async def add_result(request: Request) -> Response:
    body, date = await scorer_body(request, _RESULT), not_far_ahead(date_of(request))
    who, results, lost = (fields_of(body, family) for family in ("who-", "result-", "lost-"))
    request_id = request_id_of(body)
    if any(text.strip() and not who.get(row, "").strip() for row, text in (results | lost).items()):
        raise BowlBadOption(Text("match.name-empty"))

    def change(book: Book) -> StoredMatch:
        if "replaces" in body and not item_of_request(book, request_id):
            if load_match(book, body["replaces"], with_log=False).is_void:
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            set_void(book, body["replaces"], True)
        if "title" in body:
            names = [name for name in who.values() if name.strip()]
            losers = [who[row] for row in lost if lost[row].strip()]
            return typed_matches.add_losers(book, body["title"], date, names, losers, request_id)
        typed = [(who[row], text) for row, text in results.items() if text.strip()]
        variant = game_of_choice(body.get("game", ""))
        match = typed_matches.add_results(book, variant, date, typed, request_id)
        for tie in ties_shown(load_match(book, body["replaces"])) if "replaces" in body else ():
            with suppress(BowlMatchError):  # it lapses with its tie
                match = typed_matches.throw_off(book, match.id, tie)
        return match

    match = await desk_of(request).change(change)
    then = f"/matches/{match.id}" if match.ties else f"/evening/{date}"
    return done(request, "web.saved", then)


def _settling(book: Book, evening: Evening, request: Request) -> dict[str, Any]:
    winners = winners_text(evening, language(request))
    return {"accounts": accounts_on(book, evening.date), "winners": winners}


ROUTES = [
    Route("/evening", evening_page),
    Route("/evening/{date}", evening_page),
    Route("/evening/{date}/prices", change_prices, methods=["POST"]),
    Route("/evening/{date}/attendance", _step("club/attendance.html", _attendance)),
    Route("/evening/{date}/attendance", change_attendance, methods=["POST"]),
    Route("/evening/{date}/fines", _step("club/fines.html", _fines)),
    Route("/evening/{date}/fines", give_fine, methods=["POST"]),
    Route("/evening/{date}/result", _step("club/result.html", _result_form)),
    Route("/evening/{date}/result", add_result, methods=["POST"]),
    Route("/evening/{date}/settle", _step("club/settle.html", _settling)),
]
