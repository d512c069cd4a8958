"""The good bot's orders as advice to a player, each with its reason."""

from collections.abc import Iterable
from dataclasses import dataclass

from arcani.analysis.bots.good import GoodBot
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.terms import Name, PlaceKind
from arcani.intrigue.view import View

_SEED = "advice"  # the same for everyone, so that advice tells nothing of the dice

# By the order's verb, and the kind of goal that the bot gave it for.
_REASONS = {
    ("usurp", "take"): "To take {place}, {prize}.",
    ("incite", "take"): "To turn {place} neutral. Its owner loses it, and it is easier to usurp.",
    ("relocate", "reach"): "To stand in {place}, {prize}, and try for it next turn.",
    ("relocate", "approach"): "A stop on the way to {place}, which is too far for one move.",
    ("relocate", "keep"): "To be in {place}, and take it back at once if it revolts.",
    ("task", "keep"): "To stay in {place}, and take it back at once if it revolts.",
    ("relocate", "watch"): "To see who is in {place}. Your agents can strike only those in sight.",
    ("relocate", "post"): "From {place} he has more of the contested cities in range.",
    ("relocate", ""): "A rival can see him where he is, and so can strike at him.",
    ("march", "storm"): "To attack {place}, {prize}. A march costs nothing.",
    ("ennoble", ""): "One more noble is one more who can take a city.",
    ("hire", ""): "One more agent can guard, scout or strike each turn.",
    ("train", ""): "He has nothing more pressing to do, and each level betters his odds.",
    ("poison", ""): "{target} Poison stops that turn's order, and makes a victim easier to kill.",
    ("assassinate", ""): "{target} The dead give no more trouble.",
    (
        "guard",
        "shield",
    ): "A rival can see your nobles in {place}. A guard makes them harder to harm.",
    (
        "counter",
        "shield",
    ): "A rival can see your nobles in {place}. This hinders and traps his agents.",
    ("ride-and-guard", "ride"): "Those at {place} will be in a rival's sight next turn.",
    ("steal", "steal"): "The gold of {place} is worth the risk.",
    ("sabotage", "wreck"): "{place} would miss a yield, and be easier to take next turn.",
    ("recon", "watch"): "To see who is in {place}. Your agents can strike only those in sight.",
    ("recon", "path"): "To find a place where a noble can stop on the way to {place}.",
    ("recon", "scout"): "To look for towns and villages, which are hidden until you see them.",
}


@dataclass(frozen=True)
class Advice:
    character: str
    order: str
    reason: str

    @classmethod
    def of(cls, order: Order, reason: str) -> "Advice":
        return cls(order.actor.name, f"{order.verb} {order.aim}".strip(), reason)


def advice(view: View, given: Iterable[Order] = ()) -> list[Advice]:
    """For those who have none of the `given` orders, with the gold that these leave."""
    given = list(given)
    lapsed = dict(faults(view, given))
    standing = [order for position, order in enumerate(given) if position not in lapsed]
    ideas = GoodBot(_SEED).ideas(view, standing)
    return [Advice.of(idea.order, _reason(idea, view)) for idea in ideas]


def _reason(idea: Idea, view: View) -> str:
    verb = idea.order.verb
    match idea.goal:
        case Name() as name if name in view.sighted:
            return _REASONS[verb, ""].format(target=_about_target(name, view))
        case Name():
            return _REASONS[verb, ""]
        case (str(kind), Hex() as at) if place := view.place_at.get(at):
            prize = (
                "a city that counts toward the win"
                if place.kind is PlaceKind.CITY
                else f"which yields {view.rules.yields[place.kind]:,} gold a turn"
            )
            return _REASONS[verb, kind].format(place=place.name, prize=prize)
        case (str(kind), base):
            return _REASONS[verb, kind].format(place=base)
    return _REASONS[verb, ""]


def _about_target(name: Name, view: View) -> str:
    seen = view.sighted[name]
    who, place = f"{seen.rank.style} {name.name} of {name.kingdom}", view.place_at.get(seen.at)
    if seen.rank in KING_AND_NOBLES and place and place.owner != name.kingdom and not place.capital:
        return f"{who} could take {place.name}."
    return f"{who} is in sight and in range."
