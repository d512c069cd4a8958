"""The parts of a world that is being built, found by the names that people write."""

from collections import defaultdict
from collections.abc import Iterable

from arcani.errors import Refused
from arcani.hexes.geometry import Hex, check_not_a_hex
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World
from arcani.names import check_name, fold, hint, quote

NEUTRAL = "neutral"
NOBODY = "nobody"


class NameIndex:
    """Names as first spelled, found again in any letter case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spelled = {fold(name): name for name in names}

    def add(self, text: str) -> str:
        """Check a name and add it if it is new. Return its first spelling."""
        return self._spelled.setdefault(fold(text), check_name(text))

    def add_base(self, text: str) -> str:
        """Add the name of a place or a legion, which an order must not mistake for a hex."""
        return self.add(check_not_a_hex(text))

    def get(self, text: str) -> str | None:
        return self._spelled.get(fold(text))

    def find(self, text: str, what: str) -> str:
        if (name := self.get(text)) is None:
            raise Refused(f"There is no {what} {quote(text)}.{hint(text, self._spelled.values())}")
        return name


class Directory:
    """A changeable copy of a world's kingdoms, places, legions and characters, held ones too."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.kingdoms = dict(world.kingdoms)
        self.places = dict(world.places)
        self.legions = dict(world.legions)
        self.characters = dict(world.everyone)
        self.kingdom_names = NameIndex(world.kingdoms)
        self.place_names = NameIndex(world.places)
        self.own_names: dict[str, NameIndex] = defaultdict(NameIndex)
        for kingdom, name in (*self.legions, *self.characters):
            self.own_names[kingdom].add(name)

    def kingdom_called(self, text: str) -> str:
        return self.kingdom_names.find(text, "kingdom")

    def owner(self, text: str) -> str:
        return "" if fold(text) in ("", NEUTRAL) else self.kingdom_called(text)

    def captor(self, text: str) -> str:
        free = fold(text) in ("", NOBODY) and not self.kingdom_names.get(text)
        return "" if free else self.kingdom_called(text)

    def hex_or_place(self, text: str) -> Hex:
        if place := self.places.get(self.place_names.get(text) or ""):
            return place.at
        if self._world.map.listed:
            raise Refused(f"There is no place {quote(text)}.{hint(text, self.places)}")
        return Hex.parse(text)

    def place_called(self, text: str) -> str:
        return self.place_names.find(text, "place")

    def character_called(self, text: str) -> Name:
        kingdom, text = self.kingdom_and_name(text)
        name = Name(kingdom, self.own_names[kingdom].find(text, f"character in {kingdom} called"))
        if name not in self.characters:
            raise Refused(f"{name} is not a character.")
        return name

    def kingdom_and_name(self, text: str) -> tuple[str, str]:
        """Split `Huns/Bleda` into kingdom and name. `Bleda` will do if one kingdom has him."""
        prefix, slash, name = text.partition("/")
        if slash:
            return self.kingdom_called(prefix), name
        owners = [owner for owner, names in self.own_names.items() if names.get(text)]
        if len(owners) == 1:
            return owners[0], text
        if owners:
            raise Refused(
                f"Several {self._world.theme.kingdoms} have {quote(text)}. "
                f"Write {owners[0]}/{text}."
            )
        known = hint(text, (name for _, name in (*self.characters, *self.legions)))
        raise Refused(
            f"Nobody is called {quote(text)}, "
            f"and a newcomer needs {self._world.theme.a_kingdom}.{known}"
        )

    def base(self, kingdom: str, text: str) -> tuple[str, Hex]:
        if legion := self.legions.get(Name(kingdom, self.own_names[kingdom].get(text) or "")):
            return legion.id.name, legion.at
        if place := self.places.get(self.place_names.get(text) or ""):
            return place.name, place.at
        bases = [*(name for owner, name in self.legions if owner == kingdom), *self.places]
        raise Refused(
            f"{quote(text)} is no place, "
            f"and no {self._world.theme.legion} of {kingdom}.{hint(text, bases)}"
        )
