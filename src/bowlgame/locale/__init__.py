"""Messages in English and German.

The key `errors.negative` names the table `[negative]` in `errors.toml`, with `en` and `de`.
In a message, `{pins:# pin|# pins}` picks singular or plural. A list is joined by commas, and its
last item by a word where one is given: `{names:and}`.
"""

import os
import sys
from functools import cache
from string import Formatter
from typing import Any

from bowlgame.text import printable, shortened

LANGUAGES = ("en", "de")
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


@cache
def _pieces(key: str, lang: str) -> list[tuple[str, str | None, str | None, str | None]]:
    area, _, name = key.partition(".")
    return list(Formatter().parse(messages(area)[name][lang]))


@cache
def messages(area: str) -> dict[str, dict[str, str]]:
    import tomllib
    from pathlib import Path

    return tomllib.loads(Path(__file__).with_name(f"{area}.toml").read_text(encoding="utf-8"))


def system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), "")
    if not setting and sys.platform == "win32":
        import locale

        setting = locale.getlocale()[0] or ""
    return "de" if setting.lower().startswith(("de", "german")) else "en"


def _spelled(value: Any, form: str, lang: str) -> str:
    if "|" in form:
        return form.split("|")[0 if value == 1 else 1].replace("#", _spelled(value, "", lang))
    if isinstance(value, int):  # Python refuses to print the longest
        return "10^38+" if value.bit_length() > 128 else str(value)
    if hasattr(value, "explain"):  # a Text, or an error
        return str(value.explain(lang))
    if isinstance(value, list | tuple):
        items = [_spelled(item, "", lang) for item in value]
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
    text = f"{number:.{places}f}"
    return text.replace(".", ",") if lang == "de" else text


def grouped(number: int, lang: str) -> str:
    text = f"{number:,}"
    return text.replace(",", ".") if lang == "de" else text


def day_text(iso_date: str, lang: str) -> str:
    return ".".join(reversed(iso_date.split("-"))) if lang == "de" else iso_date
