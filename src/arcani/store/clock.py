"""The one place where deadlines, notices and backups read the time, so that a test can set it."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def written(moment: datetime | None) -> str | None:
    """As JSON holds a time: `2026-10-21T19:00:00Z`."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None
