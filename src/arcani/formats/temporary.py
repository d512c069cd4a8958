"""Temporary files, for data that is too large for memory."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import Self

from arcani.errors import Failure
from arcani.limits import MEGABYTE

_IN_MEMORY = 4 * MEGABYTE


class TemporaryBuffer:
    """An append-only buffer of bytes, which moves from memory to an unnamed file as it grows."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - `close` closes it
        self.size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, self.size, MEGABYTE):
            yield self.read(range(start, min(start + MEGABYTE, self.size)))

    def add(self, data: bytes) -> range:
        """Append the data, and return the range from which to `read` it back."""
        try:
            self._file.seek(self.size)
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise _write_failure(error) from None
        self.size += len(data)
        return range(self.size - len(data), self.size)

    def read(self, place: range) -> bytes:
        self._file.seek(place.start)
        return self._file.read(len(place))

    def clear(self) -> None:
        self.size = 0

    def close(self) -> None:
        with suppress(OSError):  # on a full disk it fails again to write what nobody will read
            self._file.close()


@contextmanager
def private_path() -> Iterator[Path]:
    """Yield a temporary path that this user's other processes can open, until the block ends."""
    try:
        with TemporaryDirectory(prefix="arcani-") as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise _write_failure(error) from None


@dataclass(frozen=True)
class NamedPath:
    """A path with another name to show in messages, such as that of an uploaded file."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


def _write_failure(error: OSError) -> Failure:
    return Failure(f"Cannot write a temporary file: {error.strerror}. Nothing was changed.")
