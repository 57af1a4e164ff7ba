"""Reading a scorebook."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from typing import Self

from bowlgame.api.rows import GameRow
from bowlgame.app.scorebook import open_stored_book
from bowlgame.app.statistics import all_results
from bowlgame.model.result import Result
from bowlgame.rules.stored import stored_variant


class Scorebook:
    """A scorebook, opened to read. It is never changed, and others may write to it meanwhile."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._opened = ExitStack()
        self._book = self._opened.enter_context(open_stored_book(path))
        self._is_closed = False

    def get_games(self) -> Iterator[GameRow]:
        """Those of matches and imports that count, by their numbers; then the leagues' scores."""
        games = all_results(self._book)
        while not self._is_closed:
            if (game := next(games, None)) is None:
                return
            yield _row(game)
        raise self._book.refusal("book.closed")

    def close(self) -> None:
        self._is_closed = True
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _row(game: Result) -> GameRow:
    stored = game.row
    return GameRow(
        id=game.id,
        player=game.name,
        team=stored.team or None,
        date=date.fromisoformat(stored.date) if stored.date else None,
        game=stored.game,
        total=stored.total,
        status="ok" if stored.entries else "total-only",
        kind=stored.kind,
        handicap=stored.handicap or None,
        entries=stored.entries.split(),
        throwers=game.throwers,
        columns=json.loads(stored.columns),
        options=stored_variant(stored.game, stored.options).options,
        rules_version=stored.rules_version,
        source=f"{game.item or ''} {stored.file}".strip(),
        place=stored.place,
        recorded=None,
        message=None,
    )
