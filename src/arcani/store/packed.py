"""An entry of the record as its row holds it. Packing is slow, and needs no transaction."""

import json
import zlib
from typing import Any, NamedTuple, Self

from arcani.store.entries import RecordEntry


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


class PackedEntry(NamedTuple):
    opens: int
    act: str
    digest: str
    body: bytes
    rolls: bytes

    @classmethod
    def of(cls, entry: RecordEntry) -> Self:
        body, rolls = pack(entry.body), pack(entry.body.get("rolls"))
        return cls(entry.opens, entry.act.act, entry.digest, body, rolls)
