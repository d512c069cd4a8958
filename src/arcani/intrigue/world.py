"""The world as the referee knows it. Every value is immutable, and every mapping is sorted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from arcani.hexes import Hex, HexMap
from arcani.intrigue.knowledge import Knowledge
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.theme import ROME, Theme


@dataclass(frozen=True, slots=True)
class Escort:
    """I27. A Ride-and-guard ordered last turn, which protects its wards on this one."""

    agent: Name
    wards: tuple[Name, ...]


@dataclass(frozen=True, slots=True, order=True)
class Seal:
    """I48. During the open turn, `holder` can write once as `owner`, or frame him."""

    holder: str
    owner: str


@dataclass(frozen=True, slots=True, order=True)
class Tap:
    """I47. `reader` has intercepted what `owner` sent and got during the last turn."""

    reader: str
    owner: str


@dataclass(frozen=True, slots=True, order=True)
class Pledge:
    """I45. The gold of one bounty, which the umpire holds."""

    head: Name
    payer: str
    gold: int
    last_turn: int


@dataclass(frozen=True, slots=True)
class Plot:
    """I64. A mission that was set up as a raid last turn, with what the agent met then."""

    agent: Name
    level: int
    verb: str
    at: Hex
    guard: int
    counter: int
    inside: bool
    scouted: bool
    target: Name | None = None
    rank: Rank | None = None
    health: Health = Health.GOOD


@dataclass(frozen=True, slots=True, order=True)
class Dossier:
    """I66. Secret facts. They are `about` a place, or a legion or character as `Huns/Bleda`."""

    about: str
    text: str
    false: bool = False
    """The subject's owner has planted it."""

    @property
    def key(self) -> tuple[str, bool]:
        return self.about, self.false


@dataclass(frozen=True, slots=True)
class TaskRuling:
    """I68. The referee's chances, in percent, for a Task of the open turn in just these words."""

    actor: Name
    task: str
    success: int
    corner: int = 0
    answer: str = ""
    """What a success is told."""
    against: str | None = None
    """The kingdom that hears of the agent if he is cornered."""


@dataclass(frozen=True, slots=True, order=True)
class Awaited:
    """I67, I68. An order of an earlier turn that waits for the referee's word."""

    turn: int
    actor: Name
    order: str


@dataclass(frozen=True, slots=True)
class Kingdom:
    name: str
    gold: int
    capital: str
    """Empty if it has none, as it may in a spies-only campaign."""
    out: bool = False
    mourning: bool = False
    """I41. Its King died last turn, so this turn it yields nothing."""
    held: int = 0
    """I42. For how many turns running it has held enough cities to win."""
    exiled: bool = False
    """I61. It has no King, and plays on to buy one."""


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    kind: PlaceKind
    at: Hex
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class Legion:
    id: Name
    at: Hex


@dataclass(frozen=True, slots=True)
class Character:
    id: Name
    rank: Rank
    base: str
    """I2. The name of a place, or of a legion of his own kingdom."""
    at: Hex
    level: int = 0
    """Only an agent has one."""
    health: Health = Health.GOOD

    @property
    def name(self) -> str:
        return self.id.name

    @property
    def kingdom(self) -> str:
        return self.id.kingdom

    @property
    def alive(self) -> bool:
        return self.health != "dead"


@dataclass(frozen=True, slots=True)
class Captive:
    """I67. A character who is held, as he was when he left the map."""

    character: Character
    captor: str

    @property
    def id(self) -> Name:
        return self.character.id


@dataclass(frozen=True, slots=True)
class Battle:
    """I34. A battle that is pending. The sides are kingdoms."""

    at: Hex
    sides: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Victory:
    """I42. What it takes to win."""

    cities: int
    held: int
    first_turn: int
    last_turn: int
    referee: bool = False

    def among(self, cities: int) -> "Victory | None":
        """These terms on a map with that many cities, or None where they do not apply."""
        return None if self.referee or cities < self.cities else self


@dataclass(frozen=True, slots=True)
class Outcome:
    """How the game ended. `by` is `cities`, `survival`, `score`, `referee`, `vote` or `draw`."""

    winners: tuple[str, ...]
    by: str


@dataclass(frozen=True, slots=True)
class Standing:
    """What everyone knows of a kingdom."""

    kingdom: str
    cities: int
    held: int
    out: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class World:
    """A whole game as a turn opens. Build one with `formats.read_scenario`, which checks it."""

    title: str
    map: HexMap
    kingdoms: Mapping[str, Kingdom]
    places: Mapping[str, Place]
    legions: Mapping[Name, Legion]
    characters: Mapping[Name, Character]
    """The dead stay."""
    victory: Victory
    table_battles: bool = False
    turn: int = 1
    """The turn that is open."""
    knowledge: Mapping[str, Knowledge] = field(default_factory=dict)
    escorts: tuple[Escort, ...] = ()
    sabotaged: frozenset[str] = frozenset()
    """I31. The places that were sabotaged last turn."""
    outcome: Outcome | None = None
    pledges: tuple[Pledge, ...] = ()
    seals: tuple[Seal, ...] = ()
    taps: tuple[Tap, ...] = ()
    plots: tuple[Plot, ...] = ()
    theme: Theme = ROME
    peace: bool = False
    """I65. The last turn ended with battles switched off, so none is pending."""
    dossiers: tuple[Dossier, ...] = ()
    captives: tuple[Captive, ...] = ()
    rulings: tuple[TaskRuling, ...] = ()
    awaited: tuple[Awaited, ...] = ()

    def __repr__(self) -> str:
        return f"<World {self.title!r}, turn {self.turn}>"

    def is_capital(self, place: Place) -> bool:
        return place.owner is not None and self.kingdoms[place.owner].capital == place.name

    @cached_property
    def place_at(self) -> Mapping[Hex, Place]:
        return {place.at: place for place in self.places.values()}

    @cached_property
    def everyone(self) -> Mapping[Name, Character]:
        """Every character, with the dead and those who are held."""
        return {**self.characters, **{one.id: one.character for one in self.captives}}

    @cached_property
    def owners(self) -> Mapping[str, str | None]:
        """The owner of everything that a dossier can be about, by its name there (I66)."""
        owners = {name: place.owner for name, place in self.places.items()}
        return owners | {str(name): name.kingdom for name in (*self.legions, *self.everyone)}

    @cached_property
    def cities(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places.values() if place.kind is PlaceKind.CITY)

    @property
    def terms(self) -> Victory | None:
        """I42. What wins this game, or None if it runs until the referee ends it."""
        return self.victory.among(len(self.cities))

    @property
    def contenders(self) -> list[str]:
        """The kingdoms that could win."""
        return [name for name, k in self.kingdoms.items() if not (k.out or k.exiled)]

    @cached_property
    def subjects(self) -> Mapping[str, tuple[Character, ...]]:
        """Each kingdom's characters, living and dead."""
        subjects: dict[str, list[Character]] = {name: [] for name in self.kingdoms}
        for name, character in self.characters.items():
            subjects[name.kingdom].append(character)
        return {name: tuple(characters) for name, characters in subjects.items()}

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """I8. Kingdoms by cities held."""
        owners = [city.owner for city in self.cities]
        rows = (
            Standing(k.name, owners.count(k.name), k.held, k.out) for k in self.kingdoms.values()
        )
        return tuple(sorted(rows, key=lambda row: (row.out, -row.cities, row.kingdom)))

    def cities_of(self, kingdom: str | None) -> int:
        return sum(city.owner == kingdom for city in self.cities) if kingdom else 0

    @cached_property
    def battles(self) -> tuple[Battle, ...]:
        """I34. Wherever legions meet, or one stands on a rival's place that is no capital."""
        if self.peace:
            return ()
        present: dict[Hex, set[str]] = {}
        for (kingdom, _), legion in self.legions.items():
            present.setdefault(legion.at, set()).add(kingdom)
        for at, sides in present.items():
            if (place := self.place_at.get(at)) and place.owner and not self.is_capital(place):
                sides.add(place.owner)
        contested = sorted(at for at, sides in present.items() if len(sides) > 1)
        return tuple(Battle(at, tuple(sorted(present[at]))) for at in contested)
