"""Letting the file check its reading: where the two disagree, it is refused once."""

from bowlgame.files.findings import Finding, Plan, at_line
from bowlgame.files.judge import Judge
from bowlgame.files.notes import Contradiction, flags
from bowlgame.locale import Text

ROWS_OF_EVIDENCE = 60
_FEWEST_TOTALS, _FEWEST_GAMES = 3, 8


def contradiction(judge: Judge, plan: Plan, cause: Text, *ways_out: list[str]) -> Contradiction:
    settled = Text("files.settle", cause=cause, flags=[" ".join(way) for way in ways_out if way])
    return Contradiction(at_line(judge.sheet, plan.line, settled))


def refuse_misread(judge: Judge, plan: Plan, first: list[Finding], is_one_of_many: bool) -> None:
    """A few faulty rows are faults. If nearly all fail, the reading is the fault."""
    reading = judge.reading
    failed = [finding for finding in first if finding.total is None]
    if is_one_of_many and first and failed == first and not plan.titles:
        raise Contradiction(at_line(judge.sheet, failed[0].line, failed[0].message))
    if reading.columns or (reading.is_game_named and not plan.titles):
        return
    has_shots = bool(plan.roles.keys() & {"shots", "shot"})
    if len(failed) < (_FEWEST_GAMES if has_shots else _FEWEST_TOTALS) or 4 * len(failed) < 3 * len(
        first
    ):
        return
    example = at_line(None, failed[0].line, failed[0].message)
    game = reading.variant.name()
    cause = Text("files.most-fail", count=len(failed), rows=len(first), game=game, example=example)
    ways = [["--game GAME"]]
    if plan.titles:
        ways += [flags(plan, score=[column]) for column in plan.unread[:2]]
        role = next(role for role in ("shots", "part", "score") if role in plan.roles)
        ways.append(flags(plan, **{role: plan.roles[role]}))
    raise contradiction(judge, plan, cause, *ways)
