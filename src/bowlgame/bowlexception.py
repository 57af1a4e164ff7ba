"""Every error that bowlgame raises. `code` is stable; the wording of a message is not."""

from typing import Self

from bowlgame.locale import Text

__all__ = [
    "BowlAmbiguous",
    "BowlBadNotation",
    "BowlBadOption",
    "BowlBookError",
    "BowlError",
    "BowlFileError",
    "BowlFixDropsEntries",
    "BowlGameEnds",
    "BowlIllegalEntry",
    "BowlLimitExceeded",
    "BowlMatchError",
    "BowlMissingExtra",
    "BowlToManyPins",
    "BowlToManyShots",
    "BowlUnfinished",
    "BowlUnknownGame",
]


class BowlError(Exception):
    """The base of all errors. `frame` and `shot` count from 1, or are None without a place."""

    code = "error"
    frame: int | None = None
    shot: int | None = None

    def __init__(self, cause: Text | str = "") -> None:
        super().__init__(cause)
        self._parts = [cause]

    def explain(self, lang: str = "en") -> str:
        """The place and the cause as a sentence, in `en` or `de`."""
        return ": ".join(p.explain(lang) if isinstance(p, Text) else p for p in self._parts)

    def _within(self, place: Text) -> Self:
        self._parts.insert(0, place)
        return self

    def _in_file(self, path: object) -> Self:
        return self._within(Text("errors.file", file=str(path)))

    def _at(self, frame: int, shot: int, frame_word: str) -> Self:
        self.frame, self.shot = frame, shot
        return self._within(Text(f"errors.in-{frame_word}", frame=frame, shot=shot))

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.explain()!r})"


class BowlToManyShots(BowlError):
    """A shot on a frame that has ended."""

    code = "too-many-shots"


class BowlToManyPins(BowlError):
    """More pins than are standing."""

    code = "too-many-pins"


class BowlGameEnds(BowlError):
    """A frame or a shot was asked of a game or match that has ended."""

    code = "game-over"


class BowlIllegalEntry(BowlError):
    """Readable, but not allowed here: a negative number, a fraction, a mark out of place."""

    code = "illegal-entry"


class BowlBadNotation(BowlError):
    """Unreadable, or with frame borders that the shots contradict."""

    code = "bad-notation"


class BowlAmbiguous(BowlError):
    """Readable in two ways."""

    code = "ambiguous"


class BowlUnfinished(BowlError):
    """A total was asked of a game that lacks shots."""

    code = "unfinished"


class BowlUnknownGame(BowlError):
    code = "unknown-game"


class BowlBadOption(BowlError):
    """An unknown option, a value that makes no sense, or a faulty house-rule file."""

    code = "bad-option"


class BowlLimitExceeded(BowlError):
    code = "limit"


class BowlMatchError(BowlError):
    """Players, teams or handicaps that do not fit, or a fix, join or leave that cannot be made."""

    code = "bad-match"


class BowlFixDropsEntries(BowlError):
    """A `fix` that would undo later play. The message lists it; `fix!` goes ahead."""

    code = "fix-drops-entries"


class BowlMissingExtra(BowlError):
    """An optional dependency is not installed."""

    code = "missing-extra"


class BowlFileError(BowlError):
    """A file of games that cannot be read."""

    code = "bad-file"


class BowlBookError(BowlError):
    """The scorebook cannot be opened or written."""

    code = "scorebook"


class BowlNotFound(BowlBookError):
    code = "not-found"


class BowlClosedYear(BowlError):
    """A change to a year whose books were closed."""

    code = "closed-year"


class BowlStaleRevision(BowlBookError):
    """The match has moved on since the writer last saw it."""

    code = "stale-revision"
