"""What each act leads to. Playing a campaign and verifying one both go through `perform`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from arcani.chance import Chance, KeyedDice, Throw
from arcani.formats.scenario import edited
from arcani.formats.toml import Document
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.events import Event
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.rules import Rules
from arcani.intrigue.sequence import ENGINE, resolve
from arcani.intrigue.terms import Health, Name
from arcani.intrigue.world import Outcome, World
from arcani.referee.campaigns.record.entries import Act, Json, dump_events
from arcani.rulebook.intrigue_rules import differences, load_rules
from arcani.store.worlds import dump_world


class Effect(NamedTuple):
    """`world` is None where the act leaves it as it was."""

    events: tuple[Event, ...]
    world: World | None = None
    rolls: list[Json] | None = None

    def as_json(self) -> Json:
        results: Json = {"engine": ENGINE, "events": dump_events(self.events)}
        if self.rolls is not None:
            results["rolls"] = self.rolls
        if self.world:
            results["world"] = dump_world(self.world)
        return results


class Position(NamedTuple):
    """How things stand when an act is done."""

    world: World
    rules: Rules
    secret: str


def perform(act: Json, table: Position) -> Effect:
    return _ACTS[Act(act["act"])](act, table)


def dump_result(result: BattleResult) -> Json:
    casualties = {str(name): health.value for name, health in sorted(result.casualties.items())}
    return {"at": str(result.at), "winner": result.winner, "casualties": casualties}


def load_result(data: Json) -> BattleResult:
    casualties = {Name.parse(name): Health(health) for name, health in data["casualties"].items()}
    return BattleResult(Hex.parse(data["at"]), data["winner"], casualties)


def rolls_of(kingdom: str, resolutions: Iterable[Json]) -> list[Json]:
    return [roll for body in resolutions for roll in body["rolls"] if roll["side"] == kingdom]


class _WatchedDice(KeyedDice):
    """Notes each roll, for the players to read when the game is over."""

    def __init__(self, secret: str) -> None:
        super().__init__(bytes.fromhex(secret))
        self.rolls: dict[Throw, Json] = {}

    def roll(self, sides: int, throw: Throw) -> int:
        face = super().roll(sides, throw)
        self.rolls[throw] = {**throw._asdict(), "sides": int(sides), "face": face, "needs": None}
        return face

    def passes(self, chance: Chance, throw: Throw) -> bool:
        passed = super().passes(chance, throw)
        self.rolls[throw]["needs"] = chance.value.numerator
        return passed


def _resolve(act: Json, table: Position) -> Effect:
    orders = [load_order(k, line) for k, lines in act["orders"].items() for line in lines]
    dice = _WatchedDice(table.secret)
    world, events = resolve(
        table.world, orders, table.rules, dice, map(load_result, act["battles"])
    )
    return Effect(events, world, [dice.rolls[throw] for throw in sorted(dice.rolls)])


def _edit(act: Json, table: Position) -> Effect:
    world, events = edited(table.world, Document(act["changes"]), table.rules)
    return Effect(events, world)


def _amend(act: Json, table: Position) -> Effect:
    changes = ", ".join(differences(table.rules, load_rules(act["rules"]))) or "no change"
    return _announce("amend", {"from": table.world.turn + 1, "changes": changes})


def _rewind(act: Json, table: Position) -> Effect:
    return _announce("rewind", {"from": table.world.turn, "to": act["to"]})


def _unveil(act: Json, table: Position) -> Effect:
    return _announce("unveil", {"what": act["what"]})


def _end(act: Json, table: Position) -> Effect:
    told = _announce("end", {"winners": ", ".join(act["winners"]), "by": "referee"})
    outcome = Outcome(tuple(act["winners"]), "referee")
    return told._replace(world=replace(table.world, outcome=outcome))


def _announce(kind: str, facts: Mapping[str, str | int]) -> Effect:
    return Effect((Event(kind, None, facts),))


_ACTS: dict[Act, Callable[[Json, Position], Effect]] = {
    Act.RESOLVE: _resolve,
    Act.EDIT: _edit,
    Act.AMEND: _amend,
    Act.REWIND: _rewind,
    Act.UNVEIL: _unveil,
    Act.END: _end,
}
