"""Reading an export of any version, an entry at a time. Only its form is checked here."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pydantic import StrictBool, ValidationError

from arcani import limits
from arcani.chance.proofs import Commitment
from arcani.declared import from_json
from arcani.errors import Problem, Refused, located
from arcani.formats.json_stream import Allowance, Broken, CutOff, JsonStream, TooLarge
from arcani.formats.source import GZIP, SQLITE, Readable, Source
from arcani.formats.temporary import TemporaryBuffer
from arcani.referee.campaigns.record import exports
from arcani.referee.campaigns.record.checksum import Checksum
from arcani.referee.campaigns.record.differences import applied
from arcani.referee.campaigns.record.exported_club import ExportedRaid
from arcani.referee.campaigns.record.exported_post import ExportedLetter
from arcani.referee.campaigns.record.exports import replaced, start_body
from arcani.referee.campaigns.record.open_state import OpenState
from arcani.referee.campaigns.record.spooled import SpooledList
from arcani.referee.envelope import Unverified, check_version
from arcani.referee.rosters.whole_file import WholeRoster
from arcani.store.entries import RecordEntry
from arcani.store.ids import Uid, campaign_uid_before_ids
from arcani.store.ledger import Due
from arcani.store.migrations.versions_0009 import first_versions

_STRANGER = "This is not an Arcani campaign export."
_BACKUP = (
    f"{_STRANGER} If it is a backup, press Export on the campaign's own page instead, on the "
    "device that has the game."
)
_NEEDED_FIRST = {"format", "name", "practice", "commitment", "secret", "rules", "first", "digest"}


class Unreadable(Refused):
    """A file that cannot be read at all, which says nothing of whether it is true."""


@dataclass(frozen=True)
class ExportTail:
    """What an export holds after its record."""

    current: dict[str, Any]
    """The world in the shape of `state`."""
    open_state: OpenState
    intact: bool
    """Whether the checksum holds."""
    uid: str
    whole: bool
    """Whether it has the private letters and notes. A finished game's for its players has not."""


@dataclass(frozen=True)
class _Heading:
    name: str
    secret: str
    commitment: str
    practice: StrictBool
    uid: Uid | None = None


class Lists(NamedTuple):
    """The lists that follow an export's record, by their keys."""

    letters: SpooledList[ExportedLetter]
    raids: SpooledList[ExportedRaid]
    payments: SpooledList[Due]
    rosters: SpooledList[WholeRoster]


@contextmanager
def read_export(file: Readable, scratch: TemporaryBuffer) -> Iterator["Export"]:
    """Open an export. A refusal in the block names the file, and its lists stay in `scratch`."""
    name, opening = _opened(file)
    with opening as stream, closing(Checksum()) as checksum, located(name):
        yield Export(JsonStream(_limited(stream)), checksum, scratch)


class Export:
    """An export being read. The heading comes at once: then take `entries`, then `ending`.

    Where a tool has moved the turns before the heading, or the open turn before the turns, they
    are held whole, within the limit for one turn.
    """

    def __init__(self, stream: JsonStream, checksum: Checksum, scratch: TemporaryBuffer) -> None:
        self._stream, self._checksum = stream, checksum
        kinds = (ExportedLetter, ExportedRaid, Due, WholeRoster)
        self.lists = Lists._make(SpooledList(kind, scratch) for kind in kinds)
        self._rest: dict[str, Any] = {}
        """All but the turns, the edits and the lists."""
        self._allowance = Allowance()
        self._keys = stream.keys()
        self._where = "before its first turn"
        self._entries, self._differences = 1, 0
        with self._explained():
            found = self._keep_until("turns")
            if found and not self._rest.keys() >= _NEEDED_FIRST:
                self._rest["turns"] = stream.value(self._allowance)
                self._keep_until(None)
            if self._rest.get("format") != exports.FORMAT:
                raise Unverified(_STRANGER)
            if not found:
                raise KeyError("turns")
            heading, first = from_json(_Heading, self._rest), dict(self._rest["first"])
            body = start_body(self._rest["rules"], first.pop("map"), first)
            self.name = heading.name
            self.seal = Commitment(heading.commitment, heading.practice, heading.secret)
            self.start = RecordEntry(body, self._rest["digest"])
            self._world = first

    def entries(self) -> Iterator[RecordEntry]:
        """Yield every entry after the first, those since rewound included."""
        with self._explained():
            for turn, edits in self._turns():
                yield from edits
                self._checksum.add_turn(turn)
                yield self._unfolded(turn)
            if "open" in self._rest:
                yield from self._held_edits(self._rest["open"])
            if self._keep_until("open"):
                yield from self._edits_within(self._rest.setdefault("open", {}), self._allowance)
            self._keep_until(None)
            self._stream.end()

    def ending(self) -> ExportTail:
        """Return what follows the record. Call it after `entries` is used up."""
        with self._explained():
            check_version(self._rest.get("version"), exports.VERSION, "export")
            rest = dict(self._rest)
            intact = rest.pop("checksum") == self._checksum.with_the_rest(rest)
            open_state = dict(rest["open"])
            intact = open_state.pop("turn") == rest["current"]["turn"] and intact
            if "versions" not in open_state:
                open_state["versions"] = first_versions(
                    open_state["seats"], open_state["battles"], {}, {}
                )
            uid = from_json(_Heading, rest).uid
            uid = uid or campaign_uid_before_ids(self.start.digest, self.name)
            ending = rest["current"], from_json(OpenState, open_state), intact
            return ExportTail(*ending, uid, whole="warning" in rest)

    def _turns(self) -> Iterator[tuple[dict[str, Any], Iterator[RecordEntry]]]:
        """Yield each turn with its edits. A turn is complete only once they are used up."""
        if "turns" in self._rest:
            yield from ((held, self._held_edits(held)) for held in self._rest.pop("turns"))
            return
        for _ in self._stream.items():
            turn: dict[str, Any] = {}
            yield turn, self._edits_within(turn, Allowance())

    def _held_edits(self, turn: dict[str, Any]) -> Iterator[RecordEntry]:
        if not isinstance(edits := turn.pop("edits"), list):
            raise KeyError("edits")
        return map(self._edit, edits)

    def _keep_until(self, wanted: str | None) -> bool:
        """Whether that key came. If so, its value is next."""
        for key in self._keys:
            if key == wanted:
                return True
            if key in Lists._fields:
                self._keep_list(key)
                continue
            self._rest[key] = self._stream.value(self._allowance)
            if key == "version" and self._rest.get("format") == exports.FORMAT:
                check_version(self._rest[key], exports.VERSION, "export")
        return False

    def _keep_list(self, key: str) -> None:
        before, self._where = self._where, f"in its {key}"
        for count, _ in enumerate(self._stream.items(), 1):
            if count > limits.EXPORT_LETTERS:
                raise Unverified(f"The export is over {exports.LIST_LIMIT}.")
            item = self._stream.value(Allowance())
            self._checksum.add_item(key, item)
            getattr(self.lists, key).add(item)
        self._where = before

    def _edits_within(self, turn: dict[str, Any], allowance: Allowance) -> Iterator[RecordEntry]:
        """Read the object that comes next: yield its edits, and put its other keys in `turn`."""
        found = False
        for key in self._stream.keys():  # noqa: SIM118 - it is no mapping
            if key == "edits":
                found = True
                for _ in self._stream.items():
                    yield self._edit(self._stream.value(Allowance()))
                continue
            turn[key] = self._stream.value(allowance)
            if key == "turn" and type(turn[key]) is int:
                self._where = f"in turn {turn[key]}"
        if not found:
            raise KeyError("edits")

    def _edit(self, written: dict[str, Any]) -> RecordEntry:
        self._checksum.add_edit(written)
        return self._unfolded(written)

    def _unfolded(self, written: dict[str, Any]) -> RecordEntry:
        self._entries += 1
        if self._entries > limits.EXPORT_ENTRIES:
            raise Unverified(f"The export is over {exports.ENTRY_LIMIT}.")
        body = dict(written)
        digest = body.pop("digest")
        if "difference" in body:
            self._differences += 1
            if "world" in body or self._differences >= exports.WHOLE_EVERY:
                raise ValueError(f"one world in {exports.WHOLE_EVERY} must be whole, and no other")
            body = replaced(body, "difference", "world", applied(self._world, body["difference"]))
        elif "world" in body:
            self._differences = 0
        self._world, entry = body.get("world", self._world), RecordEntry(body, digest)
        if "difference" in written:
            Allowance().spend_on(entry.text)
        return entry

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except UnicodeError:
            raise Unverified(f"{_STRANGER} If it was one, save it as UTF-8.") from None
        except TooLarge:
            raise Unverified(f"The export is over {exports.PART_LIMIT}, {self._where}.") from None
        except CutOff as cut:
            fault = f"The export is truncated: it breaks off {self._where}. Ask for the whole file."
            raise Unverified(Problem(fault, line=cut.line)) from None
        except Broken:
            damaged = (
                f"The export has been altered or damaged {self._where}: "
                "it is no longer JSON of an export's shape."
            )
            raise Unverified(damaged if self._rest else _STRANGER) from None
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            part = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else error
            fault = f"a part is missing or misshapen ({part})"
            raise Unverified(f"The export has been altered {self._where}: {fault}.") from None


def _opened(file: Readable) -> tuple[str, AbstractContextManager[BinaryIO]]:
    if isinstance(file, Source):
        return file.name, BytesIO(file.data)
    if os.fspath(file) == "-":
        return "standard input", nullcontext(sys.stdin.buffer)
    try:
        return str(file), Path(file).open("rb")
    except OSError as error:
        raise Unreadable(Problem(_cannot_read(error), str(file))) from None
    except ValueError:
        raise Unreadable("No file can have that name.") from None


def _limited(stream: BinaryIO) -> Callable[[int], bytes]:
    size = 0

    def read(most: int) -> bytes:
        nonlocal size
        try:
            data = stream.read(most)
        except OSError as error:
            raise Unreadable(_cannot_read(error)) from None
        if not size and data.startswith((GZIP, SQLITE)):
            raise Unverified(_BACKUP)
        size += len(data)
        if size > limits.EXPORT_BYTES:
            raise Unreadable(f"The file is over {exports.FILE_LIMIT}.")
        return data

    return read


def _cannot_read(error: OSError) -> str:
    return f"Cannot read the file: {error.strerror}."
