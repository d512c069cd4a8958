"""What was done in a game, by whom, and with what chance. Only a finished game may show it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Self

from arcani.chance import Throw
from arcani.chance.proofs import ShownRoll
from arcani.hexes import Hex
from arcani.intrigue.battles import true_chance
from arcani.intrigue.events import Event
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, PlaceKind
from arcani.intrigue.world import Character, World
from arcani.text.chronicle.secrets import Secrets

_MISSIONS = (
    *("assassinate", "poison", "steal", "sabotage", "intercept", "forge"),
    *("investigate", "mission", "task-rolled"),
)


class PastTurn(NamedTuple):
    opening: World
    rules: Rules
    events: Sequence[Event]
    rolls: Sequence[ShownRoll]
    had_it_fallen: Callable[[Throw, int], Sequence[Event]]
    """Gives the turn's events as they would be if that one die had shown that face."""


class Forgery(NamedTuple):
    turn: int
    writer: str
    seal: str
    to: Sequence[str | None]
    text: str
    """Empty if the letter stays private."""


class MissionDeed(NamedTuple):
    turn: int
    agent: Character
    verb: str
    where: str
    """Empty for a Task, and for Investigate its subject."""
    victim: Character | None
    success: bool
    fate: str
    chance: Fraction | None
    """None if it was played as a raid."""
    blamed: str | None
    """The kingdom that the victim's was told of, truly or not."""
    effect: str = ""
    """What a mission of the club's own does. Arcani's have none."""
    trailed: bool = False
    """The victim's guard followed him home (I69)."""

    @property
    def killed(self) -> bool:
        return self.success and (self.verb == "assassinate" or self.effect == "kill")


class Capture(NamedTuple):
    """A city was taken, or with `incite` turned neutral."""

    turn: int
    kingdom: str
    how: str
    noble: Character | None
    city: str
    loser: str | None
    chance: Fraction | None


@dataclass
class Tally:
    """How often something came about, and how often it should have."""

    got: int = 0
    due: Fraction = Fraction(0)

    def add(self, happened: bool, chance: Fraction) -> None:
        self.got += happened
        self.due += chance


@dataclass
class Luck:
    missions: Tally = field(default_factory=Tally)
    cornered: Tally = field(default_factory=Tally)
    battles: Tally = field(default_factory=Tally)

    @property
    def net(self) -> Fraction:
        good, bad = (self.missions, self.battles), self.cornered
        return sum((one.got - one.due for one in good), bad.due - bad.got)


@dataclass
class Record:
    """Every deed of a game, gathered from its turns."""

    forgeries: Sequence[Forgery]
    missions: list[MissionDeed] = field(default_factory=list)
    captures: list[Capture] = field(default_factory=list)
    forfeits: list[str] = field(default_factory=list)
    """For each city that turned neutral as its kingdom fell or went into exile, that kingdom."""
    reprieves: dict[tuple[int, str], list[str]] = field(default_factory=dict)
    """By turn and kingdom, the cities whose troubles put off its win (I71)."""
    luck: dict[str, Luck] = field(default_factory=lambda: defaultdict(Luck))
    dealings: list[tuple[int, Event]] = field(default_factory=list)
    """Frames, letters read, gifts, bounties and blood money, each with its turn."""
    secrets: Secrets = field(default_factory=Secrets)

    @classmethod
    def of(cls, turns: Iterable[PastTurn], forgeries: Sequence[Forgery]) -> Self:
        record = cls(forgeries)
        for played in turns:
            _Reader(played, record).read()
            record.secrets.read(played.opening, played.events)
        return record

    def killings(self) -> list[list[MissionDeed]]:
        return self._blows(one for one in self.missions if one.killed)

    def poisonings(self) -> list[list[MissionDeed]]:
        return self._blows(one for one in self.missions if one.verb == "poison" and one.success)

    @staticmethod
    def _blows(missions: Iterable[MissionDeed]) -> list[list[MissionDeed]]:
        """Return, for each victim, every blow that went home: two can land in one step."""
        blows: dict[tuple[int, Name], list[MissionDeed]] = defaultdict(list)
        for one in missions:
            if one.victim:
                blows[one.turn, one.victim.id].append(one)
        return list(blows.values())


def _read_post(event: Event) -> bool:
    return event.kind == "intercept" and bool(event.facts["success"])


class _Reader:
    """Adds the deeds of one turn to a record."""

    def __init__(self, played: PastTurn, record: Record) -> None:
        self._played, self._record, self._world = played, record, played.opening
        self._rolls = {(roll.side, roll.actor, roll.purpose): roll for roll in played.rolls}
        self._stormed: dict[str, str] = {}
        trails = (event.facts for event in played.events if event.kind == "trailed")
        self._trailed = {Name(str(facts["kingdom"]), str(facts["agent"])) for facts in trails}

    def read(self) -> None:
        for event in self._played.events:
            if event.kind in ("exile", "fall"):
                self._forfeit(str(event.facts["kingdom"]), event.kind == "exile")
            if event.kind == "reprieve":
                win = self._world.turn, str(event.facts["kingdom"])
                self._record.reprieves.setdefault(win, []).append(str(event.facts["place"]))
            if not (kingdom := event.witness):
                continue
            if event.kind in _MISSIONS:
                self._mission(kingdom, event)
            elif event.kind in ("usurp", "incite") and event.facts["result"] == "won":
                self._unrest(kingdom, event)
            elif event.kind in ("battle-won", "battle-lost"):
                self._battle(kingdom, Hex.parse(str(event.facts["at"])), event.kind == "battle-won")
            if event.kind in ("frame", "give", "bounty", "blood-money") or _read_post(event):
                self._record.dealings.append((self._world.turn, event))

    def _mission(self, kingdom: str, event: Event) -> None:
        world, facts = self._world, event.facts
        agent = world.characters[Name(kingdom, str(facts["agent"]))]
        victim = world.characters.get(Name(str(facts.get("kingdom")), str(facts.get("target"))))
        verb = "task" if event.kind == "task-rolled" else str(facts.get("mission", event.kind))
        where, effect = self._where(event, victim), str(facts.get("effect", ""))
        success, fate, luck = bool(facts["success"]), str(facts["fate"]), self._record.luck[kingdom]
        if (chance := self._chance(agent, "success")) is not None:
            luck.missions.add(success, chance)
        if (risk := self._chance(agent, "cornered")) is not None:
            luck.cornered.add(fate != "unseen", risk)
        trailed = agent.id in self._trailed
        blamed = kingdom if fate != "unseen" or trailed else self._clue(agent, victim)
        self._record.missions.append(
            MissionDeed(
                world.turn,
                agent,
                verb,
                where,
                victim,
                success,
                fate,
                chance,
                blamed,
                effect,
                trailed,
            )
        )

    def _where(self, event: Event, victim: Character | None) -> str:
        if "at" not in event.facts:
            return str(event.facts.get("subject", ""))
        at = victim.at if victim else Hex.parse(str(event.facts["at"]))
        return place.name if (place := self._world.place_at.get(at)) else f"hex {at}"

    def _chance(self, agent: Character, purpose: str) -> Fraction | None:
        rolls = (self._rolls.pop((*agent.id, key), None) for key in (purpose, f"raid {purpose}"))
        roll = next(filter(None, rolls), None)
        return Fraction(roll.needs, roll.sides) if roll and roll.needs is not None else None

    def _clue(self, agent: Character, victim: Character | None) -> str | None:
        """Return the kingdom that a clue pointed to, if one was left (I49).

        A forged seal always leaves a clue, unless it is the seal of the victim's own kingdom.
        """
        frames = (
            e for e in self._played.events if e.kind == "frame" and e.witness == agent.kingdom
        )
        for frame in frames:
            if victim and frame.facts["kingdom"] != victim.kingdom:
                return str(frame.facts["kingdom"])
        roll = self._rolls.get((*agent.id, "clue"))
        return agent.kingdom if roll and roll.face <= (roll.needs or 0) else None

    def _unrest(self, kingdom: str, event: Event) -> None:
        world, place = self._world, self._world.places[str(event.facts["place"])]
        if place.kind is not PlaceKind.CITY:
            return
        noble = world.characters[Name(kingdom, str(event.facts["noble"]))]
        throw, die = Throw(world.turn, *noble.id, "unrest"), self._played.rules.die

        def wins(face: int) -> bool:
            return event in self._played.had_it_fallen(throw, face)

        # Its resistance turns on who was killed or poisoned first, so the turn is played again.
        chance = Fraction(die - bisect_left(range(1, die + 1), True, key=wins), die)
        loser = self._stormed.get(place.name, place.owner)
        self._record.captures.append(
            Capture(world.turn, kingdom, event.kind, noble, place.name, loser, chance)
        )

    def _forfeit(self, kingdom: str, keeps_capital: bool) -> None:
        world = self._world
        owners = {city.name: city.owner for city in world.cities}
        for one in self._record.captures:
            if one.turn == world.turn:
                owners[one.city] = None if one.how == "incite" else one.kingdom
        if keeps_capital:
            owners.pop(world.kingdoms[kingdom].capital, None)
        self._record.forfeits += [kingdom for owner in owners.values() if owner == kingdom]

    def _battle(self, kingdom: str, at: Hex, won: bool) -> None:
        world, chance = self._world, None
        battle = next(one for one in world.battles if one.at == at)
        if len(battle.sides) == 2 and (kingdom, str(at), "battle") in self._rolls:
            chance = true_chance(world, self._played.rules, battle, kingdom)
            self._record.luck[kingdom].battles.add(won, chance)
        city = world.place_at.get(at)
        if won and city in world.cities and city.owner != kingdom and not world.is_capital(city):
            self._stormed[city.name] = kingdom
            self._record.captures.append(
                Capture(world.turn, kingdom, "storm", None, city.name, city.owner, chance)
            )
