"""Filling the templates, and the other kinds of answer."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from bowlgame.files.formats.xlsx_writer import MEDIA_TYPE
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import LANGUAGES, Text, day_text, language_of, region, say
from bowlgame.match.standings import with_handicap
from bowlgame.rules.stored import choice_of
from bowlgame.text import printable
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money
from bowlgame.views import accounts, board, describe, drawing
from bowlgame.views.board import labelled_ranking
from bowlgame.views.club import change_text
from bowlgame.views.evening import bill_lines, price_label
from bowlgame.views.games import local_entries
from bowlgame.views.listing import listing_of
from bowlgame.views.names import short_names, two_lines
from bowlgame.views.tables import cell_text
from bowlgame.web.access import A_YEAR, door_of, is_scorer, member_of, role_of
from bowlgame.web.feeds import View
from bowlgame.web.navigation import sections_of
from bowlgame.web.reader import language
from bowlgame.web.site import read, read_long, site_of
from bowlgame.web.urls import Urls

_COMPILED = Path(__file__).with_name("compiled_templates")
_PREFERENCES = {"theme": ("light", "dark", "auto"), "pins": ("0", "1")}


@lru_cache(maxsize=16)
def _templates(lang: str, url: Urls) -> Environment:
    templates = Environment(
        loader=ModuleLoader(_COMPILED) if _COMPILED.exists() else PackageLoader("bowlgame.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        json=json.dumps,
        printable=printable,
        choice=choice_of,
        short_names=short_names,
        two_lines=two_lines,
    )
    for helper in (
        day_text,
        cell_text,
        bill_lines,
        price_label,
        describe.game_name,
        describe.full_name,
        describe.rules_in_words,
        describe.own_rules,
        describe.first_sentence,
        describe.size_of,
        describe.option_help,
        listing_of,
        change_text,
        local_entries,
        accounts.standing,
        accounts.entry_of,
        accounts.reasons_of,
        board.outcome_of,
    ):
        templates.filters[helper.__name__] = partial(helper, lang=lang)
    templates.filters["money"] = lambda amount: cell_text(
        Money(amount) if isinstance(amount, int) else amount, lang
    )
    templates.filters["typed"] = lambda amount: amount.explain(language_of(lang))
    templates.globals.update(
        lang=language_of(lang),
        tag=lang,
        currency_sign=region.currency_sign(lang),
        languages={each: say("language.name", each) for each in LANGUAGES},
        url=url,
        t=lambda key, /, **values: say(key, lang, **values),
        ranked=lambda match: labelled_ranking(match.variant, match.results, match.names, lang),
        with_handicap=with_handicap,
        tonight=tonight,
        longest_name=MOST_NAME_LENGTH,
        drawing=drawing,
    )
    # Boxes and keys are mostly those of the tap before, and take most of the time to draw.
    macros: Any = templates.get_template("marks.html").module
    box = lru_cache(maxsize=20_000)(macros.box)
    strip_box = lru_cache(maxsize=20_000)(macros.strip_box)
    templates.globals.update(
        mark=macros.mark,
        strip_box=lambda of, row, seat: strip_box(
            of.heading,
            box(of.marks, of.total, bool(of.labels), row.has_totals),
            *((row.name, seat, *row.spot_of(of.first)) if of.first else ()),
        ),
        key_button=lru_cache(maxsize=2000)(macros.key),
        box_inside=lambda of, with_total: box(of.marks, of.total, bool(of.labels), with_total),
    )
    return templates


def compile_templates() -> None:
    """Into the package, for the phone app, where compiling a page would take a second."""
    templates = _templates(region.page_tag(LANGUAGES[0], ""), Urls())
    templates.compile_templates(_COMPILED, zip=None, ignore_errors=False)


class Display(NamedTuple):
    """All that a part of a page depends on, apart from the book."""

    lang: str
    url: Urls = Urls()

    def render(self, template: str, /, **values: Any) -> str:
        return _templates(*self).get_template(template).render(values)


def display_of(request: Request) -> Display:
    return Display(language(request), site_of(request).url)


def fragment(request: Request, template: str, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(display_of(request).render(template, **values))


async def live_page(request: Request, template: str, view: View, **values: Any) -> Response:
    """One address serves the page, its changing part alone, and the stream of that part."""
    html = await (read_long if view.state else read)(request, view.render)
    if request.query_params.get("part") == "stream":
        from bowlgame.web.stream import Stream  # a phone alone has no streams

        name = template, language(request), view.name
        return Stream(request, view._replace(name=name), pings_as_events=True)
    if request.query_params.get("part") == "once":
        return HTMLResponse(html)
    return page(request, template, part=Markup(html), **values)


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    """A whole page. A preference in the query is remembered, by a cookie that Safari keeps."""
    query, lang, site = request.query_params, language(request), site_of(request)
    chosen = {"lang": language_of(lang)} | {
        name: next((v for v in (query.get(name), request.cookies.get(name)) if v in values), "")
        for name, values in _PREFERENCES.items()
    }
    kept = {name: value for name, value in query.items() if name not in ("key", *chosen)}
    has_key = is_scorer(request)
    tabs, others = sections_of(site.feeds.about, has_key)
    frame = {
        "is_scorer": has_key,
        "is_member": bool(member_of(request)),
        "role": role_of(request).name,
        "is_hosted": door_of(request).keys.is_hosted,
        "assets": site.url("assets", site.stamp),
        "about": site.feeds.about,
        "is_alone": site.is_alone,
        "is_persistent": request.headers.get("persistent-storage") == "yes",
        "tabs": tabs,
        "other_sections": others,
        "theme": chosen["theme"],
        "by_pins": chosen["pins"] == "1",
        "path": request.scope["path"],
        "query": kept,
    }
    response = HTMLResponse(display_of(request).render(template, **frame, **values), status)
    response.headers["Cache-Control"] = "no-store"
    for name, value in chosen.items():
        if query.get(name) == value:
            response.set_cookie(name, value, A_YEAR)
    return response


def download(name: str, content: str | bytes) -> Response:
    """The name is plain letters and digits."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    kinds = {
        "csv": "text/csv",
        "html": "text/html",
        "xlsx": MEDIA_TYPE,
        "sqlite": "application/vnd.sqlite3",
    }
    suffix = name.rpartition(".")[2]
    return Response(content, headers=headers, media_type=kinds.get(suffix, f"application/{suffix}"))


def done(request: Request, key: str, then: str | None = None, /, **values: object) -> Response:
    """The answer to a form: what its page says, and where it goes."""
    answer = {"message": say(key, language(request), **values)}
    return JSONResponse(answer | ({"then": then} if then else {}))


def saved(request: Request, notes: Sequence[Text], then: str | None = None) -> Response:
    """With notes, the message stays until it is tapped."""
    lang = language(request)
    words = [say("web.saved", lang), *(note.explain(lang) for note in notes)]
    answer = {"message": " ".join(words), "stays": bool(notes)}
    return JSONResponse(answer | ({"then": then} if then else {}))
