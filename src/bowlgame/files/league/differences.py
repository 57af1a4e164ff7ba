"""What changed from one version of a season or a fixture to the next, in words."""

from collections.abc import Iterator

from bowlgame.files.league.grid import DETAILS, HALVES, Grid, grid_of
from bowlgame.files.league.season_form import form_fields
from bowlgame.league.format import OPTIONS
from bowlgame.league.recap import REPORT_DETAILS, Recap
from bowlgame.league.roster import Member, Team
from bowlgame.league.season import Season
from bowlgame.locale import Text

_HALF_TITLES = dict(zip(HALVES, ("sheet.volle", "sheet.clearing", "sheet.misses"), strict=True))


def of_recaps(old: Recap, new: Recap) -> Iterator[Text]:
    if old.teams != new.teams:
        yield _changed(Text("league.fixtures"), " – ".join(old.teams), " – ".join(new.teams))
        return
    before, after = grid_of(old), grid_of(new)
    for key in {**before.cells, **after.cells}:
        if before.cell(key) != after.cell(key):
            was, now = before.cell(key), after.cell(key)
            if key == "date":
                yield _changed(Text("web.date"), _day(was), _day(now))
            elif "forfeit" in key:
                yield _changed(
                    _forfeit(after, key),
                    *(Text("league.yes" if own else "league.no") for own in (was, now)),
                )
            else:
                yield _changed(_cell_title(before, after, key), was, now)


def _forfeit(grid: Grid, key: str) -> Text:
    team, game = grid.teams[int(key[0])], key.partition("forfeit")[2]
    if game:
        return Text("league.forfeits-game", name=team, game=int(game) + 1)
    return Text("league.forfeits", name=team)


def _cell_title(before: Grid, after: Grid, key: str) -> Text:
    if key in ("note", *REPORT_DETAILS):
        return Text("league.note" if key == "note" else f"league.report-{key}")
    side, row, column = (*key.split("-"), "")[:3]
    team = after.teams[int(side)]
    if row == "points":
        return Text("league.points-for", name=team)
    if column == "name":
        return Text("league.of", who=team, what=Text("league.place-number", place=int(row) + 1))
    who = after.cell(side, row, "name") or before.cell(side, row, "name")
    if column in DETAILS:
        return Text("league.of", who=who, what=Text(f"league.cell-{column}"))
    number = int(column.rstrip(HALVES)) + 1
    if column[-1] in HALVES:
        return Text(
            "league.of",
            who=who,
            what=[Text("sheet.lane", lane=number), Text(_HALF_TITLES[column[-1]])],
        )
    return Text("league.of", who=who, what=Text("league.score-number", number=number))


def of_seasons(old: Season, new: Season) -> Iterator[Text]:
    before, after = form_fields(old), form_fields(new)
    titles = {"name": "web.name", "format": "league.format", "game": "web.game"}
    for key, title in (titles | {key: f"league.option-{key}" for key in OPTIONS}).items():
        if before.get(key) != after.get(key):
            yield _changed(Text(title), before[key], after[key])
    if old.format.tie_breaks != new.format.tie_breaks:
        ties = (
            [Text(f"league.tie-{name}") for name in each.format.tie_breaks] for each in (old, new)
        )
        yield _changed(Text("league.option-ties"), *ties)
    for key in {**old.teams, **new.teams}:
        if key in old.teams and key in new.teams:
            yield from _of_teams(old.teams[key], new.teams[key])
        else:
            team = new.teams.get(key) or old.teams[key]
            yield Text(
                "league.team-added" if key in new.teams else "league.team-removed", name=team.name
            )
    weeks = sorted({*old.schedule, *new.schedule, *old.dates, *new.dates, 1})
    if moved := [week for week in weeks if old.date_of(week) != new.date_of(week)]:
        days = (_day(each.date_of(moved[0])) for each in (old, new))
        yield _changed(Text("league.week", week=moved[0]), *days)
    if paired := [week for week in weeks if old.schedule.get(week) != new.schedule.get(week)]:
        yield Text("league.schedule-changed", count=len(paired), week=paired[0])
    if old.fees != new.fees:
        totals = (each.fees.by_week[-1][1].total for each in (old, new))
        yield _changed(Text("fees.title"), *totals)
    if old.prizes != new.prizes:
        yield Text("fees.prizes-changed")
    if old.overrides != new.overrides:
        yield Text("league.overrides-changed")


def _of_teams(old: Team, new: Team) -> Iterator[Text]:
    before, after = ({member.name: member for member in team.members} for team in (old, new))
    for name in {**before, **after}:
        was, now = before.get(name), after.get(name)
        if not now or (now.until and not (was and was.until)):
            yield Text("league.has-left", name=name, team=new.name)
        elif not was or (was.until and not now.until):
            yield Text("league.has-joined", name=name, team=new.name)
        else:
            yield from _of_figures(
                name, was, now, ("average", "division", "number", "pins", "games")
            )
    yield from _of_figures(new.name, old, new, ("points", "pins", "played"))
    if list(before) != list(after) and before.keys() == after.keys():
        yield _changed(new.name, list(before), list(after))


def _of_figures(
    who: str, old: Member | Team, new: Member | Team, keys: tuple[str, ...]
) -> Iterator[Text]:
    for key in keys:
        if (was := getattr(old, key)) != (now := getattr(new, key)):
            yield _changed(Text("league.of", who=who, what=Text(f"league.field-{key}")), was, now)


def _day(day: str | None) -> Text | None:
    return Text("league.on-day", date=day) if day else None


def _changed(what: object, was: object, now: object) -> Text:
    was, now = ("–" if own in (None, "", []) else own for own in (was, now))
    return Text("league.changed", what=what, old=was, new=now)
