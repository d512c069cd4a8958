"""The server's address and the output of the commands that print a secret link."""

from typing import Annotated

import typer

from arcani.cli.output import show
from arcani.errors import Refused
from arcani.names import quote

USUAL_URL = "http://127.0.0.1:8000"


def _check_url(url: str) -> str:
    if not url.startswith(("http://", "https://")):
        raise Refused(f"--url must be a whole address, like {USUAL_URL}, and {quote(url)} is not.")
    return url.rstrip("/")


ServerUrl = Annotated[
    str,
    typer.Option(
        "--url",
        metavar="URL",
        envvar="ARCANI_URL",
        callback=_check_url,
        help="Where people reach the server.",
    ),
]


def show_link(link: str, as_json: bool) -> None:
    show({"link": link}, link, as_json)
