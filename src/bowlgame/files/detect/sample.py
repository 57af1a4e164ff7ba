"""A header with the first rows below it, and what their columns hold."""

from statistics import median_high

from bowlgame.files.cells import UNCALCULATED, plain
from bowlgame.files.detect.asides import names_no_result
from bowlgame.files.detect.header import Header
from bowlgame.files.detect.sampling import is_one_shot, is_total, mostly
from bowlgame.files.findings import Plan
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.refusals import Hint, Question
from bowlgame.files.sums import is_sure_sum
from bowlgame.locale import Text


class Sample:
    def __init__(self, judge: Judge, header: Header, line: int, rows: list[list[str]]) -> None:
        self.judge, self.header, self.line = judge, header, line
        self.rules = judge.reading.variant.rules
        self.frames = len(self.rules.frame_sizes)
        widths = sorted(max((i + 1 for i, c in enumerate(r) if c.strip()), default=0) for r in rows)
        usual_width = widths[(len(widths) - 1) // 2] if len(widths) > 1 else 0
        last_shot = max(header.by_shot.get("shots", {}).values(), default=0)
        self.width = max(len(header.titles), usual_width, last_shot + 1)
        padded = (cells + [""] * (self.width - len(cells)) for cells in rows)
        if ignored := header.told.get("ignore"):
            padded = (["" if at in ignored else c for at, c in enumerate(row)] for row in padded)
        self.rows = [cells for cells in padded if not any(map(is_sure_sum, cells[:3]))]

    def values(self, *columns: int) -> list[str]:
        texts = (plain(cells[at]) for cells in self.rows for at in columns)
        return [text for text in texts if text and text != UNCALCULATED]

    def picked(self, columns: list[int]) -> list[list[str]]:
        return [[cells[at] for at in columns] for cells in self.rows]

    def unknown(self) -> list[int]:
        taken, titles = self.header.known | set(self.header.roles.values()), self.header.titles
        return [
            at
            for at, title in enumerate(titles)
            if (title.strip() or not any(titles)) and at not in taken
        ]

    def holds_totals(self, *columns: int) -> bool:
        return mostly(
            is_total(self.judge, value) for value in self.values(*columns) if value != "0"
        )

    def holds_shots(self, *columns: int) -> bool:
        return mostly(is_one_shot(self.judge, value) for value in self.values(*columns))

    def holds_results(self, column: int) -> bool:
        """Whether its numbers could be totals, and are no lanes, years or handicaps."""
        numbers, most = self.numbers(column), self.judge.highest_total
        if not numbers or names_no_result(self.header.word(column)):
            return False
        return most // 5 <= median_high(numbers) <= (most or max(numbers))

    def is_numeric(self, column: int) -> bool:
        return mostly(
            is_total(self.judge, v) or number_in(v) is not None for v in self.values(column)
        )

    def numbers(self, *columns: int) -> list[int]:
        return [number for value in self.values(*columns) if (number := number_in(value))]

    def sum_column(self, columns: list[int]) -> int | None:
        """The one that most rows fill with the sum of these."""
        sums = [sum(number_in(row[at]) or 0 for at in columns) for row in self.rows]
        for column in sorted(set(range(self.width)) - set(columns)):
            pairs = zip(sums, (number_in(row[column]) for row in self.rows), strict=True)
            agree = [total == stated for total, stated in pairs if total and stated]
            if any(agree) and 2 * sum(agree) >= len(agree):
                return column
        return None

    def question(
        self, key: str, columns: list[int], *hints: Hint, table: Plan | None = None
    ) -> Question:
        """With a `table`, all else about it is understood."""
        plan = table or Plan(self.judge.sheet, self.line, self.header.titles, {}, [])
        cause = Text(
            key,
            titles=[*map(plan.title, columns)],
            count=len(columns),
            game=self.judge.reading.variant.name(),
        )
        has_games = table is not None and not self.header.is_foreign
        return Question(cause, plan._replace(asked=columns), hints, has_games)
