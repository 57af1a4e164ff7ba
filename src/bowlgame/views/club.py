"""The cash, a person's statement and the year, as tables and as JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date
from itertools import accumulate
from typing import Any

from bowlgame.app.reports import Count
from bowlgame.club.ledger import BillLine
from bowlgame.club.terms import CHOICES, PRICES, Change, Terms
from bowlgame.club.year import Year, leaders
from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import is_for_page, say
from bowlgame.model.line import Line
from bowlgame.money.payee import Payee
from bowlgame.money.sums import Sums
from bowlgame.text import name_key
from bowlgame.values.money import Money
from bowlgame.views.evening import bill_lines, price_label
from bowlgame.views.tables import Table, as_workbook, titled


def people_of(sums: Sums, members: frozenset[str]) -> list[str]:
    return sorted(members | sums.charged.keys() | sums.paid.keys(), key=name_key)


def account_json(sums: Sums, name: str) -> dict[str, Any]:
    amounts = {"charged": sums.charged[name], "paid": sums.paid[name]}
    return {"name": name, **amounts, "balance": sums.balance(name).cents}


def accounts_table(sums: Sums, names: list[str], lang: str) -> Table:
    rows = [[n, Money(sums.charged[n]), Money(sums.paid[n]), sums.balance(n)] for n in names]
    return titled("club.accounts", lang, rows)


def line_text(line: Line, lang: str, with_name: bool = True) -> str:
    if isinstance(line, BillLine):
        return f"{say('web.evening', lang)}: {' + '.join(bill_lines(line.bill, lang)) or '–'}"
    if line.week:
        key = "fees.envelope-of" if line.id else "fees.night-for" if line.text else "league.week"
        what = say(key, lang, week=line.week, name=line.text)
    elif line.kind == "fine":
        what = (f"{line.times} × " if line.times > 1 else "") + price_label(line.text, lang)
    else:
        kind = f"{line.kind}-back" if line.amount < Money() else line.kind
        what = line.text or say(f"club.kind-{kind}", lang)
        if line.text and (line.kind in ("payment", "transfer") or kind == "charge-back"):
            what = f"{say(f'club.kind-{kind}', lang)} ({line.text})"
        what += f" · {say('club.bank', lang)}" if line.in_bank else ""
    return f"{line.name}: {what}" if with_name and line.name else what


def booked_text(line: Line, lang: str) -> str:
    """With its amount. Where the words say which way the money goes, it has no minus."""
    amount = Money(abs(line.amount.cents)) if line.kind in ("transfer", "charge") else line.amount
    return f"{line_text(line, lang)} {amount.explain(lang)}" if amount else line_text(line, lang)


def with_balances(lines: list[Line], start: int) -> list[tuple[Line, Money]]:
    balances = list(accumulate((line.to_balance for line in lines), initial=start))
    return list(zip(lines, map(Money, balances[1:]), strict=True))


def line_json(line: Line) -> dict[str, Any]:
    about = {"id": line.id or None, "date": line.date, "kind": line.kind, "name": line.name}
    what = {"text": line.text, "times": line.times, "amount": line.amount.cents}
    return about | what | {"cancelled": line.cancelled} | ({"bank": True} if line.in_bank else {})


def statement_table(lines: list[Line], lang: str) -> Table:
    rows = [
        [*_line_cells(line, lang, with_name=False), Money(line.to_balance) or None, balance]
        for line, balance in with_balances(lines, 0)
    ]
    return titled("club.statement", lang, rows)


def cash_lines(year: Year) -> list[Line]:
    return [
        line
        for line in year.period.lines
        if line.id and line.kind not in ("fine", "debt", "charge")
    ]


def cash_book_table(year: Year, lang: str) -> Table:
    if not year.has_bank:
        rows = [[*_line_cells(line, lang), Money(line.to_cash)] for line in cash_lines(year)]
        return titled("club.cash-book", lang, rows)
    rows = [
        [
            *_line_cells(replace(line, in_bank=False), lang),
            *(Money(line.to_account(in_bank)) or None for in_bank in (False, True)),
        ]
        for line in cash_lines(year)
    ]
    return titled("club.cash-book-with-bank", lang, rows)


def box_and_bank_table(year: Year, lang: str) -> Table:
    rows = [
        [say(key, lang), *map(Money, year.movements(in_bank))]
        for key, in_bank in (("club.box", False), ("club.bank", True))
    ]
    return titled("club.box-and-bank", lang, rows if year.has_bank else [])


def charges_table(year: Year, lang: str) -> Table:
    charges = (line for line in year.period.lines if line.kind == "charge")
    rows = [[*_line_cells(line, lang), Money(-line.to_balance)] for line in charges]
    return titled("club.charges", lang, rows)


def _line_cells(line: Line, lang: str, with_name: bool = True) -> list[Cell]:
    text = line_text(line, lang, with_name)
    if line.cancelled:
        text = say("club.was-cancelled", lang, what=text, amount=line.amount or "")
    return [line.id or None, date.fromisoformat(line.date), text]


def year_json(year: Year) -> dict[str, Any]:
    return {
        "table": list(map(asdict, year.table)),
        "opening": year.opening,
        "income": year.income.total(),
        "spent": year.spent.total(),
        "closing": year.sums.cash,
    } | ({"box": year.sums.box, "bank": year.sums.bank} if year.has_bank else {})


def year_table(year: Year, lang: str) -> Table:
    rows = [[r.place, r.name, r.points, r.evenings, r.pudel] for r in year.table]
    return titled("club.table", lang, rows)


def titles_of(year: Year, lang: str) -> Iterator[str]:
    for key, names in (("club.king", year.kings), ("club.pudel-king", year.pudel_kings)):
        if names:
            yield say(key, lang, names=names)


def lead_changes(year: Year) -> Iterator[tuple[str, list[str], int]]:
    """Each evening after which others led, with them and their points."""
    earlier: list[str] = []
    for day, points in year.race:
        if (names := leaders(points)) != earlier:
            yield day, names, points[names[0]]
        earlier = names


def report_tables(year: Year, lang: str) -> list[Table]:
    def by_kind(amounts: Counter[tuple[str, str]], total: str) -> list[Any]:
        rows = [
            [purpose or say(f"club.from-{kind}", lang), Money(cents)]
            for (kind, purpose), cents in amounts.most_common()
        ]
        return [*rows, Heading([say(total, lang), Money(amounts.total())])]

    cash = [
        Heading([say("club.opening", lang), Money(year.opening)]),
        *by_kind(year.income, "club.income"),
        *by_kind(year.spent, "club.spent"),
        Heading([say("club.closing", lang), Money(year.sums.cash)]),
    ]
    members, own = (
        year.period.members,
        Sums().add_lines([each for each in year.period.lines if each.kind != "debt"]),
    )
    accounts: list[Any] = []
    sign = 1 if is_for_page(lang) else -1  # a page shows no debt as a minus
    for name in people_of(year.sums, members):
        now = year.sums.balance(name).cents
        if name in members or now:
            before = sign * (own.balance(name).cents - now)
            accounts.append(
                [name, -min(now, 0), max(now, 0), before, own.charged[name], own.paid[name]]
            )
    listed = {name for name, *_ in accounts}
    if guests := set(people_of(own, frozenset())) - listed:
        charged, paid = (sum(each[name] for name in guests) for each in (own.charged, own.paid))
        accounts.append(
            [say("club.settled-guests", lang), 0, 0, sign * (paid - charged), charged, paid]
        )
    accounts.append(
        [say("sheet.total", lang), *(sum(row[at] for row in accounts) for at in range(1, 6))]
    )
    rows = [[name, *map(Money, cents)] for name, *cents in accounts]
    return [
        titled("club.cash", lang, cash),
        box_and_bank_table(year, lang),
        titled("club.arrears", lang, [*rows[:-1], Heading(rows[-1])]),
        charges_table(year, lang),
    ]


def report_title(year: Year, terms: Terms, lang: str) -> str:
    return " · ".join(filter(None, [terms.name, say("club.report-of", lang, year=year.number)]))


def report_workbook(year: Year, terms: Terms, lang: str) -> bytes:
    sheets = {
        "club.report": report_tables(year, lang),
        "club.cash-book": [cash_book_table(year, lang)],
        "club.table": [year_table(year, lang)],
    }
    return as_workbook(
        report_title(year, terms, lang), {say(k, lang): t for k, t in sheets.items()}
    )


def change_text(change: Change, lang: str) -> str:
    _, kind, key, value = change
    if kind == "memberships":
        return say("club.joins" if value else "club.leaves", lang, name=key)
    if kind == "prices":
        others = f" ({say('club.others-pay', lang)})" if value.others else ""
        label = price_label(value.name, lang) + others
        return f"{label}: {value.amount.explain(lang)}"
    is_choice = key in CHOICES or (key, value) == ("points", "beaten")
    words = say(f"club.{key}-{value}", lang) if is_choice else value
    words = Money(int(value)).explain(lang) if key == "round" else words
    return f"{say(f'club.setting-{key}', lang)}: {words}"


def form_fields(terms: Terms, lang: str) -> dict[str, str]:
    """What the set-up form shows, by the names of its fields."""
    prices = {
        f"price-{terms.prices[key].name if key in terms.prices else key}": (
            terms.price(key).explain(lang) if key in terms.prices else ""
        )
        for key in (*PRICES, *(name_key(fine.name) for fine in terms.own_fines()))
    }
    settings = {
        f"set-{key}": getattr(terms, key) for key in ("name", *CHOICES, "round", *Payee._fields)
    }
    return prices | settings | {"set-points": terms.points.removeprefix("beaten")}


def count_text(count: Count, lang: str) -> str:
    cents = count.difference.cents
    key = "club.count-over" if cents > 0 else "club.count-short" if cents else "club.count-right"
    return say(key, lang, box=count.box, counted=count.counted, amount=Money(abs(cents)))
