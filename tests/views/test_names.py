from hypothesis import given
from hypothesis import strategies as st

from bowlgame.views.names import short_names
from tests.support import LONG_NAMES


def test_names_are_shortened_with_sense():
    assert short_names(LONG_NAMES[:2], 18) == ["H.-J. Müller", "Hans-Joachim Meier"]
    assert short_names(LONG_NAMES[:4], 15) == [
        "H.-J. Müller",
        "H.-J. Meier",
        "Waltraud O.",
        "Karl-Heinz B.",
    ]


@given(
    st.lists(
        st.text("ab- ", min_size=1, max_size=40).map(lambda t: f"A{t}z"), max_size=48, unique=True
    ),
    st.integers(10, 30),
)
def test_no_two_look_alike(names, width):
    shown = short_names(names, width)
    assert len(set(shown)) == len(names) and all(len(name) <= width for name in shown)


def test_the_terminal_tells_them_apart(cli):
    for game in ("tenpin", "sargkegeln"):
        out = cli("play", *LONG_NAMES, "--game", game).out
        assert "Müller" in out and "Meier" in out and max(map(len, out.splitlines())) <= 80


def test_a_substitutes_sheet_is_never_shortened_to_a_mix_of_two_people():
    names = ["Thomas Schneider / Lukas Ersatzmann", "Uwe / Al"]
    assert short_names(names, 18) == ["… / Lukas E.", "Uwe / Al"]
