"""Backing up and restoring the device's database, in the same format as a server's."""

import gzip
from dataclasses import dataclass

from fastapi import APIRouter, Response, UploadFile

from arcani.errors import Refused
from arcani.referee import backups
from arcani.store import snapshots, sqlite_file
from arcani.web.access import Store
from arcani.web.bodies import attachment, long_upload

RESTORE = "/api/pocket/restoration"

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class Restoration:
    holdings: str


@router.get("/api/pocket/backup", response_class=Response)
def back_up(database: Store) -> Response:
    """Download a backup. This stores nothing, so it works on a device that is full."""
    name = snapshots.dated_path(database.backups, "arcani-pocket").name
    return attachment(
        gzip.compress(sqlite_file.read_database(database), 3), name, "application/gzip"
    )


@router.post(RESTORE)
def restore(file: UploadFile, database: Store) -> Restoration:
    with long_upload(file) as backup:
        try:
            restored = backups.restore(backup, database.file, replace=True)
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(backup.path), backup.name)) from None
    if restored.kept:  # it is only in memory, where nobody could get at it
        restored.kept.unlink()
    return Restoration(str(restored.holdings))
