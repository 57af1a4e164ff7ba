"""An evening's dues: as a table, as JSON, and as a text for the club's chat."""

from collections.abc import Mapping
from typing import Any

from bowlgame.app.reports import Settling
from bowlgame.club import terms
from bowlgame.club.evening import Bill, Charge, Evening
from bowlgame.locale import day_text, say
from bowlgame.match.stored import StoredMatch
from bowlgame.model.result import Result
from bowlgame.values.money import Money
from bowlgame.views.board import labelled_ranking, outcome_of
from bowlgame.views.describe import game_name
from bowlgame.views.tables import Table, titled

_SHOWN = ("pudel", "nines", "kraenze", "last")


def prices_json(prices: Mapping[str, Money]) -> dict[str, int]:
    return {name: price.cents for name, price in prices.items()}


def evening_json(evening: Evening) -> dict[str, object]:
    players = [
        {"name": bill.name, "places": bill.places}
        | {name: bill.counts[name] for name in _SHOWN}
        | {"owes": bill.owes.cents, "points": bill.points}
        for bill in evening.present
    ]
    return {
        "date": evening.date,
        "prices": prices_json(evening.terms.match_prices()),
        "matches": evening.matches,
        "players": players,
        "absent": [{"name": bill.name, "owes": bill.owes.cents} for bill in evening.absent],
        "total": evening.total.cents,
    }


def evening_table(evening: Evening, lang: str) -> tuple[list[str], list[list[object]]]:
    """The titles, and a row for each person and for the sum."""
    rows: list[list[object]] = [
        [
            bill.name,
            " ".join(f"{place}." for place in bill.places)
            if bill.presence == "present"
            else say(f"club.is-{bill.presence}", lang),
            *(bill.counts[name] for name in _SHOWN),
            bill.owes.explain(lang),
        ]
        for bill in evening.bills
    ]
    rows.append([say("sheet.total", lang), "", *[""] * len(_SHOWN), evening.total.explain(lang)])
    return say("book.evening-columns", lang).split("|"), rows


def thrown_table(evening: Evening, lang: str) -> Table:
    """Those who were there, by their points."""
    name, _, *counted, _ = say("book.evening-columns", lang).split("|")
    points = [bill.points for bill in evening.present]
    rows: list[list[Any]] = [
        [
            1 + sum(other > bill.points for other in points),
            *(bill.name, bill.points, *(bill.counts[key] for key in _SHOWN)),
        ]
        for bill in sorted(evening.present, key=lambda bill: -bill.points)
    ]
    titles = ["#", name, say("stats.points", lang), *counted]
    used = [at for at in range(len(titles)) if at < 3 or any(row[at] for row in rows)]
    cells = [[row[at] for at in used] for row in rows]
    return Table(say("web.thrown", lang), [titles[at] for at in used], cells)


def imported_table(games: list[Result], lang: str) -> Table:
    rows = [[game.name or "–", game_name(game.variant, lang), game.row.total] for game in games]
    return titled("web.imported", lang, rows)


def bill_lines(bill: Bill, lang: str) -> list[str]:
    return [_charge_text(charge, lang) for charge in bill.charges]


def _charge_text(charge: Charge, lang: str) -> str:
    return say(f"book.charge-{charge.kind}", lang, **charge._asdict())


def price_label(name: str, lang: str) -> str:
    label = terms.price_label(name)
    return label if isinstance(label, str) else label.explain(lang)


def winners_text(evening: Evening, lang: str) -> str:
    if not (best := evening.winners):
        return ""
    return say("club.winners", lang, names=[bill.name for bill in best], points=best[0].points)


def chat_text(evening: Evening, matches: list[StoredMatch], lang: str, settling: Settling) -> str:
    """It says what each owes in all, so it needs the key."""
    title = [evening.terms.name, say("web.evening-of", lang, day=day_text(evening.date, lang))]
    games = [match_line(m, lang) for m in matches if m.id in evening.matches and m.is_over]
    dues = {
        bill.name: f"{bill.name}: {bill.owes.explain(lang)}"
        + (f" ({say(f'club.is-{bill.presence}', lang)})" if bill.presence != "present" else "")
        for bill in evening.bills
        if bill.owes
    }
    total = [f"{say('sheet.total', lang)}: {evening.total.explain(lang)}"] if dues else []
    if differing := [a for a in settling.accounts if a.open != a.billed]:
        for account in differing:
            key = "club.open-in-all" if account.open else "club.nothing-open"
            own = dues.get(account.name, account.name)
            dues[account.name] = f"{own} → {say(key, lang, amount=account.open)}"
        total.append(f"{say('club.still-open', lang)}: {settling.open.explain(lang)}")
    head = [": ".join(filter(None, title)), winners_text(evening, lang)]
    blocks = head, games, [*dues.values(), *total]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if block)


def match_line(match: StoredMatch, lang: str) -> str:
    sides, game = (
        labelled_ranking(match.variant, match.results, match.names, lang),
        game_name(match.variant, lang),
    )
    if match.is_broken_off:
        return f"{game}: {say('sheet.broken-off', lang)}"
    if match.typed == "losers":
        return f"{game}: {outcome_of(match, lang)}"
    return f"{game}: " + ", ".join(
        f"{name} ({side.score})" for name, side in sides if side.place == 1
    )
