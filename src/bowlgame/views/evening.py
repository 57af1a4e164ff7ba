"""An evening's dues, as a table and as JSON."""

from bowlgame.club.fines import Evening, Guest, Prices
from bowlgame.locale import say

_SHOWN = ("pudel", "nines", "kraenze", "last")


def prices_json(prices: Prices) -> dict[str, int]:
    return {name: price.cents for name, price in prices.items()}


def evening_json(evening: Evening) -> dict[str, object]:
    players = [
        {"name": guest.name, "places": guest.places}
        | {name: guest.counts[name] for name in _SHOWN}
        | {"owes": guest.owes(evening.prices).cents}
        for guest in evening.guests
    ]
    return {
        "date": evening.date,
        "prices": prices_json(evening.prices),
        "matches": evening.matches,
        "players": players,
        "total": evening.total.cents,
    }


def evening_table(evening: Evening, lang: str) -> tuple[list[str], list[list[object]]]:
    """The titles, and a row for each guest and for the sum."""
    rows: list[list[object]] = [
        [
            guest.name,
            " ".join(f"{place}." for place in guest.places),
            *(guest.counts[name] for name in _SHOWN),
            guest.owes(evening.prices).explain(lang),
        ]
        for guest in evening.guests
    ]
    rows.append([say("sheet.total", lang), "", *[""] * len(_SHOWN), evening.total.explain(lang)])
    return say("book.evening-columns", lang).split("|"), rows


def bill_lines(guest: Guest, prices: Prices, lang: str) -> list[str]:
    return [
        say(f"book.charge-{charge.price}", lang, times=charge.times, each=charge.each)
        for charge in guest.bill(prices)
    ]
