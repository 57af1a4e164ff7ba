"""Adding the games of a file to the book, without adding any twice."""

import json
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.exchange.pairing import Candidate, Identity, content_of, pair_up
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import new_item
from bowlgame.book.tables.people import find_person, person_id
from bowlgame.book.tables.results import (
    games_of_void_matches,
    games_taken_out,
    keep_game,
    stored_games,
)
from bowlgame.engine.spelling import spell_entry
from bowlgame.files.findings import Finding, at_row, short_place
from bowlgame.files.formats.source import STANDARD_INPUT
from bowlgame.files.judge import number_in
from bowlgame.files.notes import Notes
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name, spellings_of
from bowlgame.model.result import Result, ResultRow, as_imported, sheet_name
from bowlgame.rules.stored import stored_options, stored_variant
from bowlgame.text import name_key, printable


class NewGame(NamedTuple):
    """Only the text of a finding, so that a long file stays small in memory."""

    finding: Finding
    name: str
    throwers: list[str]
    row: ResultRow


def new_games(finding: Finding) -> list[NewGame]:
    """One, but for a side of a table game. It raises for a name that no player may have."""
    game, claim = finding.game, finding.claim
    assert game and claim
    rules, name, throwers = game.variant.rules, game.player or "", [*map(clean_name, game.throwers)]
    entries = [spell_entry(rules, move.before, move.action) for move in game.moves]
    is_listing = throwers and name in (sheet_name(throwers), ", ".join(dict.fromkeys(throwers)))
    name = clean_name(name) if name_key(name) and not is_listing else ""
    row = ResultRow(
        number=0,
        player=None,
        team=next(spellings_of(claim.team)) if claim.team else "",
        handicap=number_in(claim.handicap) or 0,
        kind=game.kind,
        date=game.date,
        game=game.variant.id,
        options=stored_options(game.variant),
        rules_version=rules.version,
        entries=" ".join(entries),
        total=game.total,
        place=short_place(finding.sheet, finding.line),
        columns=json.dumps(dict(claim.columns), ensure_ascii=False),
    )
    finding = finding._replace(game=None, claim=None)
    if not (throwers and rules.is_table):
        return [NewGame(finding, name, throwers, row)]
    # Release 1.0 exported the side as one row.
    own: dict[str, list[str]] = {member: [] for member in throwers}
    for member, entry in zip(throwers, entries, strict=True):
        own[member].append(entry)
    return [
        NewGame(finding, member, [], row._replace(team=name, entries=" ".join(shots)))
        for member, shots in own.items()
    ]


def import_games(
    book: Book, file: str, games: Iterable[NewGame], outcome: Outcome, all_new: bool, notes: Notes
) -> None:
    """The notes are told of each game that is not added."""
    file_name, identify = printable(Path(file).name), cache(partial(_identity, book))
    new = {
        Candidate(
            game.row._replace(file=file_name),
            identify(game.name or sheet_name(game.throwers)),
            tuple(map(identify, game.throwers)),
        ): game
        for game in games
    }

    def candidates(olds: Iterable[Result]) -> list[Candidate]:
        return [
            Candidate(
                g.row, identify(g.name or ""), tuple(map(identify, g.throwers)), g.item, g.name
            )
            for g in (() if all_new else olds)
        ]

    known = [*stored_games(book), *games_taken_out(book)]
    # A corrected game answers for its row whether the file has been mended too or not.
    contents = set(map(content_of, new))
    stored = [
        now if content_of(now) in contents else earlier
        for now, earlier in zip(
            candidates(known), candidates(map(_before_corrections, known)), strict=True
        )
    ]
    pairs = pair_up(list(new), stored, candidates(games_of_void_matches(book)), file_name)
    games_here = {candidate.row.game for candidate in new}
    same_file = (old for old in stored if old.row.file == file_name != STANDARD_INPUT)
    if other := next((old for old in same_file if old.row.game not in games_here), None):
        game_name = stored_variant(other.row.game, other.row.options).name()
        outcome.doubts.append(Text("book.as-other-game", file=file, id=other.item, game=game_name))
    for candidate, game in new.items():
        verdict, old = pairs.get(candidate, ("new", None))
        if verdict == "same":
            outcome.unchanged += 1
            notes.leave_out(*game.finding[:2], Text("import.known", total=game.row.total))
            continue
        if old:
            cause = Text(
                f"book.conflict-{verdict}",
                total=game.row.total,
                old=old.row.total,
                name=old.name or "-",
                date=old.row.date or "-",
                id=old.item,
                game=f"{old.item}.{old.row.number + 1}",
            )
            told = outcome.doubts if verdict == "beside-live" else outcome.conflicts
            told.append(at_row(file, game.finding, cause))
            if verdict != "beside-live":
                notes.leave_out(*game.finding[:2], cause)
        if verdict in ("new", "beside-live"):
            _add(book, game, candidate.row, outcome)


def _before_corrections(game: Result) -> Result:
    if not (facts := as_imported(game)):
        return game
    row = game.row._replace(date=facts.date, entries=facts.entries, total=facts.total)
    return game._replace(row=row, name=facts.name)


def _identity(book: Book, name: str) -> Identity:
    return find_person(book, name, also_former=True) or name_key(name)


def _add(book: Book, game: NewGame, row: ResultRow, outcome: Outcome) -> None:
    outcome.item = outcome.item or new_item(book)
    if game.throwers and name_key(game.name) not in map(name_key, game.throwers):
        row = row._replace(team=game.name or row.team)
    elif game.name:
        row = row._replace(player=person_id(book, game.name, also_former=True))
    throwers = [person_id(book, name, also_former=True) for name in game.throwers]
    keep_game(book, outcome.item, row._replace(number=outcome.added), throwers)
    outcome.added += 1
