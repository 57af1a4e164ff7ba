"""What does not fit in a season. A change must add none, and a page shows those that there are."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bowlgame.league.fixture import Blind, Slot
from bowlgame.league.recap import Recap, RecapRow, games_of, highest_score
from bowlgame.league.record import SeasonRecord
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key


class Problem(NamedTuple):
    week: int
    text: Text


def problems_of(record: SeasonRecord) -> list[Problem]:
    found = [*_of_teams(record), *_of_lane_matches(record)]
    for recap in record.recaps:
        found += (Problem(recap.week, text) for text in _of_recap(record, recap))
    return found


def new_problems(before: list[Problem], after: list[Problem]) -> list[Problem]:
    known = {problem.text.explain("en") for problem in before}
    return [problem for problem in after if problem.text.explain("en") not in known]


def _of_teams(record: SeasonRecord) -> Iterator[Problem]:
    season = record.season
    fixtures = Counter((recap.slot, team) for recap in record.recaps for team in recap.teams)
    at_lanes = ((match.slot, team) for match in record.lane_matches for team in match.teams)
    overridden = ((Slot(week), team) for week, team in season.overrides)
    for slot, team in dict.fromkeys((*fixtures, *at_lanes, *overridden)):
        week = slot.week
        if fixtures[slot, team] > 1:
            yield Problem(week, Text("league.twice", name=team, week=week))
        if season.teams and name_key(team) not in season.teams:
            hint = suggestion(team, tuple(each.name for each in season.teams.values()))
            yield Problem(
                week, season.about(week, Text("league.team-missing", name=team, hint=hint))
            )


def _of_lane_matches(record: SeasonRecord) -> Iterator[Problem]:
    form, seen = record.format, dict[tuple[Slot, int, object], int]()
    game = form.game or TENPIN
    for match in record.lane_matches:
        week, rules = match.week, match.variant.rules
        has_other_lanes = (len(rules.frame_sizes) if rules.volle_shots else 0) != form.lanes
        if match.variant.kind != game.kind and (has_other_lanes or not match.is_over):
            yield Problem(week, Text("league.other-game", week=week, match=match.id))
        if match.game >= form.columns:
            yield Problem(week, Text("league.lane-game-beyond", week=week, match=match.id))
    for recap in record.recaps:
        for each in (g for team in recap.teams for g in record.lane_games(recap.slot, team)):
            slot = recap.slot, each.match.game, (each.team, each.people[0])
            if (first := seen.setdefault(slot, each.match.id)) != each.match.id:
                values = {"week": recap.week, "first": first, "second": each.match.id}
                yield Problem(recap.week, Text("league.two-lane-games", **values))


def _of_recap(record: SeasonRecord, typed: Recap) -> Iterator[Text]:
    form, week, scored = record.format, typed.week, set()
    for team, row in typed.rows():
        if len(row.marks) > form.columns or (row.total is not None and not form.lanes):
            yield Text("league.has-more-games", week=week, count=form.columns)
        most = highest_score(form, row.kind)
        for mark in (*row.marks, row.total, sum(row.lanes()) if form.lanes else None):
            pins = mark.pins if isinstance(mark, Blind) else mark
            if isinstance(pins, int) and pins > most:
                yield _in_row(
                    record.season, week, team, row, Text("league.bad-score", text=pins, most=most)
                )
    for team, row in record.with_lane_scores(typed).rows():
        if not (entry := row.entry(team, games_of(form))):
            continue
        if row.kind == "bowler" and not row.person:
            yield _in_row(record.season, week, team, row, Text("match.name-empty"))
        for person in row.people[:1] if form.old_rules else dict.fromkeys(row.people):
            if person in scored:
                yield Text("league.twice", name=person.short_name, week=week)
            scored.add(person)
        if entry.lanes and isinstance(row.total, int) and row.total != sum(entry.lanes):
            cause = Text("league.total-differs", total=row.total, lanes=sum(entry.lanes))
            yield _in_row(record.season, week, team, row, cause)


def _in_row(season: Season, week: int, team: str, row: RecapRow, cause: Text) -> Text:
    who = ", ".join(filter(None, (team, row.name(team))))
    return season.about(week, Text("league.about", what=who, cause=cause))
