import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowlgame import BowlingGame, Game, KegelFrame, score
from bowlgame import bowlexception as errors
from tests.support import SPEC_GAME, naive_tenpin, random_tenpin


@given(st.randoms(use_true_random=True))
def test_agrees_with_a_look_ahead_scorer(rng):
    shots = random_tenpin(rng)
    assert score(shots) == score(" ".join(map(str, shots))) == naive_tenpin(shots)


@given(st.randoms(use_true_random=True))
def test_refuses_what_a_look_ahead_scorer_refuses(rng):
    for _ in range(20):
        shots = random_tenpin(rng)
        at = rng.randrange(len(shots) + 1)
        shots[at : at + rng.randint(0, 1)] = rng.choices(range(-2, 13), k=rng.randint(0, 2))
        for written in (shots, iter(shots), " ".join(map(str, shots))):
            try:
                total = score(written)
            except errors.BowlError:
                total = None
            assert total == naive_tenpin(shots), shots


@pytest.mark.parametrize("kind", [float, np.int8, np.uint64, np.float32, Decimal, Fraction])
def test_a_number_that_equals_an_integer_is_that_integer(kind):
    shots = list(map(kind, SPEC_GAME))
    assert score(shots) == score(iter(shots)) == score(np.array(shots)) == 133
    game = Game()
    game.shot(kind(7))
    assert type(game.get_score()) is int


@pytest.mark.parametrize("pins", [-1, 2.5, float("nan"), float("inf"), None, [3], "abc", 1j])
def test_what_is_no_count_is_refused_on_every_path(pins):
    with pytest.raises(errors.BowlIllegalEntry):
        Game().shot(pins)
    with pytest.raises(errors.BowlError):
        score([pins, *SPEC_GAME[1:]])


def test_the_score_holds_the_bonuses_thrown_so_far():
    assert score([10, 3], partial=True) == 16
    assert score([10, 3], "simple-bowling", partial=True) == 13


def test_a_held_frame_stays_true_after_undo():
    game = BowlingGame()
    first = game.get_frame()
    first.shot(10)
    second = game.get_frame()
    game.undo()
    assert game.get_frame() is first and not first.is_over()
    with pytest.raises(errors.BowlIllegalEntry, match="has not been reached"):
        second.shot(1)
    first.shot(4)
    first.shot(4)
    second.shot(1)
    assert (first.get_score(), second.get_score(), game.get_score()) == (8, 1, 9)


def test_a_lone_kegel_frame_has_no_target():
    frame = KegelFrame()
    for _ in range(20):
        frame.shot(3)
    assert (frame.get_score(), frame.is_over()) == (60, False)


def test_leaves_are_kept_and_checked():
    game = Game()
    game.shot(7, standing={3, 6, 10})
    for pins, standing in [(2, {7}), (2, {3, 6}), (2, {11}), (2, [3, 3]), (2, 3), (2, "x")]:
        with pytest.raises(errors.BowlIllegalEntry):
            game.shot(pins, standing=standing)
    game.shot(2, standing=[10])
    game.shot(10, standing=set())
    assert game.get_entries() == ["7:3-6-10", "2:10", "X"]


def test_leaving_the_centre_pin_is_a_kranz():
    game = Game("volle", kranz=12)
    game.shot(8, standing={5})
    game.shot(8, standing={1})
    assert (game.get_entries(), game.get_score()) == (["K", "8:1"], 20)


@pytest.mark.parametrize("entry", ["11", "55", "-1", "7/", "7 2", ""])
def test_an_entry_is_one_shot(entry):
    with pytest.raises(errors.BowlError):
        Game().enter(entry)


def test_an_error_names_place_cause_and_choices_in_both_languages():
    with pytest.raises(errors.BowlToManyPins) as caught:
        score([1, 1, 1, 1, 6, 7])
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "frame 3, shot 2: 7 pins, but only 4 are standing (allowed: 0-4, /, F, G)"
    assert error.explain("de").startswith("Frame 3, Wurf 2: 7 Kegel, aber es stehen nur 4")
    assert (error.code, error.frame, error.shot) == ("too-many-pins", 3, 2)


def test_a_game_can_be_copied():
    game = Game()
    game.shot(7)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        twin.shot(3)
        assert (twin.get_score(), game.get_score()) == (10, 7)


@pytest.mark.parametrize(
    "absurd",
    [
        lambda: score([0] * 1_000_000, "kegeln", partial=True),
        lambda: score("0 " * 1_000_000),
        lambda: score(iter(int, 1)),
        lambda: score("9" * 5000),
        lambda: score([10**5000]),
        lambda: Game().enter("9" * 5000),
        lambda: Game(frames=10**9),
        lambda: Game(frames=10**5000),
        lambda: Game(frames="9" * 5000),
    ],
)
def test_absurd_input_gets_a_short_refusal(absurd):
    with pytest.raises(errors.BowlError) as caught:
        absurd()
    assert len(str(caught.value)) < 200
