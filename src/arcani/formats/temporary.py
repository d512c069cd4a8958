"""Room on the disk for what would not fit in memory."""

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
    """Bytes that pile up. Their file has no name, so it goes when the process does."""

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
        """Gives where to `read` it."""
        try:
            self._file.seek(self.size)
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise _no_room(error) from None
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
    """For a file that another process must find. Only this user can, until the block ends."""
    try:
        with TemporaryDirectory(prefix="arcani-") as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise _no_room(error) from None


@dataclass(frozen=True)
class NamedPath:
    """A path that refusals call by another name."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


def _no_room(error: OSError) -> Failure:
    return Failure(f"Cannot write a temporary file: {error.strerror}. Nothing was changed.")
