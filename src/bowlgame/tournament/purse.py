"""A tournament's money, in cents: what is charged, the fund, and who wins it."""

from collections import Counter
from functools import cached_property
from itertools import zip_longest

from bowlgame.money.shares import by_place, split
from bowlgame.tournament.play import Contest, Play
from bowlgame.tournament.record import Entrant
from bowlgame.tournament.side_games import SideGames


class Purse:
    def __init__(self, play: Play) -> None:
        self.play, self.record, self.event = play, play.record, play.record.event
        side = SideGames(play)
        self.brackets, self.pots = side.brackets(), side.pots()
        self.entries = sum(map(_entries, self.record.entrants.values()))
        self.fund = self._fund(self.entries) + self.event.added.cents

    def charges(self, entrant: Entrant) -> list[int]:
        """By member. The first pays for the side brackets and the pot."""
        event = self.event
        first, *others = [event.fee.cents * (1 + entrant.reentries)] * len(entrant.members)
        side = event.bracket_fee.cents * len(entrant.seats) + event.pot_fee.cents * entrant.in_pot
        return [first + side, *others]

    @cached_property
    def prizes(self) -> dict[str, int]:
        """By entrant, as the places stand."""
        return {
            key: cents for own in self.play.contests for key, cents in self._prizes(own).items()
        }

    def by_place(self, contest: Contest) -> list[int]:
        fund, count = self._funds[contest.division], len(self._came(contest))
        fixed = [prize.cents for prize in self.event.prizes[:count]]
        shares = self.event.shares[:count]
        rest = split(max(0, fund - sum(fixed)), shares) if shares else []
        return [a + b for a, b in zip_longest(fixed, rest, fillvalue=0)]

    @property
    def left_over(self) -> int:
        """Of the fund. It is negative where fixed prizes promise more."""
        return self.fund - sum(self.prizes.values())

    @cached_property
    def side_winnings(self) -> Counter[str]:
        won = Counter[str]()
        for game in (*self.brackets, *self.pots):
            won.update(game.winnings)
        return won

    @cached_property
    def _funds(self) -> dict[str, int]:
        """By division. They share what is added by their entries."""
        entries = {
            own.division: sum(_entries(self.record.entrants[key]) for key in own.stages[0].series)
            for own in self.play.contests
        }
        added = split(self.event.added.cents, list(entries.values()))
        return {
            division: self._fund(count) + cents
            for (division, count), cents in zip(entries.items(), added, strict=True)
        }

    def _fund(self, entries: int) -> int:
        return (self.event.fee.cents - self.event.expenses.cents) * entries

    def _came(self, contest: Contest) -> list[str]:
        """A no-show wins nothing."""
        record = self.record
        return [
            k for k in contest.places() if record.begun[k] or not record.entrants[k].has_withdrawn
        ]

    def _prizes(self, contest: Contest) -> dict[str, int]:
        """Tied places add up their prizes and share them."""
        places, came, amounts = contest.places(), self._came(contest), self.by_place(contest)
        first_at = {places[key]: at for at, key in reversed(list(enumerate(came, 1)))}
        exact = by_place([first_at[places[key]] for key in came], amounts)
        return dict(zip(came, split(sum(amounts), exact), strict=True))


def _entries(entrant: Entrant) -> int:
    return len(entrant.members) * (1 + entrant.reentries)
