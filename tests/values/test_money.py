import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowlgame.values.money import Money, read_money


@pytest.mark.parametrize(
    ("cents", "text"), [(-50, "-0.50"), (-150, "-1.50"), (0, "0.00"), (5, "0.05"), (1999, "19.99")]
)
def test_amounts_are_written_with_their_sign(cents, text):
    assert (Money(cents).explain("en"), Money(cents).explain("de")) == (
        text,
        text.replace(".", ","),
    )


@given(st.integers(-999_999, 999_999), st.sampled_from(["en", "de"]))
def test_what_is_written_reads_back(cents, lang):
    assert read_money(Money(cents).explain(lang) + " €") == Money(cents)


@pytest.mark.parametrize("text", ["", "1.234", "1e3", "0.1.0", "٣", "--1"])
def test_what_is_no_amount(text):
    assert read_money(text) is None
