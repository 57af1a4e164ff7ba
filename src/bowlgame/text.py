"""Users' text: decoding it, comparing it, and showing it safely."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from math import inf

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_STRAY_MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")
_INVISIBLE = (
    re.compile(  # with joiners, fillers and selectors, which shape a name but make no other
        "[\u00ad\u034f\u061c\u115f\u1160\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
        "\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0100-\U000e01ef]"
    )
)
# What Excel writes in English and German. With more to choose from, short files are often misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp850"]
_LOOK_ALIKES = str.maketrans(dict.fromkeys("’‘‛ʼʻ´′", "'") | dict.fromkeys("‐‑‒–—−", "-"))


def is_control(character: str) -> bool:
    """Whether a terminal or a line of text would obey the character rather than show it."""
    category = unicodedata.category(character)
    return category in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_CONTROLS


def printable(text: str) -> str:
    """The text with its control characters spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if is_control(c) else c for c in text)


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def name_key(name: str) -> str:
    """What two spellings of a name share if nobody would take them for two names.

    The scorebook stores these keys, so a change needs a migration.
    """
    if not name.isascii():
        name = name.encode(errors="replace").decode().translate(_LOOK_ALIKES)
        name = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold()
        name = unicodedata.normalize("NFKC", name).translate(_LOOK_ALIKES)
    return " ".join(name.casefold().replace("`", "'").split())


def tidy(name: str) -> str:
    """With single spaces, and without the invisible marks that come with pasted text."""
    return " ".join(unicodedata.normalize("NFC", _STRAY_MARKS.sub("", name)).split())


@lru_cache(maxsize=4096)
def words_of(title: str) -> str:
    """`Frame1_Ball 2 (Würfe)` as `frame 1 ball 2 wurfe`."""
    plain = unicodedata.normalize("NFKD", title[:80].casefold())
    return " ".join(re.findall("[a-z]+|[0-9]+", re.sub("[\u0300-\u036f]", "", plain)))


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:80].lower(), list(known), n=1, cutoff=0.55)), None)


def decode(data: bytes) -> str:
    """A small text as editors and shells save it."""
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")


def encoding_of(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # Neither the look of a score sheet nor the letters of a few names say anything about a file.
    matches = from_bytes(
        sample,
        cp_isolation=_ENCODINGS,
        cp_exclusion=None if 0 in sample else ["utf_16_le", "utf_16_be"],
        threshold=inf,
        language_threshold=1,
        preemptive_behaviour=False,
    )
    # A text is never valid UTF-8 by chance, however odd it looks.
    best = min(matches, key=lambda match: match.encoding != "utf_8" or 0 in sample)
    return codecs.lookup(best.encoding).name
