"""Merging seasons. A fixture is one fact, and so is a season's definition."""

from collections import defaultdict
from contextlib import suppress

from bowlgame.book.exchange.merging.rows import Merger
from bowlgame.book.storage.schema import Table
from bowlgame.book.tables.people import load_person, seat_people
from bowlgame.book.tables.seasons.content import Content
from bowlgame.book.tables.seasons.records import load_record, noting_results, settle
from bowlgame.book.tables.seasons.teams import team_names
from bowlgame.book.tables.seasons.versions import (
    Version,
    add_version,
    all_seasons,
    find_season,
    has_namesake,
    remove_version,
    versions,
)
from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.fixture import Slot
from bowlgame.league.problems import Problem, new_problems, problems_of
from bowlgame.league.record import SeasonRecord
from bowlgame.locale import Text
from bowlgame.text import name_key

VERSION_TABLES = ("season_versions", "version_teams", "version_people")
Key = tuple[Slot, int | None]
"""With the home side."""

Chain = list[Version]
"""The versions of one fixture, or of the definition. The last that is not declined holds."""


def merge_seasons(merger: Merger, table: Table) -> None:
    """Two seasons of one name are one, even if each book has set it up by itself."""
    book, other, ids = merger.book, merger.other, merger.ids["seasons"]
    rows = table.rows(other)
    for row in rows:
        uids = other.all("SELECT uid FROM season_versions WHERE season = ? AND NOT week", row["id"])
        shared = (book.find("season_versions", {"uid": uid}) for (uid,) in uids)
        if own := next((version["season"] for version in shared if version), None):
            ids[row["id"]] = own
    in_use = (s for s in all_seasons(book) if not (s.is_single or s.is_removed))
    by_name = {name_key(s.name): s.id for s in in_use if s.id not in ids.values()}
    for row in (row for row in rows if row["id"] not in ids):
        theirs = find_season(other, row["id"])
        if not (theirs.is_single or theirs.is_removed) and name_key(theirs.name) in by_name:
            ids[row["id"]] = by_name[name_key(theirs.name)]
        else:
            merger.add(table, row, row, tells=False)


def merge_versions(merger: Merger) -> None:
    """It comes last, as it needs the people, the teams and the matches at the lane."""
    for theirs, own in merger.ids["seasons"].items():
        _SeasonMerge(merger, own, theirs).run()


class _SeasonMerge:
    def __init__(self, merger: Merger, own: int, theirs: int) -> None:
        self.merger, self.book, self.own, self.their_number = merger, merger.book, own, theirs
        self.is_new = theirs in merger.added["seasons"]
        names, ids = team_names(self.book, own), merger.ids["teams"]
        self.teams = {n: names[ids[team]] for team, n in team_names(merger.other, theirs).items()}
        self.ours = _chains(versions(self.book, own))
        self.theirs = _chains([self._as_here(each) for each in versions(merger.other, theirs)])
        self.known = {version.uid: version for chain in self.ours.values() for version in chain}

    def run(self) -> None:
        if self.is_new:
            self._store(set(self.theirs))
            self.merger.tell("merge.added", what=self._in_words(Slot(0), None))
            return
        verdicts = {
            key: self._verdict(self.ours.get(key, []), own) for key, own in self.theirs.items()
        }
        taken = {key for key, verdict in verdicts.items() if verdict in ("take", "same")}
        with noting_results(self.book, self.own, self.merger.outcome.changes):
            causes = self._store_what_fits(taken)
        for key, verdict in verdicts.items():
            if verdict == "conflict":
                self.merger.conflict("merge.version-conflict", what=self._in_words(*key))
            elif key in causes:
                self.merger.conflict("merge.refused", what=self._in_words(*key), cause=causes[key])
            elif verdict == "take" and key[0].week and key in self.ours:
                pins = {"before": _pins(self.ours[key]), "after": _pins(self.theirs[key])}
                self.merger.tell("merge.changed-fixture", what=self._in_words(*key), **pins)
            elif verdict == "take":
                told = "merge.changed-version" if key in self.ours else "merge.added"
                self.merger.tell(told, what=self._in_words(*key))

    def _verdict(self, ours: Chain, theirs: Chain) -> str:
        here, there = _holding(ours), _holding(theirs)
        if not there or there[-1].uid in {version.uid for version in here}:
            return "known"
        if here and here[-1].content == there[-1].content:
            return "same"
        if not here or here[-1].uid in {version.uid for version in there}:
            return "take"
        # A line-up that was only put on the lane gives way to one that has scores.
        if there[-1].week and not any(map(_has_scores, there)):
            return "known"
        return "take" if here[-1].week and not any(map(_has_scores, here)) else "conflict"

    def _store_what_fits(self, taken: set[Key]) -> dict[object, Text]:
        """Returns why the others were declined: first weeks with a problem, then the rest."""
        before, causes = load_record(self.book, self.own), dict[object, Text]()
        while True:
            notes: list[Text] = []
            found: list[Problem] = []
            with suppress(BowlBadOption), self.book.trying():
                self._store(taken)
                if taken and (found := self._problems(taken, before, notes)):
                    raise BowlBadOption(found[0].text)
            if not found:
                self.merger.outcome.changes += notes
                return causes
            weeks = {problem.week: problem.text for problem in found}
            culprits = (
                {key for key in taken if key[0].week in weeks} or taken & {(Slot(0), None)} or taken
            )
            causes |= {key: weeks.get(key[0].week, found[0].text) for key in culprits}
            taken = taken - culprits

    def _problems(self, taken: set[Key], before: SeasonRecord, notes: list[Text]) -> list[Problem]:
        if has_namesake(self.book, self.own):
            return [
                Problem(0, Text("league.name-taken", name=find_season(self.book, self.own).name))
            ]
        self._take_seats(taken)
        after = settle(self.book, self.own, None, before, notes)
        theirs = load_record(self.merger.other, self.their_number)
        return new_problems(problems_of(before) + problems_of(theirs), problems_of(after))

    def _take_seats(self, taken: set[Key]) -> None:
        """With a line-up comes who has played its games at the lane, after any retyping there."""
        ids, other = self.merger.ids, self.merger.other
        heads = (_holding(self.theirs[key])[-1] for key in taken if key[0].week)
        lineups = {(head.slot, team) for head in heads for team in head.content.teams}
        seats = defaultdict[int, dict[int, int]](dict)
        for match, number, person, team, *slot in other.all(
            "SELECT match, number, player, name, week, round FROM fixture_matches"
            " JOIN match_players USING (match) JOIN teams ON teams.id = iif(side, guests, home)"
            " WHERE teams.season = ?",
            self.their_number,
        ):
            if match in ids["items"] and (Slot(*slot), self.teams[team]) in lineups:
                seats[ids["items"][match]][number] = ids["players"][person]
        for match, people in seats.items():
            seat_people(self.book, match, people)

    def _store(self, taken: set[Key]) -> None:
        """All versions come along, so that one that was declined can be put back."""
        for key, chain in self.theirs.items():
            for version in chain:
                known, holds = self.known.get(version.uid), key in taken and not version.is_declined
                if known and not (holds and known.is_declined):
                    continue
                if known:
                    remove_version(self.book, known.id)  # it must come last now
                added = add_version(
                    self.book, self.own, key[0], version.content, version.uid, version.at
                )
                self.book.update("season_versions", {"id": added}, {"declined": not holds})

    def _as_here(self, version: Version) -> Version:
        ids, (text, teams, people) = self.merger.ids, version.content
        here = [
            (load_person(self.book, ids["players"][p.id or 0]), self.teams[t]) for p, t in people
        ]
        content = Content(text, [self.teams[team] for team in teams], here)
        return version._replace(home=version.home and ids["teams"][version.home], content=content)

    def _in_words(self, slot: Slot, home: int | None) -> Text:
        name = find_season(self.book, self.own).name
        if not slot.week:
            return Text("merge.season", name=name)
        teams = self.theirs[slot, home][-1].content.teams
        return Text("merge.fixture", name=name, week=slot.week, teams=" – ".join(teams))


def _chains(found: list[Version]) -> dict[Key, Chain]:
    chains = defaultdict(list)
    for version in found:
        chains[version.slot, version.home].append(version)
    return dict(chains)


def _holding(chain: Chain) -> Chain:
    return [version for version in chain if not version.is_declined]


def _has_scores(version: Version) -> bool:
    return version.recap().has_scores()


def _pins(chain: Chain) -> str:
    """Those that are written down in the version that holds, side by side."""
    sides = (each.rows for version in _holding(chain)[-1:] for each in version.recap().lineups)
    totals = ([sum(r.lanes()) or r.total for r in rows] for rows in sides)
    return " : ".join(str(sum(t for t in own if isinstance(t, int))) for own in totals) or "–"
