"""Who of a match would play the next one, in the words of a request that starts it."""

from collections.abc import Mapping
from typing import Any

from bowlgame.match.log import MatchLog


def next_lineup(log: MatchLog) -> dict[str, Any]:
    """Those who stayed, in their order, with their teams and handicaps."""
    position, names, own = log.position, log.names, dict(enumerate(log.lineup.handicaps))
    players = position.players_present()
    handicaps = {names[player]: own.get(player, 0) for player in players}
    teams = {}
    for side in position.sides:
        if side.team and (members := [names[m] for m in side.members if m in players]):
            teams[side.team] = members
            handicaps[side.team] = side.handicap - sum(own.get(m, 0) for m in side.members)
    return {
        "players": [names[player] for player in players],
        "teams": teams,
        "shared_sheet": position.shared_sheet and not log.variant.rules.is_table,
        "handicaps": handicaps,
        "scotch": position.scotch,
    }


def with_attendance(log: MatchLog | None, marks: Mapping[str, str]) -> dict[str, Any] | None:
    """The line-up of the match before, less those who are unticked, and with all who are ticked."""
    lineup: dict[str, Any] = (
        next_lineup(log)
        if log
        else {"players": [], "teams": {}, "shared_sheet": False, "handicaps": {}}
    )
    named = {log.names[m] for side in log.position.sides for m in side.members} if log else set()
    stay = [name for name in lineup["players"] if marks.get(name, "present") == "present"]
    come = [name for name, mark in marks.items() if mark == "present" and name not in named]
    return lineup | {"players": stay + come} if stay or come else None
