"""First versions for a campaign from revision 0009, or from an export of version 2.

Each is worked out from the value alone. So two copies that were upgraded apart can still tell a
part that is the same on both from one that was changed.
"""

from collections.abc import Mapping
from typing import Any

from arcani.store.ids import uid_from
from arcani.store.versions import Versions


def first_versions(
    seats: Mapping[str, Mapping[str, Any]],
    battles: Mapping[str, object],
    rosters: Mapping[str, object],
    legions: Mapping[str, object],
) -> Versions:
    """Return a version for each of these parts that holds something. All are given as JSON."""
    kinds = {what: {k: seat[what] for k, seat in seats.items()} for what in ("orders", "notes")}
    kinds |= {"battle": dict(battles), "rosters": dict(rosters), "legion": dict(legions)}
    return {
        f"{kind} {key}": {uid_from(value): 1}
        for kind, values in kinds.items()
        for key, value in values.items()
        if value
    }
