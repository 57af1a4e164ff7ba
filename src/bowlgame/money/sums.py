"""The cash and each person's balance, as sums over lines."""

from collections import Counter
from dataclasses import dataclass, field

from bowlgame.model.line import Line
from bowlgame.values.money import Money


@dataclass
class Sums:
    """In cents."""

    cash: int = 0
    charged: Counter[str] = field(default_factory=Counter)
    paid: Counter[str] = field(default_factory=Counter)

    def add_lines(self, lines: list[Line]) -> "Sums":
        for line in lines:
            self.cash += line.to_cash
            if line.name and line.to_balance:
                (self.paid if line.kind == "payment" else self.charged)[line.name] += (
                    line.amount.cents
                )
        return self

    def __add__(self, other: "Sums") -> "Sums":
        both = Sums(self.cash + other.cash, self.charged.copy(), self.paid.copy())
        both.charged.update(other.charged)
        both.paid.update(other.paid)
        return both

    def balance(self, name: str) -> Money:
        return Money(self.paid[name] - self.charged[name])

    def debts(self) -> list[Money]:
        balances = map(self.balance, self.charged.keys() | self.paid.keys())
        return [balance * -1 for balance in balances if balance < Money()]
