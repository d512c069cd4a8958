"""I7 and I42. New worlds, in a country of their own or on a club's map.

What is public (the terrain, the cities) and what is secret (every other place, each kingdom's
people) are drawn from separate lots, and nothing public is altered to suit a secret.
"""

from arcani.intrigue.worlds.generate import generate_world

__all__ = ["generate_world"]
