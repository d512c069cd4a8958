"""The server's address, for the commands that print a secret link."""

from typing import Annotated

import typer

from arcani.errors import Refused
from arcani.names import quote

USUAL_URL = "http://127.0.0.1:8000"


def _check(url: str) -> str:
    if not url.startswith(("http://", "https://")):
        raise Refused(f"--url must be a whole address, like {USUAL_URL}, and {quote(url)} is not.")
    return url.rstrip("/")


ServerUrl = Annotated[
    str,
    typer.Option(
        "--url",
        metavar="URL",
        envvar="ARCANI_URL",
        callback=_check,
        help="Where people reach the server.",
    ),
]
