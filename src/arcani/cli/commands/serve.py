"""`arcani serve`: the web app."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.options import Db, group, open_database
from arcani.cli.output import say

if TYPE_CHECKING:
    from arcani.store.database import Database

app = group("Start the web app.")


@app.command()
def serve(
    ctx: typer.Context,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in phones on the same network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to, as behind a proxy. Repeatable."),
    ] = None,
    log_requests: Annotated[bool, typer.Option("--log-requests", help="Log each request.")] = False,
    db: Db = None,
) -> None:
    """Start the web app: campaigns, rosters and the odds calculator."""
    start(open_database(ctx), host, port, allow_hosts=allow_host or (), log_requests=log_requests)


def start(
    database: "Database",
    host: str = "127.0.0.1",
    port: int | None = None,
    *,
    allow_hosts: Sequence[str] = (),
    log_requests: bool = False,
    links: Mapping[str, str] | None = None,
    browse: bool = False,
) -> None:
    """Serve until interrupted.

    `links` are root-relative links to print, by caption, and `browse` opens the first of them.
    With no `port`, a free one stands in for the usual one if that is taken.
    """
    import socket

    from arcani.web import listening, server
    from arcani.web.app import create_app

    with listening.listen(host, port) as listener:
        here, elsewhere = listening.own_address(listener), listening.network_addresses(listener)
        names = [host, *allow_hosts]
        if elsewhere:
            names += [socket.gethostname(), f"{socket.gethostname()}.local"]
        web = create_app(database, allow_hosts=names, address=next(iter(elsewhere), None))

        say(f"Arcani is at {here}/ (Ctrl+C stops it).")
        for address in elsewhere:
            say(f"On this network: {address}/")
        say(_about_hosting(database, here))
        for caption, link in (links or {}).items():
            say(f"{caption}: {here}{link}")
        if browse:
            _open_browser(here + next(iter((links or {}).values()), "/"))
        server.run(web, listener, log_requests=log_requests)


def _about_hosting(database: "Database", here: str) -> str:
    """The host's first link goes only to a terminal: anywhere else it would lie in a log."""
    from arcani.referee.links import HOST, Links

    links = Links(database)
    if _to_terminal() and not links.issued(HOST.role):
        return f"The host's link, shown only this once: {here}{links.issue(HOST)}"
    return f"For a new link to the host's pages, run: arcani host --url {here}"


def _to_terminal() -> bool:
    return sys.stdout.isatty()


def _open_browser(url: str) -> None:
    import webbrowser
    from threading import Thread

    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
