"""The walker against `json` itself, wherever the text is cut."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowlgame.book.exchange.json_walker import JsonWalker

ROWS = st.lists(st.dictionaries(st.text(), st.none() | st.integers() | st.text()) | st.integers())


def walked(text, size):
    walker = JsonWalker(text[at : at + size] for at in range(0, len(text), size))
    return {key: list(walker.each_value()) for key in walker.each_key()}


@given(st.dictionaries(st.text(), ROWS), st.integers(1, 9), st.sampled_from([None, 1]))
def test_it_reads_what_json_writes(tables, size, indent):
    assert walked(json.dumps(tables, indent=indent, ensure_ascii=False), size) == tables


def test_a_text_that_ends_early_is_refused():
    text = json.dumps({"a": [{"b": 12}, 345], "c": []})
    for length in range(len(text)):
        with pytest.raises(ValueError):
            walked(text[:length], 3)
