"""The referee's notepad while one turn is resolved. Nothing outside `resolve` ever sees it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Protocol, TypeVar, cast

from arcani.chance import Chance, Dice, Throw
from arcani.hexes import Hex
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.knowledge import Finding
from arcani.intrigue.rules import Rules
from arcani.intrigue.sway import Sway
from arcani.intrigue.terms import Health, Name
from arcani.intrigue.world import (
    Awaited,
    Character,
    Escort,
    Legion,
    Place,
    Pledge,
    Plot,
    Seal,
    Tap,
    World,
)

_T = TypeVar("_T")


class AnyOrder(Protocol):
    """What a turn needs of an order. The orders import this module, so it cannot import them."""

    is_deal: ClassVar[bool]

    @property
    def actor(self) -> Name: ...

    def words_in(self, world: World, /) -> str: ...

    @classmethod
    def carry_out(cls, turn: "Turn", orders: Sequence[tuple[Character, Any]]) -> None: ...


_Kind = TypeVar("_Kind", bound=AnyOrder)


class Turn:
    """The state of the world while one turn is resolved.

    Changes to characters and places wait until the step ends, so that everything within a step
    reads the world as the step began (I38).
    """

    def __init__(self, world: World, rules: Rules, dice: Dice) -> None:
        self.opening = world
        self.rules = rules
        self.dice = dice
        self.map = world.map
        self.kingdoms = dict(world.kingdoms)
        self.gold = {name: kingdom.gold for name, kingdom in world.kingdoms.items()}
        self.places = dict(world.places)
        self.legions = dict(world.legions)
        self.characters = dict(world.characters)
        self.knowledge = dict(world.knowledge)
        self.events: list[Event] = []

        self.orders: dict[type[AnyOrder], list[AnyOrder]] = defaultdict(list)
        """Those that were paid for."""
        self.routed: set[Name] = set()
        self.counters: dict[tuple[str, Hex], list[Name]] = defaultdict(list)
        self.guards: dict[Name, int] = {}
        """Each ward's best guard, by level."""
        self.attended: set[Name] = set()
        """I69. The wards of Guard, who have an agent at their side."""
        self.escorts: list[Escort] = []
        self.stopped: set[Name] = set()
        self.hurt: set[Name] = set()
        self.sabotaged: dict[str, set[str]] = defaultdict(set)
        """By place, the kingdoms that know of it."""
        self.recons: dict[str, set[Hex]] = defaultdict(set)
        self.spotted: dict[str, set[Name]] = defaultdict(set)
        self.unmasked: set[Name] = set()
        """I57. The agents who can be seen as anyone else is."""
        self.forgotten: dict[str, set[Name]] = defaultdict(set)
        self.pledges: list[Pledge] = list(world.pledges)
        self.killers: dict[Name, list[str]] = defaultdict(list)
        """For each who was assassinated, the kingdom of every agent who struck home."""
        self.frames: dict[str, str] = {}
        """By kingdom, whom its agents leave clues to."""
        self.seals: set[Seal] = set()
        self.taps: set[Tap] = set()
        self.plots: list[Plot] = []
        self.raided: dict[str, list[tuple[Plot, Character, bool, str]]] = defaultdict(list)
        """I64. By verb, last turn's raids, each with its agent, his success and his fate."""
        self.sways: dict[Name, Sway] = {}
        """I64. By agent, how the raids that were played in this turn went."""
        self.dossiers = {dossier.key: dossier for dossier in world.dossiers}
        self.findings: dict[str, list[Finding]] = defaultdict(list)
        self.captives = {captive.id: captive for captive in world.captives}
        self.captors: dict[Name, list[str]] = defaultdict(list)
        """I67. For each who was seized this turn, the kingdom of every agent who succeeded."""
        self.demands: dict[str, list[tuple[Character, str]]] = defaultdict(list)
        """I67. By victim, the agents who take his gold, each with his mission."""
        self.awaited: list[Awaited] = list(world.awaited)

        self._step = 1
        self._changed: dict[Name, Character] = {}
        self._owners: dict[str, str | None] = {}
        self._seized: set[Name] = set()
        """Those who were seized before this step."""

    # Steps

    def step(self, *kinds: type[AnyOrder]) -> None:
        """Carry out these kinds of order, all at once."""
        for kind in kinds:
            if kind in self.orders:
                kind.carry_out(self, [pair for o in self.orders[kind] if (pair := self._able(o))])
        self.end_step()

    def _able(self, order: AnyOrder) -> tuple[Character, AnyOrder] | None:
        actor = self.characters[order.actor]
        if not actor.alive:
            self.dismiss(order, "lapsed")
        elif order.actor in self._seized:
            self.dismiss(order, "held")
        elif order.actor in self.stopped:
            self.dismiss(order, "stopped")
        else:
            return actor, order
        return None

    def end_step(self) -> None:
        self.characters.update(self._changed)
        self._changed.clear()
        for name, owner in self._owners.items():
            self.places[name] = replace(self.places[name], owner=owner)
        self._owners.clear()
        self._seized.update(self.captors)
        self._step += 1

    # Reading

    def given(self, kind: type[_Kind]) -> list[_Kind]:
        return cast("list[_Kind]", self.orders.get(kind, []))

    def in_play(self, kingdom: str) -> bool:
        return kingdom in self.kingdoms and not self.kingdoms[kingdom].out

    def is_alive(self, name: Name) -> bool:
        return name in self.characters and self.characters[name].alive

    def is_held(self, name: Name) -> bool:
        return name in self.captives and self.in_play(name.kingdom)

    def place_at(self, at: Hex) -> Place | None:
        place = self.opening.place_at.get(at)
        return place and self.places[place.name]

    def capital(self, kingdom: str) -> Place | None:
        return self.places.get(self.kingdoms[kingdom].capital)

    def legion_of(self, character: Character) -> Legion | None:
        return self.legions.get(Name(character.kingdom, character.base))

    def living(self, kingdom: str) -> list[Character]:
        """A kingdom's living characters as they are now, without this turn's recruits."""
        subjects = (self.characters.get(one.id) for one in self.opening.subjects[kingdom])
        return [one for one in subjects if one and one.alive]

    def missing(self, kingdom: str) -> list[Character]:
        """A kingdom's characters who are held (I67)."""
        return [one.character for one in self.captives.values() if one.id.kingdom == kingdom]

    def in_range(self, character: Character, at: Hex) -> bool:
        return self.map.distance(character.at, at) <= self.rules.range

    def reach(self, agent: Character, name: Name) -> Character | None:
        """I39. The character, if he is still known, alive and within the agent's range."""
        found = self.characters.get(name)
        if found is None or not found.alive or not self.in_range(agent, found.at):
            return None
        if name.kingdom == agent.kingdom:
            return found
        sighting = self.opening.knowledge[agent.kingdom].characters.get(name)
        return found if sighting and sighting.turn == self.opening.turn else None

    def counter(self, kingdom: str, at: Hex) -> int:
        """I25. The level of that kingdom's best living counter-spy in the hex, or 0."""
        if (kingdom, at) not in self.counters:
            return 0
        agents = (self.characters[name] for name in self.counters[kingdom, at])
        return max((agent.level for agent in agents if agent.alive), default=0)

    # Dice

    def throw(self, who: Name, purpose: str) -> Throw:
        return Throw(self.opening.turn, who.kingdom, who.name, purpose)

    def passes(self, chance: Chance, who: Name, purpose: str) -> bool:
        return self.dice.passes(chance, self.throw(who, purpose))

    def roll(self, sides: int, who: Name, purpose: str) -> int:
        return self.dice.roll(sides, self.throw(who, purpose))

    def needed(self, least: int, who: Name, purpose: str) -> None:
        """Say the least face that a roll needed, for the game's last report."""
        self.dice.needed(least, self.throw(who, purpose))

    def best(self, rivals: Sequence[_T], score: Callable[[_T], int], who: Name, tie: str) -> _T:
        """I38. The highest score, or a die's choice among equals. `rivals` must be sorted."""
        if len(rivals) == 1:
            return rivals[0]
        scores = list(map(score, rivals))
        highest = max(scores)
        equals = [rival for rival, his in zip(rivals, scores, strict=True) if his == highest]
        return self.dice.pick(equals, self.throw(who, tie))

    # Changing

    def latest(self, name: Name) -> Character:
        """A character with this step's changes so far, for effects that add up."""
        return self._changed.get(name) or self.characters[name]

    def change(self, name: Name, **fields: Any) -> None:
        self._changed[name] = replace(self.latest(name), **fields)

    def change_captive(self, name: Name, **fields: Any) -> None:
        captive = self.captives[name]
        self.captives[name] = replace(captive, character=replace(captive.character, **fields))

    def kill(self, name: Name) -> None:
        self.change(name, health=Health.DEAD)

    def assassinate(self, name: Name, kingdom: str) -> None:
        """Kill someone by the hand of that kingdom's agent, which may earn it a bounty."""
        self.kill(name)
        self.killers[name].append(kingdom)
        self.forget(kingdom, name)

    def add(self, character: Character) -> None:
        self._changed[character.id] = character

    def move(self, legion: Legion, to: Hex) -> None:
        self.legions[legion.id] = replace(legion, at=to)
        kingdom, base = legion.id
        for subject in self.opening.subjects[kingdom]:
            if self.characters[subject.id].base == base and self.latest(subject.id).alive:
                self.change(subject.id, at=to)

    def hand_over(self, place: Place, owner: str | None) -> None:
        """Give a place to `owner`. The old owner learns who has it, even out of sight."""
        self._owners[place.name] = owner
        if place.owner:
            knew = self.knowledge[place.owner]
            seen = knew.places[place.name]._replace(owner=owner, capital=False)
            self.knowledge[place.owner] = replace(knew, places={**knew.places, place.name: seen})

    def usurped(self, place: Place) -> bool:
        """Whether a kingdom has taken the place in this step."""
        return self._owners.get(place.name) is not None

    def forget(self, kingdom: str, name: Name) -> None:
        """Take someone whom the kingdom knows to be dead off its last-seen layer."""
        self.forgotten[kingdom].add(name)

    # Telling

    def tell(self, witness: str | None, kind: str, /, **facts: Fact) -> None:
        """Tell one kingdom, or with None all of them."""
        self.events.append(Event(kind, witness, facts, self._step))

    def dismiss(self, order: AnyOrder, why: str = "failed") -> None:
        """Tell a kingdom that an order came to nothing."""
        kingdom, name = order.actor
        words = order.words_in(self.opening)
        if order.is_deal:
            self.tell(kingdom, "no-deal", why=why, order=words)
        else:
            why = "held" if order.actor in self.captives else why
            self.tell(kingdom, why, character=name, order=words)
