"""The club's year for everybody, and with the key its cash, statements and report."""

from datetime import date
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.cash import AddMoney, CancelLine, CloseYear
from bowlgame.app.people import Rename
from bowlgame.app.reports import statement, year_report
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.model.line import read_amount
from bowlgame.values.clock import tonight
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR
from bowlgame.views import club
from bowlgame.web.bodies import (
    Form,
    body_of,
)
from bowlgame.web.reader import language
from bowlgame.web.render import done, download, page
from bowlgame.web.requests import not_far_ahead, number
from bowlgame.web.routing import ANYONE, SCORER, Endpoint, get, post
from bowlgame.web.site import change, read_long, site_of, url


class LineForm(Form):
    kind: Literal["payment", "payment-back", "expense", "income"]
    date: date
    amount: str
    name: str = ""
    text: str = ""
    paid: int | None = None

    def command(self) -> AddMoney:
        day, amount = not_far_ahead(self.date), read_amount(self.amount)
        if self.kind == "expense" or self.kind == "income":
            return AddMoney(day, self.kind, amount, text=self.text)
        return AddMoney(day, "payment", amount, self.name, "", self.kind != "payment", self.paid)


def _year_of(request: Request) -> int:
    return _checked(number(request, "year", int(tonight()[:4])))


def _checked(year: int) -> int:
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise BowlNotFound(Text("web.not-found"))
    return year


def _report_page(template: str) -> Endpoint:
    async def show(request: Request) -> Response:
        report = await read_long(request, year_report, _year_of(request))
        return page(request, template, club=club, **report._asdict())

    return show


async def report_workbook(request: Request) -> Response:
    report = await read_long(request, year_report, _year_of(request))
    content = club.report_workbook(report.year, report.terms, language(request))
    return download(f"bowlgame-{report.year.number}.xlsx", content)


async def statement_page(request: Request) -> Response:
    asked = request.query_params.get("name", "")
    name, start, lines, report = await read_long(request, statement, asked, _year_of(request))
    own = {"name": name, "start": start, "entries": club.with_balances(lines, start)}
    return page(request, "club/statement.html", club=club, **own, **report._asdict())


async def add_line(request: Request) -> Response:
    line = await change(request, (await body_of(request, LineForm)).command())
    what = f"{club.line_text(line, language(request))} {line.amount.explain(language(request))}"
    return done(request, "club.noted", what=what)


async def cancel_line(request: Request) -> Response:
    await change(request, await body_of(request, CancelLine, number=number(request, "id")))
    return done(request, "web.saved")


async def close_year(request: Request) -> Response:
    command = await body_of(request, CloseYear)
    year = _checked(command.year)
    await change(request, command)
    return done(request, "club.closed" if command.closed else "club.opened", year=year)


async def rename(request: Request) -> Response:
    command = await body_of(request, Rename)
    key = "book.merged" if await change(request, command) else "book.renamed"
    then = url(request, "cash" if "club" in site_of(request).feeds.about.uses else "players")
    return done(request, key, then, old=command.old, new=command.new)


ROUTES = [
    get("club", _report_page("club/year.html"), ANYONE),
    get("cash", _report_page("club/cash.html"), SCORER),
    get("statement", statement_page, SCORER),
    get("report", _report_page("club/report.html"), SCORER),
    get("report_workbook", report_workbook, SCORER),
    post("lines", add_line, SCORER),
    post("line", cancel_line, SCORER),
    post("close_year", close_year, SCORER),
    post("rename", rename, SCORER),
]
