"""A tournament's rules, its entrants and its money."""

from typing import Annotated

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.commands import Command
from bowlgame.app.house_games import house_games
from bowlgame.app.tournaments import cash, entrants
from bowlgame.app.tournaments.reports import load_event
from bowlgame.app.tournaments.setup import NewTournament, Redefine, RemoveTournament
from bowlgame.files.tournament import form as forms
from bowlgame.files.tournament.entrant_form import entrant_fields
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import choice_of
from bowlgame.stats.handicap import ROUNDINGS
from bowlgame.text import name_key
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.event import BRACKET_SIZE, KINDS, TIE_BREAKS, Event
from bowlgame.values.clock import tonight
from bowlgame.web.bodies import Fields, Form, body_of, prefixed
from bowlgame.web.reader import plain_language
from bowlgame.web.render import done, page
from bowlgame.web.requests import number
from bowlgame.web.routes.tournament_pages import standing_in, tournament_page
from bowlgame.web.routing import SCORER, Endpoint, get, post
from bowlgame.web.site import change, read, read_long, url


class EntrantsForm(Form, kw_only=True):
    entrants: str = ""
    members: str = ""


class NewForm(Fields, kw_only=True):
    entrants: str = ""
    members: str = ""


class SideGamesForm(Form, kw_only=True):
    brackets: Annotated[dict[str, str], prefixed("brackets-")]
    pots: Annotated[dict[str, str], prefixed("pot-")]
    draw: str = ""


class LanesForm(Form):
    lanes: str
    anew: str = ""


def _template(request: Request) -> str:
    asked = request.query_params.get("template", "")
    return asked if asked in forms.TEMPLATES else next(iter(forms.TEMPLATES))


def _new_event(request: Request) -> Event:
    return forms.from_template(_template(request), tonight(), plain_language(request))


async def _setup_page(request: Request, event: Event, **more: object) -> Response:
    """A house game that has the event's rules stands for them."""
    offered = [*await read(request, house_games), *CATALOGUE.values(), event.game]
    games = {
        choice_of(own._replace(house_name="")): own
        for own in offered[::-1]
        if not own.rules.is_table
    }
    words = {
        "kinds": KINDS,
        "ties": TIE_BREAKS,
        "roundings": ROUNDINGS,
        "templates": forms.TEMPLATES,
    }
    fields = forms.event_fields(event, plain_language(request))
    games = dict(reversed(games.items()))
    return page(
        request, "tournament/setup.html", event=event, fields=fields, games=games, **words, **more
    )


async def new_page(request: Request) -> Response:
    return await _setup_page(request, _new_event(request), id=None, template=_template(request))


async def create(request: Request) -> Response:
    form, shown = (
        await body_of(request, NewForm),
        forms.event_fields(_new_event(request), plain_language(request)),
    )
    command = NewTournament(
        forms.event_of_fields(shown | form.fields), form.entrants, bool(form.members)
    )
    return done(request, "web.saved", url(request, "tournament", await change(request, command)))


async def setup_page(request: Request) -> Response:
    event, is_removed = await read(request, load_event, own := number(request, "id"))
    return await _setup_page(request, event, id=own, is_removed=is_removed)


async def redefine(request: Request) -> Response:
    form, own = await body_of(request, Fields), number(request, "id")
    await change(request, Redefine(own, form.fields, form.shown, plain_language(request)))
    return done(request, "web.saved", url(request, "tournament", own))


def doing(kind: type[Command[None]], then: str | None = None) -> Endpoint:
    """For a command that a body holds as it is."""

    async def endpoint(request: Request) -> Response:
        await change(
            request, await body_of(request, kind, tournament=(own := number(request, "id")))
        )
        return done(request, "web.saved", then and url(request, then, own))

    return endpoint


async def add_entrants(request: Request) -> Response:
    form = await body_of(request, EntrantsForm)
    command = entrants.AddEntrants(number(request, "id"), form.entrants, bool(form.members))
    return done(request, "tournament.entered", count=await change(request, command))


async def entrant_page(request: Request) -> Response:
    standing = await standing_in(request)
    entrant = Draft(standing.play.record).entrant(request.query_params.get("who", ""))
    fields = entrant_fields(entrant, plain_language(request))
    return tournament_page(request, "entrant", standing, entrant=entrant, fields=fields)


async def edit_entrant(request: Request) -> Response:
    form, own = await body_of(request, Fields), number(request, "id")
    key, lang = request.query_params.get("who", ""), plain_language(request)
    await change(request, entrants.EditEntrant(own, key, form.fields, form.shown, lang))
    return done(request, "web.saved", url(request, "entrants", own))


async def draw_lanes(request: Request) -> Response:
    form = await body_of(request, LanesForm)
    await change(request, entrants.DrawLanes(number(request, "id"), form.lanes, bool(form.anew)))
    return done(request, "web.saved")


async def side_games(request: Request) -> Response:
    """It saves who takes part, and with `draw` fills the brackets."""
    form, own = await body_of(request, SideGamesForm), number(request, "id")
    command = entrants.JoinSideGames(own, form.brackets, form.pots, bool(form.draw))
    seats = await change(request, command)
    return done(
        request, "tournament.drawn" if form.draw else "web.saved", count=seats // BRACKET_SIZE
    )


async def cash_page(request: Request) -> Response:
    standing, sums, payments = await read_long(request, cash.cash_of, number(request, "id"))
    names = sorted(sums.charged.keys() | sums.paid.keys(), key=name_key)
    paid = {name: cash.paid_text(sums, name, plain_language(request)) for name in names}
    return tournament_page(request, "cash", standing, sums=sums, payments=payments, paid=paid)


async def set_paid(request: Request) -> Response:
    form, own = await body_of(request, Fields), number(request, "id")
    await change(request, cash.SetPaid(own, form.fields, form.shown, plain_language(request)))
    return done(request, "web.saved")


ROUTES = [
    get("new_tournament", new_page, SCORER),
    post("new_tournament", create, SCORER),
    get("tournament_setup", setup_page, SCORER),
    post("tournament_setup", redefine, SCORER),
    post("remove_tournament", doing(RemoveTournament), SCORER),
    post("entrants", add_entrants, SCORER),
    get("entrant", entrant_page, SCORER),
    post("entrant", edit_entrant, SCORER),
    post("withdraw", doing(entrants.Withdraw), SCORER),
    post("remove_entrant", doing(entrants.RemoveEntrant, "entrants"), SCORER),
    post("draw_lanes", draw_lanes, SCORER),
    post("side_games", side_games, SCORER),
    get("tournament_cash", cash_page, SCORER),
    post("tournament_cash", set_paid, SCORER),
]
