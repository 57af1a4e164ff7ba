"""Each statement of the two specifications. docs/specifications.md names these tests."""

import pytest

from bowlgame import BowlingFrame, BowlingGame, Frame, Game, KegelFrame, KegelGame, score
from bowlgame.bowlexception import (
    BowlError,
    BowlGameEnds,
    BowlIllegalEntry,
    BowlToManyPins,
    BowlToManyShots,
    BowlUnfinished,
)
from tests.support import SPEC_GAME, Terminal

NINE_EMPTY_FRAMES = [0] * 18


def thrown(game, *shots):
    for pins in shots:
        game.get_frame().shot(pin_count=pins)
    return game


def totals(*shots):
    return [frame.total for frame in thrown(Game(), *shots).get_sheet().frames]


def test_p_n_and_s_are_options():
    game = thrown(BowlingGame(pins=5, frames=2, shots_per_frame=3), 1, 1, 1, 5)
    assert (game.get_score(), game.is_over()) == (8, True)


def test_a_pin_is_a_point():
    assert thrown(BowlingGame(), 10, 3, 7, 4).get_score() == 24


def test_the_score_is_always_available():
    game = BowlingGame()
    assert [game.get_score()] + [thrown(game, 4).get_score() for _ in range(20)] == [
        *range(0, 81, 4)
    ]


def test_is_frame_names_the_frame_being_played():
    game = BowlingGame(frames=3)
    assert [game.is_frame()] + [thrown(game, n).is_frame() for n in (1, 2, 10, 10)] == [
        1,
        1,
        2,
        3,
        3,
    ]


def test_get_frame_gives_a_new_frame_once_one_has_ended():
    game = BowlingGame()
    first = game.get_frame()
    first.shot(3)
    assert game.get_frame() is first
    first.shot(3)
    assert game.get_frame() is not first
    assert type(first) is BowlingFrame and isinstance(first, Frame)
    assert type(KegelGame().get_frame()) is KegelFrame


@pytest.mark.parametrize(
    ("kind", "shots"), [(BowlingFrame, [3, 3]), (BowlingFrame, [10]), (KegelFrame, [3, 7])]
)
def test_too_many_shots(kind, shots):
    frame = kind()
    for pins in shots:
        frame.shot(pins)
    for pins in (0, 99, -1):
        with pytest.raises(BowlToManyShots):
            frame.shot(pins)


@pytest.mark.parametrize(
    ("game", "shots"), [(BowlingGame, [11]), (BowlingGame, [6, 5]), (KegelGame, [10])]
)
def test_too_many_pins(game, shots):
    with pytest.raises(BowlToManyPins):
        thrown(game(), *shots)


@pytest.mark.parametrize(("game", "shots"), [(BowlingGame, [1] * 20), (KegelGame, [3] * 9)])
def test_no_frame_after_the_end(game, shots):
    finished = thrown(game(), *shots)
    with pytest.raises(BowlGameEnds):
        finished.get_frame()
    with pytest.raises(BowlGameEnds):
        finished.shot(0)


def test_bowling_has_ten_frames_of_ten_pins():
    game = thrown(BowlingGame(), *[10] * 10)
    assert (game.get_score(), game.is_frame(), game.is_over()) == (100, 10, True)


def test_the_second_shot_faces_what_is_left():
    assert thrown(BowlingGame(), 8).get_choices() == ["0", "1", "/", "F", "G"]


def test_clearing_the_rack_skips_the_second_shot():
    assert thrown(BowlingGame(), 10).is_frame() == 2


@pytest.mark.parametrize(("last", "final"), [(1, 25), (2, 26), (3, 27)])
def test_kegeln_ends_at_25(last, final):
    game = thrown(KegelGame(), *[3] * 8, *[0] * 40)
    assert not game.is_over()
    frame = game.get_frame()
    frame.shot(last)
    assert (game.get_score(), game.is_over(), frame.is_over()) == (final, True, True)


def test_one_to_three_pins_count_and_the_frame_goes_on():
    game = thrown(KegelGame(), 1, 2, 3)
    assert (game.get_score(), game.is_frame()) == (6, 1)


def test_kegeln_sets_up_all_pins_after_each_shot():
    assert thrown(KegelGame(), 3, 3, 3, 3, 9).get_score() == 12


@pytest.mark.parametrize("pins", [0, 4, 5, 6, 7, 8, 9])
def test_other_shots_count_nothing_and_end_the_frame(pins):
    game = thrown(KegelGame(), 2, pins)
    assert (game.get_score(), game.is_frame()) == (2, 2)


def test_the_kegeln_example():
    game = thrown(KegelGame(), 3, 3, 2, 7)
    assert (game.get_score(), game.is_frame()) == (8, 2)


def test_the_program_prints_only_the_total(cli):
    assert cli("score", "1, 4, 4, 5, 6, 4, 5, 5, 10, 0, 1, 7, 3, 6, 4, 10, 2, 8, 6") == (
        0,
        "133\n",
        "",
    )


def test_shots_are_asked_for_one_by_one():
    terminal = Terminal()
    for pins in SPEC_GAME:
        terminal.expect("standing): ")
        terminal.type(f"{pins}\n")
    assert terminal.finish() == (0, "133\n")


def test_only_real_shots_are_entered():
    assert score([*NINE_EMPTY_FRAMES, 3, 4]) == 7
    with pytest.raises(BowlGameEnds):
        score([*NINE_EMPTY_FRAMES, 3, 4, 0])


def test_a_shot_is_0_to_10():
    with pytest.raises(BowlIllegalEntry):
        Game().shot(-1)
    with pytest.raises(BowlToManyPins):
        Game().shot(11)


def test_a_game_has_ten_frames():
    assert score([1] * 20) == 20
    with pytest.raises(BowlUnfinished):
        score([1] * 18)


def test_a_frame_has_two_shots_and_ten_pins_at_most():
    assert thrown(Game(), 1, 1).is_frame() == 2
    with pytest.raises(BowlToManyPins):
        thrown(Game(), 5, 6)


def test_a_spare_adds_the_next_shot():
    assert totals(0, 10, 3, 4) == [13, 20]


def test_a_strike_adds_the_next_two_shots():
    assert totals(10, 10, 3, 4) == [23, 40, 47]


@pytest.mark.parametrize("tenth", [[7, 3, 5], [10, 5, 5], [10, 10, 6], [10, 10, 10], [7, 3, 10]])
def test_the_tenth_frame_earns_a_third_shot(tenth):
    assert score(NINE_EMPTY_FRAMES + tenth) == sum(tenth)
    with pytest.raises(BowlError):
        score(NINE_EMPTY_FRAMES + tenth[:2])


def test_each_frame_adds_to_the_one_before():
    assert totals(*SPEC_GAME) == [5, 14, 29, 49, 60, 61, 77, 97, 117, 133]
