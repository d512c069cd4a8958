"""Repairing a link whose `#` a mail program has turned into `%23`."""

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
    """Middleware that redirects such a link, so that no page is served with a token in its path."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        repaired = _repaired(scope) if scope.get("method") in ("GET", "HEAD") else None
        await (RedirectResponse(repaired, 303) if repaired else self._app)(scope, receive, send)


def _repaired(scope: Scope) -> str | None:
    """Return the repaired address, or None if the request is not for a mangled link."""
    asked = b"?".join(filter(None, (scope["raw_path"], scope["query_string"])))
    link = _MANGLED.fullmatch(asked.decode("latin-1"))
    if link is None:
        return None
    query = "&".join(filter(None, ((link["query"] or "")[1:], link["added"])))
    return f"{link['path']}{'?' if query else ''}{query}#{link['fragment']}"
