"""The host's routes: making rosters, and handing out their links."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from arcani.errors import Conflict
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Rosters
from arcani.store.database import Database
from arcani.store.links import Role
from arcani.text.layout import counted
from arcani.web.access import HostLink, Store
from arcani.web.bodies import Body, uploaded
from arcani.web.encodings import Guesses
from arcani.web.rosters.requests import PointsAnswer

router = APIRouter(prefix="/api/rosters", tags=["rosters"])


@dataclass
class RosterListed:
    name: str
    figures: int
    has_link: bool
    has_opponent_link: bool


@dataclass
class RosterCreated:
    name: str
    imported: str
    """What was read from the file of figures, if there was one."""


@dataclass
class RosterLinkIssued:
    link: str


class RosterLinkWanted(Body):
    name: str
    opponent: bool = False


@router.get("")
def list_rosters(_link: HostLink, database: Store) -> list[RosterListed]:
    """List the rosters, with how many figures each has."""
    return [_listed(database, name, size) for name, size in Rosters(database).sizes().items()]


@router.post("", status_code=201)
def create_roster(
    _link: HostLink,
    database: Store,
    guesses: Guesses,
    name: Annotated[str, Form()],
    language: Annotated[str | None, Form(description="The figures' own.")] = None,
    local: Annotated[str | None, Form(description="The campaign's, between commas.")] = None,
    points: Annotated[int | None, Form(description="What a new figure has to spend.")] = None,
    figures: UploadFile | None = None,
    rules: UploadFile | None = None,
    points_are: PointsAnswer = None,
) -> RosterCreated:
    """Make a roster, empty or from a table of `figures`, under any club's `rules`."""
    club = skirmish_rules(uploaded(rules) if rules else None)
    in_force = club.for_roster(language=language, local=local, points=points)
    table = uploaded(figures, table=True) if figures else None
    roster = Rosters(database).create(name, in_force, file=table, points_are=points_are)
    told = [*(entry.text for entry in roster.log()), *map(str, guesses)]
    return RosterCreated(roster.name, " ".join(told))


@router.post("/links")
def issue_roster_link(body: RosterLinkWanted, _link: HostLink, database: Store) -> RosterLinkIssued:
    """Issue a link for a roster's player or his opponent, and end the one before.

    Replacing the player's link ends the opponent's too.
    """
    return RosterLinkIssued(Rosters(database).open(body.name).issue_link(opponent=body.opponent))


@router.delete("", status_code=204)
def delete_roster(name: str, _link: HostLink, database: Store, figures: int | None = None) -> None:
    """Delete a roster with its log, and end its links.

    With `figures`, the number that the list gave, the request is safe to send late or twice: the
    answer is 204 if the roster has gone already, and 409 if it has another number of figures.
    """
    size = Rosters(database).sizes().get(name)
    if figures is None or figures == size:
        Rosters(database).delete(name)
    elif size is not None:
        raise Conflict(f"Meanwhile {name} has been changed: it has {counted(size, 'figure')}.")


def _listed(database: Database, name: str, size: int) -> RosterListed:
    own, opposed = (Links(database).issued(role, name) for role in (Role.ROSTER, Role.OPPONENT))
    return RosterListed(name, size, bool(own), bool(opposed))
