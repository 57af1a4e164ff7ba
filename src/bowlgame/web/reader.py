"""Who reads an answer: a person on a page, or a program."""

from starlette.requests import Request

from bowlgame.locale import LANGUAGES, language_of
from bowlgame.locale.region import date_order, page_tag
from bowlgame.values.dates import Order


def language(request: Request) -> str:
    """The one chosen on a page, or else the browser's first that we speak.

    A page's has the reader's region and the book's currency too.
    """
    accepted = request.headers.get("accept-language", "")[:200]
    wanted = [request.query_params.get("lang"), request.cookies.get("lang")]
    wanted += [item.strip()[:2].lower() for item in accepted.split(",")]
    chosen = next((lang for lang in wanted if lang and lang in LANGUAGES), LANGUAGES[0])
    if not is_from_page(request):
        return chosen
    return page_tag(chosen, accepted, request.app.state.site.feeds.about.currency)


def plain_language(request: Request) -> str:
    """For what is typed into a field, stored or exported."""
    return language_of(language(request))


def order_of_dates(request: Request) -> Order | None:
    return date_order(language(request)) if is_from_page(request) else None


def is_from_page(request: Request) -> bool:
    return not request.scope["path"].startswith(f"{request.scope['root_path']}/api")
