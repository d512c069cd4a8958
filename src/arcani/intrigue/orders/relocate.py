"""Relocate: I22 and I23."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from arcani.chance.odds import Chance, Odds, Origin, percent
from arcani.intrigue.healing import tire
from arcani.intrigue.orders.mission import ODDS_KEPT, as_known, futile
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, ToBase, too_far
from arcani.intrigue.rules import Rules, check_level
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.names import hint, quote

if TYPE_CHECKING:
    from arcani.hexes import Hex
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, Place

_NOWHERE = (
    "No place is there, so he would turn back. {theme.An_agent} joins {theme.a_legion} by its name."
)
_IF_FOREIGN = (
    "No place is known there. These odds hold if it has a foreign one; with none, he stays."
)


@lru_cache(ODDS_KEPT)
def relocation_odds(
    rules: Rules, level: int, foreign: bool = True, counter: int = 0, theme: Theme = ROME
) -> Odds:
    """I23. The chance that an agent is discovered. `counter` is a level."""
    check_level(level)
    points = counter and rules.counter_per_level * check_level(counter, "A counter-spy's")
    if not foreign:
        safe = Chance.of(percent(0), "Own and neutral places need no roll", Origin.BOOK, "I23")
        return Odds(f"Relocate a level {level} agent", {"discovered": safe})

    base, skill = rules.discovery, rules.discovery_per_level
    chance = Chance.of(
        percent(base), f"A place that another {theme.kingdom} controls", base.origin, "I23"
    )
    chance = chance.plus(-skill * level, f"Level {level}", skill.origin, "I23")
    chance = chance.bounded(Origin.READING, "I23")
    if counter:
        chance = chance.plus(
            points, f"Level {counter} counter-espionage", rules.counter_per_level.origin, "I25"
        )
    title = f"Relocate a level {level} agent to a foreign place"
    return Odds(title, {"discovered": chance.bounded(Origin.READING, "I23")})


class Relocate(ToBase):
    __slots__ = ()
    verb = "relocate"
    about = "Move to another place. {theme.An_agent} may also join one of your {theme.legions}."
    ranks = KING_AND_NOBLES | {Rank.AGENT, Rank.HIGH_PRIESTESS}

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.tiring:
            yield f"A noble who goes {rules.tiring} hexes or more arrives tired."
        if rules.steward:
            yield "The best noble in a place of your own defends it."

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return int(rules.relocate_fee)

    @classmethod
    def bases(cls, actor: Character, view: View) -> dict[str, Hex]:
        circle = view.in_range(actor.at)
        known = _known_bases(actor, view).items()
        return {name: at for name, at in known if at in circle and name != actor.base}

    def fault(self, actor: Character, view: View) -> str | None:
        if not isinstance(self.to, str):
            return too_far(actor, self.to, f"Hex {self.to}", view)
        if legion := view.legions.get(Name(view.kingdom, self.to)):
            if actor.rank is not Rank.AGENT:
                return (
                    f"Only {view.theme.an_agent} can join {view.theme.a_legion}. "
                    f"{actor.name} can relocate to a place."
                )
            return too_far(actor, legion.at, self.to, view)
        if place := view.places.get(self.to):
            return too_far(actor, place.at, self.to, view)
        options = hint(self.to, self.bases(actor, view))
        return f"You know of no place called {quote(self.to)}; a hex would also do.{options}"

    def odds(self, view: View) -> Odds | None:
        actor = view.characters[self.actor]
        if (
            not isinstance(self.to, str)
            and view.is_sure_of(self.to)
            and self.to not in view.place_at
        ):
            return futile("Relocate", view.theme.fill(_NOWHERE), "I22")
        if actor.rank is not Rank.AGENT or (view.kingdom, self.to) in view.legions:
            return None
        place = view.places[self.to] if isinstance(self.to, str) else view.place_at.get(self.to)
        if place is None:
            return as_known(relocation_odds(view.rules, actor.level, theme=view.theme), _IF_FOREIGN)
        if place.owner in (None, view.kingdom):
            return relocation_odds(view.rules, actor.level, foreign=False)
        return as_known(relocation_odds(view.rules, actor.level, theme=view.theme))

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for actor, order in orders:
            if isinstance(order.to, str):
                legion = turn.legions.get(Name(actor.kingdom, order.to))
                place = turn.places.get(order.to)
            else:
                legion, place = None, turn.place_at(order.to)

            if legion and actor.rank is Rank.AGENT and turn.in_range(actor, legion.at):
                _arrive(turn, actor, legion.id.name, legion.at)
            elif place and turn.in_range(actor, place.at):
                _arrive(turn, actor, place.name, place.at)
                _risk_discovery(turn, actor, place)
            elif isinstance(order.to, str) or not turn.in_range(actor, order.to):
                turn.dismiss(order)
            else:
                turn.tell(actor.kingdom, "nowhere", character=actor.name, at=str(order.to))


def _known_bases(actor: Character, view: View) -> dict[str, Hex]:
    bases = {name: place.at for name, place in view.places.items()}
    if actor.rank is Rank.AGENT:
        bases |= {name: legion.at for (_, name), legion in view.legions.items()}
    return bases


def _arrive(turn: Turn, actor: Character, base: str, at: Hex) -> None:
    turn.change(actor.id, base=base, at=at)
    tire(turn, actor, at)
    turn.tell(actor.kingdom, "relocate", character=actor.name, base=base, at=str(at))


def _risk_discovery(turn: Turn, agent: Character, place: Place) -> None:
    """Roll for an agent's discovery. He is not told, which would betray a counter-spy."""
    owner = place.owner
    if agent.rank is not Rank.AGENT or owner is None or owner == agent.kingdom:
        return
    odds = relocation_odds(turn.rules, agent.level, True, turn.counter(owner, place.at))
    if turn.passes(odds["discovered"], agent.id, "discovered"):
        turn.spotted[owner].add(agent.id)
        where = {"place": place.name, "at": str(place.at)}
        turn.tell(owner, "discovered", agent=agent.name, kingdom=agent.kingdom, **where)
