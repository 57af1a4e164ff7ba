"""`bowlgame serve`: the live scoreboard."""

import contextlib
import re
import sys
from urllib.parse import quote

import click

from bowlgame.book.opening import change_book
from bowlgame.bowlexception import BowlMissingExtra
from bowlgame.cli.options import Invocation, book_option, lang_option
from bowlgame.cli.output import warn
from bowlgame.locale import Text


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8300, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and TVs on the network in.")
@click.option("--key", help="Use this as the scorer's key from now on.")
@click.option("--new-key", is_flag=True, help="Renew the key, which locks all scorers out.")
@book_option
@lang_option
@click.pass_obj
def command(call: Invocation, port: int, lan: bool, key: str | None, new_key: bool) -> None:
    """Run the live scoreboard: phones enter, the TV shows."""
    if key is not None and (new_key or not re.fullmatch("[!-~]{1,200}", key)):
        raise click.UsageError(
            "--key takes 1 to 200 ASCII characters without spaces, and no --new-key"
        )
    try:
        import segno

        from bowlgame.web import server
        from bowlgame.web.access import scorer_key
        from bowlgame.web.app import create_app
    except ModuleNotFoundError as error:
        raise BowlMissingExtra(
            Text("errors.missing-extra", package=error.name, extra="web")
        ) from None

    with server.listen(port, lan) as listener, change_book(call.book, call.tell) as book:
        secret = scorer_key(book.path, key, new_key)
        addresses = server.lan_addresses() if lan else []
        port = listener.getsockname()[1]
        home, *others = (f"http://{address}:{port}" for address in addresses or [server.LOOPBACK])
        link = f"{home}/?key={quote(secret, safe='')}"
        if lan and not addresses:
            warn(call.say("serve.no-network"))
        if lan:
            print(call.say("serve.scan"))
            segno.make_qr(link, error="l").terminal(compact=True, border=2)
        # Whoever chose the key knows it, and this output may end up in a log.
        print(call.say("serve.addresses", home=home, link=f"{home}/?key=…" if key else link))
        if others:
            print(call.say("serve.other-addresses", addresses=others))
        print(call.say("serve.running" if lan else "serve.running-alone", book=str(book.path)))
        sys.stdout.flush()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve(create_app(book, secret, home if addresses else None), listener)
