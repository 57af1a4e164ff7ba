"""How an action is written: as an entry that restores it, and as a mark on a sheet."""

from functools import lru_cache
from typing import Any

from bowlgame.rules.base import LATE_CLEAR, SPARE, STRIKE, Action, Rules, Shot, Step, is_plain_count
from bowlgame.rules.racks import is_split

_CLEARING_MARKS = {STRIKE: "X", SPARE: "/"}


def spell_entry(rules: Rules[Any], state: Any, action: Action) -> str:
    """The same in every language, and with all the facts of a shot."""
    if isinstance(action, str):
        return action
    text = action.mark or str(action.pins)
    if not action.mark and action.pins == rules.rack(state).standing:
        text = _CLEARING_MARKS.get(rules.step(state, action).cleared, text)
    text = _with_foul(f"({text})" if action.split else text, action)
    return f"{text}:{spell_leave(action.standing)}" if action.standing else text


def spell_mark(rules: Rules[Any], state: Any, action: Action, step: Step[Any]) -> str:
    """What the scorer would write in the box. It reads back to the same score."""
    if isinstance(action, str):
        return action
    if action.mark or not rules.bowling_marks:
        text = action.mark or str(action.pins)
    elif step.cleared == LATE_CLEAR and rules.late_clear_as_x:
        text = "X"
    elif not step.cleared and leaves_split(rules, state, action):
        text = f"({action.pins})"
    else:
        text = _CLEARING_MARKS.get(step.cleared) or str(action.pins or "-")
    return _with_foul(text, action)


def spell_leave(leave: frozenset[int]) -> str:
    return "-".join(map(str, sorted(leave)))


@lru_cache(maxsize=256)
def spell_allowed(rules: Rules[Any], state: Any, actions: tuple[Action, ...]) -> list[str]:
    """The choices in short, for a message: `0-3`, `/`, `F`."""
    counts = [a.pins for a in actions if is_plain_count(a)]
    runs: list[list[int]] = []
    for count in counts:
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    words = [
        spell_entry(rules, state, action)
        for action in actions
        if isinstance(action, str) or not (action.foul and action.pins)
    ]
    numbers = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return numbers + [word for word in words if not (counts and word.isdigit())]


def has_splits(rules: Rules[Any]) -> bool:
    return rules.bowling_marks and len(rules.pin_values) == 10


def leaves_split(rules: Rules[Any], state: Any, shot: Shot) -> bool:
    """Whether the shot was marked as a split, or its recorded leave is one."""
    if shot.standing and has_splits(rules) and rules.rack(state).fresh:
        return is_split(shot.standing)
    return shot.split


def _with_foul(text: str, shot: Shot) -> str:
    if not shot.foul:
        return text
    return f"{text}F" if shot.pins else "F"
