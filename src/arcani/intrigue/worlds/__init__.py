"""I7 and I42. New worlds, in a country of their own or on a club's map.

What is public (the terrain, the cities) and what is secret (every other place, each kingdom's
people) are drawn from separate lots, so no hidden place leaves a mark on the map.
"""

from arcani.intrigue.worlds.generate import generate_world

__all__ = ["generate_world"]
