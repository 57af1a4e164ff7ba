"""The ways in which cells hold the shots of a game. Each feeds the one notation reader."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from bowlgame.bowlexception import BowlBadNotation, BowlError, BowlIllegalEntry
from bowlgame.engine.entry import enter, is_undo, normalise, read_entry
from bowlgame.engine.notation import read_game, tokens_of
from bowlgame.engine.record import Record
from bowlgame.engine.sheet import moves_by_frame
from bowlgame.files.cells import is_filler, plain
from bowlgame.files.detect.header import Place
from bowlgame.files.layouts.shortcut import Checkpoint, Shortcut
from bowlgame.locale import Text
from bowlgame.rules.base import Action, Rules

_SLASHED = re.compile(r"[0-9]+(?: ?/ ?[0-9]+)+")

Play = Callable[[Record, Action, Place], object]


class Shots(ABC):
    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self._shortcut = Shortcut()
        self.known_total: Callable[[Sequence[str]], int | None] = self._shortcut.total
        """The total if the fast path knows the cells; if not, `read` them."""

    @abstractmethod
    def read(self, record: Record, cells: Sequence[str]) -> None:
        """Plays the cells onto an empty record."""

    def score(self, cells: Sequence[str]) -> int | None:
        """The total, if the cells are a complete and legal game."""
        record = Record(self.rules)
        try:
            self.read(record, cells)
        except BowlError:
            return None
        return record.score if record.is_over else None

    def for_rules(self, rules: Rules[Any]) -> "Shots":
        """The same kind of cells, holding another game."""
        return self if rules == self.rules else type(self)(rules)

    def _may_learn(self, record: Record, cells: Sequence[str]) -> bool:
        # A leave is checked against earlier ones, and a penalty against the whole score.
        is_plain = not any(":" in cell or is_undo(cell) for cell in cells)
        return record.is_over and is_plain and not (record.fouls and self.rules.foul_penalty)


class ByPlace(Shots):
    """A column for each shot of each frame, thrown or not."""

    def __init__(self, rules: Rules[Any], places: list[Place] | None = None) -> None:
        super().__init__(rules)
        sizes = enumerate(rules.frame_sizes, 1)
        self.places = places or [(frame, n + 1) for frame, size in sizes for n in range(size)]
        self._last_frame = len(rules.frame_sizes)
        self._has_fill_frames = 0 < self._last_frame < self.places[-1][0]

    def for_rules(self, rules: Rules[Any]) -> Shots:
        return self if rules == self.rules else ByPlace(rules, self.places)

    def read(self, record: Record, cells: Sequence[str], play: Play | None = None) -> None:
        checkpoints: list[Checkpoint] = []
        texts = list(map(plain, cells))
        surplus = [(self.places[-1][0], self.places[-1][1] + 1)] * (len(texts) - len(self.places))
        for index, (place, text) in enumerate(zip(self.places + surplus, texts, strict=False)):
            if self._is_unthrown(record, place):
                if not is_filler(text):
                    record.require_open()
                    error = BowlBadNotation(Text("errors.frame-too-long", text=text))
                    raise error._at(*place, self.rules.frame_word)
            elif text:
                if place[0] > record.frame + 1 and not record.in_fill:
                    raise record.refusal(BowlBadNotation, "files.blank-shot")
                action = read_entry(record, text)
                play(record, action, place) if play else record.apply(action)
            elif not any(texts[index:]):
                break
            elif not self._is_beside_strike(record, index, texts):
                raise record.refusal(BowlIllegalEntry, "files.blank-shot")
            checkpoints.append(((index, record.state, record.frame, record.shot), record.score))
        if self._may_learn(record, cells):
            self._shortcut.learn(cells, checkpoints)

    def _is_unthrown(self, record: Record, place: Place) -> bool:
        if self._has_fill_frames and record.in_fill and record.rack.fresh and place[1] > 1:
            return place[0] == self._last_frame
        return record.is_over or record.frame >= place[0]

    def _is_beside_strike(self, record: Record, index: int, texts: list[str]) -> bool:
        """On paper, the X often stands in a frame's second box."""
        frame, shot = self.places[min(index, len(self.places) - 1)]
        is_next_box = self.places[index + 1 : index + 2] == [(frame, shot + 1)]
        return not record.in_frame and is_next_box and normalise(texts[index + 1]) == "X"


class InSequence(Shots):
    """Cells that are the words of a written game: shots, or whole frames."""

    def __init__(self, rules: Rules[Any], is_padded: bool = False) -> None:
        super().__init__(rules)
        self._is_padded = is_padded
        self._frames = Shortcut()
        self.known_total = self._known_either_way

    def _known_either_way(self, cells: Sequence[str]) -> int | None:
        total = self._shortcut.total(cells)
        return self._frames.total(cells) if total is None else total

    def read(self, record: Record, cells: Sequence[str]) -> None:
        texts = list(map(plain, cells))
        used = len(texts)
        while self._is_padded and used and is_filler(texts[used - 1]):
            used -= 1
        read_game(record, " ".join(texts[:used]))
        for index in range(used, len(texts)):  # misses, until the game is over
            if record.is_over or texts[index] == "-1":
                texts[index] = ""
            elif texts[index]:
                enter(record, texts[index])
        self._learn(record, cells, texts)

    def _learn(self, record: Record, cells: Sequence[str], texts: list[str]) -> None:
        words = [text for text in texts if text]
        if not self._may_learn(record, cells) or tokens_of(" ".join(words)) != [
            *map(normalise, words)
        ]:
            return
        if len(words) == len(record.moves):
            shortcut, groups = self._shortcut, [[move] for move in record.moves]
        elif len(words) == record.frame > 1 and not any("10" in word for word in words):
            shortcut, groups = self._frames, moves_by_frame(record)  # "10" depends on its row
        else:
            return
        states = [self.rules.start(), *(moves[-1].step.state for moves in groups)]
        scores = [0, *accumulate(sum(move.step.points for move in moves) for moves in groups)]
        read = accumulate(map(bool, texts))
        shortcut.learn(cells, [(states[count], scores[count]) for count in read])


class ByFrame(InSequence):
    """A column for each frame."""

    def __init__(self, rules: Rules[Any], sample: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(rules)
        self.known_total = self._frames.total
        # Only before the last frame can `7 / 3` not be a spare and its fill ball.
        early = (cell for cells in sample for cell in cells[: len(rules.frame_sizes) - 1])
        self._slash_parts = any(_SLASHED.fullmatch(cell.strip()) for cell in early)

    def read(self, record: Record, cells: Sequence[str]) -> None:
        # "7,0" is a frame here, and not a German 7.0.
        texts = [cell.strip() if "," in cell else plain(cell) for cell in cells]
        if self._slash_parts:
            texts = [t.replace("/", " ") if _SLASHED.fullmatch(t) else t for t in texts]
        while texts and not texts[-1]:
            texts.pop()
        read_game(record, "|" + "|".join(texts))
        if all(texts) and len(texts) == len(cells):
            self._learn(record, cells, texts)


class InOneCell(InSequence):
    """A whole sheet in one cell. Where commas were not quoted, it spills into further cells."""

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__(rules)
        self.known_total = lambda cells: self._known_either_way(_words(cells))

    def read(self, record: Record, cells: Sequence[str]) -> None:
        super().read(record, _words(cells))


def _words(cells: Sequence[str]) -> list[str]:
    return " ".join(cells).replace(",", " ").split()
