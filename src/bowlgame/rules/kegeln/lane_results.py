"""What a lane of Sport Kegeln came to."""

import re
from typing import NamedTuple

LANE_RESULT = re.compile(r"([0-9]{1,4})\+([0-9]{0,4})(?:\+([0-9]{1,3}))?")
"""A whole lane in place of its shots: Volle, Abräumen and perhaps the misses, as `95+45+2`."""


class LaneResult(NamedTuple):
    volle: int
    clearing: int
    misses: int

    @property
    def pins(self) -> int:
        return self.volle + self.clearing


def lane_result(entry: str) -> LaneResult | None:
    found = LANE_RESULT.fullmatch(entry)
    return LaneResult(*(int(number or 0) for number in found.groups())) if found else None
