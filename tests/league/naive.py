"""A second model of docs/leagues.md: slow, plain, and without any of the product's code.

A season has its `rules` (the keys of its file), `rosters` and `fixtures`. A side has `rows` of a
name and its cells, and the games that it `forfeits`. A cell is a score, "blind", "a150" or None.
"""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

BOWLING = ("four-point", "match-point")
DEFAULTS = {"basis": 220, "percent": 90, "rounding": "down", "establish": 3, "legal_lineup": 1}
DEFAULTS |= {"blind_penalty": 10, "forfeit_margin": 10, "vacancy": 120, "win_points": 0}
FORMATS = {
    "four-point": {"game_points": 1, "series_points": 1, "duel_points": 0, "ties": ["pins"]},
    "match-point": {"game_points": 1, "series_points": 1, "duel_points": 1, "ties": ["pins"]},
    "pins": {"percent": 0, "win_points": 2, "ties": ["fewer-lost", "pins"]},
    "classic-120": {"percent": 0, "vacancy": 0, "win_points": 2},
    "schere": {"percent": 0, "vacancy": 0, "ties": ["fewer-lost", "ranking-points"]},
}
FORMATS["classic-120"]["ties"] = ["fewer-lost", "team-points"]


def share(own, other):
    return Fraction(1, 2) if own == other else Fraction(own > other)


def bowled(cell):
    return isinstance(cell, int)


class Model:
    def __init__(self, season):
        self.season, self.format = season, season["rules"]["format"]
        self.rules = DEFAULTS | FORMATS[self.format] | season["rules"]
        self.lanes = self.format in ("classic-120", "schere")
        self.games = range(4 if self.lanes else self.rules["games"])
        self.seen = Counter()
        self.results = [self.result(fixture) for fixture in season["fixtures"]]

    def history(self, name):
        """Each game of a bowler with its day. In Kegeln, four lanes are one game."""
        for fixture in self.season["fixtures"]:
            for side in fixture["sides"]:
                own = [cell for cell in dict(side["rows"]).get(name, ()) if bowled(cell)]
                if self.lanes:
                    own = [sum(own)] if len(own) == 4 else []
                yield from ((fixture["day"], score) for score in own)

    def average(self, name, day, cells):
        earlier = [score for when, score in self.history(name) if when < day]
        entering = self.season["entering"].get(name)
        if entering and len(earlier) < self.rules["establish"]:
            self.seen["entering average holds"] += bool(earlier)
            return entering
        self.seen["entering average gives way"] += bool(entering)
        today = [score for when, score in self.history(name) if when == day]
        given = [int(c[1:]) for c in cells if isinstance(c, str) and c != "blind"]
        scores = earlier or today or given
        return floor(Fraction(sum(scores), len(scores))) if scores else None

    def handicap(self, average):
        exact = Fraction(self.rules["percent"], 100) * (self.rules["basis"] - average)
        # A negative handicap is rounded by its size: -1.5 goes down to -1.
        size, sign = abs(exact), -1 if exact < 0 else 1
        ways = {"down": floor(size), "up": ceil(size), "nearest": floor(size + Fraction(1, 2))}
        self.seen["rounding " + self.rules["rounding"]] += exact > 0 and exact.denominator == 2
        whole = sign * ways[self.rules["rounding"]]
        whole = whole if self.rules.get("negative_handicap") else max(whole, 0)
        return min(whole, self.rules.get("most_handicap", whole))

    def player(self, name, cells, day):
        known = None if name == "Vacant" else self.average(name, day, cells)
        average = self.rules["vacancy"] if known is None else known
        blind = self.rules["vacancy"] if known is None else known - self.rules["blind_penalty"]
        scores = [blind if c == "blind" else int(c[1:]) if isinstance(c, str) else c for c in cells]
        own = {"name": name, "average": average, "handicap": self.handicap(average)}
        return own | {"scores": scores, "present": [bowled(c) for c in cells]}

    def side(self, side, day):
        """A side with its line-up in each game, and the games that count for it."""
        players = [self.player(name, cells, day) for name, cells in side["rows"]]
        vacant = self.player("Vacant", ["blind"] * len(self.games), day)
        size = self.rules["players"]
        lineups, counting = [], []
        for game in self.games:
            extra = [p for p in players[size:] if p["scores"][game] is not None]
            lineup = [
                p if p["scores"][game] is not None else extra.pop(0) if extra else vacant
                for p in (players + [vacant] * size)[:size]
            ]
            lineups.append([(p, p["scores"][game], p["present"][game]) for p in lineup])
            legal = sum(p["present"][game] for p in lineup) >= self.rules["legal_lineup"]
            self.seen["illegal line-up"] += not legal and game not in side["forfeits"]
            if legal and game not in side["forfeits"]:
                counting.append(game)
        own = {"team": side["team"], "players": players, "lineups": lineups, "counting": counting}
        own["scratch"] = sum(score for game in counting for _, score, _ in lineups[game])
        return own | {"pins": sum(self.total(own, game) for game in counting)}

    def total(self, side, game):
        return sum(score + p["handicap"] for p, score, _ in side["lineups"][game])

    def reaches(self, entries):
        margin = self.rules["forfeit_margin"]
        return sum(score - (p["average"] - margin) for p, score, _ in entries) >= 0

    def bowling(self, own, other):
        games = duels = series = 0
        for game in own["counting"]:
            lineup = own["lineups"][game]
            if game not in other["counting"]:
                games += self.reaches(lineup)
                duels += sum(self.reaches([entry]) for entry in lineup if entry[2])
                self.seen["averages reached" if self.reaches(lineup) else "averages missed"] += 1
                continue
            games += share(self.total(own, game), self.total(other, game))
            self.seen["level game"] += self.total(own, game) == self.total(other, game)
            # Absentees and vacancies take part in duels like anybody else.
            for (p, score, _), (q, against, _) in zip(lineup, other["lineups"][game], strict=True):
                duels += share(score + p["handicap"], against + q["handicap"])
        if own["counting"] and other["counting"]:
            series = share(own["pins"], other["pins"])
        elif own["counting"]:
            series = self.reaches([e for game in own["counting"] for e in own["lineups"][game]])
        earned = {"game_points": games, "duel_points": duels, "series_points": series}
        return sum(self.rules[key] * count for key, count in earned.items())

    def at_stake(self):
        rules, size = self.rules, self.rules["players"]
        if self.format in BOWLING:
            each = rules["game_points"] + size * rules["duel_points"]
            return len(self.games) * each + rules["series_points"]
        return {"pins": 2, "classic-120": size + 2, "schere": 3}[self.format]

    def sheets(self, side):
        return [[score for _, score, _ in own] for own in zip(*side["lineups"], strict=True)]

    def score(self, own, other, home):
        """A side's points, with the figures that may part a tie."""
        size = self.rules["players"]
        if self.format in BOWLING:
            return {"points": self.bowling(own, other)}
        if not own["counting"]:
            return {"points": 0}
        if not other["counting"]:
            most = sum(range(size + 1, 2 * size + 1))
            return {"points": self.at_stake(), "ranking-points": most, "set-points": 4 * size}
        points = 2 * share(own["pins"], other["pins"])
        if self.format == "pins":
            return {"points": points}
        mine, theirs = self.sheets(own), self.sheets(other)
        if self.format == "classic-120":
            sets = [sum(map(share, a, b)) for a, b in zip(mine, theirs, strict=True)]
            for won, a, b in zip(sets, mine, theirs, strict=True):
                points += share((won, sum(a)), (4 - won, sum(b)))
                self.seen["duel goes by pins"] += won == 2 and sum(a) != sum(b)
                self.seen["level duel"] += won == 2 and sum(a) == sum(b)
            return {"points": points, "set-points": sum(sets)}
        order = sorted([(sum(a), not home) for a in mine] + [(sum(b), home) for b in theirs])
        guests = sum(rank for rank, (_, guest) in enumerate(order, 1) if guest)
        needed = {6: 31, 4: 15}[size]
        self.seen["guests just take the third point"] += guests == needed
        self.seen["guests just miss the third point"] += guests == needed - 1
        ranking = sum(range(2 * size + 1)) - guests if home else guests
        return {"points": points + ((guests >= needed) != home), "ranking-points": ranking}

    def result(self, fixture):
        sides = [self.side(side, fixture["day"]) for side in fixture["sides"]]
        home, guests = [*sides, {"team": None, "counting": []}][:2]
        home |= self.score(home, guests, True) | {"opponent": guests["team"]}
        guests |= self.score(guests, home, False) | {"opponent": home["team"]}
        for own in sides:
            own["team-points"], own["table"] = own["points"], own["points"]
            own["lost"] = self.at_stake() - own["points"]
            if win := self.rules["win_points"]:
                # A win is more points won than lost, also against a forfeit or a bye.
                own["table"] = win * share(own["points"], own["lost"])
                own["lost"] = win - own["table"]
        return sides

    def table(self, weeks):
        """Each team's place, fixtures, points, pins and scratch pins in those weeks."""
        both = zip(self.season["fixtures"], self.results, strict=True)
        sides = [side for fixture, result in both if fixture["week"] in weeks for side in result]

        def added(team, key, against=None):
            own = [s for s in sides if s["team"] == team]
            return sum(s.get(key, 0) for s in own if not against or s["opponent"] in against)

        keys = {team: (added(team, "table"),) for team in self.season["rosters"]}
        for tie in self.rules["ties"]:
            before = dict(keys)
            for team in keys:
                level = [other for other in keys if before[other] == before[team]]
                if tie == "head-to-head":
                    keys[team] += (added(team, "table", level),)
                elif tie == "fewer-lost":
                    keys[team] += (-added(team, "lost"),)
                else:
                    keys[team] += (added(team, tie),)
            self.seen["parted by " + tie] += len(set(keys.values())) > len(set(before.values()))
        self.seen["shared place"] += len(set(keys.values())) < len(keys)
        return {
            team: (
                1 + sum(other > key for other in keys.values()),
                sum(side["team"] == team for side in sides),
                *(added(team, figure) for figure in ("table", "pins", "scratch")),
            )
            for team, key in keys.items()
        }
