"""`bowlgame club cash`, `count`, `remind`, `year`, `close` and `terms`."""

from datetime import date
from pathlib import Path

import click

from bowlgame.app.cash import CloseYear
from bowlgame.app.reminders import reminders
from bowlgame.app.reports import balances, count_box, year_report
from bowlgame.app.scorebook import open_book
from bowlgame.app.terms import changes_of_terms
from bowlgame.cli.changing import change
from bowlgame.cli.dates import date_option
from bowlgame.cli.draw.lines import tell_reminders
from bowlgame.cli.draw.tables import draw_tables
from bowlgame.cli.options import Invocation, book_command
from bowlgame.cli.output import print_json
from bowlgame.cli.report_files import is_page, write_file, write_report
from bowlgame.locale import day_text
from bowlgame.text import printable
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR, read_date
from bowlgame.values.money import Money
from bowlgame.views import club
from bowlgame.views.reports.club import table_report

_YEAR = click.IntRange(FIRST_YEAR, LAST_YEAR)


@book_command("cash")
@click.argument("name", required=False)
@click.option("--date", "day", metavar="DATE", help="As it stood at the end of this day.")
def cash(call: Invocation, name: str | None, day: str | None) -> None:
    """The cash and everybody's balance, or one person's statement."""
    until = None if day is None else read_date(day).isoformat()
    with open_book(call.book) as book:
        sums, members, name, lines = balances(book, until, name)
    names = club.people_of(sums, members) if name is None else [name]
    if call.json:
        people = [club.account_json(sums, each) for each in names]
        found = {"cash": sums.cash, "box": sums.box, "bank": sums.bank, "people": people}
        if name is not None:
            found |= club.account_json(sums, *names) | {"lines": list(map(club.line_json, lines))}
        print_json(found)
        return
    tables = [club.accounts_table(sums, names, call.lang)]
    tables += [] if name is None else [club.statement_table(lines, call.lang)]
    print(draw_tables(tables, call.lang) or call.say("club.no-club"))
    print("\n" + call.say("club.in-cash", amount=Money(sums.cash)))
    if sums.bank:
        print(call.say("club.of-which", box=Money(sums.box), bank=Money(sums.bank)))


@book_command("count")
@click.argument("amount")
@date_option
def count(call: Invocation, amount: str, day: date) -> None:
    """Compare what is in the cash box with the book."""
    with open_book(call.book) as book:
        found = count_box(book, str(day), amount)
    if call.json:
        print_json(
            {
                "box": found.box.cents,
                "counted": found.counted.cents,
                "difference": found.difference.cents,
            }
        )
    else:
        print(club.count_text(found, call.lang))


@book_command("year")
@click.argument("number", metavar="[YEAR]", type=_YEAR, required=False)
@click.option(
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write the treasurer's report as .xlsx, or the table for everybody as .html.",
)
@date_option
def year(call: Invocation, number: int | None, output: Path | None, day: date) -> None:
    """The year's table and the treasurer's report."""
    with open_book(call.book) as book:
        report = year_report(book, number or day.year)
    found, terms, lang = report.year, report.terms, call.lang
    if output and is_page(output):
        write_report(call, output, table_report(report, lang))
    elif output:
        write_file(call, output, club.report_workbook(found, terms, lang))
    if call.json:
        print_json(club.year_json(found))
    elif not output:
        tables = [
            club.year_table(found, lang),
            *club.report_tables(found, lang),
            club.cash_book_table(found, lang),
        ]
        print(club.report_title(found, terms, lang), *club.titles_of(found, lang), "", sep="\n")
        print(draw_tables(tables, lang))


@book_command("remind")
@click.argument("name", required=False)
def remind(call: Invocation, name: str | None) -> None:
    """A text for each who owes money: how much, for what, and how to pay."""
    with open_book(call.book) as book:
        tell_reminders(call, reminders(book, name), with_code=name is not None)


@book_command("close")
@click.argument("number", metavar="YEAR", type=_YEAR)
@click.option("--undo", is_flag=True, help="Open it again.")
def close(call: Invocation, number: int, undo: bool) -> None:
    """Close a year after its audit. It then refuses changes, and so do the years before it."""
    change(call, CloseYear(number, not undo))
    call.report("club.opened" if undo else "club.closed", year=number, closed=not undo)


@book_command("terms")
def terms(call: Invocation) -> None:
    """List every change of members, prices and settings."""
    with open_book(call.book) as book:
        changes = changes_of_terms(book)
    lang = "en" if call.json else call.lang
    texts = [(each.date, club.change_text(each, lang)) for each in changes]
    if call.json:
        print_json([{"date": day, "text": text} for day, text in texts])
    for day, text in () if call.json else texts:
        print(day_text(day, call.lang), printable(text), sep="  ")


REPORTS = [cash, count, remind, year, close, terms]
