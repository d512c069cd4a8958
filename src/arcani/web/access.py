"""What routes ask for: the database, and a link with the right role."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from arcani.names import fold
from arcani.store.database import Database
from arcani.store.links import Grant, Role

DEAD_LINK = "This link opens nothing. It may be cut short, or have been replaced by a new one."

_T = TypeVar("_T")

_BEARER = HTTPBearer(
    scheme_name="link", description="The part of a secret link after the #.", auto_error=False
)


def holding(*roles: Role) -> Any:
    """A dependency that gives the request's grant, and refuses any role but these."""

    async def grant_of(request: Request, given: Annotated[object, Depends(_BEARER)]) -> Grant:
        grant: Grant | None = request.state.grant
        if grant is None:
            words = (
                DEAD_LINK
                if given
                else "This needs a secret link. Open the whole link, with the part after the #."
            )
            raise HTTPException(401, words, {"WWW-Authenticate": "Bearer"})
        if grant.role not in roles:
            raise HTTPException(403, "This link is for something else.")
        return grant

    return Depends(grant_of)


def subject_of(grant: Grant, path: str) -> str:
    """The campaign or roster that a request is about. For the host, only its path can tell."""
    return fold(grant.subject or path.partition("/api/host/campaigns/")[2].partition("/")[0])


async def glance(database: Database, read: Callable[[], _T]) -> _T:
    """A short read. SQLite's never waits, and takes less time than handing it to a thread."""
    return read() if database.file else await run_in_threadpool(read)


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
