"""`bowlgame serve`: the live scoreboard."""

import contextlib
import re
import sys
import threading
import webbrowser
from collections.abc import Iterator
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
@book_option
@lang_option
@click.pass_obj
def command(
    call: Invocation, port: int, lan: bool, browse: bool, key: str | None, new_key: bool, demo: bool
) -> None:
    """Run the live scoreboard: phones enter, the TV shows."""
    if key is not None and (new_key or not re.fullmatch("[!-~]{1,200}", key)):
        raise click.UsageError(said("cli.key-usage"))
    try:
        from bowlgame.app.threaded_runner import ThreadedRunner
        from bowlgame.cli.draw.qr import print_qr
        from bowlgame.web import server
        from bowlgame.web.access import scorer_key
        from bowlgame.web.app import create_app
    except ModuleNotFoundError as error:
        raise BowlMissingExtra(
            Text("errors.missing-extra", package=error.name, extra="web")
        ) from None

    opened = _demo_book(call) if demo else change_book(call.book, call.tell)
    with server.listen(port, lan) as listener, opened as book:
        secret = scorer_key(book.path, key, new_key)
        addresses = server.lan_addresses() if lan else []
        port = listener.getsockname()[1]
        home, *others = (f"http://{address}:{port}" for address in addresses or [server.LOOPBACK])
        entrance = f"/?key={quote(secret, safe='')}"
        link = home + entrance
        if lan and not addresses:
            warn(call.say("serve.no-network"))
        # Whoever chose the key knows it, and this output may end up in a log.
        print(call.say("serve.addresses", home=home, link=f"{home}/?key=…" if key else link))
        if others:
            print(call.say("serve.other-addresses", addresses=others))
        if lan:  # this late, so that a window of 24 lines shows all of it
            print(call.say("serve.scan"))
            print_qr(link)
        print(call.say("serve.running" if lan else "serve.running-alone", book=str(book.path)))
        sys.stdout.flush()
        if browse:
            # The port listens already. Opening may last as long as the browser runs.
            here = f"http://{server.LOOPBACK}:{port}{entrance}"
            threading.Thread(target=_open_browser, args=(call, here), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve(
                create_app(ThreadedRunner(book), secret, home if addresses else None), listener
            )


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
