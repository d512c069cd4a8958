"""Permanent ids, which stay the same through a rename, a restore or a move to another device."""

import hashlib
import json
import secrets
from typing import Annotated, TypeAlias

from pydantic import Field

from arcani.names import fold

Uid: TypeAlias = Annotated[str, Field(pattern=r"^[0-9a-f.]{1,64}$")]

_LENGTH = 24


def new_uid() -> str:
    return secrets.token_hex(_LENGTH // 2)


def uid_from(*facts: object) -> str:
    """Return the id that every device works out alike from these JSON values."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:_LENGTH]


def campaign_uid_before_ids(origin: str, name: str) -> str:
    """Return the id of a campaign that was stored or exported before campaigns had ids."""
    return uid_from(origin[:16], fold(name))  # an old roster entry has only so much of it
