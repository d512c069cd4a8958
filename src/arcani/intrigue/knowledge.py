"""What a kingdom has seen of what is not its own. Nothing here has room for a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arcani.hexes import Hex
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank


class Sighting(NamedTuple):
    """A foreign character as seen when `turn` opened. He is a legal target on that turn only."""

    id: Name
    rank: Rank
    base: str
    at: Hex
    health: Health
    turn: int


class SeenLegion(NamedTuple):
    id: Name
    at: Hex
    turn: int


class SeenPlace(NamedTuple):
    """A place as it was when `turn` opened. A city's owner is always up to date."""

    name: str
    kind: PlaceKind
    at: Hex
    owner: str | None
    capital: bool
    turn: int


@dataclass(frozen=True, slots=True, order=True)
class Price:
    """I45. All that was put on one head in one turn. It may have been paid already, in secret."""

    head: Name
    gold: int
    last_turn: int


@dataclass(frozen=True, slots=True, order=True)
class Finding:
    """I66. A dossier as a spy brought it home in that turn. Nothing says whether it is true."""

    about: str
    text: str
    turn: int


@dataclass(frozen=True, slots=True)
class Knowledge:
    """The latest that one kingdom saw of each thing."""

    places: Mapping[str, SeenPlace] = field(default_factory=dict)
    legions: Mapping[Name, SeenLegion] = field(default_factory=dict)
    characters: Mapping[Name, Sighting] = field(default_factory=dict)
    recons: tuple[Hex, ...] = ()
    """The targets of last turn's Recon orders."""
    sabotaged: frozenset[Hex] = frozenset()
    """Where it knows of sabotage last turn, as the culprit or the victim."""
    prices: tuple[Price, ...] = ()
    findings: tuple[Finding, ...] = ()
