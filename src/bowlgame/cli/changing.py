"""Running one command of the application on the book that was named."""

import sys

from bowlgame.app.commands import Answer, Command, NeedsConsent, changed_results, perform
from bowlgame.app.scorebook import Book, change_book
from bowlgame.bowlexception import BowlError
from bowlgame.cli.options import Invocation
from bowlgame.cli.prompt import YES, ask, at_terminal
from bowlgame.locale import Text


def change(call: Invocation, command: Command[Answer], create: bool = True) -> Answer:
    """Without `create`, a missing book stays so."""
    with change_book(call.book, call.tell, create) as book:
        return with_consent(call, book, command)


def change_and_warn(call: Invocation, command: Command[Answer]) -> Answer:
    """What a page would ask about is told afterwards, as a line can be cancelled."""
    with change_book(call.book, call.tell) as book:
        answer = with_consent(call, book, command)
        with book.reading():
            doubts = command.doubts(book)
    for doubt in doubts:
        call.tell(doubt)
    return answer


def with_consent(call: Invocation, book: Book, command: Command[Answer]) -> Answer:
    """A person is asked before a decided fixture changes. A script is told that it has."""
    if at_terminal() and sys.stdout.isatty() and not call.json:
        try:
            return perform(book, command, asks="results")
        except NeedsConsent as question:
            if (
                ask(f"{question.explain(call.lang)} {call.say('cli.yes-or-no')} ") or ""
            ).lower() not in YES:
                raise BowlError(Text("cli.nothing-changed")) from None
        return perform(book, command)
    answer = perform(book, command)
    for line in changed_results(book):
        call.tell(line)
    return answer
