"""`bowlgame club`: members, prices, attendance, fines and payments."""

from datetime import date
from functools import partial

import click

from bowlgame.app.cash import AddMoney, CancelLine, Charge, GiveFine
from bowlgame.app.commands import Command
from bowlgame.app.evenings import MarkAttendance
from bowlgame.app.terms import Join, Leave, SetPrice, SetSettings
from bowlgame.cli.changing import change, change_and_warn
from bowlgame.cli.commands.club_bank import bank_command
from bowlgame.cli.commands.club_reports import REPORTS
from bowlgame.cli.dates import date_option
from bowlgame.cli.draw.lines import tell_line
from bowlgame.cli.options import Invocation, book_command, said, split_pair
from bowlgame.cli.output import print_json
from bowlgame.cli.parsing import AmountsCommand, DefaultGroup
from bowlgame.club.evening import Presence
from bowlgame.club.terms import Change, price_key, read_price
from bowlgame.locale import day_text
from bowlgame.model.line import Line, read_amount, read_amount_or_zero
from bowlgame.views.club import change_text


class _ClubGroup(DefaultGroup):
    default_command = "cash"
    command_class = AmountsCommand


@click.group("club", cls=_ClubGroup, commands=[*REPORTS, bank_command])
def command() -> None:
    """The club: members, dues, fines, the cash and the year."""


_subcommand = partial(book_command, group=command)
_names = click.argument("names", metavar="NAME...", nargs=-1, required=True)
_in_bank = click.option("--bank", is_flag=True, help="In the bank account, not in the cash box.")


def _tell_changes(call: Invocation, day: date, changes: list[Change], **values: object) -> None:
    if call.json:
        print_json({"date": str(day), **values})
    for each in () if call.json else changes:
        what = change_text(each, call.lang)
        print(call.say("club.from-day", day=day_text(str(day), call.lang), what=what))


def _write_line(call: Invocation, command: Command[Line]) -> None:
    tell_line(call, change_and_warn(call, command))


@_subcommand("join")
@_names
@date_option
def join(call: Invocation, names: tuple[str, ...], day: date) -> None:
    """Make them members. Everybody else is a guest."""
    for question in change(call, Join(day, list(names))):
        call.tell(question)
    _tell_changes(call, day, [Change(str(day), "memberships", n, True) for n in names], names=names)


@_subcommand("leave")
@_names
@date_option
def leave(call: Invocation, names: tuple[str, ...], day: date) -> None:
    """From that day, they are no members. Their balance stays."""
    change(call, Leave(day, list(names)), create=False)
    _tell_changes(
        call, day, [Change(str(day), "memberships", n, False) for n in names], names=names
    )


@_subcommand("price")
@click.argument("name")
@click.argument("amount")
@click.option("--others", is_flag=True, help="Everybody else who was there pays this fine.")
@date_option
def price(call: Invocation, name: str, amount: str, others: bool, day: date) -> None:
    """Set pudel, last, nine, kranz, dues, monthly, guest, absent, unexcused, or your own fine."""
    new = read_price(name, amount, others)
    change(call, SetPrice(day, new))
    values = {"name": new.name, "amount": new.amount.cents, "others": new.others}
    _tell_changes(call, day, [Change(str(day), "prices", price_key(name), new)], **values)


@_subcommand("set")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1, required=True)
@date_option
def set_command(call: Invocation, pairs: tuple[str, ...], day: date) -> None:
    """Set absentees, losers, points, round, name, currency, iban, holder or paypal."""
    typed = dict(split_pair(pair, "KEY=VALUE", "KEY=VALUE") for pair in pairs)
    settings = change(call, SetSettings(day, typed))
    changes = [Change(str(day), "settings", *pair) for pair in settings.items()]
    _tell_changes(call, day, changes, settings=settings)


@_subcommand("attend")
@_names
@click.option("--absent", is_flag=True, help="Absent, and excused.")
@click.option("--unexcused", is_flag=True, help="Absent without an excuse.")
@click.option("--undo", is_flag=True, help="Take the mark away.")
@date_option
def attend(
    call: Invocation, names: tuple[str, ...], absent: bool, unexcused: bool, undo: bool, day: date
) -> None:
    """Mark them as present without playing, or as absent."""
    if absent + unexcused + undo > 1:
        raise click.UsageError(said("cli.only-one", flags=["--absent", "--unexcused", "--undo"]))
    presence: Presence | None = "absent" if absent else "unexcused" if unexcused else "present"
    presence = None if undo else presence
    change(call, MarkAttendance(day, dict.fromkeys(names, presence)))
    if call.json:
        print_json({"date": str(day), "names": names, "presence": presence})
    else:
        state = call.say(f"club.is-{presence}" if presence else "club.unmarked")
        print(call.say("club.marked", day=day_text(str(day), call.lang), names=names, state=state))


@_subcommand("fine")
@click.argument("name")
@click.argument("fine", metavar="PRICE")
@click.option("--times", type=int, default=1, metavar="N")
@date_option
def fine_command(call: Invocation, name: str, fine: str, times: int, day: date) -> None:
    """Give one of the club's own fines, or pudel, last, nine or kranz."""
    _write_line(call, GiveFine(day, name, fine, times))


@_subcommand("pay")
@click.argument("name")
@click.argument("amount")
@click.option("--back", is_flag=True, help="The club pays it back.")
@_in_bank
@date_option
def pay(call: Invocation, name: str, amount: str, back: bool, bank: bool, day: date) -> None:
    """Somebody pays into the cash."""
    _write_line(call, AddMoney(day, "payment", read_amount(amount), name, "", back, in_bank=bank))


@_subcommand("debt")
@click.argument("name")
@click.argument("amount")
@click.option("--credit", is_flag=True, help="It is a credit.")
@date_option
def debt(call: Invocation, name: str, amount: str, credit: bool, day: date) -> None:
    """What somebody owed when the club began this book."""
    _write_line(call, AddMoney(day, "debt", read_amount(amount), name, "", credit))


@_subcommand("opening")
@click.argument("amount")
@_in_bank
@date_option
def opening(call: Invocation, amount: str, bank: bool, day: date) -> None:
    """The cash with which the club began this book."""
    _write_line(call, AddMoney(day, "opening", read_amount_or_zero(amount), in_bank=bank))


@_subcommand("spend")
@click.argument("amount")
@click.argument("text")
@_in_bank
@date_option
def spend(call: Invocation, amount: str, text: str, bank: bool, day: date) -> None:
    """An expense."""
    _write_line(call, AddMoney(day, "expense", read_amount(amount), text=text, in_bank=bank))


@_subcommand("earn")
@click.argument("amount")
@click.argument("text")
@_in_bank
@date_option
def earn(call: Invocation, amount: str, text: str, bank: bool, day: date) -> None:
    """Income other than payments."""
    _write_line(call, AddMoney(day, "income", read_amount(amount), text=text, in_bank=bank))


@_subcommand("transfer")
@click.argument("amount")
@click.option("--to", type=click.Choice(["bank", "box"]), required=True, help="Where it goes.")
@date_option
def transfer(call: Invocation, amount: str, to: str, day: date) -> None:
    """Move money between the cash box and the bank account."""
    _write_line(call, AddMoney(day, "transfer", read_amount(amount), is_reversed=to == "box"))


@_subcommand("charge")
@click.argument("name")
@click.argument("amount")
@click.argument("text")
@click.option("--credit", is_flag=True, help="It is a credit.")
@click.option("--from", "guest", metavar="NAME", help="It was this person's bill.")
@date_option
def charge(
    call: Invocation, name: str, amount: str, text: str, credit: bool, guest: str | None, day: date
) -> None:
    """A one-off charge, a credit or a write-off. It makes no evening."""
    lines = change_and_warn(
        call, Charge(day, [name], read_amount(amount) * (-1 if credit else 1), text, guest)
    )
    for line in lines[:1] if call.json else lines:
        tell_line(call, line)


@_subcommand("cancel")
@click.argument("number", metavar="ID", type=int)
@click.option("--undo", is_flag=True, help="Let it count again.")
@date_option
def cancel(call: Invocation, number: int, undo: bool, day: date) -> None:
    """Take back a fine or a payment, as of its own day. It stays visible."""
    _write_line(call, CancelLine(number, not undo))
