"""The links that let people in: using one, renewing one, and a member's own statement."""

from typing import Literal
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.members import own_account, people_for_links
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.values.money import Money
from bowlgame.views.accounts import statement_entries
from bowlgame.views.reminders import reminder_text
from bowlgame.web.access import admit, door_of, member_of, require_role, set_cookie
from bowlgame.web.bodies import Form, body_of
from bowlgame.web.keys import Role, Visitor
from bowlgame.web.lapsed_links import end_lapsed_links
from bowlgame.web.qr import qr_svg
from bowlgame.web.reader import language
from bowlgame.web.render import done, page
from bowlgame.web.routes.club_pages import year_of
from bowlgame.web.routing import MEMBER, NOBODY, SCORER, get, post
from bowlgame.web.site import home_of, read, read_long, site_of, url


class EnterForm(Form):
    secret: str


class RenewForm(Form):
    of: Literal["club", "scorer", "member"]
    person: int = 0


async def enter_page(request: Request) -> Response:
    """A link has its secret after a #, which no browser sends, so that no proxy can log it."""
    if role := next((own for own in Role if own.name == request.query_params.get("as")), None):
        require_role(request, role)  # an open page asks whether its link still holds
        return JSONResponse({})
    return page(request, "enter.html", message="")


async def enter(request: Request) -> Response:
    cookies = Response()
    holder = admit(request, (await body_of(request, EnterForm)).secret, cookies)
    then = url(request, "own_statement" if holder.role is Role.MEMBER else "start")
    return JSONResponse({"then": then}, headers={"set-cookie": cookies.headers["set-cookie"]})


async def _people(request: Request) -> dict[int, str]:
    await end_lapsed_links(request)
    linked = {holder.person for holder, _ in door_of(request).keys.secrets()}
    return await read(request, people_for_links, linked)


async def links_page(request: Request) -> Response:
    people, entrance = await _people(request), home_of(request) + url(request, "enter")
    links = {
        holder.person or holder.role.name.lower(): f"{entrance}#{quote(secret, safe='')}"
        for holder, secret in door_of(request).keys.secrets()
    }
    shown = request.query_params.get("code")
    codes = {whose: qr_svg(link) for whose, link in links.items() if str(whose) == shown}
    return page(
        request, "links.html", people=people, links=links, codes=codes, home=home_of(request)
    )


async def renew(request: Request) -> Response:
    form, people = await body_of(request, RenewForm), await _people(request)
    if form.of == "member" and form.person not in people:
        raise BowlNotFound(Text("web.not-found"))
    keys, response = door_of(request).keys, done(request, "links.renewed")
    if form.of == "member":
        keys.renew(Visitor(Role.MEMBER, form.person, people[form.person]))
    else:
        keys.renew(Visitor(Role.SCORER if form.of == "scorer" else Role.VIEWER))
    if form.of == "scorer":
        set_cookie(request, Role.SCORER, keys.scorer, response)
    site_of(request).feeds.wake_all()
    return response


async def own_page(request: Request) -> Response:
    member, lang = member_of(request), language(request)
    assert member
    found, owed = await read_long(
        request, own_account, member.person, member.name, year_of(request)
    )
    name, start, lines, report = found
    return page(
        request,
        "club/own.html",
        name=name,
        start=Money(start),
        balance=report.now.balance(name),
        year=report.year,
        years=report.years,
        entries=list(statement_entries(lines, start, lang)),
        owed=[
            (own, reminder_text(own, lang), own.girocode and qr_svg(own.girocode, "m"))
            for own in owed
        ],
    )


ROUTES = [
    get("enter", enter_page, NOBODY),
    post("enter", enter, NOBODY),
    get("links", links_page, SCORER),
    post("links", renew, SCORER),
    get("own_statement", own_page, MEMBER),
]
