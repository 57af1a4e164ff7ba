"""What a page asks about before it is saved."""

from datetime import date, timedelta

import pytest

SOON = str(date.today() + timedelta(3))
GAMES = {"name": "Ann", "game": "tenpin", "date": "2025-03-07", "games": "180"}


def asks_first(server, path, body):
    before = server.guest.get("/export.csv").text, server.scorer.get("/club/cash").text
    answer = server.scorer.post(path, json=body).json()
    assert answer.get("code") == "needs-consent"
    assert (server.guest.get("/export.csv").text, server.scorer.get("/club/cash").text) == before
    server.scorer.post(path, json=body | {"confirmed": True}).raise_for_status()
    return answer["message"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/players/one", GAMES | {"games": f"{SOON} 150"}),
        ("/games/1.1", {"date": SOON}),
        ("/club/lines", {"kind": "expense", "date": SOON, "amount": "5", "text": "Lane"}),
    ],
)
def test_a_day_to_come(server, path, body):
    server.scorer.post("/players/one", json=GAMES).raise_for_status()
    assert "is still to come" in asks_first(server, path, body)


@pytest.mark.parametrize("path", ["/imports/1/void", "/games/1.1"])
def test_games_that_would_count_twice(server, path):
    for address, body in (("/players/one", GAMES), (path, {"void": True}), ("/players/one", GAMES)):
        server.scorer.post(address, json=body).raise_for_status()
    assert "both would count" in asks_first(server, path, {"void": False})
    assert "both would count" in asks_first(server, "/players/one", GAMES)


@pytest.mark.parametrize(("region", "day"), [("en-US", "2024-12-01"), ("en-GB", "2024-01-12")])
def test_a_pasted_date_is_read_as_the_browsers_region_writes_it(server, region, day):
    body, headers = GAMES | {"games": "12/1/2024 150"}, {"Accept-Language": region}
    server.scorer.post("/players/one", json=body, headers=headers).raise_for_status()
    assert day in server.guest.get("/export.csv").text
