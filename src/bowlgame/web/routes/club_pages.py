"""The club's year for everybody, and with the key its cash, statements and report."""

import datetime
from typing import Literal

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.cash import AddMoney, CancelLine, CloseYear
from bowlgame.app.people import Rename
from bowlgame.app.reports import statement, year_report
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text, say
from bowlgame.model.line import read_amount, read_amount_or_zero
from bowlgame.text import name_key
from bowlgame.values.clock import tonight
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR
from bowlgame.values.money import Money
from bowlgame.views import accounts, club
from bowlgame.views.charts import race_chart
from bowlgame.web.bodies import (
    Form,
    body_of,
)
from bowlgame.web.reader import language
from bowlgame.web.render import done, download, page
from bowlgame.web.requests import date_of, not_far_ahead, number
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change, read_long, site_of, url


class LineForm(Form):
    kind: Literal["payment", "payment-back", "expense", "income", "opening", "to-bank", "to-box"]
    date: datetime.date
    amount: str
    name: str = ""
    text: str = ""
    paid: int | None = None
    bank: str = ""

    def command(self) -> AddMoney:
        read = read_amount_or_zero if self.kind == "opening" else read_amount
        day, amount = not_far_ahead(self.date), read(self.amount)
        if self.kind == "to-bank" or self.kind == "to-box":
            return AddMoney(day, "transfer", amount, is_reversed=self.kind == "to-box")
        if self.kind == "payment" or self.kind == "payment-back":
            is_back = self.kind != "payment"
            return AddMoney(
                day, "payment", amount, self.name, "", is_back, self.paid, bool(self.bank)
            )
        return AddMoney(day, self.kind, amount, text=self.text, in_bank=bool(self.bank))


def year_of(request: Request) -> int:
    return _checked(number(request, "year", int(tonight()[:4])))


def _checked(year: int) -> int:
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise BowlNotFound(Text("web.not-found"))
    return year


async def year_page(request: Request) -> Response:
    report, lang = await read_long(request, year_report, year_of(request)), language(request)
    year = report.year
    return page(
        request,
        "club/year.html",
        titles=list(club.titles_of(year, lang)),
        table=club.year_table(year, lang)._replace(caption=""),
        links={row.name: url(request, "player", name=row.name) for row in year.table},
        chart=race_chart(year, lang),
        leads=list(club.lead_changes(year))[::-1],
        **report._asdict(),
    )


async def cash_page(request: Request) -> Response:
    """Its form books on the day in the query, as when it is opened from an earlier evening."""
    day = date_of(request)
    report = await read_long(request, year_report, _checked(number(request, "year", day.year)))
    year = report.year
    return page(
        request,
        "club/cash.html",
        date=_day_in(year.number, day),
        owed=report.now.owed,
        balances=accounts.balances_of(report),
        entries=list(accounts.cash_book(year, language(request))),
        purposes=[purpose for _, purpose in year.spent + year.income if purpose],
        **report._asdict(),
    )


def _day_in(year: int, day: datetime.date) -> str:
    """Another year's page suggests no day, as today would be the wrong one."""
    return str(day) if day.year == year else ""


async def report_page(request: Request) -> Response:
    report, lang = await read_long(request, year_report, year_of(request)), language(request)
    title = club.report_title(report.year, report.terms, lang)
    tables = club.report_tables(report.year, lang)
    return page(request, "club/report.html", heading=title, tables=tables, **report._asdict())


async def report_workbook(request: Request) -> Response:
    report = await read_long(request, year_report, year_of(request))
    content = club.report_workbook(report.year, report.terms, language(request))
    return download(f"bowlgame-{report.year.number}.xlsx", content)


async def statement_page(request: Request) -> Response:
    asked = request.query_params.get("name", "")
    name, start, lines, report = await read_long(request, statement, asked, year_of(request))
    return page(
        request,
        "club/statement.html",
        name=name,
        start=Money(start),
        balance=report.now.balance(name),
        hosts=sorted(report.terms.members - {name}, key=name_key),
        date=_day_in(report.year.number, date_of(request)),
        entries=list(accounts.statement_entries(lines, start, language(request))),
        **report._asdict(),
    )


async def add_line(request: Request) -> Response:
    line = await change(request, (await body_of(request, LineForm)).command())
    return booked(request, line.id, club.booked_text(line, language(request)))


def booked(request: Request, line: int, what: str) -> Response:
    undo = {"url": url(request, "line", line), "body": {"cancelled": True}}
    return JSONResponse({"message": say("club.noted", language(request), what=what), "undo": undo})


async def cancel_line(request: Request) -> Response:
    line = await change(request, await body_of(request, CancelLine, number=number(request, "id")))
    key = "club.taken-back" if line.cancelled else "club.noted"
    return done(request, key, what=club.line_text(line, language(request)))


async def close_year(request: Request) -> Response:
    command = await body_of(request, CloseYear)
    year = _checked(command.year)
    await change(request, command)
    return done(request, "club.closed" if command.closed else "club.opened", year=year)


async def rename(request: Request) -> Response:
    command = await body_of(request, Rename)
    key = "book.merged" if await change(request, command) else "book.renamed"
    then = url(request, "cash" if site_of(request).feeds.about.has_club else "players")
    return done(request, key, then, old=command.old, new=command.new)


ROUTES = [
    get("club", year_page, VIEWER),
    get("cash", cash_page, SCORER),
    get("statement", statement_page, SCORER),
    get("report", report_page, SCORER),
    get("report_workbook", report_workbook, SCORER),
    post("lines", add_line, SCORER),
    post("line", cancel_line, SCORER),
    post("close_year", close_year, SCORER),
    post("rename", rename, SCORER),
]
