"""Letting the file check its reading: where the two disagree, it is refused once."""

from bowlgame.files.findings import Finding, Plan, at_line
from bowlgame.files.judge import Judge
from bowlgame.files.refusals import Contradiction, Hint, Question
from bowlgame.locale import Text

ROWS_OF_EVIDENCE = 60
_FEWEST_TOTALS, _FEWEST_GAMES = 3, 8
_COMMON_GAMES = ("tenpin", "duckpin", "candlepin", "five-pin", "classic", "volle")


def refuse_misread(judge: Judge, plan: Plan, first: list[Finding]) -> None:
    """A few faulty rows are faults. If nearly all fail, the reading is the fault."""
    reading = judge.reading
    failed = [finding for finding in first if finding.total is None]
    is_optional = judge.is_one_of_many and not reading.worksheets
    if is_optional and first and failed == first and not plan.titles:
        raise Contradiction(at_line(judge.sheet, failed[0].line, failed[0].message))
    if reading.columns or (reading.is_game_named and not plan.titles):
        return
    fewest = _FEWEST_GAMES if "shots" in plan.roles or "shot" in plan.roles else _FEWEST_TOTALS
    if len(failed) < fewest or 4 * len(failed) < 3 * len(first):
        return
    example = at_line(None, failed[0].line, failed[0].message)
    game = reading.variant.name()
    cause = Text("files.most-fail", count=len(failed), rows=len(first), game=game, example=example)
    hints = [Hint({"score": [column]}) for column in plan.unread[:3]]
    hints += [Hint(game=game) for game in _COMMON_GAMES if not reading.is_game_named]
    raise Question(cause, plan, hints, has_games=False)
