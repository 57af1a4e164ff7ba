"""Asking for entries at a terminal."""

import sys

from bowlgame.cli.common import Session
from bowlgame.limits import MOST_CHARACTERS
from bowlgame.record import Record
from bowlgame.spelling import spell_allowed
from bowlgame.text import decode

MOST_INPUT_BYTES = 4 * MOST_CHARACTERS + 4
"""Enough to exceed the limit on characters in any encoding, so that nothing is cut silently."""


def question(session: Session, record: Record, frame: int, shot: int) -> str:
    """Names the place, counted from 1, and the pins standing or the decisions."""
    allowed = spell_allowed(record.rules, record.state)
    if record.awaits_decision:
        return session.say("cli.ask-decision", frame=frame, allowed=allowed)
    decisions = [action for action in record.rules.actions(record.state) if isinstance(action, str)]
    key = "cli.ask-shot-or" if decisions else "cli.ask-shot"
    return session.say(
        key, frame=frame, shot=shot, standing=record.rack.standing, decisions=decisions
    )


def ask(prompt: str) -> str | None:
    """One line of standard input, or None at its end."""
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline(MOST_INPUT_BYTES) if sys.stdin else b""
    return decode(line).strip() if line else None
