"""Reading the games of a file."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import partial

from bowlgame.api.rows import GameRow
from bowlgame.bowlexception import BowlBadOption
from bowlgame.engine.spelling import spell_entry
from bowlgame.files.detect.told import read_told
from bowlgame.files.findings import Finding, Reading, read_encoding, short_place
from bowlgame.files.judge import number_in
from bowlgame.files.read import read_file
from bowlgame.locale import Text
from bowlgame.rules.choose import HouseRules, choose_game
from bowlgame.values.dates import Order
from bowlgame.values.numbers import shown

_log = logging.getLogger("bowlgame")


def read_games(
    path: str | os.PathLike[str],
    game: str | None = None,
    *,
    columns: Mapping[str, str | Iterable[str]] | None = None,
    worksheets: str | list[str] | tuple[str, ...] = (),
    dates: Order | None = None,
    strike_filler: bool | None = None,
    encoding: str | None = None,
    rules: HouseRules | None = None,
    **options: object,
) -> Iterator[GameRow]:
    """Every game of a table, text or workbook, also the faulty ones; see their `status`.

    What was skipped or is doubtful goes to the logger `bowlgame` as a warning.
    """
    sheets = worksheets if isinstance(worksheets, list | tuple | set) else [worksheets]
    for name, value, is_fit in (
        ("path", path, isinstance(path, str | os.PathLike)),
        ("columns", columns, isinstance(columns, Mapping | None)),
        ("dates", dates, dates in (None, "dmy", "mdy")),
        ("strike_filler", strike_filler, strike_filler in (None, True, False)),
    ):
        if not is_fit:
            raise BowlBadOption(Text("files.bad-argument", name=name, text=shown(value)))
    reading = Reading(
        choose_game(game, rules, options),
        dates,
        strike_filler,
        details=True,
        columns=read_told(columns or {}),
        is_game_named=game is not None or rules is not None,
        worksheets=tuple(map(str, sheets)),
        encoding=read_encoding(encoding) if encoding else "",
    )
    file = os.fspath(path)
    warn, inform = (partial(_write_log, level) for level in (logging.WARNING, logging.INFO))
    findings = read_file(file, reading, warn, inform=inform)
    return (_row(file, number, finding) for number, finding in enumerate(findings, 1))


def _write_log(level: int, text: Text) -> None:
    _log.log(level, "%s", text.explain("en"))


def _row(file: str, number: int, finding: Finding) -> GameRow:
    game, claim = finding.game, finding.claim
    assert claim
    rules = claim.variant.rules
    return GameRow(
        id=f"{file}#{number}",
        player=finding.player,
        team=claim.team,
        date=date.fromisoformat(finding.date) if finding.date else None,
        game=claim.variant.id,
        total=finding.total,
        status=finding.status,
        kind=game.kind if game else "bowled",
        handicap=number_in(claim.handicap),
        entries=[spell_entry(rules, m.before, m.action) for m in game.moves] if game else [],
        throwers=list(game.throwers) if game else [],
        columns=dict(claim.columns),
        options=claim.variant.options,
        rules_version=rules.version,
        source=file,
        place=short_place(finding.sheet, finding.line),
        recorded=finding.recorded,
        message=finding.message.explain("en") if finding.message else None,
    )
