"""I66. Investigate brings back the referee's dossier, and Plant leaves a false one to be found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from arcani import limits
from arcani.errors import Refused
from arcani.intrigue.knowledge import Finding
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.break_ins import break_in_odds
from arcani.intrigue.orders.shapes import AtSubject, Deal
from arcani.intrigue.terms import Name
from arcani.intrigue.world import Dossier, World
from arcani.names import check_text, hint, quote

if TYPE_CHECKING:
    from arcani.chance import Odds
    from arcani.hexes import Hex
    from arcani.intrigue.events import Fact
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character


class _Found(NamedTuple):
    at: Hex
    owner: str | None


class Investigate(AtSubject):
    __slots__ = ()
    verb = "investigate"
    about = "Bring back the dossier on a place, or on {theme.a_legion} or a character in sight."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.dossiers)

    def odds(self, view: View) -> Odds:
        agent = view.characters[self.actor]
        edge = mission.known_edge(view, agent, self.known(view)[self.subject])
        return mission.as_known(
            break_in_odds(view.rules, self.verb, agent.level, 0, *edge, view.theme)
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, order in orders:
            found = _find(turn, agent, order.subject)
            if found and found.owner != agent.kingdom and turn.in_range(agent, found.at):
                _investigate(turn, agent, order.subject, found)
            else:
                turn.dismiss(order)


def _find(turn: Turn, agent: Character, subject: str) -> _Found | None:
    """Where a subject is and whose, if it is still there and known to the agent's kingdom."""
    if place := turn.places.get(subject):
        return _Found(place.at, place.owner)
    if "/" not in subject:
        return None
    name = Name.parse(subject)
    seen = turn.opening.knowledge[agent.kingdom].legions.get(name)
    legion = turn.legions.get(name) if seen and seen.turn == turn.opening.turn else None
    there = legion or turn.reach(agent, name)
    return _Found(there.at, name.kingdom) if there else None


def _investigate(turn: Turn, agent: Character, subject: str, found: _Found) -> None:
    at, owner = found
    counter = turn.counter(owner, at) if owner else 0
    # A counter-spy with a false dossier lets the spy in, so not even the dice betray him.
    planted = turn.dossiers.get((subject, True)) if counter else None
    edge = mission.edge(turn, agent, at)
    odds = break_in_odds(turn.rules, "investigate", agent.level, 0 if planted else counter, *edge)
    attempt = mission.attempt(turn, agent, odds)

    facts: dict[str, Fact] = {"subject": subject.rpartition("/")[2]}
    dossier = planted or turn.dossiers.get((subject, False))
    if attempt.success and dossier:
        turn.findings[agent.kingdom].append(Finding(subject, dossier.text, turn.opening.turn))
        attempt.tell_attacker(turn, "investigate", dossier=dossier.text, **facts)
    else:
        attempt.tell_attacker(turn, "investigate", **facts)
    if owner and attempt.fate != "unseen":
        attempt.tell_victim(turn, owner, "investigator", **facts)
    if owner and planted and attempt.success:
        turn.tell(owner, "plant-taken", **facts)


@dataclass(frozen=True, slots=True)
class Plant(Deal):
    on: str
    text: str

    verb = "plant"
    about = (
        "Write a false dossier on something of your own. "
        "While you counter there, a spy who investigates it takes that home."
    )
    usage = "SUBJECT: TEXT"

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.dossiers)

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        on, _, text = aim.partition(": ")
        return cls(crown, on, text)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        places = (name for name, place in view.places.items() if place.owner == view.kingdom)
        return [*places, *map(str, view.legions), *map(str, view.characters)]

    @property
    def aim(self) -> str:
        return f"{self.on}: {self.text}"

    @property
    def subject(self) -> str:
        return f"{self.verb} {self.on}"

    def words_in(self, board: View | World, /) -> str:
        return f"{self.verb} {self.on}: “{self.text}”"

    def objection(self, view: View) -> str | None:
        if self.on not in (own := self.choices(view)):
            names = (one.rpartition("/")[2] for one in own)
            return f"You have nothing called {quote(self.on)}.{hint(self.on, names)}"
        try:
            if check_dossier(self.text) != self.text:
                return "Write the dossier as one line, single-spaced."
        except Refused as refusal:
            return str(refusal)
        return None

    def holds(self, turn: Turn) -> bool:
        return turn.opening.owners.get(self.on) == self.actor.kingdom


@dataclass(frozen=True, slots=True)
class Unplant(Deal):
    on: str

    verb = "unplant"
    about = "Take back a false dossier. A counter-spy there then hunts investigators again."
    usage = "SUBJECT"

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.dossiers)

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        return cls(crown, aim)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return [dossier.about for dossier in view.planted]

    @property
    def aim(self) -> str:
        return self.on

    @property
    def subject(self) -> str:
        return self.words

    def objection(self, view: View) -> str | None:
        if self.on in (planted := self.choices(view)):
            return None
        names = (one.rpartition("/")[2] for one in planted)
        return f"You have no false dossier on {quote(self.on)}.{hint(self.on, names)}"

    def holds(self, turn: Turn) -> bool:
        is_own = turn.opening.owners.get(self.on) == self.actor.kingdom
        return is_own and (self.on, True) in turn.dossiers


def check_dossier(text: str) -> str:
    """Return a dossier's text as one tidy line, so that a false one can have no other look."""
    if not (text := check_text(text, "A dossier", limits.DOSSIER_LENGTH)):
        raise Refused("Say what the dossier holds.")
    return text


def plant_dossiers(turn: Turn) -> None:
    """Take back false dossiers, and then plant the new ones."""
    for order in turn.given(Unplant):
        del turn.dossiers[order.on, True]
        turn.tell(order.actor.kingdom, "unplant", subject=order.on.rpartition("/")[2])
    for plant in turn.given(Plant):
        turn.dossiers[plant.on, True] = Dossier(plant.on, plant.text, false=True)
        subject = plant.on.rpartition("/")[2]
        turn.tell(plant.actor.kingdom, "plant", subject=subject, dossier=plant.text)


def without_lapsed_dossiers(before: World, after: World) -> World:
    """Drop the dossiers whose subject is gone, and the false ones whose subject changed hands."""
    if not after.dossiers:
        return after

    def stands(dossier: Dossier) -> bool:
        if dossier.about not in after.owners:
            return False
        now = after.owners[dossier.about]
        return not dossier.false or before.owners.get(dossier.about, now) == now

    return replace(after, dossiers=tuple(filter(stands, after.dossiers)))
