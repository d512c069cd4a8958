"""The referee's edit that turns one state of a scenario's entries into another."""

from typing import Any

from arcani.formats.scenario.directory import NEUTRAL, NOBODY
from arcani.formats.scenario.shape import LISTS, Changes

_Entry = dict[str, Any]

# An edit keeps any value that it leaves out, so it must state these to clear one.
_CLEARED = {"owner": NEUTRAL, "level": 0}
_IDENTITY = ("name", "kingdom", "character", "about", "false")


def changes_between(seen: Changes, now: Changes, *, name_all: bool = False) -> dict[str, Any]:
    """Return an edit that sets only what differs, so it undoes no other edit made meanwhile.

    With `name_all` the unchanged are named too, so that a fault's index in the edit is also its
    index in `now`. Sightings and dossiers are not, since to name one is to give it anew.
    """
    changes: dict[str, Any] = {} if now.battles == seen.battles else {"battles": now.battles}
    retired = {one.name for one in seen.kingdoms} - {one.name for one in now.kingdoms}
    living = {f"{one.kingdom}/{one.name}" for one in now.characters if one.health != "dead"}
    subjects = {one.name for one in now.places}
    subjects |= {f"{one.kingdom}/{one.name}" for one in now.legions}
    subjects |= {f"{one.kingdom}/{one.name}" for one in now.characters}
    for table in LISTS:
        before, after = _by_identity(seen, table), _by_identity(now, table)
        entries = []
        for identity, entry in after.items():
            old = before.pop(identity, {})
            changed = {key: value for key, value in entry.items() if old.get(key) != value}
            if "held-by" in old and "held-by" not in entry:
                changed["held-by"] = NOBODY
            if changed or (name_all and table not in ("sightings", "dossiers")):
                entries.append(dict(identity) | changed)
        # A retired kingdom takes its people along, and a character his sightings.
        for gone in map(dict, before):
            sighted = gone.get("character")
            if "about" in gone and gone["about"] not in subjects:
                continue  # a dossier goes with its subject
            if gone.get("kingdom") not in retired and (sighted is None or sighted in living):
                entries.append(gone | {"remove": True})
        if entries:
            changes[table] = entries
    return changes


def _by_identity(entries: Changes, table: str) -> dict[tuple[tuple[str, Any], ...], _Entry]:
    """Index one table's entries by the keys that say who or what each is."""
    found = {}
    for one in getattr(entries, table):
        values = {
            k: _CLEARED.get(k) if v is None else v for k, v in one.model_dump(by_alias=True).items()
        }
        entry = {key: value for key, value in values.items() if value is not None}
        found[tuple((key, entry[key]) for key in _IDENTITY if key in entry)] = entry
    return found
