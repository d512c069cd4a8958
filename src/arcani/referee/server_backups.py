"""The backups that a server makes: one each night, and one that the host downloads."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path

from arcani.errors import NotFound
from arcani.referee import backups
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.store import clock
from arcani.store.database import Database

NIGHT = time(3)
"""When the nightly backup is due, in the server's time zone."""


def back_up_if_due(database: Database, keep: int) -> Iterator[str]:
    """Make the nightly backup if it has not been made yet, and yield a line for the log."""
    now = clock.now().astimezone()
    tonight = datetime.combine(now.date(), NIGHT, now.tzinfo)
    due = tonight if tonight <= now else tonight - timedelta(days=1)
    last = backups.last_time(database, "nightly")
    if (last is None or last < due) and backups.holdings_of(database):
        file, holdings = backups.back_up(database, keep=keep)
        backups.record_time(database, "nightly")
        yield f"Backed up {holdings} to {file}"


def save_for_the_host(database: Database, file: Path) -> None:
    """Write a backup for the host to download. It holds every secret, so all players are told."""
    for name in Campaigns(database).names():
        with suppress(NotFound):
            Campaign(database, name).unveil("backup")
    backups.back_up(database, file)
    backups.record_time(database, "download")
