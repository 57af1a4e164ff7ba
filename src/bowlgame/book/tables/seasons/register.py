"""From a name on a roster or in a line-up to a person. This is the one place that goes by names."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import VERSION_HOLDS, add_person, find_person, load_person
from bowlgame.files.league.entries import read_name
from bowlgame.league.recap import Recap
from bowlgame.league.roster import Member
from bowlgame.league.season import Season
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.match.lineup import spellings_of
from bowlgame.model.person import Person
from bowlgame.text import name_key, shortened


class Register:
    """A name in two teams is one substitute, unless it is among the `namesakes`, or the season
    has two people of that name already. Then each team has its own.
    """

    def __init__(
        self,
        book: Book,
        season: int,
        namesakes: Collection[str],
        renamed: Collection[str] | None = (),
        creates: bool = True,
    ) -> None:
        """`renamed` has the keys that may be former names, as a file's may; None is for all."""
        self.book, self.season, self.namesakes = book, season, namesakes
        self.renamed, self.creates = renamed, creates
        self.notes: list[Text] = []
        self._known: dict[str, dict[Person, str]] = {}
        self._with_additions = defaultdict(list)
        for person, name in book.all(
            "SELECT id, short_name FROM players WHERE short_name NOT NULL"
        ):
            self._with_additions[name_key(name)].append(person)

    def with_members(self, season: Season) -> Season:
        def known(team: str, member: Member) -> Member:
            if read_name(bool(season.format.lanes), "", member.name).kind != "bowler":
                return member
            person = member.person or self.person(team, member.name)
            return member._replace(name=person.short_name, person=person)

        teams = {
            key: team._replace(members=tuple(known(team.name, each) for each in team.members))
            for key, team in season.teams.items()
        }
        return replace(season, teams=teams)

    def with_bowlers(self, recap: Recap) -> Recap:
        for side, lineup in enumerate(recap.lineups):
            rows = (
                row._replace(
                    people=tuple(
                        p if p.id else self.person(lineup.team, p.name) for p in row.people
                    )
                )
                for row in lineup.rows
            )
            recap = recap.with_lineup(side, lineup._replace(rows=tuple(rows)))
        return recap

    def person(self, team: str, name: str) -> Person:
        key, team_key = name_key(name), name_key(team)
        if key not in self._known:
            self._known[key] = self._in_season(name)
        known = self._known[key]
        is_shared = key in self.namesakes or len(known) > 1
        person = next((p for p, own in known.items() if own == team_key or not is_shared), None)
        person = person or self._from_book(team, name, known)
        known.setdefault(person, team_key)
        return person

    def _candidates(self, name: str) -> list[int]:
        """Whoever has the name, and then the namesakes who have it with an addition."""
        key, plain = name_key(name), self._holder(name)
        found = [*filter(None, [plain]), *self._with_additions[key]]
        if self.renamed is None:
            sql = "SELECT player FROM former_names WHERE key = ? OR key BETWEEN ? AND ?"
            found += (person for (person,) in self.book.all(sql, key, f"{key} (", f"{key} )"))
        return list(dict.fromkeys(found))

    def _holder(self, name: str) -> int | None:
        return find_person(self.book, name, self.renamed is None or name_key(name) in self.renamed)

    def _in_season(self, name: str) -> dict[Person, str]:
        """Each with the key of their team: that of their roster, or else their first."""
        return {
            load_person(self.book, person): team
            for person in self._candidates(name)
            if (team := self._first_team(person))
        }

    def _first_team(self, person: int) -> str | None:
        team: str | None = self.book.value(
            "SELECT key FROM version_people JOIN season_versions v ON v.id = version"
            f" JOIN teams ON teams.id = team WHERE player = ? AND v.season = ? AND {VERSION_HOLDS}"
            " ORDER BY week, v.id",
            person,
            self.season,
        )
        return team

    def _from_book(self, team: str, name: str, taken: Collection[Person]) -> Person:
        """First whoever has bowled for a team of that name, and then whoever has the name."""
        book, label = self.book, _label(name, team)
        if labelled := find_person(book, label, also_former=True):
            if self.creates:  # release 1.1 gave namesakes such a name at the lane
                book.update(
                    "players", {"key": name_key(label), "short_name": None}, {"short_name": name}
                )
            return load_person(book, labelled)
        free = [n for n in self._candidates(name) if n not in [person.id for person in taken]]
        sql = "SELECT 1 FROM version_people JOIN teams ON id = team WHERE player = ? AND key = ?"
        plain = [n for n in free if n == self._holder(name)]
        if fitting := [n for n in free if book.one(sql, n, name_key(team))] or plain:
            return load_person(book, fitting[0])
        if not self.creates:
            return Person.called(name)
        if not (taken or find_person(book, name)):
            return load_person(book, add_person(book, name))
        label = free_label(book, name, team)
        self.notes.append(Text("league.namesake", name=name, team=team, label=label))
        return load_person(book, add_person(book, label, name))


def free_label(book: Book, name: str, team: str) -> str:
    """What a namesake is called outside the season."""
    return next(each for each in spellings_of(_label(name, team)) if not find_person(book, each))


def _label(name: str, team: str) -> str:
    return shortened(f"{name} ({team})", MOST_NAME_LENGTH)
