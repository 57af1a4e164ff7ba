"""A game played through by chance, for an idea of how it goes and how long it takes."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from bowlgame.limits import MOST_ENTRIES
from bowlgame.rules.base import Action, Rules, Shot

USUAL_PLAYERS = 4
_CHANCE_OF_A_PIN, _CHANCE_OF_STOPPING, _GAMES = 0.6, 0.4, 7


def seated(rules: Rules[Any]) -> Rules[Any]:
    """With the usual number of sides."""
    return (
        replace(rules, sides=USUAL_PLAYERS)
        if rules.is_table and not rules.two_sides_only
        else rules
    )


def random_actions(rules: Rules[Any], rng: random.Random) -> Iterator[Action]:
    state = rules.start()
    while actions := rules.actions(state):
        shots = [action for action in actions if isinstance(action, Shot)]
        decisions = [action for action in actions if isinstance(action, str)]
        action: Action
        if not shots or (decisions and rng.random() < _CHANCE_OF_STOPPING):
            action = rng.choice(decisions)
        else:
            pins = sum(rng.random() < _CHANCE_OF_A_PIN for _ in range(rules.rack(state).standing))
            pins = pins if rng.random() < 0.8 else rng.choice(shots).pins
            action = min(shots, key=lambda shot: abs(shot.pins - pins))
        yield action
        state = rules.step(state, action).state


@lru_cache(maxsize=256)
def typical_shots(rules: Rules[Any]) -> int:
    """Of a whole match: of two sides where the game takes just two, and else of four players."""
    games = (
        islice(random_actions(seated(rules), random.Random(n)), MOST_ENTRIES) for n in range(_GAMES)
    )
    shots = sorted(sum(isinstance(action, Shot) for action in game) for game in games)[_GAMES // 2]
    return shots if rules.is_table else shots * USUAL_PLAYERS
