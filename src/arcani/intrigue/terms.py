"""The game's vocabulary: ranks, health and the kinds of place."""

from enum import StrEnum
from typing import NamedTuple

from arcani.names import choose, keyword


class Name(NamedTuple):
    """Who a character or legion is. Names are unique only within a kingdom."""

    kingdom: str
    name: str

    @classmethod
    def parse(cls, text: str) -> "Name":
        """Read `Huns/Bleda`."""
        kingdom, _, name = text.partition("/")
        return cls(kingdom.strip(), name.strip())

    def __str__(self) -> str:
        return f"{self.kingdom}/{self.name}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> object:
        from arcani.declared import as_text  # Pydantic is too slow to load for every command

        return as_text(cls.parse)


class Rank(StrEnum):
    """I3. Nobles and leaders are each listed from high to low."""

    KING = "king"
    PRINCE = "prince"
    DUKE = "duke"
    COUNT = "count"
    BARON = "baron"
    GOVERNOR = "governor"
    AMBASSADOR = "ambassador"
    WARLORD = "warlord"
    IMPERATOR = "imperator"
    MARSHAL_VICTOR = "marshal-victor"
    MARSHAL = "marshal"
    COMMANDER = "commander"
    GENERAL = "general"
    TRIBUNE = "tribune"
    CAPTAIN_MAJOR = "captain-major"
    CAPTAIN = "captain"
    CENTURION = "centurion"
    HIGH_PRIESTESS = "high-priestess"
    AGENT = "agent"

    @classmethod
    def parse(cls, text: str) -> "Rank":
        return _OTHER_NAMES.get(keyword(text)) or choose(text, cls, "a rank")

    @property
    def style(self) -> str:
        """The rank as it is written in a sentence, such as `Captain Major`."""
        return self.replace("-", " ").title()


_OTHER_NAMES = {"provincial-governor": Rank.GOVERNOR, "priestess": Rank.HIGH_PRIESTESS}


def _from(high: Rank, low: Rank) -> tuple[Rank, ...]:
    ranks = tuple(Rank)
    return ranks[ranks.index(high) : ranks.index(low) + 1]


NOBLES = _from(Rank.PRINCE, Rank.AMBASSADOR)
LEADERS = _from(Rank.WARLORD, Rank.CENTURION)

COMMAND = {rank: step for step, rank in enumerate(reversed(LEADERS), 1)}
"""I34. A leader's step, from Centurion 1 to Warlord 10. A King is a Marshal."""
COMMAND[Rank.KING] = COMMAND[Rank.MARSHAL]


class Health(StrEnum):
    """A character's state of health (I5)."""

    GOOD = "good"
    WEARY = "weary"
    EXHAUSTED = "exhausted"
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    DEAD = "dead"

    @classmethod
    def parse(cls, text: str) -> "Health":
        """`Light` and `Light Wounds` are the same."""
        return choose(keyword(text).removesuffix("-wounds"), cls, "a state of health")


class PlaceKind(StrEnum):
    VILLAGE = "village"
    TOWN = "town"
    CITY = "city"

    @classmethod
    def parse(cls, text: str) -> "PlaceKind":
        return choose(text, cls, "a kind of place")
