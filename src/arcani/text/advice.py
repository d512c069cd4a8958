"""A bot's orders as advice to a player, each with its reason."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from arcani.analysis.bots.good import GoodBot
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.making import REASONING
from arcani.chance.odds import in_percent
from arcani.hexes import Hex
from arcani.intrigue.checking import faults, preview
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Deal, Order
from arcani.intrigue.terms import Name, PlaceKind
from arcani.intrigue.view import View
from arcani.names import choose
from arcani.text.events import with_rank
from arcani.text.odds import OddsJson, odds_json
from arcani.text.order_template import fee_in_words
from arcani.text.stakes import last_turn_in_words, near_wins, wins_in_words

_SEED = "advice"  # the same for everyone, so that advice tells nothing of the dice

# By the kind of goal that the bot gave an order for, or by that and its verb.
_REASONS = {
    "take": "To take {place}, {prize}.",
    "revolt": "To turn {place} neutral. Its owner loses it, and it is easier to usurp.",
    "wait": "To be on hand in {place}, and try for it on a better turn.",
    "reach": "To stand in {place}, {prize}, and try for it there.",
    "keep": "To be in {place}, and keep it from rivals' nobles.",
    "retreat": "A rival can see him where he is, and so can strike at him.",
    "storm": "To attack {place}, {prize}.",
    "man": "To hold {place} against rivals' {theme.legions}.",
    "nobles": "One more noble is one more who can take {theme.a_city}.",
    "agents": "One more {theme.agent} can guard, scout or strike each turn.",
    "train": "He has nothing more pressing to do, and each level betters his odds.",
    "unseat": "{target} is its steward. Poisoned, he does not defend it against your nobles.",
    "strike poison": "{target}. Poison stops an order, and makes a victim easier to kill.",
    "strike": "{target}. The dead give no more trouble.",
    "shield": "A rival can see them. A guard makes them harder to harm.",
    "bodyguard": "Any rival who scouts the place can strike at them next turn.",
    "ride": "They will be in a rival's sight next turn.",
    "hunt": "A rival can see your nobles in {place}. This hinders and traps his {theme.agents}.",
    "station": "To live in {place}, ready to guard its steward as soon as a rival comes.",
    "infiltrate": "To live in {place}, and work from inside.",
    "post": "From {place} he has more of the contested {theme.cities} in range.",
    "steal": "The {theme.gold} of {place} is worth the risk.",
    "sabotage": "{place} would miss a yield, and be easier to take next turn.",
    "delay": "The owner of {place} is about to win. Sabotage there can put that off for a turn.",
    "delay march": "The owner of {place} is about to win. A siege can put that off for a turn.",
    "case": "To learn the ground in {place}, for your {theme.agents} to strike there next turn.",
    "watch": "To see who is in {place}. Your {theme.agents} can strike only those in sight.",
    "path": "To find a place where a noble can stop on the way to {place}.",
    "scout": "To look for {theme.towns} and {theme.villages}, which are hidden until you see them.",
}
_WITHOUT_CONQUEST = {
    "station": "To live in {place}, ready to guard your people there.",
    "post": "From {place} he has more of your rivals in range.",
    "sabotage": "To do harm to {place}.",
}
_ON_THE_WAY = "A stop on the way to {place}, which is too far for one move."


@dataclass(frozen=True)
class Advice:
    character: str
    order: str
    reason: str

    @classmethod
    def of(cls, order: Order, reason: str, view: View) -> "Advice":
        return cls(order.actor.name, order.words_in(view), reason)


@dataclass(frozen=True)
class Suggestion(Advice):
    fee: int
    odds: OddsJson | None


def advice(view: View, given: Iterable[Order] = (), bot: str = "good") -> list[Suggestion]:
    """Suggest orders for those who have none of the `given` ones, with the gold that is left."""
    adviser: GoodBot = REASONING[choose(bot, REASONING, "a bot that gives reasons")](_SEED)
    given = list(given)
    lapsed = dict(faults(view, given))
    standing = [order for position, order in enumerate(given) if position not in lapsed]
    # A bot knows nothing of deals, so it is shown the treasury without their gold.
    promised = sum(order.cost for order in standing if isinstance(order, Deal))
    personal = [order for order in standing if not isinstance(order, Deal)]
    ideas = adviser.ideas(replace(view, gold=view.gold - promised), personal)
    return [_suggestion(idea, view) for idea in ideas]


def warnings_for(view: View) -> list[str]:
    """Say who wins as this turn ends, and what could stop it. No advice should come without it."""
    wins = wins_in_words(near_wins(view, view.rules), view.turn, view.kingdom, view.theme)
    warnings = [said for win, said in wins if win.turn == view.turn]
    if view.terms and view.turn == view.terms.last_turn and not view.outcome:
        warnings.append(last_turn_in_words(view.standings, view.rules.has_income, view.theme))
    return warnings


def advice_as_sheet(advised: Iterable[Suggestion], view: View) -> str:
    """Write the advice as an order sheet, with each fee, chance and reason in a comment."""
    lines = []
    for one in advised:
        chances = one.odds["chances"].items() if one.odds else ()
        terms = [fee_in_words(one.fee, view)]
        terms += [f"{name} {in_percent(Fraction(value))}" for name, value in chances]
        comments = filter(None, [", ".join(filter(None, terms)), one.reason])
        lines += [*(f"# {comment}" for comment in comments), f"{one.character}: {one.order}"]
    return "\n".join(lines)


def _suggestion(idea: Idea, view: View) -> Suggestion:
    [(order, fee, odds, _)] = preview(view, [idea.order])
    advised = Advice.of(order, _reason(idea, view), view)
    return Suggestion(**vars(advised), fee=fee, odds=odds_json(odds) if odds else None)


def _reason(idea: Idea, view: View) -> str:
    order, (kind, subject) = idea.order, idea.goal
    words = _REASONS.get(f"{kind} {order.verb}") or _REASONS[kind]
    if not view.rules.conquest:
        words = _WITHOUT_CONQUEST.get(kind, words)
    if isinstance(subject, Name) and subject in view.sighted:
        return view.theme.fill(words, target=_about_target(subject, view, steward=kind == "unseat"))
    if not (isinstance(subject, Hex) and (place := view.place_at.get(subject))):
        return view.theme.fill(words)
    if order.verb == "relocate" and order.aim != place.name:
        words = _ON_THE_WAY
    return view.theme.fill(words, place=place.name, prize=_prize(place.kind, view))


def _prize(kind: PlaceKind, view: View) -> str:
    if kind is PlaceKind.CITY and view.rules.victory:
        return f"{view.theme.a_city} that counts toward the win"
    if view.rules.has_income:
        return f"which yields {view.rules.yields[kind]:,} {view.theme.gold} a turn"
    return view.theme.a(kind)


def _about_target(name: Name, view: View, *, steward: bool) -> str:
    seen = view.sighted[name]
    who, place = f"{with_rank(seen, view.theme)} of {name.kingdom}", view.place_at.get(seen.at)
    if steward and place:
        return f"In {place.name}, {who}"
    can_take = view.rules.conquest and seen.rank in KING_AND_NOBLES
    if can_take and place and place.owner != name.kingdom and not place.capital:
        return f"{who} could take {place.name}"
    return f"{who} is in sight and in range"
