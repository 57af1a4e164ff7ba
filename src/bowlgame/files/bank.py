"""A bank statement: as German banks export it, or a table of date, name, text and amount."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.findings import Reading
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Source
from bowlgame.files.read import opened
from bowlgame.limits import (
    MOST_CASH_CENTS,
    MOST_ROWS_ABOVE_TITLES,
    MOST_STATEMENT_LINES,
    MOST_TEXT_LENGTH,
)
from bowlgame.locale import Text
from bowlgame.money.bank import BankLine
from bowlgame.rules.specified import TENPIN
from bowlgame.text import printable, shortened, tidy, words_of
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR, Order, readings
from bowlgame.values.money import Money, read_money
from bowlgame.values.numbers import shown

_TITLES = {
    "date": ["buchungstag|buchungsdatum|buchung|booking date", "datum|date", "wertstellung|valuta"],
    "name": [
        "(begue?nstigter|empfae?nger) (zahlungspflichtiger|auftraggeber)",
        "auftraggeber (empfae?nger|begue?nstigter)",
        "name zahlungsbeteiligter|partner name|name",
    ],
    "from": ["zahlungspflichtige( ?r)?|auftraggeber|zahler|payer"],
    "to": ["zahlungsempfae?nger( in)?|empfae?nger|payee"],
    "text": [
        "(vorgang )?verwendungszweck|payment reference|text|purpose",
        "description|reference|buchungstext|buchungsdetails",
    ],
    "amount": ["(betrag|umsatz|amount)( in)?( [a-z]{3})?"],
    "debit": ["soll|debit"],
    "credit": ["haben|credit"],
    "balance": ["(saldo|kontostand|balance)( nach buchung)?( eur)?"],
    "currency": ["wae?hrung|currency"],
}
"""Where a file has several of one role, the earlier pattern wins."""

_PLAIN_TITLES = {"date": 0, "name": 1, "text": 2, "amount": 3}
_PENDING = re.compile("(umsatz )?vorgemerkt|offen|pending", re.I)
_BALANCE = re.compile("(alter |neuer )?kontostand|anfangssaldo|endsaldo|saldo|summe|total", re.I)
_DEBIT = re.compile("s|soll|debit|dbit", re.I)
_AMOUNT = re.compile(r"([-−+]?)\s*(.*?)\s*(-|[SH])?\s*(?:[A-Z]{3}|€)?")
_WHOLE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_statement(
    path: str, content: bytes | None, encoding: str, order: Order | None
) -> list[BankLine]:
    """Every row below the titles is a line, a balance or a note; or else the file is refused."""
    with opened(path, Reading(TENPIN, encoding=encoding), content) as source:
        return _lines_of(source, order)


def _lines_of(source: Source, order: Order | None) -> list[BankLine]:
    sheets = [list(islice(rows, 2 * MOST_STATEMENT_LINES)) for _, rows in source.sheets()]
    tables = [table for rows in sheets if (table := _table(rows))]
    if len(tables) != 1:
        raise BowlFileError(Text("bank.many-sheets" if tables else "bank.no-titles"))
    ((roles, rows),) = tables
    if len(rows) > MOST_STATEMENT_LINES:
        raise BowlFileError(Text("bank.too-long", most=MOST_STATEMENT_LINES))
    found = [row for number, cells in rows if (row := _Row(number, cells, roles)).is_line()]
    order = order or _order_of(found)
    return [line for row in found if (line := row.line(order, source.is_workbook)).amount]


def _table(rows: list[Row]) -> tuple[dict[str, int], list[Row]] | None:
    for at, (_, cells) in enumerate(rows[: MOST_ROWS_ABOVE_TITLES + 1]):
        roles = dict(_roles(cells))
        if "date" in roles and ("amount" in roles or {"debit", "credit"} <= roles.keys()):
            return roles, rows[at + 1 :]
    first = next((cells for _, cells in rows if any(cells)), [])
    return (_PLAIN_TITLES, rows) if len(first) == len(_PLAIN_TITLES) and _days(first[0]) else None


def _roles(cells: list[str]) -> Iterator[tuple[str, int]]:
    titles = list(map(words_of, cells))
    for role, known in _TITLES.items():
        places = (at for own in known for at, t in enumerate(titles) if re.fullmatch(own, t))
        yield from ((role, at) for at in islice(places, 1))


def _days(cell: str) -> dict[Order | None, date]:
    """Without its time, as a bank's day does not end at six in the morning."""
    found = readings(re.split(r"[ T]\d\d?:", cell)[0])
    return {order: day for order, day in found.items() if FIRST_YEAR <= day.year <= LAST_YEAR}


def _order_of(rows: list["_Row"]) -> Order | None:
    told = (days.keys() for row in rows if len(days := _days(row.cell("date"))) == 1)
    return next(filter(None, chain.from_iterable(told)), None)


class _Row:
    def __init__(self, number: int, cells: list[str], roles: dict[str, int]) -> None:
        self.number, self.cells, self.roles = number, [tidy(cell) for cell in cells], roles

    def cell(self, role: str) -> str:
        at = self.roles.get(role, len(self.cells))
        return self.cells[at] if at < len(self.cells) else ""

    def says(self, word: re.Pattern[str]) -> bool:
        """In a cell that is not the payer's own."""
        typed = {self.roles.get(role) for role in ("name", "from", "to", "text")}
        return any(word.fullmatch(cell) for at, cell in enumerate(self.cells) if at not in typed)

    def is_line(self) -> bool:
        has_amount = any(map(self.cell, ("amount", "debit", "credit")))
        return not self.says(_BALANCE) and (has_amount or self._is_dated_entry())

    def _is_dated_entry(self) -> bool:
        """Unlike a note below the table, such as one on the day of the export."""
        return bool(_days(self.cell("date"))) and any(map(self.cell, ("name", "from", "text")))

    def line(self, order: Order | None, is_workbook: bool) -> BankLine:
        given = (
            self._money(role, is_workbook) for role in ("amount", "debit", "credit", "balance")
        )
        amount, debit, credit, balance = given
        if amount is None and debit is None and credit is None:
            raise self._refusal("bank.bad-amount", "amount")
        cents = (
            amount.cents
            if amount is not None
            else (credit or Money()).cents - abs((debit or Money()).cents)
        )
        cents = -abs(cents) if self.says(_DEBIT) else cents
        payer = self.cell("name") or self.cell("from" if cents > 0 else "to")
        if not payer and {"from", "to"} - self.roles.keys():  # a lone one holds for both ways
            payer = self.cell("from") or self.cell("to")
        is_pending = self.says(_PENDING)
        day = "" if is_pending else self._date(order)
        payer, text = (
            shortened(printable(own), MOST_TEXT_LENGTH) for own in (payer, self.cell("text"))
        )
        currency = self.cell("currency").upper().replace("€", "EUR")
        return BankLine(self.number, day, payer, text, Money(cents), balance, currency, is_pending)

    def _date(self, order: Order | None) -> str:
        days = _days(self.cell("date"))
        fitting = {days[order]} if order in days else set(days.values())
        if len(fitting) != 1 or (order and not days.keys() & {order, None}):
            raise self._refusal(
                "bank.unclear-date" if len(fitting) > 1 else "bank.bad-date", "date"
            )
        return str(fitting.pop())

    def _money(self, role: str, is_workbook: bool) -> Money | None:
        if not (text := self.cell(role)):
            return None
        found = _AMOUNT.fullmatch(text[:40])
        sign, digits, mark = found.groups("") if found else ("", "", "")
        if _WHOLE_THOUSANDS.fullmatch(digits) and not is_workbook:  # as DKB writes 1000.00
            digits = digits.replace(".", "")
        if (amount := read_money(digits.rstrip(","), MOST_CASH_CENTS)) is None:
            raise self._refusal("bank.bad-amount", role)
        is_negative = (
            sign in ("-", "−") or mark == "S" or (mark == "-" and not digits.endswith(","))
        )
        return amount * -1 if is_negative else amount

    def _refusal(self, key: str, role: str) -> BowlFileError:
        return BowlFileError(Text(key, line=self.number, text=shown(self.cell(role))))
