"""The checks that the files of campaigns, raids and rosters share."""

from collections.abc import Iterator
from contextlib import contextmanager

from arcani.declared import DAMAGE
from arcani.errors import Refused


class Unverified(Refused):
    """A file that is not what it claims to be."""


class Altered(Exception):
    """A part of a file is not as Arcani wrote it. The message is the cause, as a clause."""


def require(true: bool, otherwise: str) -> None:
    """Raise Altered unless the condition holds."""
    if not true:
        raise Altered(otherwise)


@contextmanager
def altered(message: str) -> Iterator[None]:
    """Raise Unverified for any sign of damage in the block, with the cause after `message`."""
    try:
        yield
    except Unverified:
        raise
    except (Altered, StopIteration, *DAMAGE) as error:
        known = isinstance(error, Altered | Refused)
        cause = str(error).removesuffix(".") if known else "a part of it is misshapen"
        raise Unverified(f"{message}: {cause}.") from None


def check_version(version: object, newest: int, kind: str) -> None:
    """Refuse a format that this release cannot read. `kind` is a word for the file."""
    if type(version) is not int or version < 1:
        raise Unverified(f"The {kind} has been altered: it has no known version.")
    if version > newest:
        raise Unverified(f"This {kind} has the newer format {version}. Upgrade Arcani to open it.")


def is_commitment(typed: str, commitment: str) -> bool:
    """Whether a player's copy of a commitment matches it, in any case and spacing."""
    return "".join(typed.split()).lower() == commitment
