"""A link whose `#` a mail program has turned into `%23` is sent on to where it should lead."""

import re

from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# Only a plain path is sent on, so the answer can never name another site.
_MANGLED = re.compile(
    r"""
    (?!/api/) (?P<path> (?:/[a-z]+)+ )
    (?P<query> \?[!-~]*? (?=%(?:25)*23[0-9a-f]{20}) )?  # in a query, only a token is taken for one
    %(?:25)*23 (?P<fragment> \w+ (?:/\w+)? )
    (?: [?&] (?P<added> [!-~]* ) )?  # as a mail program's tracker does
    """,
    re.VERBOSE | re.ASCII,
)


class MangledLinks:
    """No page is served at such an address, so nothing that a page loads can name it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        meant = _meant(scope) if scope.get("method") in ("GET", "HEAD") else None
        await (RedirectResponse(meant, 303) if meant else self._app)(scope, receive, send)


def _meant(scope: Scope) -> str | None:
    asked = b"?".join(filter(None, (scope["raw_path"], scope["query_string"])))
    link = _MANGLED.fullmatch(asked.decode("latin-1"))
    if link is None:
        return None
    query = "&".join(filter(None, ((link["query"] or "")[1:], link["added"])))
    return f"{link['path']}{'?' if query else ''}{query}#{link['fragment']}"
