"""What every request passes before it reaches a route, and what every response carries."""

import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani import limits
from arcani.errors import Failure
from arcani.referee.links import Links
from arcani.store import repeats
from arcani.store.links import Grant
from arcani.web.access import quick_read, token_of
from arcani.web.rates import Limiter, Rates
from arcani.web.refusals import OWN_ANSWER, answer, too_large

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    **OWN_ANSWER,
}
_RAW_HEADERS = Headers(_HEADERS).raw


def host_name(address: str) -> str:
    """The name in `club.example:8000`, `[::1]` or a whole URL; empty if there is none."""
    try:
        return (urlsplit(address if "//" in address else f"//{address}").hostname or "").rstrip(".")
    except ValueError:
        return ""


class Guards:
    """Checks the host, the sender, the link, the rate and the size, in that order."""

    def __init__(
        self,
        app: ASGIApp,
        links: Links,
        allow_hosts: Iterable[str],
        uploads: Mapping[str, int],
        rates: Rates,
    ) -> None:
        self._app = app
        self._links = links
        self._allowed = frozenset(filter(None, map(host_name, allow_hosts)))
        self._uploads = {compile_path(path)[0]: most for path, most in uploads.items()}
        self._by_link, self._by_address = Limiter(rates.link), Limiter(rates.address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        send = _with_headers(send)
        try:
            self._check_host(request)
            self._check_sender(request)
            request.state.grant = grant = await self._grant(request)
            self._check_rate(request, grant)
            most = self._most_bytes(request, grant)
            self._check_declared_size(request, most)
        except (HTTPException, Failure) as error:
            return await answer(request, error)(scope, receive, send)
        key = request.headers.get("arcani-once", "")
        with repeats.keyed(key) if re.fullmatch(repeats.KEY_PATTERN, key) else nullcontext():
            return await RequestBodyLimitMiddleware(self._app, most)(scope, receive, send)

    def _check_host(self, request: Request) -> None:
        """Refuse an unknown host name, since another site can point its name at this machine."""
        name = host_name(request.headers.get("host", ""))
        reached_at, _port = request.scope.get("server") or (None, None)
        if name not in LOOPBACK and name not in self._allowed and name != reached_at:
            raise HTTPException(
                400, "This server does not answer to that name. Start it with --allow-host NAME."
            )

    def _check_sender(self, request: Request) -> None:
        """Refuse a change that a page of another site has sent."""
        if request.method in ("GET", "HEAD"):
            return
        site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
        if site is not None:
            ours = site in ("same-origin", "none")
        else:  # over plain HTTP a browser sends only the origin, and a script sends neither
            ours = (
                origin is None
                or origin.partition("//")[2] == request.headers.get("host")
                or host_name(origin) in self._allowed
            )
        if not ours:
            raise HTTPException(403, "Another site sent this request, so it was not carried out.")

    async def _grant(self, request: Request) -> Grant | None:
        if not (token := token_of(request)):
            return None
        return await quick_read(request.app.state.database, lambda: self._links.look_up(token))

    def _check_rate(self, request: Request, grant: Grant | None) -> None:
        address = request.client and request.client.host
        if not (self._by_link.admits(grant) if grant else self._by_address.admits(address)):
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})

    def _check_declared_size(self, request: Request, most: int) -> None:
        """Refuse a body that is declared too large, before a route that ignores it can run."""
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > most:
            raise HTTPException(413, too_large(most))

    def _most_bytes(self, request: Request, grant: Grant | None) -> int:
        for route, most in self._uploads.items():
            if grant and route.match(request.scope["path"]):
                return most + limits.REQUEST_BYTES  # room for the form around the files
        return limits.REQUEST_BYTES


def _with_headers(send: Send) -> Send:
    """Wrap `send` to add the security and cache headers."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message.get("headers", ()), *_RAW_HEADERS]
            headers = MutableHeaders(scope=message)
            # Only static files have a tag. They hold no secret, and are checked before each use.
            headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
        await send(message)

    return sending
