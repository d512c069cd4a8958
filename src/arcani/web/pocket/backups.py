"""Backing up and restoring the device's database, in the same format as a server's."""

import gzip
from dataclasses import dataclass

from fastapi import APIRouter, Response, UploadFile

from arcani.errors import Problem, Refused
from arcani.formats.source import GZIP, SQLITE
from arcani.referee import backups
from arcani.store import snapshots, sqlite_file
from arcani.store.drafts import with_drafts
from arcani.web.access import Store
from arcani.web.bodies import Body, attachment, long_upload

BACKUP = "/api/pocket/backup"
RESTORE = "/api/pocket/restoration"

_NOT_A_BACKUP = (
    "This is not a backup, whose name ends in .db.gz. To bring in one campaign or roster, choose "
    "“Manage, import or export” or “New roster, or one from a file” on the front page."
)

router = APIRouter(include_in_schema=False)


class ToBackUp(Body):
    drafts: dict[str, str]


@dataclass(frozen=True)
class Restoration:
    holdings: str
    drafts: dict[str, str]


@router.post(BACKUP, response_class=Response)
def back_up(body: ToBackUp, database: Store) -> Response:
    """Download a backup. This stores nothing, so it works on a device that is full."""
    name = snapshots.dated_path(database.backups, "arcani-pocket").name
    whole = with_drafts(sqlite_file.read_database(database), body.drafts)
    return attachment(gzip.compress(whole, 3), name, "application/gzip")


@router.post(RESTORE)
def restore(file: UploadFile, database: Store) -> Restoration:
    with long_upload(file) as backup:
        with backup.path.open("rb") as start:
            if not start.read(len(SQLITE)).startswith((GZIP, SQLITE)):
                raise Refused(Problem(_NOT_A_BACKUP, backup.name))
        try:
            restored = backups.restore(backup, database.file, replace=True)
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(backup.path), backup.name)) from None
        drafts = snapshots.read_drafts(backup.path)
    if restored.kept:  # it is only in memory, where nobody could get at it
        restored.kept.unlink()
    return Restoration(str(restored.holdings), drafts)
