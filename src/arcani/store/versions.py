"""A version for each part of a campaign that is changed in place, such as one kingdom's notes.

A version counts the changes that each device has made (a version vector). Comparing two tells
whether one side has seen the other's change, or both have changed the part apart.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

import sqlalchemy as sa
from pydantic import Field

from arcani.store.campaign_tables import campaigns, versions
from arcani.store.campaigns import StoredCampaign
from arcani.store.ids import Uid, new_uid

Version: TypeAlias = dict[Uid, Annotated[int, Field(ge=1, le=2**30)]]
Versions: TypeAlias = dict[Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,200}$")], Version]


def versions_of(game: StoredCampaign) -> Versions:
    found: Versions = {}
    query = sa.select(*versions.c["part", "device", "changes"]).filter_by(campaign=game.row.id)
    for part, device, changes in sorted(game.connection.execute(query)):
        found.setdefault(part, {})[device] = changes
    return found


def save_versions(game: StoredCampaign, *sides: Versions) -> None:
    """Store versions that have seen every change in these, in place of the campaign's own."""
    latest: dict[tuple[str, str], int] = {}
    for part, version in (item for side in sides for item in side.items()):
        for device, changes in version.items():
            latest[part, device] = max(changes, latest.get((part, device), 0))
    game.connection.execute(versions.delete().filter_by(campaign=game.row.id))
    rows = [
        {"campaign": game.row.id, "part": part, "device": device, "changes": changes}
        for (part, device), changes in latest.items()
    ]
    if rows:
        game.connection.execute(versions.insert(), rows)


def has_seen(version: Mapping[str, int], other: Mapping[str, int]) -> bool:
    """Whether the first version includes every change of the second."""
    return all(version.get(device, 0) >= changes for device, changes in other.items())


def newer(here: Mapping[str, int], there: Mapping[str, int]) -> Literal["here", "file"] | None:
    """Return the side that has seen the other's changes and made more, if one has."""
    if has_seen(here, there) == has_seen(there, here):
        return None
    return "here" if has_seen(here, there) else "file"


def become_new_device(connection: sa.Connection) -> None:
    """Count later changes afresh, since a restored database may have a twin or a lost future."""
    connection.execute(campaigns.update().values(device=new_uid()))
