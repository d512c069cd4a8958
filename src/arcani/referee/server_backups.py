"""Backups with no terminal: one each night, and one that the host downloads."""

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
"""By the server's clock."""


def back_up_if_due(database: Database, keep: int) -> Iterator[str]:
    """A server that was off in the night makes up for it as it starts."""
    now = clock.now().astimezone()
    tonight = datetime.combine(now.date(), NIGHT, now.tzinfo)
    due = tonight if tonight <= now else tonight - timedelta(days=1)
    last = backups.last_time(database, "nightly")
    if (last is None or last < due) and backups.holdings_of(database):
        file, holdings = backups.back_up(database, keep=keep)
        backups.record_time(database, "nightly")
        yield f"Backed up {holdings} to {file}"


def save_for_the_host(database: Database, file: Path) -> None:
    """It holds every secret, so the players of every running game are told first."""
    for name in Campaigns(database).names():
        with suppress(NotFound):
            Campaign(database, name).unveil("backup")
    backups.back_up(database, file)
    backups.record_time(database, "download")
