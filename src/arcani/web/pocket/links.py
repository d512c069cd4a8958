"""Whoever holds the device may open anything on it, so these links only say what they open.

None is stored. Opening a roster therefore needs no room, and a backup that moves to a server holds
no link that could be guessed.
"""

import hashlib
import json

from arcani.referee.links import Links, link_to
from arcani.store.links import Grant, Role

_MARK = "_"  # no stored link has one
_DIGEST_LENGTH = 20


def open_link(grant: Grant) -> str:
    """Return a link that spells out what it grants."""
    # A page keeps its drafts under the token's first letters, so those must tell links apart.
    said = json.dumps(grant).encode()
    digest = hashlib.sha256(said).hexdigest()[:_DIGEST_LENGTH]
    return link_to(grant.role, f"{digest}{_MARK}{said.hex()}")


class OpenLinks(Links):
    def look_up(self, token: str) -> Grant | None:
        try:
            role, subject, kingdom = json.loads(bytes.fromhex(token.partition(_MARK)[2]))
            return Grant(Role(role), str(subject), str(kingdom))
        except (TypeError, ValueError):
            return super().look_up(token)
