"""Playing a tournament without a book."""

from fractions import Fraction

from bowlgame.model.person import Person
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.event import read_event
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import Entrant, Member, Record, Score, Spot

QUALIFYING = """stages = [
    { name = "q", games = 2, advance = 2 },
    { name = "final", kind = "knockout" },
]
"""


def places(found):
    return " ".join(f"{each['place']}.{each['name']}" for each in found["places"])


def entered(definition, averages):
    entrants = {
        name: Entrant(name, (Member(Person.called(name), average and Fraction(average)),))
        for name, average in averages.items()
    }
    return Draft(Record(read_event({"name": "Cup"} | definition), entrants))


def bowled(draft, spot, games):
    draft.write(spot, {(game, 0): Score(pins) for game, pins in enumerate(games)})


def played_out(draft, rng, scores=range(150, 160)):
    """With scores so close that many tie."""
    for _ in range(200):
        if (play := Play(draft.record())).is_over:
            return play
        due = [spot for outcome in play.outcomes for spot in outcome.due]
        ties = [tie for tie in play.ties if tie.is_open]
        assert due or ties
        for spot in due:
            count = draft.event.stages[spot.stage].games_in(spot.round)
            bowled(draft, spot, rng.choices(scores, k=count))
            draft.hold(play, spot)
        for tie in ties:
            counts = rng.sample(range(1, 300), len(tie.entrants))
            for key, count in zip(tie.entrants, counts, strict=True):
                draft.roll_offs[Spot(key, tie.stage, tie.round)] = (count,)
    raise AssertionError("it never ends")
