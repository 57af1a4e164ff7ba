"""A command is one change to the book, as a typed value. It is done whole, and once."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args

import msgspec

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.answers import earlier_answer, keep_answer
from bowlgame.bowlexception import BowlError, BowlStaleRevision
from bowlgame.locale import LANGUAGES, Text, language_of
from bowlgame.values.clock import now

Answer = TypeVar("Answer")
Guard = Callable[[Book], object]
"""It raises if the command must not run, as when its page is stale."""


Asks = Literal["nothing", "results", "all"]
"""`results` is a change to a decided fixture, and `all` adds a command's own doubts."""

_MOST_RESULTS_NAMED = 12


class Command(msgspec.Struct, Generic[Answer], frozen=True):
    is_long: ClassVar[bool] = False
    """Whether it may take longer than a tap can wait."""

    def prepare(self, book: Book) -> "Command[Answer]":
        """Does the slow part before the book is locked, and returns what is left to run."""
        return self

    def run(self, book: Book) -> Answer:
        """It is called within one transaction."""
        raise NotImplementedError

    def doubts(self, book: Book) -> list[Text]:
        """What a page asks about before the change stands. The book has the change by now."""
        return []


class NeedsConsent(BowlError):
    code = "needs-consent"


def doubts_about(day: str | None) -> list[Text]:
    return [Text("web.is-ahead", date=day)] if day and day > str(now().date()) else []


def changed_results(book: Book) -> list[Text]:
    """Of the latest command."""
    changes, most = book.changed_results, _MOST_RESULTS_NAMED
    more = [Text("league.and-more", count=len(changes) - most)] if changes[most:] else []
    return (
        [Text("league.results-change", count=len(changes)), *changes[:most], *more]
        if changes
        else []
    )


def perform(
    book: Book,
    command: Command[Answer],
    request_id: str | None = None,
    guard: Guard | None = None,
    asks: Asks = "nothing",
) -> Answer:
    """A request that comes again gets its first answer, and changes nothing.

    A command that raises what `asks` names is taken back, until it comes again without.
    """
    request = request_id and f"{type(command).__name__} {request_id}"
    if command.is_long and request:
        with book.reading():
            if earlier := earlier_answer(book, request):
                return _decoded(command, earlier)
    ready = command.prepare(book)
    with book.writing():
        if request and (earlier := earlier_answer(book, request)):
            return _decoded(command, earlier)
        if guard:
            guard(book)
        book.changed_results.clear()
        answer = ready.run(book)
        doubts = ready.doubts(book) if asks == "all" and ready is not command else []
        doubts += command.doubts(book) if asks == "all" else []
        if doubts := doubts + (changed_results(book) if asks != "nothing" else []):
            raise NeedsConsent(Text("web.all-the-same", doubts=doubts))
        if request:
            keep_answer(book, request, msgspec.json.encode(answer, enc_hook=_sentences).decode())
        return answer


class Prepared(Command[Answer], frozen=True):
    """What `prepare` has left to do."""

    rest: Callable[[Book], Answer]
    found: list[Text] = msgspec.field(default_factory=list)
    """The doubts that preparing it, or running it, has brought up."""

    def run(self, book: Book) -> Answer:
        return self.rest(book)

    def doubts(self, book: Book) -> list[Text]:
        return list(self.found)


class _Sentences(Text):
    """A message of a stored answer, which is in words already."""

    def explain(self, lang: str) -> str:
        return str(self.values[language_of(lang)])


def answer_type(kind: type[Command[Any]]) -> Any:
    """What stands in the brackets of its base class."""
    (base,) = vars(kind)["__orig_bases__"]
    return get_args(base)[0]


def _sentences(text: Text) -> dict[str, str]:
    """Only pages repeat a request whose answer has words."""
    from bowlgame.locale.region import page_tag

    return {lang: text.explain(page_tag(lang, lang)) for lang in LANGUAGES}


def _decoded(command: Command[Answer], text: str) -> Answer:
    answer: Answer = msgspec.json.decode(
        text,
        type=answer_type(type(command)),
        dec_hook=lambda _, sentences: _Sentences("", **sentences),
    )
    return answer


def require_as_shown(
    was: Mapping[str, object], current: Mapping[str, object], typed: Mapping[str, object]
) -> None:
    """Refuses to overwrite a field that has changed since its page showed it."""
    for name, shown_then in was.items():
        if name in current and current[name] not in (shown_then, typed.get(name)):
            raise BowlStaleRevision(Text("web.changed-meanwhile"))
