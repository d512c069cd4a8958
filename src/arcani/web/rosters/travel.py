"""A whole roster, out to another device and back."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.web.access import HostLink, RosterLink, Store
from arcani.web.bodies import Keep, Replace, attachment, uploaded
from arcani.web.encodings import TEXT_FILES

OWN, HOSTS = "/api/rosters/mine/whole", "/api/rosters/whole"

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class RosterArrived:
    name: str
    text: str


@router.get(OWN, response_class=Response)
def save_own(link: RosterLink, database: Store) -> Response:
    name, file = whole_roster(database, link.subject)
    return attachment(file, f"{name}.roster.json", "application/json")


@router.post(OWN, dependencies=[TEXT_FILES])
def bring_back(
    link: RosterLink,
    database: Store,
    file: UploadFile,
    replace: Replace = False,
    keep: Keep = False,
) -> RosterArrived:
    name, entry = bring_in(database, uploaded(file), link.subject, replace=replace, keep=keep)
    return RosterArrived(name, entry.text)


@router.post(HOSTS, dependencies=[TEXT_FILES])
def bring_any(
    _link: HostLink,
    database: Store,
    file: UploadFile,
    name: Annotated[str, Form()] = "",
    replace: Replace = False,
    keep: Keep = False,
) -> RosterArrived:
    name, entry = bring_in(database, uploaded(file), name.strip(), replace=replace, keep=keep)
    return RosterArrived(name, entry.text)
