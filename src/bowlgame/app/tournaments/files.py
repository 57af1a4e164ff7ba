"""A tournament's results from a director's files. It needs no book."""

from collections.abc import Callable, Sequence
from functools import partial

from bowlgame.app.event_files import EventFiles
from bowlgame.files.findings import Reading
from bowlgame.files.tournament.rows import score_layout
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.tournament.entering import ScoreRow
from bowlgame.tournament.event import Event
from bowlgame.tournament.record import Record
from bowlgame.tournament.rows import RowReader


def read_rows(
    event: Event,
    names: Sequence[str],
    reading: Reading,
    files: EventFiles,
    content: bytes | None = None,
) -> list[ScoreRow]:
    reading = reading._replace(
        variant=event.game, layout=partial(score_layout, event), no_titles="tournament.no-titles"
    )
    return files.rows(names, reading, event.name, content)


def with_rows(
    record: Record,
    rows: Sequence[ScoreRow],
    files: EventFiles,
    person_of: Callable[[str], Person] = Person.called,
) -> Record:
    reader = RowReader(record, files.fault, person_of)
    record = reader.read(rows)
    files.refuse_faults()
    teams = {row.team for row in rows if row.team} if record.event.size == 1 else ()
    files.tell([*([Text("tournament.teams-unread")] if teams else []), *reader.doubts])
    return record
