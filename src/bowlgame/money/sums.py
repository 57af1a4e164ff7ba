"""The cash and each person's balance, as sums over lines."""

from collections import Counter
from dataclasses import dataclass, field

from bowlgame.model.line import Line
from bowlgame.text import name_key
from bowlgame.values.money import Money


@dataclass
class Sums:
    """In cents."""

    cash: int = 0
    """All money, in the box and in the bank."""
    bank: int = 0
    charged: Counter[str] = field(default_factory=Counter)
    paid: Counter[str] = field(default_factory=Counter)

    @property
    def box(self) -> int:
        return self.cash - self.bank

    def add_lines(self, lines: list[Line]) -> "Sums":
        for line in lines:
            self.cash += line.to_cash
            self.bank += line.to_bank
            if line.name and line.to_balance:
                (self.paid if line.kind == "payment" else self.charged)[line.name] += (
                    line.amount.cents
                )
        return self

    def __add__(self, other: "Sums") -> "Sums":
        both = Sums(
            self.cash + other.cash, self.bank + other.bank, self.charged.copy(), self.paid.copy()
        )
        both.charged.update(other.charged)
        both.paid.update(other.paid)
        return both

    def balance(self, name: str) -> Money:
        return Money(self.paid[name] - self.charged[name])

    def debtors(self) -> list[str]:
        everybody = sorted(self.charged.keys() | self.paid.keys(), key=name_key)
        return [name for name in everybody if self.balance(name) < Money()]

    @property
    def owed(self) -> Money:
        return sum(map(self.balance, self.debtors()), Money()) * -1
