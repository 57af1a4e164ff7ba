"""Collecting the club's money: charges, counting the box, reminders and bank statements."""

import datetime
from typing import Annotated, Literal

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app import bank
from bowlgame.app.cash import Charge
from bowlgame.app.reminders import reminders
from bowlgame.app.reports import count_box, year_report
from bowlgame.bowlexception import BowlError
from bowlgame.model.line import read_amount
from bowlgame.money.bank import BankLine
from bowlgame.money.reminder import Reminder
from bowlgame.values.clock import tonight
from bowlgame.values.numbers import whole_number
from bowlgame.views import bank as bank_views
from bowlgame.views.accounts import balances_of
from bowlgame.views.club import booked_text, count_text
from bowlgame.views.reminders import missing_ways, reminder_text
from bowlgame.web.bodies import Form, body_of, prefixed, upload_of
from bowlgame.web.qr import qr_svg
from bowlgame.web.reader import language
from bowlgame.web.render import done, fragment, page
from bowlgame.web.requests import file_name, not_far_ahead, order_in_query
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read, read_long, url


class ChargeForm(Form, kw_only=True):
    kind: Literal["charge", "credit"] = "charge"
    date: datetime.date
    amount: str
    text: str
    name: str = ""
    ticks: Annotated[dict[str, str], prefixed("who-")]
    passed_on_by: str | None = None

    def command(self) -> Charge:
        names = [*filter(None, [self.name]), *(name for name, tick in self.ticks.items() if tick)]
        amount = read_amount(self.amount) * (-1 if self.kind == "credit" else 1)
        return Charge(not_far_ahead(self.date), names, amount, self.text, self.passed_on_by)


async def charge_page(request: Request) -> Response:
    report = await read_long(request, year_report, int(tonight()[:4]))
    return page(request, "club/charge.html", people=sorted(name for name, _ in balances_of(report)))


async def charge(request: Request) -> Response:
    form = await body_of(request, ChargeForm)
    lines = await change(request, form.command())
    what = [booked_text(line, language(request)) for line in lines]
    return done(request, "club.noted", None if form.name else url(request, "cash"), what=what)


async def count_page(request: Request) -> Response:
    count, verdict = None, ""
    if typed := request.query_params.get("counted"):
        try:
            count = await read_long(request, count_box, tonight(), typed)
            verdict = count_text(count, language(request))
        except BowlError as error:
            verdict = error.explain(language(request))
    return page(request, "club/count.html", count=count, verdict=verdict)


async def reminders_page(request: Request) -> Response:
    found = await read_long(request, reminders, request.query_params.get("name"))
    return reminders_in(request, found, url(request, "cash"), url(request, "club_setup"))


def reminders_in(request: Request, found: list[Reminder], back: str, setup: str) -> Response:
    """Only one person's page has the GiroCode, as each takes a moment to draw."""
    code = found[0].girocode if len(found) == 1 else None
    return page(
        request,
        "club/reminders.html",
        texts=[(each, reminder_text(each, language(request))) for each in found],
        code=code and qr_svg(code, "m"),
        missing=missing_ways(found),
        back=back,
        setup=setup,
    )


async def bank_page(request: Request) -> Response:
    return page(request, "club/bank.html", **(await read(request, bank.bank_setup))._asdict())


async def _statement(request: Request) -> tuple[list[BankLine], dict[int, str]]:
    content, query = await upload_of(request), request.query_params
    answers = {
        number: answer
        for key, answer in query.items()
        if answer and (number := whole_number(key.removeprefix("line-")))
    }
    given = file_name(request), content, order_in_query(request)
    return await read_long(request, bank.uploaded_statement, *given), answers


async def preview(request: Request) -> Response:
    statement, answers = await _statement(request)
    review = await read_long(request, bank.review, statement, answers)
    values = {"answers": answers, "others": bank.OTHER_ANSWERS, "views": bank_views}
    return fragment(request, "live/statement.html", review=review, **values)


async def store(request: Request) -> Response:
    review = await change(request, bank.BookStatement(*await _statement(request)))
    then = None if review.count_of("unclear") else url(request, "cash")
    return done(request, "bank.booked", then, **bank_views.counts_of(review))


async def forget_payer(request: Request) -> Response:
    await change(request, await body_of(request, bank.ForgetPayer))
    return done(request, "web.saved")


ROUTES = [
    get("charge", charge_page, SCORER),
    post("charge", charge, SCORER),
    get("count", count_page, SCORER),
    get("reminders", reminders_page, SCORER),
    get("bank", bank_page, SCORER),
    post("preview_bank", preview, SCORER),
    post("bank", store, SCORER),
    post("forget_payer", forget_payer, SCORER),
]
