"""Setting a tournament up, changing its rules, and importing its results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.event_files import EventFiles
from bowlgame.app.tournaments.entrants import AddEntrants, person_in
from bowlgame.app.tournaments.files import read_rows, with_rows
from bowlgame.app.tournaments.reports import known_tournament, tournament_named
from bowlgame.app.upload import Upload
from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.tournaments.keeping import changing_tournament, new_tournament
from bowlgame.book.tables.tournaments.loading import Tournament, load_event, load_tournament
from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.findings import Reading
from bowlgame.files.tournament.form import event_fields, event_of_fields
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.tournament.changes import consequences
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.entering import ScoreRow
from bowlgame.tournament.event import Event, read_event
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import Record


class NewTournament(Command[int], frozen=True):
    is_long = True
    event: Event
    entrants: str = ""
    takes_members: bool = False

    def run(self, book: Book) -> int:
        _require_free(book, self.event.name, None)
        number = new_tournament(book, self.event)
        AddEntrants(number, self.entrants, self.takes_members).run(book)
        return number


class Redefine(Command[None], frozen=True):
    is_long = True
    tournament: int
    fields: dict[str, str]
    """Those of the form that were changed."""
    was: dict[str, object]
    lang: str

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (stored, _, draft):
            shown = event_fields(draft.event, self.lang)
            require_as_shown(self.was, shown, self.fields)
            _redefine(stored, draft, event_of_fields(shown | self.fields))
            if draft.event.name != stored.record.event.name:
                _require_free(book, draft.event.name, self.tournament)


class RemoveTournament(Command[None], frozen=True):
    tournament: int
    removed: bool

    def run(self, book: Book) -> None:
        event, _ = load_event(book, self.tournament)
        if not self.removed:
            _require_free(book, event.name, self.tournament)
        revise(book, "tournaments", {"id": self.tournament}, {"removed": self.removed})


def _require_free(book: Book, name: str, own: int | None) -> None:
    if tournament_named(book, name) not in (None, own):
        raise BowlBadOption(Text("tournament.name-taken", name=name))


def _redefine(stored: Tournament, draft: Draft, new: Event) -> None:
    """Scores belong to their stage by its position, so a stage that has begun keeps that."""
    old, record = stored.record.event, stored.record
    if new == old:
        return
    begun = {spot.stage for spot in (*record.sheets, *record.opponents)}
    begun |= {link.stage for link, _ in stored.running}
    if (begun and new.game.kind != old.game.kind) or (record.entrants and new.size != old.size):
        raise BowlBadOption(Text("tournament.too-late"))
    positions = {name_key(stage.name): at for at, stage in enumerate(new.stages)}
    for at, stage in ((at, stage) for at, stage in enumerate(old.stages) if at in begun):
        has_moved = positions.get(name_key(stage.name), at) != at
        if has_moved or [own.kind for own in new.stages[at : at + 1]] != [stage.kind]:
            raise BowlBadOption(Text("tournament.stage-begun", name=stage.name))
    for entrant in (each for each in record.entrants.values() if each.reentries > new.reentries):
        raise BowlBadOption(Text("tournament.has-reentered", name=entrant.name))
    draft.event, known = new, {misfit.spot for misfit in Play(record).misfits}
    for misfit in (each for each in Play(draft.record()).misfits if each.spot not in known):
        raise BowlBadOption(Text("tournament.would-not-fit", cause=misfit.text))


class Imported(NamedTuple):
    entrants: int
    scores: int
    """Those that are new or changed."""
    notes: list[Text]


class ImportResults(Command[Imported], frozen=True):
    is_long = True
    tournament: int | str
    """A name that the book does not have makes a new one."""
    stated: Mapping[str, Any]
    """The keys of its file. Those that it lacks stay as they are."""
    rows: list[ScoreRow]
    files: EventFiles

    def run(self, book: Book) -> Imported:
        number = self.tournament
        if isinstance(number, str):
            number = tournament_named(book, number) or new_tournament(book, read_event(self.stated))
        files = EventFiles((notes := list[Text]()).append, list(self.files.faults))
        with changing_tournament(book, number) as (stored, _, draft):
            _redefine(stored, draft, restated(draft.event, self.stated))
            try:
                record = with_rows(draft.record(), self.rows, files, person_in(book))
            except BowlError:
                self.files.tell(notes)
                raise
            draft.take(record)
        return Imported(*_news(stored.record, record), notes)


def restated(event: Event, stated: Mapping[str, Any]) -> Event:
    own: dict[str, Any] = event.as_definition() | ({"options": {}} if "game" in stated else {})
    return read_event(own | dict(stated))


def record_with_files(
    book: Book,
    name: str,
    stated: Mapping[str, Any],
    names: Sequence[str],
    reading: Reading,
    files: EventFiles,
) -> Record:
    """As it would be after their import."""
    stored = known_tournament(book, name)
    _redefine(stored, draft := Draft(stored.record), restated(stored.record.event, stated))
    if not names:
        return replace(stored.record, event=draft.event)
    rows = read_rows(draft.event, names, reading, files)
    with book.reading():
        return with_rows(draft.record(), rows, files, person_in(book))


def _news(old: Record, new: Record) -> tuple[int, int]:
    scores = sum(
        old.sheets.get(spot, {}).get(at) != score
        for spot, sheet in new.sheets.items()
        for at, score in sheet.items()
    )
    return len(new.entrants) - len(old.entrants), scores


class Preview(NamedTuple):
    notes: list[Text]
    refusal: BowlError | None = None
    entrants: int = 0
    scores: int = 0
    changes: tuple[Text, ...] = ()
    play: Play | None = None


def preview(book: Book, number: int, upload: Upload) -> Preview:
    old, files = load_tournament(book, number).record, EventFiles((notes := list[Text]()).append)
    try:
        rows = read_rows(old.event, [upload.name], upload.reading, files, upload.content)
        with book.reading():
            new = with_rows(old, rows, files, person_in(book))
    except BowlError as error:
        return Preview(notes, error)
    changes = consequences(Play(old), play := Play(new))
    return Preview(notes, None, *_news(old, new), (*changes,), play)


class StoreUpload(Command[Imported], frozen=True):
    is_long = True
    tournament: int
    upload: Upload

    def prepare(self, book: Book) -> Command[Imported]:
        with book.reading():
            event, _ = load_event(book, self.tournament)
        files, upload = EventFiles(lambda shown_in_the_preview: None), self.upload
        rows = read_rows(event, [upload.name], upload.reading, files, upload.content)
        return ImportResults(self.tournament, {}, rows, files)
