"""Imported games as they are listed."""

from bowlgame.locale import day_text, say
from bowlgame.model.result import Result, as_imported


def remarks_on(game: Result, lang: str) -> str:
    """Why it does not count, and what its file said."""
    remarks = [say("stats.void", lang)] * bool(game.row.void)
    if game.row.kind != "bowled":
        remarks.append(say("book.not-bowled", lang))
    if was := as_imported(game):
        facts = [was.name, was.date and day_text(was.date, lang), str(was.total)]
        remarks.append(say("book.was", lang, facts=list(filter(None, facts))))
    return "; ".join(remarks)
