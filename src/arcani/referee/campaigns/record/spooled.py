"""An export's long lists, which wait on the disk until all the rest has been checked."""

import json
from collections.abc import Iterator
from typing import Generic, TypeVar

from arcani.declared import from_json
from arcani.formats.temporary import TemporaryBuffer

_Item = TypeVar("_Item")


class SpooledList(Generic[_Item]):
    """A list whose items are stored in a temporary file, and parsed as they are read."""

    def __init__(self, kind: type[_Item], scratch: TemporaryBuffer) -> None:
        self._kind, self._scratch = kind, scratch
        self._places: list[range] = []

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[_Item]:
        return (from_json(self._kind, json.loads(self._scratch.read(at))) for at in self._places)

    def add(self, item: object) -> None:
        self._places.append(self._scratch.add(json.dumps(item).encode()))
