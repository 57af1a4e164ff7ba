import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bowlgame import Game, score
from bowlgame import bowlexception as errors
from tests.support import SOLO_GAMES, naive_tenpin, random_tenpin

COUNTS = "10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1"


@pytest.mark.parametrize(
    "text",
    [
        *(COUNTS.replace(" ", gap) for gap in (" ", ",", "; ", "\t", "\r\n", "\u00a0", ".0 ")),
        f"[{COUNTS}]",
        f"({COUNTS.replace(' ', ', ')})",
        "X 7/ 9- X -8 8/ -6 X X X81",
        "X, 7/, 9-, X, -8, 8/, -6, X, X, X81",
        "x 7/ 90 x 08 8/ 06 x x x 8 1",
        "X7/9-X-88/-6XXX81",
        "X|7/|9-|X|-8|8/|-6|X|X|X||81",
        "| X | 7 / | 9 - | X | - 8 | 8 / | - 6 | X | X | X 8 1 |",
        "X 7 / 9 - X - 8 8 / - 6 X X X 8 1",
        "× 7/ 9– × —8 ⑧/ −6 × × ×S81",
        "X 7/ 9F X G8 (8)/ -6 X X X 81",
        "10 7/ 9- 10 -8 8/ -6 10 10 10 8 1",
        "10 73 9- 10 -8 82 -6 10 10 1081",
        "X 7:3-6-10/ 9:10- X - 8 8:4-7 / -6 X X X81",
        ["X", "7/", "9-", "X", "-8", "8/", "-6", "X", "X", "X81"],
        ["X", 7, "/", 9, "-", 10, 0, 8, 8, 2, 0, 6, "X", "X", "X", 8, 1],
    ],
)
def test_spellings_of_one_game(text):
    assert score(text) == 167


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("11 " * 10, 20),
        ("1" * 20, 20),
        ("90" * 10, 90),
        ("-- " * 10, 0),
        ("10 X" + " --" * 8, 11),
        ("10 20" + " 00" * 8, 3),
        ("10 2-" + " --" * 8, 14),
        ("X|" * 11 + "X", 300),
        ("9-|" * 10 + "|", 90),
        ("5/|" * 10 + "|5", 150),
        ("X " * 9 + "72", 7 * 30 + 27 + 19 + 9),
        ("7 undo 8 1" + " 0" * 18, 9),
    ],
)
def test_numbers_as_frames(text, total):
    assert score(text) == total


@pytest.mark.parametrize("text", ["X | - - 10 | 721", "X --10 721", "X - - 10 721"])
def test_ten_after_two_misses_is_one_shot(text):
    assert score(text, "duckpin", frames=3) == 30


def test_a_lone_digit_that_is_a_whole_frame_stands_among_frames():
    assert score("9 9 9 36 9 73 X 9 9 999", "no-tap") == 241


@pytest.mark.parametrize(
    ("text", "kind", "place"),
    [
        ("X X -X X", errors.BowlIllegalEntry, (3, 2)),
        ("X / 5", errors.BowlIllegalEntry, (2, 1)),
        ("X 66 X", errors.BowlToManyPins, (2, 2)),
        ("X|123|4", errors.BowlBadNotation, (2, 3)),
        ("X|1 2 3|4", errors.BowlBadNotation, (2, 3)),
        ("X|1|2 3", errors.BowlBadNotation, (2, 2)),
        ("X||X", errors.BowlBadNotation, (2, 1)),
        ("X 7/ 9 81 X", errors.BowlBadNotation, (3, 2)),
        ("X X9- X", errors.BowlBadNotation, (2, 2)),
        ("1 4 11 5", errors.BowlToManyPins, (2, 1)),
        ("11 4", errors.BowlToManyPins, (1, 1)),
        ("55", errors.BowlToManyPins, (1, 1)),
        ("1 4 -1 5", errors.BowlIllegalEntry, (2, 1)),
        ("10 " * 11 + "11", errors.BowlToManyPins, (10, 3)),
        ("72 10 81", errors.BowlAmbiguous, (2, 1)),
        ("1 2.5", errors.BowlIllegalEntry, (1, 2)),
        ("1 1 K", errors.BowlIllegalEntry, (2, 1)),
        ("1 abc", errors.BowlBadNotation, (1, 2)),
        ("1 ²", errors.BowlBadNotation, (1, 2)),
        ("(9) 1", errors.BowlIllegalEntry, (1, 1)),
        ("(8):1-2", errors.BowlIllegalEntry, (1, 1)),
    ],
)
def test_marks_and_borders_are_verified(text, kind, place):
    with pytest.raises(kind) as caught:
        score(text, partial=True)
    assert (caught.value.frame, caught.value.shot) == place


@pytest.mark.parametrize(
    ("game", "mark"), [("volle", "X"), ("volle", "F"), ("tenpin", "P"), ("duckpin", "L")]
)
def test_a_mark_that_the_game_lacks_is_refused(game, mark):
    with pytest.raises(errors.BowlError, match=f'"{mark}"'):
        score(mark, game, partial=True)


@given(
    st.randoms(use_true_random=True), st.sampled_from([" ", "", "|", ", "]), st.sampled_from("0-")
)
def test_a_printed_game_reads_back(rng, gap, miss):
    shots, game = random_tenpin(rng), Game()
    for pins in shots:
        game.shot(pins)
    text = gap.join("".join(frame.marks) for frame in game.get_sheet().frames).replace("-", miss)
    try:
        assert score(text) == naive_tenpin(shots)
    except errors.BowlAmbiguous:
        assert "10" in text and "X" not in text


@settings(max_examples=600)
@given(
    st.text() | st.text("0123456789 X/-|FGKS():,.HTU⑧", max_size=30), st.sampled_from(SOLO_GAMES)
)
def test_any_text_raises_only_bowl_errors(text, name):
    with contextlib.suppress(errors.BowlError):
        assert isinstance(score(text, name, partial=True), int)
    game = Game(name)
    try:
        game.enter(text)
    except errors.BowlError as error:
        assert min(error.explain("de")) >= " " and game.get_entries() == []
