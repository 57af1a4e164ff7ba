"""`bowlgame serve`: the live scoreboard."""

import contextlib
import re
import sys
import threading
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import click

from bowlgame.app.scorebook import Book, change_book
from bowlgame.bowlexception import BowlMissingExtra
from bowlgame.cli.options import Invocation, book_option, lang_option, said
from bowlgame.cli.output import warn
from bowlgame.locale import Text


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8300, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and TVs on the network in.")
@click.option("--open", "browse", is_flag=True, help="Open the scorer's page in the browser.")
@click.option("--key", help="Use this as the scorer's key from now on.")
@click.option("--new-key", is_flag=True, help="Renew the key, which locks all scorers out.")
@click.option(
    "--demo", is_flag=True, help="Show a club and a league in a book that is thrown away."
)
@click.option(
    "--url", metavar="https://HOST[/PATH]", help="Run behind a reverse proxy that has this address."
)
@book_option
@lang_option
@click.pass_obj
def command(
    call: Invocation,
    port: int,
    lan: bool,
    browse: bool,
    key: str | None,
    new_key: bool,
    demo: bool,
    url: str | None,
) -> None:
    """Run the live scoreboard: phones enter, the TV shows."""
    if key is not None and (new_key or not re.fullmatch("[!-~]{1,200}", key)):
        raise click.UsageError(said("cli.key-usage"))
    if url is not None and (lan or browse):
        raise click.UsageError(said("cli.only-one", flags=["--url", "--lan" if lan else "--open"]))
    try:
        from bowlgame.app.threaded_runner import ThreadedRunner
        from bowlgame.web import server
        from bowlgame.web.app import create_app
        from bowlgame.web.guard import PublicAddress
        from bowlgame.web.keys import scorer_key
    except ModuleNotFoundError as error:
        raise BowlMissingExtra(
            Text("errors.missing-extra", package=error.name, extra="web")
        ) from None

    public = None if url is None else PublicAddress.read(url)
    opened = _demo_book(call) if demo else change_book(call.book, call.tell)
    with server.listen(port, lan) as listener, opened as book:
        secret, port = scorer_key(book.path, key, new_key), listener.getsockname()[1]
        here = f"http://{server.LOOPBACK}:{port}"
        homes = [f"http://{address}:{port}" for address in (server.lan_addresses() if lan else [])]
        app = create_app(ThreadedRunner(book), secret, next(iter(homes), None), public=public)
        entrance = f"/?key={quote(secret, safe='')}"
        if public:
            _greet_hosted(call, public.origin + public.root, here, secret, book.path)
        else:
            if lan and not homes:
                warn(call.say("serve.no-network"))
            _greet(call, homes or [here], entrance, hides_key=bool(key), shows_code=lan)
            print(call.say("serve.running" if lan else "serve.running-alone", book=str(book.path)))
        sys.stdout.flush()
        if browse:
            # The port listens already. Opening may last as long as the browser runs.
            threading.Thread(
                target=_open_browser, args=(call, here + entrance), daemon=True
            ).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve(app, listener)


def _greet(
    call: Invocation, homes: list[str], entrance: str, hides_key: bool, shows_code: bool
) -> None:
    """Whoever chose the key knows it, and this output may end up in a log."""
    from bowlgame.cli.draw.qr import print_qr

    home, *others = homes
    print(
        call.say("serve.addresses", home=home, link=home + ("/?key=…" if hides_key else entrance))
    )
    if others:
        print(call.say("serve.other-addresses", addresses=others))
    if shows_code:  # this late, so that a window of 24 lines shows all of it
        print(call.say("serve.scan"))
        print_qr(home + entrance)


def _greet_hosted(call: Invocation, address: str, here: str, secret: str, book: Path) -> None:
    """A service's output is its log, so only a terminal is shown the key."""
    from bowlgame.web.keys import FEWEST_HOSTED_CHARACTERS, key_file

    if len(secret) < FEWEST_HOSTED_CHARACTERS:
        warn(call.say("serve.short-key"))
    link = f"{address}/enter#{quote(secret, safe='') if sys.stdout.isatty() else '…'}"
    print(call.say("serve.hosted", here=here, link=link, file=str(key_file(book)), book=str(book)))


@contextlib.contextmanager
def _demo_book(call: Invocation) -> Iterator[Book]:
    from bowlgame.app.demo import fill_with_demo

    with TemporaryDirectory() as folder, change_book(f"{folder}/demo.sqlite", call.tell) as book:
        fill_with_demo(book, call.lang)
        warn(call.say("serve.demo"))
        yield book


def _open_browser(call: Invocation, link: str) -> None:
    if not webbrowser.open(link):
        warn(call.say("serve.no-browser"))
