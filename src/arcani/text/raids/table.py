"""What to do with the miniatures, in words."""

from collections.abc import Iterable

from arcani.raid.site import Site
from arcani.raid.table import Change, Model, Piece, Tabletop
from arcani.text.layout import listed
from arcani.text.raids.sites import place

_UNNAMED = {
    Model.STRANGER: "figure for the stranger",
    Model.NOISE: "noise marker",
    Model.GLIMPSE: "glimpse marker",
    Model.TRAIL: "trail marker",
}


def changes_in_words(table: Tabletop, site: Site) -> list[str]:
    """List what to move, put on and take off. Pieces that go the same way share a line."""
    lines = _grouped(_change(change, site) for change in table.changes)
    return [f"{verb} {names} {where}." for (verb, where), names in lines.items()]


def pieces_in_words(table: Tabletop, site: Site) -> list[str]:
    """List all that is on the table, zone by zone."""
    zones: dict[str, list[str]] = {}
    for piece in sorted(table.pieces, key=lambda one: one.zone):
        name = _name(piece, site, "a") + (" (lying down)" if piece.down else "")
        zones.setdefault(piece.zone, []).append(name)
    return [f"In {place(site, zone)}: {listed(names)}." for zone, names in zones.items()]


def _grouped(parts: Iterable[tuple[str, str, str]]) -> dict[tuple[str, str], str]:
    groups: dict[tuple[str, str], list[str]] = {}
    for verb, name, where in parts:
        groups.setdefault((verb, where), []).append(name)
    return {key: listed(names) for key, names in groups.items()}


def _change(change: Change, site: Site) -> tuple[str, str, str]:
    """Return a change as its verb, its piece and the rest of its sentence."""
    old, new = change.old, change.new
    if new is None:
        assert old
        where = "off the table" if old.name else f"out of {place(site, old.zone)}"
        return "Take", _name(old, site, "the"), where
    name, zone = _name(new, site, "a"), place(site, new.zone)
    if new.model is Model.ROPE:
        return "Put", "a rope", f"between {zone} and {place(site, new.name)}"
    if new.down != bool(old and old.down):
        return ("Lay", name, f"down in {zone}") if new.down else ("Stand", name, f"up in {zone}")
    return ("Move", name, f"to {zone}") if old else ("Put", name, f"in {zone}")


def _name(piece: Piece, site: Site, article: str) -> str:
    if piece.model is Model.ROPE:
        return f"{article} rope to {place(site, piece.name)}"
    return piece.name or f"{article} {_UNNAMED[piece.model]}"
