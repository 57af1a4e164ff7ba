import time

import pytest

from bowlgame.values.dates import readings


@pytest.fixture
def zone(monkeypatch):
    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("place", "cell", "day"),
    [
        ("EST5", "2025-03-08T01:30:00Z", 7),
        ("EST5", "1741397400", 7),
        ("EST5", "2025-03-08T00:00:00.000Z", 7),
        ("EST5", "2025-03-08 11:30 UTC", 8),
        ("EST5", "2025-03-08T11:30:00+01:00", 7),
        ("CET-1", "1741397400000", 7),
        ("CET-1", "2025-03-08T05:30:00Z", 8),
        ("CET-1", "2025-03-08T00:00:00Z", 8),
        ("CET-1", "2025-03-07T23:00:00Z", 8),
        ("CET-1", "8.3.2025 5:59", 7),
        ("CET-1", "8.3.2025 06:00 Uhr", 8),
        ("CET-1", "8.3.2025 00:00:00", 8),
        ("CET-1", "8.3.2025 19:00-23:00", 8),
        ("CET-1", "March 8, 2025 12:10 AM", 7),
        ("CET-1", "March 8, 2025 1:10 p.m.", 8),
        ("CET-1", "45724.0625", 7),
    ],
)
def test_a_time_belongs_to_its_local_evening(zone, place, cell, day):
    zone(place)
    assert [str(found) for found in readings(cell).values()] == [f"2025-03-0{day}"]
