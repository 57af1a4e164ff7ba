"""`bowlgame play`: a match in the terminal, saved entry by entry."""

import sys
from collections.abc import Iterator
from datetime import date
from textwrap import fill

import click

from bowlgame.app.commands import perform
from bowlgame.app.matches import DiscardIfEmpty, Enter, StartMatch, load_match, match_to_resume
from bowlgame.app.scorebook import Book, change_book
from bowlgame.bowlexception import BowlBookError, BowlError, BowlFixDropsEntries
from bowlgame.cli.changing import with_consent
from bowlgame.cli.dates import date_option
from bowlgame.cli.draw.match import draw_match
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.options import (
    Invocation,
    book_option,
    game_options,
    json_option,
    lang_option,
    said,
    split_pair,
)
from bowlgame.cli.output import print_json, show, warn
from bowlgame.cli.prompt import NO, YES, ask, at_terminal, question
from bowlgame.league.format import find_format
from bowlgame.locale import Text
from bowlgame.match.commands import confirmed
from bowlgame.match.lineup import for_points, make_lineup
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.text import printable

_HELP_WORDS = ("?", "help", "hilfe")


@click.command("play")
@click.argument("names", metavar="NAME...", nargs=-1)
@click.option("--team", "teams", metavar="NAME=A,B", multiple=True, help="A team. Repeatable.")
@click.option("--shared-sheet", is_flag=True, help="Each team shares one sheet, as in Baker.")
@click.option("--scotch", is_flag=True, help="They share a sheet, and change after every shot.")
@click.option("--handicap", "handicaps", metavar="NAME=N", multiple=True, help="Repeatable.")
@click.option("--resume", is_flag=True, help="Go on with the latest open match.")
@click.option(
    "--match", "match_id", type=int, metavar="ID", help="Go on with, or correct, this one."
)
@click.option("--format", "format_name", metavar="NAME", help="Two teams play for its points.")
@date_option
@click.option("--lane", default=FIRST_LANE, help="The lane, whose board shows it (default: 1).")
@game_options
@book_option
@json_option
@lang_option
@click.pass_obj
def command(
    call: Invocation,
    names: tuple[str, ...],
    teams: tuple[str, ...],
    shared_sheet: bool,
    scotch: bool,
    handicaps: tuple[str, ...],
    resume: bool,
    match_id: int | None,
    format_name: str | None,
    day: date,
    lane: str,
) -> None:
    """Keep the score of a match. Every entry is saved in the scorebook at once.

    \b
    An entry is a shot (7, X, /, G, K), a decision (H, stop), or one of:
      undo                   take the last entry back
      fix NAME TURN SHOTS    replace an earlier turn
      join NAME, leave NAME  someone comes or goes
      sub OLD=NEW            a substitute carries on the sheet
      end                    end the match as it stands
    """
    if resume or match_id is not None:
        if names or teams or shared_sheet or scotch or handicaps:
            raise click.UsageError(said("cli.has-players"))
        with change_book(call.book, call.tell, create=False) as book:
            _Scorer(call, book, match_to_resume(book, match_id)).run()
        return
    if not (names or teams):
        raise click.UsageError(said("cli.name-players"))
    form = find_format(format_name) if format_name else None
    variant = (
        form.game.with_options(call.options())
        if form and form.game and not (call.game or call.rules)
        else call.variant()
    )
    members = {team: text.split(",") for team, text in _pairs(teams, "--team", "NAME=A,B").items()}
    bonuses = _pairs(handicaps, "--handicap", "NAME=N")
    players, lineup = make_lineup(variant.rules, names, members, shared_sheet, bonuses, scotch)
    if form:
        lineup = for_points(variant.rules, lineup, form.scoring)
    with change_book(call.book, call.tell) as book:
        match = perform(book, StartMatch(variant, players, lineup, lane, day))
        _Scorer(call, book, match).run(is_new=True)


def _pairs(given: tuple[str, ...], flag: str, shape: str) -> dict[str, str]:
    pairs = dict(split_pair(pair, flag, shape) for pair in given)
    if len(pairs) < len(given):
        raise click.BadParameter(said("cli.name-twice"), param_hint=flag)
    return pairs


class _Scorer:
    def __init__(self, call: Invocation, book: Book, match: StoredMatch) -> None:
        self.call, self.book, self.match = call, book, match
        self.is_typed = at_terminal()
        self.line = 0
        self.has_refused = False

    def run(self, is_new: bool = False) -> None:
        self._show()
        if self.is_typed:
            warn(self.call.say("play.intro"))
        try:
            for entry in self._entries():
                if self._enter(entry) and self.is_typed and self.match.is_over:
                    break
        finally:
            self.book.is_mid_match = not (self.is_typed or self.match.is_over)
            if is_new and self.has_refused and perform(self.book, DiscardIfEmpty(self.match.id)):
                warn("\n" + self.call.say("play.discarded"))
            elif self.is_typed or not (self.match.is_over or self.call.json):
                key = "play.saved-over" if self.match.is_over else "play.saved-open"
                warn("\n" + self.call.say(key, id=self.match.id))
        if self.call.json:
            print_json(self.match.as_json())

    def _ask(self, prompt: str) -> str | None:
        self.line += 1
        return ask(prompt if self.is_typed else "")

    def _entries(self) -> Iterator[str]:
        while (entry := self._ask(self._question())) is not None:
            if entry.lower() in _HELP_WORDS:
                warn(self.call.say("play.help"))
            elif entry:
                yield entry
            elif self.is_typed and self.match.is_over:
                return

    def _question(self) -> str:
        log = self.match.log
        index = log.position.next_seat() if log else None
        if log is None or index is None:
            return self.call.say("play.ask-correction")
        record = log.position.seats[index].record
        name = printable(log.next_name() or "")
        return f"{name} · {question(self.call, record)}"

    def _enter(self, entry: str) -> bool:
        """A typo at the terminal is asked again. In a pipe it stops the run, because every
        later line would go to the wrong player."""
        try:
            try:
                self._store(entry)
            except BowlFixDropsEntries as warning:
                if not self._is_confirmed(warning):
                    return False
                self._store(confirmed(entry))
        except BowlError as error:
            self.has_refused = not isinstance(error, BowlBookError)
            if not self.is_typed:
                raise error._within(Text("errors.line", line=self.line)) from None
            self.match = load_match(self.book, self.match.id)
            if isinstance(error, BowlBookError):
                self._show()
            warn(fill(error.explain(self.call.lang), WIDTH))
            return False
        self._show()
        return True

    def _store(self, entry: str) -> None:
        self.match = with_consent(
            self.call, self.book, Enter(self.match.id, entry, self.match.revision)
        )

    def _is_confirmed(self, warning: BowlFixDropsEntries) -> bool:
        warn(fill(warning.explain(self.call.lang), WIDTH))
        answer = (self._ask(self.call.say("play.ask-confirm")) or "").lower()
        if not self.is_typed and answer not in YES + NO:
            raise BowlFixDropsEntries(Text("play.unconfirmed"))
        return answer in YES

    def _show(self) -> None:
        call, match = self.call, self.match
        if call.json and not self.is_typed:
            return
        lines = ["", draw_match(match, call.lang)]
        if match.log and not (self.is_typed or match.is_over):
            lines.append(call.say("play.up", name=match.log.next_name()))
        show("\n".join([*lines, ""]), sys.stderr if call.json else sys.stdout)
