"""A week's fixtures as they are to be filled in: those that exist, and those that are planned."""

from collections.abc import Sequence

from bowlgame.league.fixture import Entry, Slot
from bowlgame.league.recap import Lineup, Recap, RecapRow, named_row
from bowlgame.league.record import SeasonRecord
from bowlgame.league.roster import Member
from bowlgame.league.schedule import Pairing, in_rounds
from bowlgame.text import name_key


def pairings_of(record: SeasonRecord, week: int) -> list[Pairing]:
    planned = record.season.schedule.get(week, [])
    return record.standings(week - 1).next_pairings() if planned is None else planned


def rounds_in(record: SeasonRecord, week: int) -> int:
    used = (recap.round + 1 for recap in record.recaps if recap.week == week)
    return max(len(in_rounds(pairings_of(record, week))), record.format.rounds, *used)


def recaps_in(record: SeasonRecord, slot: Slot, added: Sequence[str] = ()) -> list[Recap]:
    """In the order of the lanes. `added` has the teams of a fixture that the schedule lacks."""
    season, rounds = record.season, in_rounds(pairings_of(record, slot.week))
    planned: list[tuple[str, ...]] = [*rounds[slot.round]] if rounds[slot.round :] else []
    if planned and season.format.forfeit_margin is not None:
        busy = {team for pair in planned for team in pair}
        planned += [
            (t.name,)
            for t in season.teams.values()
            if t.name not in busy and t.is_there(season.date_of(slot.week))
        ]
    order = {team: at for at, pair in enumerate(planned) for team in pair}
    recaps = [recap for recap in record.typed if recap.slot == slot]
    spelled = {name_key(team): team for recap in record.recaps for team in recap.teams}
    extra = tuple(spelled.get(name_key(team)) or season.team_named(team) for team in added)
    is_extra = bool(extra) and extra not in [recap.teams for recap in recaps]
    taken = {*extra, *(team for recap in recaps for team in recap.teams)}
    recaps += [_bare(slot, pair) for pair in planned if taken.isdisjoint(pair)]
    taken.update(team for recap in recaps for team in recap.teams)
    recaps += [each for each in record.recaps if each.slot == slot and taken.isdisjoint(each.teams)]
    recaps.sort(key=lambda recap: order.get(recap.teams[0], len(order)))
    if is_extra:
        typed = {each.team: each for recap in recaps for each in recap.lineups}
        lineups = tuple(typed.get(team) or Lineup(team) for team in extra)
        others = (recap for recap in recaps if set(extra).isdisjoint(recap.teams))
        recaps = [_bare(slot, extra)._replace(lineups=lineups), *others]
    return [record.with_lane_people(_with_likely_names(record, recap)) for recap in recaps]


def _bare(slot: Slot, teams: tuple[str, ...]) -> Recap:
    return Recap(slot.week, tuple(map(Lineup, teams)), round=slot.round)


def roster_for(record: SeasonRecord, recap: Recap, team: str) -> list[Member]:
    listed, day = record.season.teams.get(name_key(team)), record.date_of(recap)
    return [member for member in listed.members if member.is_there(day)] if listed else []


def _with_likely_names(record: SeasonRecord, recap: Recap) -> Recap:
    """A side that has none gets its roster of that day, or else its latest line-up."""
    for side, lineup in enumerate(recap.lineups):
        if lineup.rows or lineup.forfeits or record.lane_games(recap.slot, lineup.team):
            continue
        before = (f for f in record.fixtures if f.slot < recap.slot and lineup.team in f.teams)
        earlier = [
            s.entries for f in before for s in f.sides if s.team == lineup.team and s.entries
        ]
        likely: Sequence[Member | Entry] = roster_for(record, recap, lineup.team) or (
            earlier[-1] if earlier else []
        )
        rows = tuple(map(_row_for, likely[: record.format.sheets]))
        recap = recap.with_lineup(side, lineup._replace(rows=rows))
    return recap


def _row_for(who: Member | Entry) -> RecapRow:
    if who.person:
        return RecapRow(people=(who.person,))
    kind = who.kind if isinstance(who, Entry) else "vacant"
    return (
        named_row("bowler", who.name.split(" / ")[0])
        if kind == "shared"
        else named_row(kind, who.name)
    )
