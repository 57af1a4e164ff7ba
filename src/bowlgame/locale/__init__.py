"""Messages, from one catalogue a language. What a catalogue lacks is said in English.

The key `errors.negative` names `negative` under `errors` in `en.json`. In a message,
`{pins:# pin|# pins}` picks a plural form. A list is joined by commas, and its last item by a word
where one is given: `{names:and}`;
`{doubts:lines}` gives each a line. `{date:day}` writes a date as its reader does.

A terminal's language is plain, such as `de`. A page's is a tag with a region (see `region`), and a
page says `name@page` in place of `name` where a catalogue has it.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import cache, lru_cache
from string import Formatter
from typing import Any, Literal

from bowlgame.text import printable, shortened

ENGLISH = "en"
_FOLDER = os.path.dirname(__file__)  # noqa: PTH120 - pathlib would slow every start
_FILES = os.listdir(_FOLDER)  # noqa: PTH208
LANGUAGES = (ENGLISH, *sorted({name[:-5] for name in _FILES if name.endswith(".json")} - {ENGLISH}))
_LONGEST_VALUE = 300


class Text:
    """A message whose language is not chosen yet. It can be a value of another message."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def explain(self, lang: str) -> str:
        return say(self.key, lang, **self.values)


def say(key: str, lang: str, /, **values: object) -> str:
    said = ""
    for text, name, form, _ in _pieces(key, lang):
        said += text + _spelled(values[name], form or "", lang) if name else text
    return said


def language_of(lang: str) -> str:
    return lang.partition("-")[0]


def is_for_page(lang: str) -> bool:
    return "-" in lang


@lru_cache(maxsize=8192)
def _pieces(key: str, lang: str) -> list[tuple[str, str | None, str | None, str | None]]:
    area, _, name = key.partition(".")
    own = catalogue(language_of(lang)).get(area, {})
    messages = own if name in own else catalogue(ENGLISH)[area]
    for_page = messages.get(f"{name}@page") if is_for_page(lang) else None
    return list(Formatter().parse(for_page or messages[name]))


@cache
def catalogue(language: str) -> dict[str, dict[str, str]]:
    import json

    with open(f"{_FOLDER}/{language}.json", encoding="utf-8") as file:  # noqa: PTH123
        areas: dict[str, dict[str, str]] = json.load(file)
    return areas


def system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), "")
    if not setting and sys.platform == "win32":
        import locale

        setting = locale.getlocale()[0] or ""
    word = setting.lower().replace(".", "_").replace("-", "_").partition("_")[0]
    if len(word) > 3:  # Windows says "German_Germany"
        return next(
            (own for own in LANGUAGES if say("language.windows-name", own) == word), ENGLISH
        )
    return word if word in LANGUAGES else ENGLISH


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(say("language.plural", lang))


def _spelled(value: Any, form: str, lang: str) -> str:
    if "|" in form:
        forms = form.split("|")
        chosen = _plural_rule(language_of(lang))(value) if isinstance(value, int) else -1
        return forms[min(chosen, len(forms) - 1)].replace("#", _spelled(value, "", lang))
    if form == "day" and isinstance(value, str) and value.count("-") == 2:
        return day_text(value, lang)
    if isinstance(value, int):  # Python refuses to print the longest
        return "10^38+" if value.bit_length() > 128 else str(value)
    if hasattr(value, "explain"):  # a Text, or an error
        return str(value.explain(lang))
    if isinstance(value, list | tuple):
        items = [_spelled(item, "", lang) for item in value]
        if form == "lines":
            return "\n".join(items)
        if form and items[1:]:
            items[-2:] = [f"{items[-2]} {form} {items[-1]}"]
        return ", ".join(items)
    return printable(shortened(str(value), _LONGEST_VALUE))


def os_cause(error: Exception) -> Text:
    """Why the system refused a file, translated for the causes that users meet."""
    import errno

    number = getattr(error, "errno", None) or 0
    key = {
        errno.ENOENT: "errors.os-missing",
        errno.EACCES: "errors.os-forbidden",
        errno.EROFS: "errors.os-forbidden",
        errno.EISDIR: "errors.os-folder",
        errno.ENOSPC: "errors.os-full",
    }.get(number, "errors.os-other")
    return Text(key, detail=getattr(error, "strerror", None) or str(error))


def decimal(number: float, lang: str, places: int = 1) -> str:
    return f"{number:.{places}f}".replace(".", _separator("decimal", lang))


def grouped(number: int, lang: str) -> str:
    return f"{number:,}".replace(",", _separator("thousands", lang))


def day_text(iso_date: str, lang: str) -> str:
    year, month, day = iso_date.split("-")
    if is_for_page(lang):
        from bowlgame.locale import region

        return region.day(iso_date, lang, with_year=int(year) != time.localtime().tm_year)
    return say("language.day", lang, year=year, month=month, day=day)


def _separator(kind: Literal["decimal", "thousands"], lang: str) -> str:
    if is_for_page(lang):
        from bowlgame.locale import region

        return region.separator(kind, lang)
    return say("language.decimal" if kind == "decimal" else "language.thousands", lang)
