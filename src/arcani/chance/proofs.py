"""The secret behind a game's dice, and what lets players check those dice afterwards."""

import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import NamedTuple

_SECRET_BYTES = 32


class Commitment(NamedTuple):
    """The secret of a game's dice, and the hash that binds the referee to it."""

    commitment: str
    practice: bool
    """Whether the secret came from a seed, so that someone could foresee the dice."""
    secret: str


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """One roll of a campaign's dice, as its record keeps it."""

    turn: int
    side: str
    actor: str
    purpose: str
    sides: int
    face: int
    needs: int | None = None


@dataclass(frozen=True, slots=True)
class ExplainedRoll(ShownRoll):
    """A roll that passes on `needs` or less, wins on `at_least` or more, or else draws lots."""

    at_least: int | None = None
    reason: str | None = None
    """Where the chance came from, if the rules do not give it."""


def new_secret(seed: str | None) -> str:
    """Return a secret for dice, in hexadecimal. The same seed gives the same secret."""
    if seed is None:
        return secrets.token_hex(_SECRET_BYTES)
    return hashlib.sha256(seed.encode(errors="replace")).hexdigest()


def canonical(value: object) -> str:
    """Return a JSON value as text that is the same on every device."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def digest_of(value: object) -> str:
    """Return the SHA-256 of a JSON value, in hexadecimal."""
    return hashlib.sha256(canonical(value).encode()).hexdigest()


def commitment_to(secret: str, rules: object) -> str:
    """Return the hash that players get at the start, which fixes these dice and these rules."""
    return digest_of(["Arcani commitment", secret, rules])
