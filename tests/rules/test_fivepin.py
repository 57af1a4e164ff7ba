from itertools import combinations

import pytest

from bowlgame import Game, score
from bowlgame.bowlexception import BowlIllegalEntry

VALUES = {1: 2, 2: 3, 3: 5, 4: 3, 5: 2}


def subsets(pins):
    return [set(some) for size in range(len(pins) + 1) for some in combinations(pins, size)]


def worth(pins):
    return sum(VALUES[pin] for pin in pins)


def counts(game, left):
    return {
        left if entry == "/" else int(entry)
        for entry in game.get_choices()
        if entry.isdigit() or entry == "/"
    }


@pytest.mark.parametrize("leave", subsets(VALUES)[1:], ids=str)
def test_only_the_pins_that_stand_can_fall(leave):
    game = Game("five-pin")
    game.shot(15 - worth(leave), standing=leave)
    assert counts(game, worth(leave)) == set(map(worth, subsets(leave)))
    for second in set(map(worth, subsets(leave))) - {worth(leave)}:
        game.shot(second)
        rests = [leave - fallen for fallen in subsets(leave) if worth(fallen) == second]
        assert counts(game, None) == {worth(third) for rest in rests for third in subsets(rest)}
        game.undo()


@pytest.mark.parametrize("shot", ["2", "2F", "3"])
def test_a_lone_head_pin_is_no_two(shot):
    with pytest.raises(BowlIllegalEntry, match="allowed: 0, 5"):
        score(f"10:3 {shot}", "five-pin", partial=True)


def test_head_pins_splits_and_single_pins_are_counted(cli):
    frames = "10:3 / | HP / | 5:1-2-4-5 0 0 | HS 5 2 | 8:1-2-5 / | 10 5" + " | X" * 3 + " | X X X"
    overall = cli("stats - --json --game five-pin", stdin=f"Name;Shots\nA;{frames}").json["all"]
    rates = [tuple(overall[key].values()) for key in ("single_pin", "head_pins", "splits")]
    assert rates == [(1, 1), (1, 2), (1, 2)]
