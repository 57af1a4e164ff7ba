"""Changing a season's rosters and dates from a day on, so that what was played stays played."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date

from bowlgame.league.doubts import near_misses
from bowlgame.league.roster import Member, Team
from bowlgame.league.schedule import match_days
from bowlgame.league.season import Season, days_later
from bowlgame.limits import MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.text import name_key


def with_roster(
    season: Season, typed: Team, day: str, played: Collection[Person], doubts: list[Text]
) -> Season:
    """`typed` has those who are in the team from that day. Who has `played` is never dropped."""
    teams, key, last_day = dict(season.teams), name_key(typed.name), days_later(day, -1)
    old = {name_key(m.name): m for m in teams[key].members} if key in teams else {}
    members, about = [], {"team": typed.name, "date": day}
    for member in typed.members:
        known = old.pop(name_key(member.name), None)
        if known and known.until is None:
            members.append(member._replace(person=known.person, since=known.since))
            continue
        if played and (found := _place_of(teams, member.name)):
            home, known = found
            staying = (m._replace(until=last_day) if m is known else m for m in home.members)
            teams[name_key(home.name)] = home._replace(members=tuple(staying))
            doubts.append(Text("league.moves", name=known.name, old=home.name, **about))
        members.append((known or member)._replace(since=day if played else None, until=None))
    current = [member for member in old.values() if member.until is None]
    leaving = [member for member in current if member.person in played]
    doubts += (Text("league.leaves", name=member.name, **about) for member in leaving)
    left_behind = {member.average for member in leaving} - {None}
    doubts += (
        Text("league.joins-with", name=member.name, average=member.average)
        for member in members
        if member.since == day and not member.person and member.average in left_behind
    )
    doubts += near_misses([m.name for m in leaving], [m.name for m in members if m.since == day])
    members += (member._replace(until=last_day) for member in leaving)
    members += (member for member in old.values() if member.until)
    name = teams[key].name if key in teams else typed.name
    return replace(season, teams=teams | {key: typed._replace(name=name, members=tuple(members))})


def _place_of(teams: Mapping[str, Team], name: str) -> tuple[Team, Member] | None:
    places = ((team, member) for team in teams.values() for member in team.members)
    own = (
        (t, m) for t, m in places if m.person and not m.until and name_key(m.name) == name_key(name)
    )
    return next(own, None)


def with_schedule_for_its_teams(before: Season, after: Season, last_played: int) -> Season:
    """The weeks to come are generated again for other teams, unless they were written out."""
    if before.teams.keys() == after.teams.keys() or not after.schedule:
        return after
    old, new = (
        match_days(
            [team.name for team in each.teams.values()], max(after.schedule), each.format.rounds
        )
        if len(each.teams) > 1
        else {}
        for each in (before, after)
    )
    schedule = {
        week: new.get(week, [])
        if week > last_played and pairs in ([], old.get(week, []))
        else pairs
        for week, pairs in after.schedule.items()
    }
    return replace(after, schedule=schedule)


def with_date(season: Season, week: int, day: str, moves_later: bool) -> Season:
    """After a break, the later weeks move with it."""
    if not (old := season.date_of(week)):
        return replace(season, dates={**season.dates, week: day})
    shift = (date.fromisoformat(day) - date.fromisoformat(old)).days
    weeks = range(1, min(max(week + 1, *season.dates, 0), MOST_WEEKS) + 1)
    dates = {
        each: days_later(own, shift if each == week or (moves_later and each > week) else 0)
        for each in weeks
        if (own := season.date_of(each))
    }
    return replace(season, start=None, dates=dates)
