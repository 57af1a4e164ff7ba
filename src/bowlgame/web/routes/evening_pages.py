"""An evening: its dues for everybody, and with the key who is here, fines, results and payments."""

from datetime import date
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app import evenings
from bowlgame.app.cash import GiveFine
from bowlgame.app.matches import load_match
from bowlgame.app.people import names_in
from bowlgame.app.reports import settling
from bowlgame.app.scorebook import Book
from bowlgame.app.tally import CopyTally, tally_of
from bowlgame.app.typed_results import AddLosers, AddResults, result_form
from bowlgame.bowlexception import BowlBadOption
from bowlgame.club.evening import Presence
from bowlgame.club.terms import read_match_prices
from bowlgame.league.checks import read_count
from bowlgame.limits import MOST_TIMES_FINED
from bowlgame.locale import Text
from bowlgame.rules.stored import game_of_choice
from bowlgame.values.numbers import whole_number
from bowlgame.views.club import line_text
from bowlgame.views.evening import (
    chat_text,
    imported_table,
    thrown_table,
    winners_text,
)
from bowlgame.web.access import is_scorer
from bowlgame.web.bodies import Form, Shown, body_of, prefixed
from bowlgame.web.feeds import View
from bowlgame.web.reader import language
from bowlgame.web.render import Display, display_of, done, fragment, live_page, page
from bowlgame.web.requests import date_of, not_far_ahead, number
from bowlgame.web.routes.club_pages import booked
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import bound, change, read, read_long, site_of, url


class PricesForm(Form):
    pudel: str | None = None
    last: str | None = None
    nine: str | None = None
    kranz: str | None = None


class AttendanceForm(Form, kw_only=True):
    ticks: Annotated[dict[str, Presence], prefixed("is-")]
    guest: str = ""
    clear: bool = False


class FineForm(Form):
    name: str
    price: str
    times: str = "1"


class TallyForm(Form, kw_only=True):
    ticks: Annotated[dict[str, str], prefixed("here-")]
    counts: Annotated[dict[str, str], prefixed("times-")]
    """By a name and the key of a price, with a tab between them."""
    was: Shown = msgspec.field(default_factory=dict)

    def command(self, day: date) -> CopyTally:
        counts, before = {}, {}
        for key, text in self.counts.items():
            name, _, price = key.partition("\t")
            counts[name, price] = read_count(name, text.strip() or 0, 0, MOST_TIMES_FINED)
            if f"times-{key}" in self.was:
                before[name, price] = whole_number(self.was[f"times-{key}"]) or 0
        marks: dict[str, Presence | None] = {
            name: "present" if tick else "absent" for name, tick in self.ticks.items()
        }
        return CopyTally(day, marks, counts, before)


class ResultForm(Form, kw_only=True):
    """Its rows are numbered. With a title, it says who lost, and has no results."""

    game: str = ""
    title: str | None = None
    names: Annotated[dict[str, str], prefixed("who-")]
    results: Annotated[dict[str, str], prefixed("result-")]
    lost: Annotated[dict[str, str], prefixed("lost-")]
    replaces: int | None = None

    def command(self, day: date) -> AddResults | AddLosers:
        names = {row: name for row, name in self.names.items() if name.strip()}
        results, lost = (
            {row: text for row, text in fields.items() if text.strip()}
            for fields in (self.results, self.lost)
        )
        if (results | lost).keys() - names.keys():
            raise BowlBadOption(Text("match.name-empty"))
        if self.title is not None:
            losers = [names[row] for row in lost]
            return AddLosers(day, self.title, list(names.values()), losers, self.replaces)
        typed = [(names[row], text) for row, text in results.items()]
        return AddResults(day, game_of_choice(self.game), typed, self.replaces)


def _dues(book: Book, day: str, display: Display, with_debts: bool) -> str:
    (evening, matches, imported), lang = evenings.overview(book, day), display.lang
    return display.render(
        "live/dues.html",
        evening=evening,
        imported=imported_table(imported, lang),
        files=list({game.item: game for game in reversed(imported)}.values()),
        table=thrown_table(evening, lang),
        winners=winners_text(evening, lang),
        chat=chat_text(evening, matches, lang, settling(book, day)) if with_debts else "",
        matches=matches,
    )


async def evening_page(request: Request) -> Response:
    day = str(date_of(request))
    around = await read(request, evenings.surroundings, day)
    with_debts = is_scorer(request) and site_of(request).feeds.about.has_club
    view = View(("evening", day), with_debts, bound(_dues, day, display_of(request), with_debts))
    return await live_page(request, "evening.html", view, date=day, **around._asdict())


async def change_prices(request: Request) -> Response:
    typed = msgspec.structs.asdict(await body_of(request, PricesForm))
    prices = read_match_prices({key: text for key, text in typed.items() if text is not None})
    await change(request, evenings.SetEveningPrices(date_of(request), prices))
    return done(request, "web.saved")


async def attendance_page(request: Request) -> Response:
    day = str(date_of(request))
    shown = await read(request, evenings.attendance, day)
    return page(request, "club/attendance.html", date=day, **shown._asdict())


async def change_attendance(request: Request) -> Response:
    form, day = await body_of(request, AttendanceForm), not_far_ahead(date_of(request))
    marks: dict[str, Presence | None] = {} if form.clear else dict(form.ticks)
    marks |= dict.fromkeys(await read(request, names_in, form.guest), "present")
    await change(request, evenings.MarkAttendance(day, marks, form.clear))
    return JSONResponse({})


async def fines_page(request: Request) -> Response:
    day, query = str(date_of(request)), request.query_params
    shown = (await read(request, evenings.fines, day))._asdict()
    shown |= {"date": day, "chosen": query.get("name"), "is_part": "part" in query}
    if "part" in query:
        return fragment(request, "live/fine.html", **shown)
    return page(request, "club/fines.html", **shown)


async def give_fine(request: Request) -> Response:
    form, day = await body_of(request, FineForm), not_far_ahead(date_of(request))
    line = await change(
        request, GiveFine(day, form.name, form.price, whole_number(form.times) or 0)
    )
    return booked(request, line.id, line_text(line, language(request)))


async def tally_page(request: Request) -> Response:
    day = str(date_of(request))
    template = "club/tally_sheet.html" if "paper" in request.query_params else "club/tally.html"
    return page(request, template, date=day, **(await read(request, tally_of, day))._asdict())


async def copy_tally(request: Request) -> Response:
    form, day = await body_of(request, TallyForm), not_far_ahead(date_of(request))
    await change(request, form.command(day))
    return done(request, "web.saved", url(request, "settle", day))


async def result_page(request: Request) -> Response:
    day, query = str(date_of(request)), request.query_params
    old = number(request, "change") if "change" in query else None
    form = await read(request, result_form, day, old)
    by_losers = form.old.typed == "losers" if form.old else "losers" in query
    return page(request, "club/result.html", date=day, by_losers=by_losers, **form._asdict())


async def add_result(request: Request) -> Response:
    form, day = await body_of(request, ResultForm), not_far_ahead(date_of(request))
    match = await read(request, load_match, await change(request, form.command(day)))
    then = url(request, "match", match.id) if match.ties else url(request, "evening", day)
    return done(request, "web.saved", then)


async def settle_page(request: Request) -> Response:
    shown = await read_long(request, settling, str(date_of(request)))
    evening = shown.evening
    values = {"date": evening.date, "terms": evening.terms, "still_open": shown.open}
    return page(request, "club/settle.html", accounts=shown.accounts, **values)


ROUTES = [
    get("tonight", evening_page, VIEWER),
    get("evening", evening_page, VIEWER),
    post("prices", change_prices, SCORER),
    get("attendance", attendance_page, SCORER),
    post("attendance", change_attendance, SCORER),
    get("fines", fines_page, SCORER),
    post("fines", give_fine, SCORER),
    get("tally", tally_page, SCORER),
    post("tally", copy_tally, SCORER),
    get("result", result_page, SCORER),
    post("result", add_result, SCORER),
    get("settle", settle_page, SCORER),
]
