"""What becomes of a bank statement's lines, in words and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from bowlgame.app.bank import Review, Verdict
from bowlgame.locale import say
from bowlgame.text import shortened
from bowlgame.values.money import Money
from bowlgame.views.club import line_text
from bowlgame.views.tables import Table, titled


def verdict_text(verdict: Verdict, lang: str) -> str:
    if not verdict.line or verdict.why:
        return verdict.why.explain(lang) if verdict.why else ""
    if verdict.line.cancelled:
        return say("bank.is-skip", lang)
    what = line_text(replace(verdict.line, text="", in_bank=False), lang)
    return say("bank.was-booked", lang, what=what) if verdict.state == "known" else what


def review_tables(review: Review, lang: str) -> list[Table]:
    def rows(state: str) -> Iterator[list[Any]]:
        for verdict in (each for each in review.verdicts if each.state == state):
            number, day, payer, text, amount, *_ = verdict.source
            about = [shortened(payer, 30), shortened(text, 30), amount, verdict_text(verdict, lang)]
            yield [number, date.fromisoformat(day) if day else None, *about]

    return [
        titled("bank.lines", lang, [*rows(state)])._replace(caption=say(f"bank.{state}", lang))
        for state in ("new", "left-out", "unclear")
    ]


def counts_of(review: Review) -> dict[str, int]:
    skipped = sum(v.state == "new" and bool(v.line and v.line.cancelled) for v in review.verdicts)
    return {
        "booked": review.count_of("new") - skipped,
        "known": review.count_of("known"),
        "left_out": review.count_of("left-out") + skipped,
        "unclear": review.count_of("unclear"),
    }


def agreement_text(review: Review, lang: str) -> str:
    if not review.last_day:
        return ""
    values = {"date": review.last_day, "book": review.in_book, "statement": review.on_statement}
    if review.on_statement is None:
        return say("bank.in-book", lang, **values)
    gap = Money(abs(review.on_statement.cents - review.in_book.cents))
    return say("bank.differs" if gap else "bank.agrees", lang, amount=gap, **values)


def review_json(review: Review) -> dict[str, Any]:
    lines = [
        {"line": source.number, "date": source.date or None, "payer": source.payer}
        | {"text": source.text, "amount": source.amount.cents, "state": state}
        | {"name": line and line.name, "why": why and why.explain("en")}
        for source, _, state, line, why, _ in review.verdicts
    ]
    return counts_of(review) | {"bank": review.in_book.cents, "lines": lines}
