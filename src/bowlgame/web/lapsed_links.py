"""A personal link ends with its person, who may be merged into another or restored away."""

from starlette.requests import Request

from bowlgame.app.people import people_gone
from bowlgame.web.access import door_of
from bowlgame.web.site import read, site_of


async def end_lapsed_links(request: Request) -> None:
    keys = door_of(request).keys
    linked = {holder.person: holder.name for holder, _ in keys.secrets() if holder.person}
    if gone := await read(request, people_gone, linked):
        keys.end(gone)
        site_of(request).feeds.wake_all()
