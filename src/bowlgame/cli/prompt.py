"""Asking for entries at a terminal."""

import sys

from bowlgame.cli.options import Invocation
from bowlgame.cli.output import show
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_CHARACTERS
from bowlgame.locale import Text
from bowlgame.text import decode

YES, NO = ("y", "yes", "j", "ja"), ("n", "no", "nein")
MOST_INPUT_BYTES = 4 * MOST_CHARACTERS + 4
"""Enough to exceed the limit on characters in any encoding, so that nothing is cut silently."""


def question(call: Invocation, record: Record) -> str:
    """Names the place, and the pins standing or the decisions."""
    from bowlgame.views.boxes import decision_word, local_mark  # which only a terminal needs

    rules = record.rules
    frame = Text(f"cli.{rules.frame_word}", number=record.frame + 1)
    actions = rules.actions(record.state)
    decisions = [
        f"{decision_word(rules, a, call.lang)} = {a}"
        if a.isdigit() and rules.decision_name(a)
        else local_mark(rules, a, call.lang)
        for a in actions
        if isinstance(a, str)
    ]
    key = (
        "cli.ask-decision"
        if record.awaits_decision
        else "cli.ask-shot-or"
        if decisions
        else "cli.ask-shot"
    )
    return call.say(
        key, frame=frame, shot=record.shot + 1, standing=record.rack.standing, decisions=decisions
    )


def ask(prompt: str) -> str | None:
    """One line of standard input, or None at its end."""
    show(prompt, sys.stderr)
    line = sys.stdin.buffer.readline(MOST_INPUT_BYTES) if sys.stdin else b""
    return decode(line).strip() if line else None


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
