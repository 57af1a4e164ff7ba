"""The time, and the evening that it belongs to."""

from datetime import datetime, timedelta

_NIGHT = timedelta(hours=6)
"""A match that starts before this time of day belongs to the evening before."""


def now() -> datetime:
    return datetime.now().astimezone()


def timestamp() -> str:
    return now().isoformat(timespec="seconds")


def evening_of(moment: datetime) -> str:
    return (moment - _NIGHT).date().isoformat()


def tonight() -> str:
    return evening_of(now())
