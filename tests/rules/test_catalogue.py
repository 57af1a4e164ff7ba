"""Properties of every solo game. A new game is tested by being listed."""

import random

import pytest

from bowlgame import Game, Match, score
from bowlgame.bowlexception import BowlError
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.views.describe import option_help, rules_in_words
from tests.support import ALL_GAMES, SOLO_GAMES, play_randomly

every_game = pytest.mark.parametrize("name", SOLO_GAMES)
STRAY_ENTRIES = ["X", "/", "F", "K", "G", "H", "stop", "9", "14", "99", "-1", "(8)", "8:4-7", "?"]


def view(game):
    return (
        game.get_sheet(),
        game.get_entries(),
        game.get_choices(),
        game.is_frame(),
        game.get_bounds(),
    )


def games(name, count=12):
    for seed in range(count):
        yield Game(name), random.Random(seed)


@every_game
def test_undo_restores_everything(name):
    for game, rng in games(name, 4):
        views = [view(game)] + [view(game) for _ in play_randomly(game, rng)]
        for earlier in reversed(views[:-1]):
            game.enter("undo")
            assert view(game) == earlier


@every_game
def test_a_refused_entry_changes_nothing(name):
    refusals = 0
    for game, rng in games(name, 4):
        for _ in play_randomly(game, rng, 40):
            before = view(game)
            try:
                game.enter(rng.choice(STRAY_ENTRIES))
                game.undo()
            except BowlError:
                refusals += 1
            assert view(game) == before
    assert refusals


@every_game
def test_entries_and_sheet_read_back(name):
    for game, rng in games(name, 30):
        list(play_randomly(game, rng))
        sheet, twin = game.get_sheet(), Game(name)
        for entry in game.get_entries():
            twin.enter(entry)
        assert twin.get_sheet() == sheet
        printed = " | ".join(
            " ".join(frame.marks) for frame in sheet.frames if frame.shots or frame.marks != ("X",)
        )
        assert score(printed, name) == score(game.get_entries(), name) == game.get_score()
        assert sheet.total == sheet.frames[-1].total == game.get_score()


@every_game
def test_bounds_only_narrow(name):
    for game, rng in games(name):
        low, high = game.get_bounds()
        for entry in play_randomly(game, rng):
            new_low, new_high = game.get_bounds()
            is_penalised = CATALOGUE[name].rules.foul_penalty and entry.endswith("F")
            assert is_penalised or low <= new_low <= new_high <= high
            low, high = new_low, new_high
        assert low == high == game.get_score()


@every_game
@pytest.mark.parametrize("end", [0, 1])
def test_bounds_are_attained(name, end):
    def keeps(entry):
        game.enter(entry)
        bound = game.get_bounds()[end]
        game.undo()
        return bound == goal

    for game, rng in games(name, 3):
        list(play_randomly(game, rng, rng.randrange(6)))
        goal = game.get_bounds()[end]
        while not game.is_over():
            fair = [entry for entry in game.get_choices() if not entry.endswith("F")]
            game.enter(rng.choice(list(filter(keeps, fair))))
        assert game.get_score() == goal


@every_game
def test_the_drawn_sheet_fits_80_columns(cli, name):
    for (game, rng), entries in zip(games(name), (0, 1, 5, 999, 999), strict=False):
        list(play_randomly(game, rng, entries))
        drawn = cli("score", "--sheet", "--partial", "--game", name, *game.get_entries())
        assert drawn.code == 0 and max(map(len, drawn.out.splitlines())) <= 80
        assert f"{game.get_score()}│" in drawn.out.replace(" ", "")
        assert ("best possible" in drawn.out) != game.is_over()


@pytest.mark.parametrize("name", ALL_GAMES)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_game_is_explained(cli, name, lang):
    variant = CATALOGUE[name]
    shown = " ".join(cli("games", name, "--lang", lang).out.split())
    words = rules_in_words(variant, lang)
    others = {rules_in_words(v, other) for v in CATALOGUE.values() for other in ("en", "de")}
    assert len(words.split()) >= 8 and words.endswith(".") and len(others) == 2 * len(CATALOGUE)
    assert words.replace(" ", "") in shown.replace(" ", "")
    for option in option_help(variant, lang):
        assert len(option.meaning.split()) >= 2 and f"{option.name}={option.value}" in shown
    reserved = {"game", "rules", "partial", "players", "teams", "handicaps", "shared_sheet", "name"}
    assert not reserved & variant.options.keys()
    if name in SOLO_GAMES:
        assert shown.endswith(f"{variant.example} = {score(variant.example, name)}")
    else:
        match = Match(["A", "B"], name)
        for entry in variant.example.split():
            match.enter(entry)
        assert ":".join(str(sheet.total) for sheet in match.get_sheets().values()) in shown
