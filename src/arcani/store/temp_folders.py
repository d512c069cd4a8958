"""Folders for working copies of the database, which hold every secret and must not stay behind."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_PREFIX = ".arcani-scratch-"
_LOCK = "lock"


@contextmanager
def private_folder(within: Path | None = None) -> Iterator[Path]:
    """Make a temporary folder that only this user can read, and delete it when the block ends.

    Folders left by a killed process, in `within` or the system's temporary folder, are deleted
    first.
    """
    temporary = Path(gettempdir())
    for parent in {within or temporary, temporary}:
        _delete_abandoned(parent)
    with TemporaryDirectory(prefix=_PREFIX, dir=within) as name, _locked(Path(name)):
        yield Path(name)


def _delete_abandoned(parent: Path) -> None:
    """Delete the folders in `parent` that no running process has locked."""
    for old in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):  # it is in use, or another user's
            # One that holds no copy may be so new that its owner has yet to lock it.
            if not old.is_symlink() and any(not f.name.startswith(_LOCK) for f in old.iterdir()):
                with _locked(old):
                    pass
                shutil.rmtree(old)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Hold a folder's lock. SQLite's works on every system, and is released if the process dies."""
    with closing(sqlite3.connect(path / _LOCK, timeout=0, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")  # so it writes nothing, even to a full disk
        lock.execute("BEGIN EXCLUSIVE")
        yield
