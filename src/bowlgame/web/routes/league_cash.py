"""A season's money, all of it behind the key: fees, envelopes, arrears and prizes."""

import datetime
from typing import Annotated, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.commands import require_as_shown
from bowlgame.app.scorebook import Book
from bowlgame.app.seasons import cash
from bowlgame.app.seasons.cash import CashReport, FillEnvelopes, PayFees, SetFees
from bowlgame.league.checks import read_money_of, read_week
from bowlgame.league.fees import AWARDS, SWITCHES, Fee
from bowlgame.model.line import read_amount
from bowlgame.views import league_cash as views
from bowlgame.views.accounts import entry_of
from bowlgame.views.club import booked_text
from bowlgame.web.bodies import Fields, Form, Shown, body_of, prefixed
from bowlgame.web.reader import language, plain_language
from bowlgame.web.render import done, page, saved
from bowlgame.web.requests import not_far_ahead, number
from bowlgame.web.routes.club_pages import booked
from bowlgame.web.routes.treasury import reminders_in
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import bound, change, read_long, url


class EnvelopesForm(Form, kw_only=True):
    totals: Annotated[dict[str, str], prefixed("team-")]
    own: Annotated[dict[str, str], prefixed("paid-")]
    was: Shown = msgspec.field(default_factory=dict)


class PaymentForm(Form):
    kind: Literal["payment", "payment-back"]
    date: datetime.date
    name: str
    amount: str
    paid: int | None = None


async def _report(request: Request) -> CashReport:
    return await read_long(request, cash.cash_report, number(request, "id"))


def _page(request: Request, template: str, report: CashReport, **more: object) -> Response:
    return page(request, template, report=report, views=views, **report._asdict(), **more)


async def cash_page(request: Request) -> Response:
    return _page(request, "league/cash.html", await _report(request))


async def prizes_page(request: Request) -> Response:
    return _page(request, "league/prizes.html", await _report(request))


async def account_page(request: Request) -> Response:
    report = await _report(request)
    person = cash.bowler_named(report.cash, request.query_params.get("name", ""))
    own = (line for line in reversed(report.cash.lines) if line.name == person.name)
    entries = [entry_of(line, False, lang=language(request)) for line in own]
    return _page(request, "league/account.html", report, name=person.name, entries=entries)


async def pay(request: Request) -> Response:
    form = await body_of(request, PaymentForm)
    amount = read_amount(form.amount) * (1 if form.kind == "payment" else -1)
    command = PayFees(number(request, "id"), not_far_ahead(form.date), form.name, amount, form.paid)
    line = await change(request, command)
    return booked(request, line.id, booked_text(line, language(request)))


async def reminders_page(request: Request) -> Response:
    report, name = await _report(request), request.query_params.get("name")
    found = [each for each in report.reminders if name in (None, each.name)]
    back, setup = (url(request, own, report.stored.id) for own in ("season_cash", "fees"))
    return reminders_in(request, found, back, setup)


async def envelopes_page(request: Request) -> Response:
    report, week = await _report(request), read_week(number(request, "week"))
    envelopes = report.cash.envelopes(week)
    fields = views.envelope_fields(envelopes, plain_language(request))
    return _page(
        request, "league/envelopes.html", report, week=week, envelopes=envelopes, fields=fields
    )


async def fill_envelopes(request: Request) -> Response:
    form, season, week = (
        await body_of(request, EnvelopesForm),
        number(request, "id"),
        read_week(number(request, "week")),
    )
    totals, own = (
        {name: read_money_of(name, text) for name, text in typed.items()}
        for typed in (form.totals, form.own)
    )
    lang = plain_language(request)
    await change(
        request,
        FillEnvelopes(season, week, totals, own),
        bound(_require_as_shown, season, week, form.was, lang),
    )
    return done(request, "web.saved")


def _require_as_shown(book: Book, season: int, week: int, was: Shown, lang: str) -> None:
    envelopes = cash.load_cash(book, season).envelopes(week)
    require_as_shown(was, views.envelope_fields(envelopes, lang), {})


async def fees_page(request: Request) -> Response:
    setup = await read_long(request, cash.fee_setup, number(request, "id"), plain_language(request))
    words = {"parts": Fee._fields, "switches": SWITCHES, "awards": AWARDS}
    return page(request, "league/fees.html", views=views, **words, **setup._asdict())


async def set_fees(request: Request) -> Response:
    form, season = await body_of(request, Fields), number(request, "id")
    notes = await change(request, SetFees(season, form.fields, form.shown, plain_language(request)))
    return saved(request, notes, url(request, "season_cash", season))


ROUTES = [
    get("season_cash", cash_page, SCORER),
    get("prizes", prizes_page, SCORER),
    get("season_account", account_page, SCORER),
    post("season_account", pay, SCORER),
    get("season_reminders", reminders_page, SCORER),
    get("envelopes", envelopes_page, SCORER),
    post("envelopes", fill_envelopes, SCORER),
    get("fees", fees_page, SCORER),
    post("fees", set_fees, SCORER),
]
