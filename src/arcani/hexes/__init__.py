"""Hex labels, distances and maps. No game is known here."""

from arcani.hexes.geometry import Hex, Layout
from arcani.hexes.hexmap import HexMap

__all__ = ["Hex", "HexMap", "Layout"]
