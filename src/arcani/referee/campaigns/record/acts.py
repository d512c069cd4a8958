"""What each act leads to. Playing a campaign and verifying one both go through `perform`."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from arcani.chance import Chance, KeyedDice, Throw
from arcani.chance.proofs import ExplainedRoll, ShownRoll
from arcani.formats.rulebook.intrigue_rules import differences
from arcani.formats.scenario import edited
from arcani.formats.toml import TomlFile
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.rules import Rules
from arcani.intrigue.sequence import resolve
from arcani.intrigue.world import Outcome, World
from arcani.referee.campaigns.record.raided import result_of
from arcani.store.entries import (
    Act,
    Amend,
    Consequence,
    Edit,
    End,
    Handover,
    Import,
    Overrule,
    RecordEntry,
    Resolve,
    Rewind,
    Start,
    Unveil,
)
from arcani.store.rules import load_intrigue


def perform(act: Act, world: World, rules: Rules, secret: str) -> Consequence:
    """Return the events, world and rolls that an act leads to."""
    match act:
        case Resolve():
            dice = _WatchedDice(secret)
            world, events = _resolved(act, world, rules, secret, dice)
            return Consequence(
                events, world, tuple(dice.rolls[throw] for throw in sorted(dice.rolls))
            )
        case Edit():
            world, events = edited(world, TomlFile(act.changes), rules)
            return Consequence(events, world)
        case Overrule():
            facts = {"at": str(act.at), "by": act.by} | (
                {"winner": act.winner} if act.winner else {}
            )
            return Consequence(tuple(Event("overrule", side, facts) for side in act.sides))
        case End():
            ended = replace(world, outcome=Outcome(tuple(act.winners), "referee"))
            return _announce("end", {"winners": ", ".join(act.winners), "by": "referee"}, ended)
        case Import(aside=[]):
            return Consequence()  # as news, it would make a report differ between two devices
        case Start():
            raise ValueError("A campaign starts only once.")
    return _announce(act.act, _facts(act, world, rules))


def _facts(
    act: Amend | Rewind | Import | Handover | Unveil, world: World, rules: Rules
) -> dict[str, Fact]:
    """Return what everyone is told of an act that leaves the world as it is."""
    match act:
        case Amend():
            changes = ", ".join(differences(rules, load_intrigue(act.rules))) or "no change"
            return {"from": world.turn + 1, "changes": changes}
        case Rewind():
            back = {"from": world.turn} if world.turn != act.to else {}
            edits = {} if act.edits is None else {"edits": True}
            return {**back, "to": act.to, **edits}
        case Import():
            return {"aside": True}
        case Handover():
            return {"kingdom": act.kingdom, "to": act.to}
        case Unveil():
            return {"what": act.what}


def had_it_fallen(
    act: Resolve, world: World, rules: Rules, secret: str, throw: Throw, face: int
) -> tuple[Event, ...]:
    """Return the events that the turn would have had if one die had shown that face."""
    return _resolved(act, world, rules, secret, _LoadedDice(secret, throw, face))[1]


def explained(entry: RecordEntry, world: World, rules: Rules, secret: str) -> list[ExplainedRoll]:
    """Return a turn's rolls with what each needed.

    The record keeps that only where a low face passes, so the turn is played again for the rest.
    """
    dice, rolls = _WatchedDice(secret), entry.rolls or ()
    if isinstance(entry.act, Resolve) and any(roll.needs is None for roll in rolls):
        _resolved(entry.act, world, rules, secret, dice)
    ruled = dict(_ruled_chances(entry.act, world)) if isinstance(entry.act, Resolve) else {}
    return [
        ExplainedRoll(
            **asdict(roll),
            at_least=dice.least.get(Throw(roll.turn, roll.side, roll.actor, roll.purpose)),
            reason=ruled.get((roll.side, roll.actor, roll.purpose)),
        )
        for roll in rolls
    ]


def _ruled_chances(act: Resolve, world: World) -> Iterator[tuple[tuple[str, str, str], str]]:
    """Yield the side, actor and purpose of each roll that a ruling set, with that ruling (I68)."""
    for ruling in world.rulings:
        if str(Task(ruling.actor, ruling.task)) in act.orders.get(ruling.actor.kingdom, ()):
            for purpose, percent in (("success", ruling.success), ("cornered", ruling.corner)):
                reason = f"The referee set {percent}% for the task: {ruling.task}"
                yield (*ruling.actor, purpose), reason


def _resolved(
    act: Resolve, world: World, rules: Rules, secret: str, dice: KeyedDice
) -> tuple[World, tuple[Event, ...]]:
    orders = [load_order(k, line) for k, lines in act.orders.items() for line in lines]
    raids = [result_of(raid, world, secret) for raid in act.raids]
    return resolve(world, orders, rules, dice, act.results, act.bots, raids)


def _announce(kind: str, facts: Mapping[str, Fact], world: World | None = None) -> Consequence:
    return Consequence((Event(kind, None, facts),), world)


class _LoadedDice(KeyedDice):
    def __init__(self, secret: str, throw: Throw, face: int) -> None:
        super().__init__(bytes.fromhex(secret))
        self._throw, self._face = throw, face

    def roll(self, sides: int, throw: Throw) -> int:
        return self._face if throw == self._throw else super().roll(sides, throw)


class _WatchedDice(KeyedDice):
    """Notes each roll, for the players to read when the game is over."""

    def __init__(self, secret: str) -> None:
        super().__init__(bytes.fromhex(secret))
        self.rolls: dict[Throw, ShownRoll] = {}
        self.least: dict[Throw, int] = {}

    def roll(self, sides: int, throw: Throw) -> int:
        face = super().roll(sides, throw)
        self.rolls[throw] = ShownRoll(*throw, int(sides), face)
        return face

    def passes(self, chance: Chance, throw: Throw) -> bool:
        passed = super().passes(chance, throw)
        self.rolls[throw] = replace(self.rolls[throw], needs=chance.value.numerator)
        return passed

    def needed(self, least: int, throw: Throw) -> None:
        self.least[throw] = least
