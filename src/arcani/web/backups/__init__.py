"""The host downloads a backup, and sees how old the last one is."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from fastapi import APIRouter, Response

from arcani.referee import backups
from arcani.referee.server_backups import save_for_the_host
from arcani.store import snapshots
from arcani.web.access import HostLink, Store
from arcani.web.bodies import long_attachment
from arcani.web.features import Feature

router = APIRouter(prefix="/api/host/backups", include_in_schema=False)


@dataclass(frozen=True)
class BackupAges:
    anything_to_keep: bool
    taken: datetime | None
    downloaded: datetime | None


@router.get("")
def ages(_link: HostLink, database: Store) -> BackupAges:
    noted = partial(backups.last_time, database)
    return BackupAges(bool(backups.holdings_of(database)), noted("backup"), noted("download"))


@router.post("", response_class=Response)
def download(_link: HostLink, database: Store) -> Response:
    name = snapshots.dated_path(database.backups, "arcani").name
    return long_attachment(partial(save_for_the_host, database), name, "application/gzip")


feature = Feature([router], only="server")
