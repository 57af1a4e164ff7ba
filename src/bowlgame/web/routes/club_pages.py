"""The club's year for everybody, and with the key its cash, statements and report."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.app.people import rename_person
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines
from bowlgame.book.tables.ledger import Ledger
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.years import closed_years, set_closed
from bowlgame.bowlexception import BowlNotFound, BowlStaleRevision
from bowlgame.club.ledger import Line
from bowlgame.locale import Text
from bowlgame.values.clock import tonight
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR, read_date
from bowlgame.views import club
from bowlgame.web.access import require_scorer
from bowlgame.web.refusals import language
from bowlgame.web.render import download, page
from bowlgame.web.requests import (
    Shape,
    back_office_of,
    bad_request,
    desk_of,
    done,
    not_far_ahead,
    number,
    request_id_of,
    scorer_body,
)

_KINDS = ("payment", "payment-back", "expense", "income")
_LINE: Shape = dict.fromkeys(("kind", "date", "amount", "name", "text", "request_id"), (str,)) | {
    "paid": (int,)
}


def _figures(asked: int, book: Book) -> dict[str, Any]:
    with book.reading():
        ledger = Ledger(book)
        year = ledger.year(asked)
        return {
            "year": year,
            "years": ledger.years,
            "terms": ledger.timeline.on(ledger.today),
            "now": year.sums if asked == ledger.years[-1] else ledger.sums(),
            "closed": closed_years(book),
        }


async def _year(request: Request) -> dict[str, Any]:
    asked = _checked(number(request, "year", int(tonight()[:4])))
    return await back_office_of(request).read(partial(_figures, asked)) | {"club": club}


def _checked(year: int) -> int:
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise BowlNotFound(Text("web.not-found"))
    return year


async def year_page(request: Request) -> Response:
    return page(request, "club/year.html", **await _year(request))


async def cash_page(request: Request) -> Response:
    require_scorer(request)
    return page(request, "club/cash.html", **await _year(request))


async def report_page(request: Request) -> Response:
    require_scorer(request)
    return page(request, "club/report.html", **await _year(request))


async def report_workbook(request: Request) -> Response:
    require_scorer(request)
    shown = await _year(request)
    content = club.report_workbook(shown["year"], shown["terms"], language(request))
    return download(f"bowlgame-{shown['year'].number}.xlsx", content)


async def statement_page(request: Request) -> Response:
    require_scorer(request)
    asked = request.query_params.get("name", "")
    _, name = await desk_of(request).read(lambda book: known_person(book, asked))
    shown = await _year(request)
    own = [line for line in shown["year"].period.lines if line.name == name]
    start = shown["year"].sums.balance(name).cents - sum(line.to_balance for line in own)
    entries = club.with_balances(own, start)
    return page(request, "club/statement.html", name=name, start=start, entries=entries, **shown)


async def add_line(request: Request) -> Response:
    body = await scorer_body(request, _LINE, "kind", "date", "amount")
    if body["kind"] not in _KINDS:
        raise bad_request("web.unknown-key", name=body["kind"], known=_KINDS)
    kind, date, uid = (
        body["kind"].removesuffix("-back"),
        read_date(body["date"]),
        request_id_of(body),
    )
    name, text = (body.get("name", ""), "") if kind == "payment" else (None, body.get("text", ""))

    def change(book: Book) -> Line:
        if earlier := lines.line_known_as(book, uid):
            return earlier
        # Two phones that both show a bill must not both book it.
        if name and "paid" in body and Ledger(book).sums().paid[name] != body["paid"]:
            raise BowlStaleRevision(Text("club.paid-meanwhile", name=name))
        is_back = kind != body["kind"]
        return lines.add_money(
            book, not_far_ahead(date.isoformat()), kind, body["amount"], name, text, is_back, uid
        )

    line = await desk_of(request).change(change)
    what = f"{club.line_text(line, language(request))} {line.amount.explain(language(request))}"
    return done(request, "club.noted", what=what)


async def cancel_line(request: Request) -> Response:
    body, line = (
        await scorer_body(request, {"cancelled": (bool,)}, "cancelled"),
        number(request, "id"),
    )
    await desk_of(request).change(lambda book: lines.set_cancelled(book, line, body["cancelled"]))
    return done(request, "web.saved")


async def close_year(request: Request) -> Response:
    body = await scorer_body(request, {"year": (int,), "closed": (bool,)}, "year", "closed")
    year, is_closed = _checked(body["year"]), body["closed"]
    await desk_of(request).change(lambda book: set_closed(book, year, is_closed))
    return done(request, "club.closed" if is_closed else "club.opened", year=year)


async def rename(request: Request) -> Response:
    body = await scorer_body(request, {"old": (str,), "new": (str,)}, "old", "new")
    merged = await desk_of(request).change(
        lambda book: rename_person(book, body["old"], body["new"])
    )
    then = "/club/cash" if "club" in desk_of(request).uses else "/players"
    return done(request, "book.merged" if merged else "book.renamed", then, **body)


ROUTES = [
    Route("/club", year_page),
    Route("/club/cash", cash_page),
    Route("/club/person", statement_page),
    Route("/club/report", report_page),
    Route("/club/report.xlsx", report_workbook),
    Route("/club/lines", add_line, methods=["POST"]),
    Route("/club/lines/{id}", cancel_line, methods=["POST"]),
    Route("/club/close", close_year, methods=["POST"]),
    Route("/club/rename", rename, methods=["POST"]),
]
