"""`arcani serve`: the web app."""

import os
import socket
import sys
import webbrowser
from threading import Thread
from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.output import say
from arcani.referee.backups import holdings_of
from arcani.referee.links import HOST, Links
from arcani.referee.practice import practice_game, practice_roster
from arcani.store.database import Database
from arcani.web import listening, server
from arcani.web.app import create_app

app = Commands()


@app.command()
def serve(
    db: Db,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in phones on the same network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 takes any free port.", show_default="8000"),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to, as behind a proxy. Repeatable."),
    ] = None,
    log_requests: Annotated[bool, typer.Option("--log-requests", help="Log each request.")] = False,
    practice: Annotated[
        bool, typer.Option("--practice", help="Open a game against the computer.")
    ] = False,
    nightly_backups: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Back up each night, and keep the last N."),
    ] = None,
) -> None:
    database = db.open(create=True)
    if port is None and not practice:  # links that were handed out name the port
        port = listening.USUAL_PORT
    with listening.listen(host, port) as listener:
        here, elsewhere = listening.own_address(listener), listening.network_addresses(listener)
        names = [host, *(allow_host or ())]
        if elsewhere:
            names += [socket.gethostname(), f"{socket.gethostname()}.local"]
        web = create_app(
            database,
            allow_hosts=names,
            address=next(iter(elsewhere), None),
            nightly_backups=nightly_backups,
        )

        say(f"Arcani is at {here}/ (Ctrl+C stops it).")
        for address in elsewhere:
            say(f"On this network: {address}/")
        say(_about_hosting(database, os.environ.get("ARCANI_URL", here).rstrip("/")))
        say(f"The database, {database}, holds {holdings_of(database)}.")
        if practice:
            _offer_practice(database, here, elsewhere)
        server.run(web, listener, log_requests=log_requests)


def _offer_practice(database: Database, here: str, elsewhere: list[str]) -> None:

    for words, link in (
        ("Play a practice game against the computer", game := practice_game(database)),
        ("Try a Skirmish roster", practice_roster(database)),
    ):
        say(f"{words}: {here}{link}")
        for address in elsewhere:
            say(f"  or on a phone on this network: {address}{link}")
    _open_browser(here + game)


def _about_hosting(database: Database, here: str) -> str:
    """Say how to reach the host's pages. A link goes only to a terminal, never to a log."""
    links = Links(database)
    if _to_terminal() and not links.issued(HOST.role):
        return f"The host's link, shown only this once: {here}{links.issue(HOST)}"
    return f"For a new link to the host's pages, run: arcani host --url {here}"


def _to_terminal() -> bool:
    return sys.stdout.isatty()


def _open_browser(url: str) -> None:

    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
