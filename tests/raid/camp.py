"""A site with everything that a party can use, and dice that let it."""

from tests.raid.stage import Failing

CAMP = """
name = "The Camp"
language = "Ferach"
dawn = 12
earliest-dawn = 10
zones = [
  { letter = "A", name = "Reeds", x = 0, y = 0, dark = true, entry = true, exit = true },
  { letter = "B", name = "Bank", x = 1, y = 0, dark = true },
  { letter = "C", name = "Tents", x = 2, y = 0, clothes = true },
  { letter = "D", name = "Terrace", x = 0, y = 1, dark = true, overlooks = ["B"] },
  { letter = "E", name = "Store", x = 2, y = 1, dark = true },
]
ways = [
  { between = ["A", "B"] },
  { between = ["B", "C"] },
  { between = ["A", "D"], kind = "wall" },
  { between = ["D", "E"] },
  { between = ["C", "E"] },
]
tasks = [
  { id = "chest", name = "Steal it", zone = "E", goal = true, load = "the chest", bearers = 2 },
]
sentries = [
  { name = "Guy", round = ["B", "B", "C"], goal = true, quality = "raw" },
  { name = "Hal", round = ["C"], sleeps-until = "wary", quality = "veteran" },
]
"""


class Lucky(Failing):
    """The raiders pass every check, the sentries fail theirs, and dawn comes late."""

    def roll(self, sides, throw):
        chance = throw.purpose in ("wakes", "missed", "dawn")
        return sides if chance or throw.side == "raiders" else super().roll(sides, throw)
