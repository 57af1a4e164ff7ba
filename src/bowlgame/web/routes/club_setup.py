"""Setting a club up, and changing its terms, in one form."""

import re
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines, terms
from bowlgame.book.tables.people import regulars
from bowlgame.book.tables.years import closed_years
from bowlgame.bowlexception import BowlBadOption
from bowlgame.club.terms import CHOICES, FIXED_PRICES, MATCH_PRICES, price_key, read_price
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.values.dates import read_date
from bowlgame.values.money import Money, read_money
from bowlgame.views.club import change_text, form_fields, line_text
from bowlgame.web.access import require_scorer
from bowlgame.web.refusals import language
from bowlgame.web.render import page
from bowlgame.web.requests import (
    Shape,
    date_of,
    desk_of,
    done,
    fields_of,
    request_id_of,
    require_as_shown,
    scorer_body,
)

_FIELDS = "date joining opening request_id leaves-* debt-* price-* set-* fine-* amount-* others-*"
_TERMS: Shape = dict.fromkeys(_FIELDS.split(), (str,)) | {"was": (dict,)}


async def setup_page(request: Request) -> Response:
    require_scorer(request)
    date = date_of(request)

    def load(book: Book) -> dict[str, Any]:
        timeline = terms.load_timeline(book)
        now = timeline.on(date)
        return {
            "terms": now,
            "start": terms.first_day(book),
            "changes": timeline.changes[::-1],
            "members": sorted(now.members, key=name_key),
            "known": [name for name in regulars(book, MOST_PLAYERS) if name not in now.members],
            "starts": {line.name: line for line in lines.starting_lines(book)},
            "fields": form_fields(now, language(request)),
        }

    fixed = {
        "prices": (*FIXED_PRICES, *MATCH_PRICES),
        "choices": CHOICES,
        "change_text": change_text,
        "line_text": line_text,
    }
    return page(request, "club/setup.html", date=date, **fixed, **await desk_of(request).read(load))


async def change_terms(request: Request) -> Response:
    body, shown_for = await scorer_body(request, _TERMS), date_of(request)
    date, uid = read_date(body.get("date", shown_for)).isoformat(), request_id_of(body)

    def change(book: Book) -> bool:
        was_club, now = terms.has_club(book), terms.load_timeline(book).on(shown_for)
        require_as_shown(_as_stored(body, language(request)), form_fields(now, language(request)))
        terms.join(book, date, _names_in(body.get("joining", "")))
        terms.leave(book, date, [name for name, tick in fields_of(body, "leaves-").items() if tick])
        for name, text in fields_of(body, "price-").items():
            old = now.prices.get(price_key(name))
            terms.set_price(book, date, read_price(name, text, bool(old and old.others)))
        _add_fines(book, date, body)
        terms.set_settings(book, date, fields_of(body, "set-"))
        starts: dict[str | None, str] = {None: body.get("opening", "")}
        for who, text in (starts | fields_of(body, "debt-")).items():
            _add_start(
                book,
                _day_of_start(book) or date,
                who,
                text.strip(),
                uid and f"{uid} {name_key(who or '')}",
            )
        return terms.has_club(book) and not was_club

    is_new = await desk_of(request).change(change)
    return done(request, "web.saved", f"/club/setup?date={date}" + "&new" * is_new)


def _as_stored(body: dict[str, Any], lang: str) -> dict[str, Any]:
    """So that a repeated request finds its own prices unchanged."""
    amounts = {key: read_money(body[key] or "0") for key in body if key.startswith("price-")}
    return body | {
        key: amount.explain(lang) for key, amount in amounts.items() if amount is not None
    }


def _names_in(text: str) -> list[str]:
    """A line each, or all in one line with commas."""
    return [name for name in re.split("\n" if "\n" in text.strip() else ",", text) if name.strip()]


def _add_fines(book: Book, date: str, body: dict[str, Any]) -> None:
    for row in fields_of(body, "fine-") | fields_of(body, "amount-"):
        name, amount = (body.get(f"{part}-{row}", "").strip() for part in ("fine", "amount"))
        if bool(name) != bool(amount):
            raise BowlBadOption(Text("club.fine-needs-both", text=name or amount))
        if name:
            terms.set_price(book, date, read_price(name, amount, bool(body.get(f"others-{row}"))))


def _day_of_start(book: Book) -> str | None:
    """Old debts come from the same book as the opening cash, even if they are typed in later."""
    days = (line.date for line in lines.starting_lines(book) if line.kind == "opening")
    return None if closed_years(book) else next(days, None)


def _add_start(book: Book, date: str, name: str | None, text: str, uid: str | None) -> None:
    if not text or read_money(text) == Money():
        return
    is_credit = name is not None and text.startswith(("-", "−"))
    try:
        kind = "opening" if name is None else "debt"
        lines.add_money(book, date, kind, text[is_credit:], name, "", is_credit, uid)
    except BowlBadOption as error:
        raise error._within(Text("match.name", name=name or Text("club.kind-opening"))) from None


async def forget_change(request: Request) -> Response:
    keys = "date", "kind", "key"
    body = await scorer_body(request, dict.fromkeys(keys, (str,)), *keys)
    date = read_date(body["date"]).isoformat()
    await desk_of(request).change(lambda b: terms.forget_change(b, date, body["kind"], body["key"]))
    return done(request, "web.saved")


async def begin_earlier(request: Request) -> Response:
    await scorer_body(request, {})
    date = date_of(request)
    await desk_of(request).change(lambda book: terms.begin_earlier(book, date))
    return done(request, "web.saved")


ROUTES = [
    Route("/club/setup/begin", begin_earlier, methods=["POST"]),
    Route("/club/setup", setup_page),
    Route("/club/setup", change_terms, methods=["POST"]),
    Route("/club/setup/forget", forget_change, methods=["POST"]),
]
