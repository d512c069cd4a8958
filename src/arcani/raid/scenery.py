"""What a site looks like on a wargames table. No rule reads any of this."""

from dataclasses import dataclass
from enum import StrEnum


class Scenery(StrEnum):
    GROUND = "ground"
    GRASS = "grass"
    ROAD = "road"
    YARD = "yard"
    GARDEN = "garden"
    FIELD = "field"
    WOOD = "wood"
    MARSH = "marsh"
    WATER = "water"
    FORD = "ford"
    BRIDGE = "bridge"
    BEACH = "beach"
    ROCKS = "rocks"
    CAVE = "cave"
    CAMP = "camp"
    WAGONS = "wagons"
    VILLAGE = "village"
    ROOM = "room"
    PASSAGE = "passage"
    OFFICE = "office"
    KITCHEN = "kitchen"
    BEDROOM = "bedroom"
    HALL = "hall"
    STORE = "store"
    CELLS = "cells"
    STAIRS = "stairs"
    TERRACE = "terrace"
    TOWER = "tower"
    ROOF = "roof"


class Unit(StrEnum):
    CENTIMETRES = "cm"
    INCHES = "in"

    @property
    def millimetres(self) -> float:
        return 10 if self is Unit.CENTIMETRES else 25.4


@dataclass(frozen=True, slots=True)
class Size:
    """A rectangle's sides in millimetres: from left to right, and from far to near."""

    width: int
    depth: int
    unit: Unit = Unit.INCHES
    """What its author measures in."""


@dataclass(frozen=True, slots=True)
class Feature:
    """Scenery that is no zone, such as a river. Its `x` and `y` are like a zone's."""

    scenery: Scenery
    x: int
    y: int
    size: Size
