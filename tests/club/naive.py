"""A second ledger, written from the rules alone: lists of facts, and everything worked out anew."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor


class Ledger:
    def __init__(self):
        self.terms, self.matches, self.lines, self.marks = {}, [], [], {}

    def term(self, day, key, default=0):
        dated = [(d, value) for (d, k), value in self.terms.items() if k == key and d <= day]
        return max(dated)[1] if dated else default

    def members(self, day):
        return {key[1] for _, key in self.terms if key[0] == "member" and self.term(day, key)}

    def evenings(self):
        days = {m["day"] for m in self.matches if not m["void"]} | {day for day, _ in self.marks}
        return days | {x["day"] for x in self.lines if x["kind"] == "fine" and not x["void"]}

    def players(self, day):
        played = (m["shots"] for m in self.matches if m["day"] == day and not m["void"])
        lines = (x for x in self.lines if (x["day"], x["kind"], x["void"]) == (day, "fine", False))
        members = self.members(day)
        return {x["name"] for x in lines if not x["away"] or x["name"] not in members}.union(
            *played
        )

    def played(self, day):
        return set().union(*(m["shots"] for m in self.matches if m["day"] == day and not m["void"]))

    def seen(self, day):
        lines = (x for x in self.lines if (x["day"], x["kind"], x["void"]) == (day, "fine", False))
        return self.played(day) | {x["name"] for x in lines if not x["away"]}

    def is_away(self, day, name):
        there = self.played(day) | {n for (d, n), m in self.marks.items() if (d, m) == (day, "")}
        is_known = bool(there) or (day, name) in self.marks
        return is_known and name in self.members(day) - there - self.seen(day)

    def evening(self, day):
        """What each owes, and the points and the gutter balls of those who were there."""
        fines, points, pudel = Counter(), Counter(), Counter()
        matches = [m for m in self.matches if m["day"] == day and not m["void"]]
        given = [x for x in self.lines if (x["day"], x["kind"], x["void"]) == (day, "fine", False)]
        there = self.players(day)
        there |= {name for (d, name), mark in self.marks.items() if (d, mark) == (day, "")}
        for match in matches:
            score = {n: sum(s for s in shots if s != "G") for n, shots in match["shots"].items()}
            order, rule = sorted(score.values()), self.term(day, "losers", "last")
            worst = {"last": order[0], "half": order[ceil(len(order) / 2) - 1]}.get(
                rule, order[-1] - 1
            )
            for name, own in score.items():
                fines[name] += self.term(day, "last") * (own <= worst and order[0] != order[-1])
                by_place, place = self.term(day, "points", "beaten"), sum(s > own for s in order)
                points[name] += (
                    sum(s < own for s in order)
                    if by_place == "beaten"
                    else int([*by_place.split(","), *"000000"][place])
                )
                pudel[name] += match["shots"][name].count("G")
                fines[name] += match["shots"][name].count("G") * self.term(day, "pudel")
                for other in score.keys() - {name}:
                    fines[other] += match["shots"][name].count(9) * self.term(day, "nine")
        for fine in given:
            for payer in there - {fine["name"]} if fine["text"] == "Runde" else [fine["name"]]:
                fines[payer] += fine["cents"] * self.term(day, fine["text"])
        members, owes = self.members(day), {}
        for name in there | members:
            owes[name] = fines[name] + self.term(day, "dues" if name in members else "guest")
            if name not in there:
                is_excused = self.marks.get((day, name)) != "--unexcused"
                owes[name] += self.term(day, "absent" if is_excused else "unexcused")
                if self.term(day, "absentees") == "average" and (few := there & members):
                    owes[name] += floor(
                        Fraction(sum(fines[n] for n in few), len(few)) + Fraction(1, 2)
                    )
            step = self.term(day, "round") or 1
            owes[name] = ceil(Fraction(owes[name], step)) * step
        return owes, {name: (points[name], 1, pudel[name]) for name in there & members}

    def total(self, kind, first="", last="9", name=None):
        lines = (x for x in self.lines if not x["void"] and first <= x["day"] <= last)
        return sum(x["cents"] for x in lines if x["kind"] == kind and name in (None, x["name"]))

    def cash(self, last="9"):
        return sum(
            sign * self.total(kind, "", last)
            for kind, sign in (("pay", 1), ("earn", 1), ("spend", -1))
        )

    def bank(self, last="9"):
        lines = [x for x in self.lines if x["bank"] and not x["void"] and x["day"] <= last]
        moved = sum(-x["cents"] if x["kind"] == "spend" else x["cents"] for x in lines)
        return moved + self.total("transfer", "", last)

    def balance(self, name):
        return (
            self.total("pay", name=name)
            - self.total("charge", name=name)
            - sum(self.evening(d)[0].get(name, 0) for d in self.evenings())
        )
