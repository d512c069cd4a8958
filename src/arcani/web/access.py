"""What routes ask for: the database, and a link with the right role."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from arcani.names import fold
from arcani.store.database import Database
from arcani.store.links import Grant, Role

DEAD_LINK = "This link opens nothing. It may be cut short, or have been replaced by a new one."
_NO_LINK = "This needs a secret link. Open the whole link, with the part after the #."

_T = TypeVar("_T")

_QUICK_READERS = ThreadPoolExecutor(8, "quick_read")


class _RoleCheck(HTTPBearer):
    """A dependency that checks the link's role.

    It is the schema's security scheme too, since each further dependency slows every request.
    """

    def __init__(self, roles: Collection[Role]) -> None:
        about = "The part of a secret link after the #."
        super().__init__(scheme_name="link", description=about, auto_error=False)
        self._roles = roles

    async def __call__(self, request: HTTPConnection) -> Any:
        grant: Grant | None = request.state.grant
        if grant is None:
            words = DEAD_LINK if await super().__call__(request) else _NO_LINK
            raise HTTPException(401, words, {"WWW-Authenticate": "Bearer"})
        if grant.role not in self._roles:
            raise HTTPException(403, "This link is for something else.")
        return grant


def holding(*roles: Role) -> Any:
    """A dependency that gives the request's grant, and refuses any role but these."""
    return Depends(_RoleCheck(roles))


def token_of(request: HTTPConnection) -> str:
    """Return the token of the link that a request presents, or an empty string."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def subject_of(grant: Grant, path: str) -> str:
    """Return the name of the campaign or roster that a request is about, from its link or path."""
    return fold(grant.subject or path.partition("/api/host/campaigns/")[2].partition("/")[0])


async def quick_read(database: Database, read: Callable[[], _T]) -> _T:
    """Run a short database read from async code.

    SQLite's runs directly, since it never waits and is quicker than a handover to a thread.
    PostgreSQL's runs in a pool of its own, which no long job can fill.
    """
    if database.file:
        return read()
    return await asyncio.get_running_loop().run_in_executor(_QUICK_READERS, read)


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


Store = Annotated[Database, Depends(_database)]

HostLink = Annotated[Grant, holding(Role.HOST)]
SeatLink = Annotated[Grant, holding(Role.SEAT)]
RosterLink = Annotated[Grant, holding(Role.ROSTER)]
OpponentLink = Annotated[Grant, holding(Role.OPPONENT)]
RosterOrOpponentLink = Annotated[Grant, holding(Role.ROSTER, Role.OPPONENT)]
AnyLink = Annotated[Grant, holding(*Role)]
