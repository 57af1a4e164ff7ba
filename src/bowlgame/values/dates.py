"""Dates as people and spreadsheets write them."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Literal

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.text import words_of
from bowlgame.values.clock import evening_of
from bowlgame.values.numbers import shown

Order = Literal["dmy", "mdy"]

_MONTHS = (
    "jan|januar|january|janner",
    "feb|februar|february",
    "mar|mrz|marz|march|maerz",
    "apr|april",
    "may|mai",
    "jun|june|juni",
    "jul|july|juli",
    "aug|august",
    "sep|sept|september",
    "oct|okt|october|oktober",
    "nov|november",
    "dec|dez|december|dezember",
)
MONTH_NUMBERS = {name: n for n, names in enumerate(_MONTHS, 1) for name in names.split("|")}
_TIME = re.compile(
    r"(?:[ ,]\s*|(?<=\d)T)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?\s*(?P<utc>(?:Z|UTC|GMT)\b)?"
    r"(?:(?P<sign>[-+])(?P<hours>0\d|1[0-4]):?(?P<minutes>00|30|45)?(?![\d:]))?",
    re.IGNORECASE,
)
_DOTTED = re.compile(r"\d\.\s?\d+\.\s?\d")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SERIALS = range(20_000, 80_000)
FIRST_YEAR, LAST_YEAR = 1800, 2199


def readings(cell: str) -> dict[Order | None, date]:
    """The dates that a cell can mean: under None where the order is certain, else by order."""
    text = cell.strip()[:80]
    if re.fullmatch(r"\d{5}([.,]\d+)?", text, re.ASCII) and int(text[:5]) in _SERIALS:
        return {None: _evening(_SPREADSHEET_EPOCH + timedelta(float(text.replace(",", "."))))}
    if re.fullmatch(r"1\d{9}(\d{3})?", text, re.ASCII):  # seconds or milliseconds since 1970
        return {None: _evening(datetime.fromtimestamp(int(text[:10]), UTC))}
    if not (found := _TIME.search(text)):
        return _days(text)
    try:
        days, clock = _days(text[: found.start()]), _clock(found)
        return {order: _evening(datetime.combine(day, clock)) for order, day in days.items()}
    except (ValueError, OverflowError, OSError):  # no such time, or a year out of all range
        return {}


def _clock(found: re.Match[str]) -> time:
    hour, zone = int(found["hour"]) % 24, None
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    if found["utc"] or found["hours"]:
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        zone = timezone(-offset if found["sign"] == "-" else offset)
    return time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=zone)


def _evening(moment: datetime) -> date:
    """In local time. Midnight to the second is how programs write a date without a time."""
    local = moment.astimezone() if moment.tzinfo else moment
    is_bare_date = time() in (moment.time(), local.time())
    return local.date() if is_bare_date else date.fromisoformat(evening_of(local))


def _days(text: str) -> dict[Order | None, date]:
    if re.fullmatch(r"(19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    words = words_of(text).split()
    numbers = [word for word in words if word.isdigit()]
    months = [MONTH_NUMBERS[word] for word in words if word in MONTH_NUMBERS]
    candidates: dict[Order | None, tuple[str, int, str]] = {}
    if len(months) == 1 and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        candidates[None] = year, months[0], day
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        candidates[None] = numbers[0], int(numbers[1]), numbers[2]
    elif len(numbers) == 3:
        first, second, year = numbers
        candidates["dmy"] = year, int(second), first
        candidates["mdy"] = year, int(first), second
    found = {order: read for order, parts in candidates.items() if (read := _date(*parts))}
    if "dmy" in found and _DOTTED.search(text):  # nobody writes the month first with dots
        return {None: found["dmy"]}
    return found


def _date(year: str, month: int, day: str) -> date | None:
    century = {2: 1900 if int(year) > 68 else 2000, 4: 0}.get(len(year))
    try:
        return None if century is None else date(century + int(year), month, int(day))
    except (ValueError, OverflowError):
        return None


def read_date(text: str, order: Order | None = None) -> date:
    """One that was typed. It must mean one day only, unless the writer's order is known."""
    found = readings(text)
    days = {found[order]} if order in found else set(found.values())
    if len(days) > 1:
        raise BowlBadOption(Text("errors.unclear-date", text=shown(text)))
    if not days or not FIRST_YEAR <= min(days).year <= LAST_YEAR:
        raise BowlBadOption(
            Text("errors.bad-date", text=shown(text), years=f"{FIRST_YEAR}-{LAST_YEAR}")
        )
    return days.pop()
