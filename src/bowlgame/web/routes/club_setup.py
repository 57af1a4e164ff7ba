"""Setting a club up, and changing its terms, in one form."""

import datetime
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.commands import require_as_shown
from bowlgame.app.people import names_in
from bowlgame.app.scorebook import Book
from bowlgame.app.terms import (
    BeginEarlier,
    ForgetChange,
    SetUpClub,
    club_setup,
    start_label,
    terms_on,
)
from bowlgame.bowlexception import BowlBadOption
from bowlgame.club.terms import CHOICES, FIXED_PRICES, MATCH_PRICES, Price, read_price
from bowlgame.locale import Text
from bowlgame.locale.region import currency_of
from bowlgame.model.line import read_amount
from bowlgame.values.money import Money, read_money
from bowlgame.views.club import form_fields
from bowlgame.web.bodies import Form, Shown, body_of, prefixed, with_prefix
from bowlgame.web.reader import language, plain_language
from bowlgame.web.render import done, page
from bowlgame.web.requests import date_of
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read, url

Texts = dict[str, str]
_USUAL_CURRENCIES = ("EUR", "CHF", "USD", "GBP", "CAD", "AUD")


class SetupForm(Form, kw_only=True):
    date: datetime.date | None = None
    joining: str = ""
    opening: str = ""
    leaves: Annotated[Texts, prefixed("leaves-")]
    debts: Annotated[Texts, prefixed("debt-")]
    prices: Annotated[Texts, prefixed("price-")]
    settings: Annotated[Texts, prefixed("set-")]
    fines: Annotated[Texts, prefixed("fine-")]
    amounts: Annotated[Texts, prefixed("amount-")]
    others: Annotated[Texts, prefixed("others-")]
    was: Shown = msgspec.field(default_factory=dict)

    def command(self, day: datetime.date, joining: list[str]) -> SetUpClub:
        starts = [(None, self.opening), *self.debts.items()]
        return SetUpClub(
            self.date or day,
            joining,
            [name for name, tick in self.leaves.items() if tick],
            [read_price(name, text) for name, text in self.prices.items()],
            list(filter(None, map(self._new_fine, self.fines | self.amounts))),
            self.settings,
            {name: amount for name, text in starts if (amount := _start(name, text))},
        )

    def _new_fine(self, row: str) -> Price | None:
        name, amount = self.fines.get(row, "").strip(), self.amounts.get(row, "").strip()
        if bool(name) != bool(amount):
            raise BowlBadOption(Text("club.fine-needs-both", text=name or amount))
        return read_price(name, amount, bool(self.others.get(row))) if name else None


def _start(name: str | None, text: str) -> Money:
    """An old debt with a minus is a credit."""
    if not (text := text.strip()) or read_money(text) == Money():
        return Money()
    try:
        is_credit = name is not None and text.startswith(("-", "−"))
        return read_amount(text[1:]) * -1 if is_credit else read_amount(text)
    except BowlBadOption as error:
        raise error._within(start_label(name)) from None


async def setup_page(request: Request) -> Response:
    day = str(date_of(request))
    setup = await read(request, club_setup, day)
    return page(
        request,
        "club/setup.html",
        date=day,
        fields=form_fields(setup.terms, plain_language(request)),
        prices=(*FIXED_PRICES, *MATCH_PRICES),
        choices=CHOICES,
        currencies=list(dict.fromkeys([currency_of(language(request)), *_USUAL_CURRENCIES])),
        **setup._asdict(),
    )


async def change_terms(request: Request) -> Response:
    form, shown_for, lang = (
        await body_of(request, SetupForm),
        date_of(request),
        plain_language(request),
    )
    command = form.command(shown_for, await read(request, names_in, form.joining))
    amounts = {
        name: price.amount.explain(lang)
        for name, price in zip(form.prices, command.prices, strict=True)
    }
    typed = with_prefix("price-", amounts) | with_prefix("set-", form.settings)

    def guard(book: Book) -> None:
        require_as_shown(form.was, form_fields(terms_on(book, str(shown_for)), lang), typed)

    is_new = await change(request, command, guard)
    then = url(request, "club_setup", date=command.day, new="" if is_new else None)
    return done(request, "web.saved", then)


async def forget_change(request: Request) -> Response:
    await change(request, await body_of(request, ForgetChange))
    return done(request, "web.saved")


async def begin_earlier(request: Request) -> Response:
    await change(request, await body_of(request, BeginEarlier, day=date_of(request)))
    return done(request, "web.saved")


ROUTES = [
    get("club_setup", setup_page, SCORER),
    post("club_setup", change_terms, SCORER),
    post("begin_earlier", begin_earlier, SCORER),
    post("forget_change", forget_change, SCORER),
]
