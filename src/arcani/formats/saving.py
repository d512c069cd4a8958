"""Writing a file so that a failure leaves the old one as it was."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from arcani.errors import Failure, Refused
from arcani.formats.source import SQLITE

_WRONG_PATH = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EACCES)


def save(
    file: str | PathLike[str], data: bytes | Iterable[bytes], *, private: bool = False
) -> None:
    """Write `file` atomically; `-` is standard output. Only its owner can read a `private` file."""
    pieces = [data] if isinstance(data, bytes) else data
    if str(file) == "-":
        for piece in pieces:
            sys.stdout.buffer.write(piece)
        return
    path = Path(file)
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # a pipe or a device, which must not be replaced
                stream.writelines(pieces)
        elif _is_database(path):
            raise Refused(f"{file} is a database, and writing there would destroy it.")
        else:
            _replace(path.resolve(), pieces, 0o600 if private else 0o666)
    except OSError as error:
        kind = Refused if error.errno in _WRONG_PATH else Failure
        raise kind(f"Cannot write {file}: {error.strerror}. Nothing was changed.") from None


def _is_database(path: Path) -> bool:
    """Whether the path is a SQLite database, or the log that holds one's latest changes."""
    main = path.with_name(path.name.removesuffix("-wal"))
    if not main.is_file():
        return False
    with main.open("rb") as stream:
        return stream.read(len(SQLITE)) == SQLITE


def _replace(path: Path, pieces: Iterable[bytes], mode: int) -> None:
    """Write a temporary file beside `path`, and then rename it over `path`."""
    draft = path.with_name(f".arcani-{secrets.token_hex(6)}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
