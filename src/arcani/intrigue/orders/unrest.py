"""Incite and Usurp: I32 and I33."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from arcani import limits
from arcani.chance.odds import Chance, Odds, Origin, in_percent
from arcani.errors import Refused
from arcani.intrigue.orders.mission import ODDS_KEPT
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import (
    following_of,
    power_of,
    renown_of,
    resistance,
    steward_among,
    stewardship,
)
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.theme import ROME, Theme

if TYPE_CHECKING:
    from arcani.hexes import Hex
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, Place

UNKNOWNS = "Poison, a rival's bid and sabotage that you do not know of are not counted."
ENDINGS = {
    "won": "Succeeds",
    "failed": "Fails and stays",
    "banished": "Fails and is sent to his capital",
    "executed": "Fails and is executed",
}


def ending(power: int, die: int, against: int) -> str:
    """How an Incite or Usurp ends on that die: won, failed, banished or executed (I33)."""
    miss = against - (power + die)
    if miss < 0:
        return "won"
    if miss > power:
        return "executed"
    return "banished" if 2 * miss > power else "failed"


@lru_cache(ODDS_KEPT)
def unrest_odds(
    rules: Rules,
    verb: str,
    rank: Rank,
    kind: PlaceKind,
    foreign: bool = True,
    sabotaged: bool = False,
    health: Health = Health.GOOD,
    steward: int = 0,
    cities: int = 0,
    owners_cities: int = 0,
    theme: Theme = ROME,
    turn: int = limits.TURNS,
) -> Odds:
    """The odds that a noble's Incite or Usurp succeeds, and of each way that it can fail.

    `verb` is `incite` or `usurp`. A place that is not `foreign` is neutral. `steward` is the points
    that its steward adds. `cities` is how many the noble's kingdom holds, and `owners_cities` the
    same for the place's. With no `turn`, it is late enough for renown to count.
    """
    if rank not in KING_AND_NOBLES:
        raise Refused(f"Only a King or a noble can {verb}. Choose from: {', '.join(rules.power)}.")
    power: int = rules.power[rank]
    doubled = verb == "usurp" and foreign

    def share(of: str, against: int) -> Fraction:
        faces = range(1, rules.die + 1)
        return Fraction(sum(ending(power, face, against) == of for face in faces), rules.die)

    against = resistance(rules, kind)
    origin = Origin.weakest(
        rules.power[rank].origin, rules.die.origin, rules.resistance[kind].origin
    )
    needed = f"the {theme.word(kind)}'s resistance of {against}"
    text = f"Power {power} plus a d{rules.die} must exceed {needed}"
    success = Chance.of(share("won", against), text, origin, "I33")
    if following := following_of(rules, cities, turn):
        power = power_of(rules, rank, following=following)
        if cities:
            text = f"His {theme.kingdom}'s {theme.cities} raise his power to {power}"
            success = success.then(share("won", against), text, rules.renown.origin, "I58")
        else:
            text = f"His {theme.kingdom} holds no {theme.city}, which raises his power to {power}"
            success = success.then(share("won", against), text, rules.rising.origin, "I70")
    if (weakened := power_of(rules, rank, health, following)) != power:
        power, text = weakened, f"He is weakened ({health.title()}), to power {weakened}"
        success = success.then(share("won", against), text, rules.weakness.origin, "I55")
    if sabotaged:
        against = resistance(rules, kind, sabotaged)
        text = f"Sabotage lowers the resistance to {against}"
        success = success.then(share("won", against), text, rules.sabotage_weakening.origin, "I31")
    if steward:
        against = resistance(rules, kind, sabotaged, steward=steward)
        text = f"Its steward raises the resistance to {against}"
        success = success.then(share("won", against), text, rules.steward.origin, "I53")
    if doubled:
        against = resistance(rules, kind, sabotaged, doubled, steward)
        text = f"{theme.A_kingdom} controls it, which raises the resistance to {against}"
        success = success.then(share("won", against), text, rules.usurp_factor.origin, "I32")
    if renown := renown_of(rules, owners_cities, turn):
        against = resistance(rules, kind, sabotaged, doubled, steward, renown)
        text = f"Its owner's {theme.cities} raise the resistance to {against}"
        success = success.then(share("won", against), text, rules.renown.origin, "I58")

    title = f"{verb.title()} a {'foreign' if foreign else 'neutral'} {kind}, as {rank.style}"
    outcomes = {words: share(result, against) for result, words in ENDINGS.items()}
    return Odds(title, {"success": success}, outcomes)


def _steward(turn: Turn, place: Place) -> int:
    """The steward as the turn opened, so that killing him is not as good as poison (I53)."""
    if not (place.owner and turn.rules.steward):
        return 0
    present = (
        one for one in turn.opening.subjects[place.owner] if one.alive and one.at == place.at
    )
    steward = steward_among(turn.rules, present)
    if steward and (steward.id in turn.stopped or steward.id in turn.captors):
        return 0
    return stewardship(turn.rules, steward)


def _bidders_at(at: Hex, view: View) -> list[str]:
    """Name the rivals' Kings and nobles who are seen there, and can take an order."""
    return [
        f"{one.id.name} ({one.id.kingdom})"
        for one in view.sighted.values()
        if one.at == at and one.rank in KING_AND_NOBLES and one.health is not Health.CRITICAL
    ]


class _Bid(NamedTuple):
    noble: Character
    place: Place
    total: int
    result: str


class _Unrest(Order):
    __slots__ = ()
    ranks = KING_AND_NOBLES
    works_on_neutral: ClassVar[bool]

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.conquest)

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return int(rules.noble_fees[actor.rank])

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        place = view.place_at.get(actor.at)
        if place is None:
            return f"{actor.name} must stand in the place. Relocate there first."
        if place.owner == view.kingdom:
            return f"{place.name} is already yours. Relocate {actor.name} to another place first."
        if place.capital:
            return f"{place.name} is a capital, and capitals cannot be taken."
        if place.owner is None and not cls.works_on_neutral:
            return f"{place.name} is already neutral. Usurp would take it."
        return None

    def odds(self, view: View) -> Odds:
        noble = view.characters[self.actor]
        place = view.place_at[noble.at]
        seen = (s for s in view.sighted.values() if (s.at, s.id.kingdom) == (place.at, place.owner))
        steward = steward_among(view.rules, seen)
        points = stewardship(view.rules, steward)
        odds = self._odds_against(view, points)
        notes = []
        if steward and points and (bare := self.best_chance(view)):
            name = steward.id.name
            notes.append(f"Poison the steward, {name}, this turn and it is {in_percent(bare)}.")
        if death := odds.outcomes[ENDINGS["executed"]]:
            notes.append(
                f"As things stand, {noble.name} is executed {in_percent(death)} of the time."
            )
        if not place.owner and (rivals := _bidders_at(place.at, view)):
            notes.append(f"The highest total wins, and these can bid too: {', '.join(rivals)}.")
        return Odds(odds.title, odds.chances, odds.outcomes, (*notes, UNKNOWNS))

    def best_chance(self, view: View) -> Fraction:
        """Return the chance of success if no steward defends the place."""
        return self._odds_against(view, 0)["success"].value

    def _odds_against(self, view: View, steward: int) -> Odds:
        noble = view.characters[self.actor]
        place = view.place_at[noble.at]
        sabotaged = place.at in view.knowledge.sabotaged
        ground = view.rules, self.verb, noble.rank, place.kind, bool(place.owner), sabotaged
        cities = view.cities_of(view.kingdom), view.cities_of(place.owner)
        return unrest_odds(*ground, noble.health, steward, *cities, view.theme, view.turn)

    @classmethod
    def bids(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> Iterator[_Bid]:
        for noble, order in orders:
            place = turn.place_at(noble.at)
            if (
                place is None
                or place.owner == noble.kingdom
                or turn.opening.is_capital(place)
                or not (place.owner or cls.works_on_neutral)
            ):
                turn.dismiss(order)
                continue
            sabotaged = place.name in turn.opening.sabotaged
            doubled = cls.verb == "usurp" and place.owner is not None
            world = turn.opening
            renown = renown_of(turn.rules, world.cities_of(place.owner), world.turn)
            held = _steward(turn, place), renown
            against = resistance(turn.rules, place.kind, sabotaged, doubled, *held)
            following = following_of(turn.rules, world.cities_of(noble.kingdom), world.turn)
            power = power_of(turn.rules, noble.rank, noble.health, following)
            die = turn.roll(turn.rules.die, noble.id, "unrest")
            turn.needed(against - power + 1, noble.id, "unrest")
            yield _Bid(noble, place, power + die, ending(power, die, against))

    @classmethod
    def settle(cls, turn: Turn, bid: _Bid, result: str) -> None:
        """Apply and report a bid's result. The place's owner learns who the noble was."""
        noble, place = bid.noble, bid.place
        if result == "executed":
            turn.kill(noble.id)
        elif result == "banished" and (capital := turn.capital(noble.kingdom)):
            turn.change(noble.id, base=capital.name, at=capital.at)
        facts = {"noble": noble.name, "rank": noble.rank.value, "result": result}
        facts |= {"place": place.name, "at": str(place.at)}
        turn.tell(noble.kingdom, cls.verb, **facts)
        if place.owner:
            turn.tell(place.owner, f"{cls.verb}-suffered", kingdom=noble.kingdom, **facts)
            if result == "executed":
                turn.forget(place.owner, noble.id)


class Usurp(_Unrest):
    __slots__ = ()
    verb = "usurp"
    about = "Take the neutral or foreign place where he stands."
    works_on_neutral = True

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        overcame: dict[Place, list[_Bid]] = {}
        for bid in cls.bids(turn, orders):
            if bid.result == "won":
                overcame.setdefault(bid.place, []).append(bid)
            else:
                cls.settle(turn, bid, bid.result)
        for place, rivals in overcame.items():
            best = turn.best(rivals, lambda bid: bid.total, Name("", place.name), "usurp tie")
            turn.hand_over(place, best.noble.kingdom)
            for bid in rivals:
                cls.settle(turn, bid, "won" if bid is best else "outdone")


class Incite(_Unrest):
    __slots__ = ()
    verb = "incite"
    about = "Turn the foreign place where he stands neutral."
    works_on_neutral = False

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for bid in cls.bids(turn, orders):
            # Usurp beats Incite, which is why the sequence names it first.
            result = "outdone" if bid.result == "won" and turn.usurped(bid.place) else bid.result
            if result == "won":
                turn.hand_over(bid.place, None)
            cls.settle(turn, bid, result)
