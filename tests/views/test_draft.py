import pytest

from bowlgame import Match
from bowlgame.views.draft import DraftRequest, draft_of


def corrected(tenth, *picks):
    match = Match(["Ann"])
    for entry in ["0"] * 18 + tenth.split():
        match.enter(entry)
    draft = draft_of(match._log, 0, 9, DraftRequest(0), "en")
    for at, pick in picks:
        draft = draft_of(match._log, 0, 9, DraftRequest(at, draft.shots, draft.was, pick), "en")
    return draft


@pytest.mark.parametrize(
    ("tenth", "picks", "shots", "falling"),
    [
        ("X 8", [(0, "9"), (1, "1")], "9 / 8", []),
        ("X 8", [(0, "9"), (1, "0")], "9 0", ["8"]),
        ("X 1", [(0, "9"), (1, "1")], "9 / 1", []),
        ("X 8 1", [(0, "9"), (1, "1")], "9 / 8", ["1"]),
        ("X X 8", [(1, "9"), (2, "1")], "X 9 /", ["8"]),
        ("X 8 1", [(0, "9"), (0, "X"), (2, "2")], "X 8 /", []),
    ],
)
def test_no_shot_of_the_tenth_frame_is_dropped_unasked(tenth, picks, shots, falling):
    draft = corrected(tenth, *picks)
    assert (draft.fix, draft.falling) == (f'fix "Ann" 10 {shots}', falling)
