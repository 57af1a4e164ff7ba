import shlex

import pytest

from tests.club.tools import DAY


@pytest.fixture
def club(cli):
    def run(*lines):
        outcomes = [cli(*shlex.split(line), "--json") for line in lines]
        assert [outcome.err for outcome in outcomes if outcome.code] == []
        return outcomes[-1].json

    return run


@pytest.fixture
def example(club):
    """The worked example of the manual."""
    prices = [f"club price {p}" for p in ("dues 5", "guest 2", "last 1", "Klingel 0,50")]
    lines = [
        "club join Anna Ben Cleo Dirk",
        *prices,
        "club set absentees=average losers=half",
        "book add Anna=54 Ben=61 Cleo=40 Gus=50 --game volle",
        "club fine Ben klingel --times 2",
        "club pay Anna 10",
        "club pay Gus 3",
        "club spend 8 Bahn",
    ]
    club(*(f"{line} {DAY}" for line in lines))
