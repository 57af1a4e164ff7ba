"""One player's games, pasted a line each."""

import re

from bowlgame.app.commands import Command, doubts_about
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import new_item, newest_items
from bowlgame.book.tables.people import person_id
from bowlgame.book.tables.results import doubled_games, keep_game
from bowlgame.bowlexception import BowlBadNotation, BowlError
from bowlgame.files.cells import is_date
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.match.typed_result import TypedResult, read_result
from bowlgame.model.result import ResultRow
from bowlgame.rules.stored import stored_options
from bowlgame.rules.variant import Variant
from bowlgame.text import words_of
from bowlgame.values.dates import MONTH_NUMBERS, Order, read_date
from bowlgame.values.numbers import shown, whole_number

_MEANT_AS_DATE = re.compile(r"\d\d?\.\d\d?\.\d*|\d{4}-\d\d-\d\d")
_SEVERAL_TOTALS = re.compile(r"([1-9]\d{1,2}[,;]? ){1,5}[1-9]\d{1,3}")


def read_pasted(
    variant: Variant, text: str, date: str, order: Order | None = None
) -> list[ResultRow]:
    """A date may lead a line, and holds for the following ones too. A total may end it."""
    rows: list[ResultRow] = []
    for line, words in enumerate(map(str.split, text.splitlines()), 1):
        try:
            length = 3 if MONTH_NUMBERS.keys() & words_of(" ".join(words[:2])).split() else 1
            first = " ".join(words[:length]).rstrip(":,;")
            if is_date(first) or length > 1 or _MEANT_AS_DATE.fullmatch(first):
                date, words = read_date(first, order).isoformat(), words[length:]
            if not words:
                continue
            result = _result(variant, words)
        except BowlError as error:
            raise error._within(Text("errors.line", line=line)) from None
        rules = variant.id, stored_options(variant), variant.rules.version
        row = ResultRow(
            len(rows), None, "", 0, "bowled", date, *rules, result.entries, result.total
        )
        rows.append(row._replace(place=str(line)))
    if not rows:
        raise BowlBadNotation(Text("stats.no-games"))
    return rows


def _result(variant: Variant, words: list[str]) -> TypedResult:
    text = " ".join(words)
    try:
        return read_result(variant, text)
    except BowlError as error:
        is_several = _SEVERAL_TOTALS.fullmatch(text)
        refusal = BowlBadNotation(Text("odds.several-totals")) if is_several else error
    try:
        result = read_result(variant, " ".join(words[:-1]))
    except BowlError:
        raise refusal from None
    recorded = whole_number(words[-1].strip("=()"))
    if recorded is None or not result.moves:
        raise refusal
    if recorded != result.total:
        raise BowlBadNotation(Text("files.mismatch", total=result.total, recorded=shown(recorded)))
    return result


class PasteGames(Command[None], frozen=True):
    """They become an import, which can be corrected."""

    is_long = True
    name: str
    rows: list[ResultRow]

    def run(self, book: Book) -> None:
        name = clean_name(self.name)
        item, player = new_item(book), person_id(book, name, also_former=True)
        for row in self.rows:
            keep_game(
                book, item, row._replace(player=player, file=f"{name} {self.rows[0].date}"), ()
            )

    def doubts(self, book: Book) -> list[Text]:
        (own,) = newest_items(book, 1)
        latest = max(row.date or "" for row in self.rows)
        return doubts_about(latest) + doubled_games(book, [own.id])[:1]
