"""The one reader for a written game: counts, frames, or shots run together."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from string import digits
from typing import Any

from bowlgame.bowlexception import BowlAmbiguous, BowlBadNotation, BowlError
from bowlgame.engine.entry import NUMBER, UNDO_WORDS, enter, is_undo, normalise, shot_pattern
from bowlgame.engine.record import Record, too_many_entries
from bowlgame.limits import MOST_ENTRIES
from bowlgame.locale import Text
from bowlgame.rules.base import Rules, is_plain_count
from bowlgame.values.numbers import shown

BAR = "|"
_TOKEN = re.compile(r"""\||(?:\([0-9]\)|[^\s,;|\[\]{}()"'])+""")
_TWO_OR_THREE_SHOTS = re.compile(r"-[0-9]{1,2}|[0-9]{2,3}")
_LEAVE = re.compile(r":[0-9]+(?:-[0-9]+)*")
_LONGEST_FRAME = 3
_DIGITS = set(digits)


def read_game(record: Record, shots: object) -> None:
    """Plays a text or a list of shots onto the record: all of it, or none and an error."""
    before = record.copy()
    try:
        if isinstance(shots, str):
            _Reader(record, shots).read()
        else:
            _read_items(record, shots)
    except BowlError:
        record.return_to(before)
        raise


def tokens_of(text: str) -> list[str]:
    """The words and bars of a text."""
    return _TOKEN.findall(normalise(text))


def looks_like_shots(rules: Rules[Any], word: str) -> bool:
    """Whether a word is spelled like one or more shots, legal or not."""
    return (
        word == BAR or bool(NUMBER.fullmatch(word)) or not shot_pattern(type(rules)).sub("", word)
    )


def _read_items(record: Record, shots: object) -> None:
    try:
        if not isinstance(shots, Iterable) or isinstance(shots, bytes | set | frozenset | dict):
            raise TypeError
        items = list(islice(shots, MOST_ENTRIES + 1))
    except TypeError:
        raise BowlBadNotation(Text("errors.not-a-game", text=shown(shots))) from None
    if len(items) > MOST_ENTRIES:
        raise too_many_entries()
    if all(isinstance(item, str) for item in items):
        _Reader(record, " ".join(items)).read()
        return
    for item in items:
        record.undo() if is_undo(item) else enter(record, item)


@lru_cache(maxsize=64)
def _lone_counts(rules: Rules[Any]) -> set[str]:
    """The digits, but for those that are a whole frame by themselves, as a 9 is in no-tap."""
    start = rules.start()
    legal = filter(is_plain_count, rules.actions(start))
    return _DIGITS - {str(shot.pins) for shot in legal if rules.step(start, shot).closes_frame}


class _Reader:
    def __init__(self, record: Record, text: str) -> None:
        self.record = record
        self.tokens = tokens_of(text)
        lower = _TOKEN.findall(text) if text != text.upper() else []
        self.as_typed = {word.upper(): word for word in lower}
        self.words = [token for token in self.tokens if token != BAR]
        if len(self.words) > MOST_ENTRIES:
            raise too_many_entries()
        rules = record.rules
        self.has_bars = len(self.words) < len(self.tokens)
        self.frames_left = len(rules.frame_sizes) - record.frame
        # Only where X spells the one count above 9 can digits stand side by side.
        self.digits_are_shots = rules.bowling_marks and sum(rules.pin_values) <= 10
        self.single = shot_pattern(type(rules))
        self.part = shot_pattern(type(rules), "[0-9]") if self.digits_are_shots else self.single
        self.runs_together = len(self.tokens) == 1
        self.numbers_are_frames = self.digits_are_shots and self._is_written_in_frames()

    def read(self) -> None:
        record = self.record
        previous = None
        words_left = len(self.words)
        for token in self.tokens:
            if token == BAR:
                self._check_bar(previous, is_last=not words_left)
            else:
                words_left -= 1
                if self.has_bars and previous not in (None, BAR) and not record.in_frame:
                    self._refuse_overflow(token)
                self._read_word(token, is_last=not words_left)
            previous = token

    def _is_written_in_frames(self) -> bool:
        """Whether `72` is a frame or a wrong count: the other words of the text decide."""
        if len(self.words) == 1:
            return len(self.words[0]) >= max(_LONGEST_FRAME + 1, 2 * self.frames_left)
        # The last frame may be written shot by shot, and so may a frame that is only begun.
        has_marks = not all(map(NUMBER.fullmatch, set(self.words) - _DIGITS))
        body = self.words[: min(self.frames_left - 1, len(self.words) - has_marks)]
        counts = sum(map(_lone_counts(self.record.rules).__contains__, body))
        frames = sum(
            map(self._looks_like_frame, self.words[: None if has_marks else self.frames_left + 1])
        )
        return frames > counts and (has_marks or len(self.words) <= self.frames_left + 2)

    def _looks_like_frame(self, word: str) -> bool:
        if len(word) == 1:
            return False
        if NUMBER.fullmatch(word):
            return word != "10" and bool(_TWO_OR_THREE_SHOTS.fullmatch(word))
        return len(self._parts(word)) > 1

    def _parts(self, word: str) -> list[str]:
        """The shots of a word; an unreadable word stays whole, to be refused as it was typed."""
        if len(word) == 1:
            return [word]
        if NUMBER.fullmatch(word):
            if not self.numbers_are_frames:
                return [word]
        elif self.single.fullmatch(word):
            return [word]
        parts = [found[0] for found in self.part.finditer(word)]
        return parts if "".join(parts) == word else [word]

    def _read_word(self, word: str, is_last: bool) -> None:
        record = self.record
        if word in UNDO_WORDS:
            record.undo()
            return
        parts = self._parts(word)
        if len(parts) == 1:
            enter(record, self.as_typed.get(word, word))
            return
        # Between bars, the bars are the borders. Elsewhere a word of several shots is a frame.
        claims_frame = not (self.runs_together or self.has_bars)
        if claims_frame and record.in_frame and not record.in_fill and word != "10":
            raise record.refusal(BowlBadNotation, "errors.frame-starts-late", text=shown(word))
        index = 0
        while index < len(parts):
            if index and not record.in_frame and not self.runs_together:
                self._refuse_overflow(word)
            record.require_open()
            if parts[index : index + 2] == ["1", "0"] and self._is_ten(word, len(parts)):
                index += 1
                parts[index] = "10"
            enter(record, parts[index])
            index += 1
        if claims_frame and record.in_frame and not record.in_fill and not is_last:
            raise record.refusal(BowlBadNotation, "errors.frame-too-short")

    def _is_ten(self, word: str, shots: int) -> bool:
        """Whether the `10` that comes next in the word is one count, and not one and a miss."""
        record = self.record
        standing, is_fresh = record.rack
        if standing != 10:
            return False
        if not is_fresh:  # after misses, where two more shots would not fit
            is_last_shot = record.shot + 1 == record.rules.frame_sizes[record.frame]
            return word == "10" or (is_last_shot and not self.runs_together)
        if word != "10" and shots <= _LONGEST_FRAME:
            return False
        others = _LEAVE.sub("", " ".join(self.words)).replace("10", "")
        if "0" in others or "X" in others:
            return False
        if "-" in others:
            return True
        raise record.refusal(BowlAmbiguous, "errors.ambiguous-ten")

    def _check_bar(self, previous: str | None, is_last: bool) -> None:
        record = self.record
        if previous is None or is_last or record.in_fill or record.is_over:
            return
        if record.in_frame or previous == BAR:
            raise record.refusal(BowlBadNotation, "errors.frame-too-short")

    def _refuse_overflow(self, word: str) -> None:
        record = self.record
        record.require_open()
        last = record.moves[-1] if record.moves else None
        error = BowlBadNotation(Text("errors.frame-too-long", text=shown(word)))
        raise error._at(last.frame + 1, last.shot + 2, record.rules.frame_word) if last else error
