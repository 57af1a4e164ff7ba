"""Dates, numbers and money as a reader's region writes them.

A page's language is a tag such as `de-AT-u-cu-eur`: the language, the region and the currency.
"""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel import Locale, UnknownLocaleError, dates, numbers
from babel.core import get_global


@lru_cache(maxsize=256)
def page_tag(language: str, accepted: str, currency: str = "") -> str:
    """`accepted` is a browser's Accept-Language. Without a currency, it is the region's."""
    tags = [item.partition(";")[0].strip().split("-") for item in accepted.split(",")]
    named = [(tag[0].lower(), tag[-1].upper()) for tag in tags if tag[1:] and len(tag[-1]) == 2]
    first = tags[0][0].lower()
    # Who reads the pages in another language still lives where the first one says.
    homes = [*(region for spoken, region in named if spoken == first), _likely_region(first)]
    homes = [home for home in homes if numbers.get_territory_currencies(home)]
    regions = [*(region for spoken, region in named if spoken == language), *homes]
    region = next((r for r in regions if _exists(language, r)), _likely_region(language))
    currency = currency or numbers.get_territory_currencies([*homes, region][0])[0]
    return f"{language}-{region}-u-cu-{currency.lower()}"


def currency_of(tag: str) -> str:
    return tag[-3:].upper()


def currency_sign(tag: str) -> str:
    return numbers.get_currency_symbol(currency_of(tag), _locale(tag))


@lru_cache(maxsize=4096)
def money(cents: int, tag: str) -> str:
    amount = Decimal(cents).scaleb(-2)
    return numbers.format_currency(
        amount, currency_of(tag), locale=_locale(tag), currency_digits=False
    )


@lru_cache(maxsize=4096)
def day(iso_date: str, tag: str, with_year: bool) -> str:
    skeleton = "yMMMEd" if with_year else "MMMEd"
    return dates.format_skeleton(skeleton, date.fromisoformat(iso_date), locale=_locale(tag))


@lru_cache(maxsize=64)
def separator(kind: Literal["decimal", "thousands"], tag: str) -> str:
    symbol = numbers.get_decimal_symbol if kind == "decimal" else numbers.get_group_symbol
    return symbol(_locale(tag))


def date_order(tag: str) -> Literal["dmy", "mdy"] | None:
    """None where the year comes first, which says nothing about 1/2/2026."""
    pattern = dates.get_date_format("short", _locale(tag)).pattern
    return "dmy" if pattern.startswith("d") else "mdy" if pattern.startswith("M") else None


@lru_cache(maxsize=64)
def _locale(tag: str) -> Locale:
    language, region = tag.split("-")[:2]
    return Locale(language, region)


def _exists(language: str, region: str) -> bool:
    with suppress(UnknownLocaleError):
        return bool(Locale(language, region))
    return False


def _likely_region(language: str) -> str:
    return str(get_global("likely_subtags").get(language, "")).rpartition("_")[2]
