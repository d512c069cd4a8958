"""I67. Those whom a mission holds. A captive is off the map until he is released."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.terms import Name
from arcani.intrigue.world import Captive
from arcani.names import hint, quote

if TYPE_CHECKING:
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View


@dataclass(frozen=True, slots=True)
class Release(Deal):
    prisoner: Name

    verb = "release"
    about = "Let a prisoner go home as this turn ends. His people do not learn who held him."
    usage = "PRISONER"
    open_to_exiles = True

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        # A game master can also take captives by an edit.
        return rules.spies or any(own.effect == "hold" for own in rules.missions.values())

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        return cls(crown, Name.parse(aim))

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return list(map(str, view.prisoners))

    @property
    def aim(self) -> str:
        return str(self.prisoner)

    @property
    def subject(self) -> str:
        return self.words

    def objection(self, view: View) -> str | None:
        return None if self.prisoner in view.prisoners else not_held(self.prisoner.name, view)

    def holds(self, turn: Turn) -> bool:
        captive = turn.captives.get(self.prisoner)
        return captive is not None and captive.captor == self.actor.kingdom


def not_held(name: str, view: View) -> str:
    return f"You hold nobody called {quote(name)}.{hint(name, (n for _, n in view.prisoners))}"


def settle_captives(turn: Turn) -> None:
    """Take this turn's captives off the map, and put back those who go free."""
    if not (turn.captives or turn.captors):
        return
    released = {order.prisoner for order in turn.given(Release)}
    for name, captive in sorted(turn.captives.items()):
        if not turn.in_play(name.kingdom):
            del turn.captives[name]
        elif name in released or not turn.in_play(captive.captor):
            _set_free(turn, turn.captives.pop(name))
    for name, captors in sorted(turn.captors.items()):
        if turn.is_alive(name) and (rivals := sorted(set(filter(turn.in_play, captors)))):
            _carry_off(turn, name, rivals)
    turn.escorts = [escort for escort in turn.escorts if escort.agent not in turn.captives]


def _carry_off(turn: Turn, name: Name, rivals: list[str]) -> None:
    """Give a captive to his captor. A die chooses among several (I38)."""
    captor = turn.best(rivals, lambda _: 0, name, "captor")
    turn.captives[name] = Captive(turn.characters.pop(name), captor)
    turn.forget(captor, name)
    for kingdom in rivals:
        kind = "prisoner" if kingdom == captor else "prisoner-lost"
        turn.tell(kingdom, kind, character=name.name, kingdom=name.kingdom)


def _set_free(turn: Turn, captive: Captive) -> None:
    base = turn.legion_of(captive.character) or turn.places[captive.character.base]
    one = turn.characters[captive.id] = replace(captive.character, at=base.at)
    turn.tell(captive.captor, "release", character=one.name, kingdom=one.kingdom)
    turn.tell(one.kingdom, "released", character=one.name, base=one.base, at=str(one.at))
