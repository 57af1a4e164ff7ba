"""`bowlgame league pay`, `cash` and `remind`. They load the book only when they run."""

from datetime import date

import click

from bowlgame.cli.dates import date_option
from bowlgame.cli.draw.tables import draw_tables
from bowlgame.cli.options import Invocation, book_command
from bowlgame.cli.output import print_json, warn
from bowlgame.model.line import read_amount


@book_command("pay")
@click.argument("season")
@click.argument("name")
@click.argument("amount")
@click.option("--back", is_flag=True, help="The league pays it back.")
@date_option
def pay(call: Invocation, season: str, name: str, amount: str, back: bool, day: date) -> None:
    """Somebody pays fees of a season in the book."""
    from bowlgame.app.commands import perform
    from bowlgame.app.scorebook import change_book
    from bowlgame.app.seasons.cash import PayFees
    from bowlgame.app.seasons.tables import known_season
    from bowlgame.cli.draw.lines import tell_line

    paid = read_amount(amount) * (-1 if back else 1)
    with change_book(call.book, call.tell, create=False) as book:
        tell_line(call, perform(book, PayFees(known_season(book, season).id, day, name, paid)))


@book_command("cash")
@click.argument("season")
def cash(call: Invocation, season: str) -> None:
    """Balances, funds, and the prizes as the table stands."""
    from bowlgame.app.scorebook import open_book
    from bowlgame.app.seasons.cash import cash_report
    from bowlgame.app.seasons.tables import known_season
    from bowlgame.views import league_cash as views

    with open_book(call.book) as book:
        report, lang = cash_report(book, known_season(book, season).id), call.lang
    if call.json:
        print_json(views.cash_json(report))
        return
    tables = [*views.accounts_tables(report.cash, lang), views.funds_table(report.cash, lang)]
    if report.cash.funds.prizes:
        tables += [*views.prize_tables(report, lang), *views.payout_tables(report, lang)]
    print(draw_tables(tables, lang))
    if report.prizes.is_cut:
        warn(call.say("fees.is-cut"))


@book_command("remind")
@click.argument("season")
@click.argument("name", required=False)
def remind(call: Invocation, season: str, name: str | None) -> None:
    """A text for each who owes money: how much, for what, and how to pay."""
    from bowlgame.app.scorebook import open_book
    from bowlgame.app.seasons.cash import bowler_named, cash_report
    from bowlgame.app.seasons.tables import known_season
    from bowlgame.cli.draw.lines import tell_reminders

    with open_book(call.book) as book:
        report = cash_report(book, known_season(book, season).id)
    only = name and bowler_named(report.cash, name).name
    tell_reminders(
        call, [each for each in report.reminders if only in (None, each.name)], bool(only)
    )


CASH_COMMANDS = [pay, cash, remind]
