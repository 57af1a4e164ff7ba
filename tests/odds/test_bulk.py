import random

import numpy as np
import pytest

from bowlgame import Game, score, score_many
from bowlgame.bowlexception import BowlError
from bowlgame.rules.catalogue import CATALOGUE
from tests.support import SOLO_GAMES, SPEC_GAME

COUNTED_GAMES = [name for name in SOLO_GAMES if not CATALOGUE[name].rules.decisions]


def stepwise(shots, name, **options):
    game = Game(name, **options)
    try:
        for pins in shots:
            game.shot(pins)
    except BowlError:
        return None
    return game.get_score() if game.is_over() else None


def random_rows(name, **options):
    rng = random.Random(name)
    for _ in range(60):
        game = Game(name, **options)
        while not game.is_over():
            game.enter(rng.choice([entry for entry in game.get_choices() if "F" not in entry]))
        shots = [pins for frame in game.get_sheet().frames for pins in frame.shots]
        yield shots
        at = rng.randrange(len(shots))
        yield (
            shots[:at]
            + rng.choices([-2, -1, 0, 5, 9, 11, 16, 255, 261], k=rng.randrange(3))
            + shots[at + 1 :]
            + [0] * (at == 0)
        )


@pytest.mark.parametrize(
    ("name", "options"),
    [(name, {}) for name in COUNTED_GAMES]
    + [("tenpin", {"pins": 100, "frames": 2}), ("duckpin", {"pins": 100, "frames": 9})],
)
def test_the_fast_paths_equal_step(name, options):
    rows = [row for row in random_rows(name, **options) if row[-1:] != [-1]]
    expected = [stepwise(row, name, **options) for row in rows]
    assert None in expected
    array = np.array([row + [-1] * (max(map(len, rows)) - len(row)) for row in rows])
    for games in (array, np.where(array == -1, np.nan, array), array.astype(object)):
        result = score_many(games, name, **options)
        assert result.valid.tolist() == [total is not None for total in expected]
        assert result.totals.tolist() == [total or 0 for total in expected]
    for row, total in zip(rows, expected, strict=True):
        if total is None:
            with pytest.raises(BowlError):
                score(row, name, **options)
        else:
            assert score(row, name, **options) == total


@pytest.mark.parametrize("bad", [4.5, float("inf"), float("nan"), 2**70, "x", -257])
def test_a_bad_row_spoils_no_other(bad):
    result = score_many([SPEC_GAME, [1, bad, *SPEC_GAME[2:]]] * 3000)
    assert result.totals.tolist() == [133, 0] * 3000 and result.valid.sum() == 3000


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.uint64, np.float16])
def test_any_numeric_type(kind):
    assert score_many(np.array([SPEC_GAME], kind)).totals.tolist() == [133]


def test_shapes():
    assert score_many([]).totals.size == 0 and score_many([[]]).valid.tolist() == [False]
    for games, name in [(SPEC_GAME, "tenpin"), ([[1]], "17-und-4")]:
        with pytest.raises(BowlError):
            score_many(games, name)
