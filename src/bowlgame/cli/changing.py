"""Running one command of the application on the book that was named."""

from bowlgame.app.commands import Answer, Command, perform
from bowlgame.app.scorebook import change_book
from bowlgame.cli.options import Invocation


def change(call: Invocation, command: Command[Answer], create: bool = True) -> Answer:
    """Without `create`, a missing book stays so."""
    with change_book(call.book, call.tell, create) as book:
        return perform(book, command)
