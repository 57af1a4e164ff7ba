"""Users' text: decoding it, comparing it, and showing it safely."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_STRAY_MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")
_INVISIBLE = (
    re.compile(  # with joiners, fillers and selectors, which shape a name but make no other
        "[\u00ad\u034f\u061c\u115f\u1160\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
        "\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0100-\U000e01ef]"
    )
)
# Bytes that are no UTF-8: umlauts and accents within a word, as DOS and as Windows write them.
_DOS_LETTER = re.compile(
    "\udc81|[a-zA-Z][\udc84\udc94\udc82][a-z\udce1]|(?<![a-zA-Z])[\udc99\udc9a][a-z]"
)
_WINDOWS_LETTER = re.compile("[\udcfc\udce4\udcf6\udce9\udcc4\udcd6\udcdc\udcdf\udced\udcfd]")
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
    """A small text as editors and shells save it: UTF-8, UTF-16, Windows-1252 or DOS."""
    return data.decode(*encoding_of(data))


def encoding_of(start: bytes) -> tuple[str, str]:
    """The codec and the error handler for a text that starts with these bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    for codec, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if 4 * start[high:200:2].count(0) > len(start[:200]) and 0 not in start[low:200:2]:
            return codec, "replace"
    stray = start.decode(errors="surrogateescape")
    if len(_DOS_LETTER.findall(stray)) > len(_WINDOWS_LETTER.findall(stray)):
        return "cp850", "replace"
    return "utf-8-sig", "bowlgame-cp1252"


def _read_as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """Whatever is no UTF-8 is Windows-1252, so even a file that mixes both reads right."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("bowlgame-cp1252", _read_as_cp1252)
