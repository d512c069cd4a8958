"""Advice for the King, the nobles and the High Priestess: where to stand, and when to strike."""

from collections.abc import Iterator

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal, Prize
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.court import Ennoble, Hire, next_title
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import PlaceKind, Rank
from arcani.intrigue.world import Character

_FAR_GOALS = 2

_Journey = tuple[SeenPlace, Prize, float]
"""Where to move, what for, and the share of it that is left by the time he gets there."""


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    posts = {agent.at for agent in appraisal.agents}
    covered = {at for post in posts for at in appraisal.stops(post)}
    shares = [
        (prize, _share_next_turn(appraisal, prize.place, covered)) for prize in appraisal.takeable
    ]
    journeys = {at: list(_journeys(appraisal, at, shares)) for at in appraisal.nobles_at}
    for noble in appraisal.nobles:
        peril = prices.PERIL * appraisal.life(noble)
        yield from _unrest(appraisal, noble, peril)
        yield from _moves(appraisal, noble, peril, journeys[noble.at])
        court = list(_court(appraisal, noble)) if noble.rank is Rank.KING else []
        yield from _garrisons(appraisal, noble, peril, court)
        yield from _retreats(appraisal, noble, peril)
        yield from court
    for one in appraisal.fit:
        if one.rank is Rank.HIGH_PRIESTESS:
            yield from _visits(appraisal, one)


def _court(appraisal: Appraisal, king: Character) -> Iterator[Idea]:
    view = appraisal.view
    if appraisal.turns_left <= 3:
        return
    if title := next_title(view.rules, view.living):
        worth = prices.NEW_NOBLE * view.rules.power[title] / len(appraisal.nobles)
        yield Idea(Ennoble(king.id), ("nobles", None), worth)
    if not Hire.obstacle(king, view):
        worth = prices.NEW_AGENT / (len(appraisal.agents) + 1)
        worth += prices.AGENT_LEVEL * (view.rules.recruit_level - 1) / 2
        yield Idea(Hire(king.id), ("agents", None), worth)


def _unrest(appraisal: Appraisal, noble: Character, peril: float) -> Iterator[Idea]:
    if Usurp.obstacle(noble, appraisal.view):
        return
    prize, life = appraisal.prizes[noble.at], appraisal.life(noble)
    place = prize.place
    free, risk = (prices.UNHINDERED, peril / 2) if appraisal.watched(place) else (1, 0)
    steward = appraisal.steward(place)
    worths = {Usurp: prize.to_take, Incite: prize.to_deny + prices.INCITED * prize.to_hold}
    for kind in (Usurp, Incite) if place.owner else (Usurp,):
        bid = appraisal.bid(kind.verb, noble, place, appraisal.unseating(steward))
        loss = (bid.death + prices.BANISHMENT * bid.setback) * life
        goal = "take" if kind is Usurp else "revolt", noble.at
        yield Idea(kind(noble.id), goal, worths[kind], bid.success * free, loss + risk)
    if place.kind is PlaceKind.CITY:
        chance = appraisal.claim(noble, place) * prices.UNHINDERED * prices.ONE_OF_A_PARTY
        worth = prize.to_take * prices.BIDING * _quiet(appraisal, place)
        yield Idea(
            Task(noble.id, f"Bide his time in {place.name}"),
            ("wait", noble.at),
            worth,
            chance,
            peril,
        )


def _quiet(appraisal: Appraisal, place: SeenPlace) -> float:
    return 1 / (1 + prices.CROWD * len(appraisal.present(place)))


def _share_next_turn(appraisal: Appraisal, place: SeenPlace, covered: set[Hex]) -> float:
    """The share of a place that is left for a noble who is one move from it."""
    left = prices.A_TURN_LATER * _quiet(appraisal, place)
    return left if place.at in covered else left * prices.UNCOVERED


def _journeys(
    appraisal: Appraisal, start: Hex, shares: list[tuple[Prize, float]]
) -> Iterator[_Journey]:
    """To each place in range that could be taken, and toward the best cities beyond."""
    view, distance = appraisal.view, appraisal.view.map.layout.distance
    circle = view.in_range(start)
    beyond = []
    for prize, share in shares:
        place = prize.place
        if place.at in circle:
            if place.at != start:
                yield place, prize, share
        elif place.kind is PlaceKind.CITY:
            away = distance(start, place.at)
            left = share * (prices.A_MOVE_FURTHER if place.owner else prices.STILL_NEUTRAL)
            left /= 1 if away <= 2 * appraisal.rules.range else 2
            beyond.append((-prize.to_take * left, away, place.at, left))

    stops = appraisal.stops(start).values()
    for _, away, goal, left in sorted(beyond)[:_FAR_GOALS]:
        around_goal = view.in_range(goal)
        if last_stops := [stop for stop in stops if stop.at in around_goal]:
            yield min(last_stops, key=appraisal.watched), appraisal.prizes[goal], left
            continue
        if away <= 2 * appraisal.rules.range and view.place_at[goal] in appraisal.wanted_cities:
            appraisal.gaps[goal] = circle & around_goal
        if nearer := [stop for stop in stops if distance(stop.at, goal) < away]:
            stop = min((distance(stop.at, goal), stop.at) for stop in nearer)[1]
            yield view.place_at[stop], appraisal.prizes[goal], left / 2


def _moves(
    appraisal: Appraisal, noble: Character, peril: float, journeys: list[_Journey]
) -> Iterator[Idea]:
    fee, power = appraisal.rules.noble_fees[noble.rank], appraisal.power(noble)
    for stop, prize, left in journeys:
        goal, worth = prize.place, prize.to_take * left
        risk = fee / 2 + peril * appraisal.watched(stop)
        if worth <= risk:  # as most villages are, whatever his chance
            continue
        chance = chances.claim(appraisal.rules, power, goal.kind)
        is_city = goal.kind is PlaceKind.CITY
        if goal.owner:  # he will have to incite it first
            chance *= prices.UNHINDERED
        if steward := appraisal.steward(goal):
            held = appraisal.unrest("incite", noble, goal, steward, sabotaged=True).success
            chance *= held + (1 - held) * appraisal.unseating(steward, later=True)
        elif goal.owner and goal.at not in appraisal.view.watched and appraisal.rules.steward:
            chance *= prices.UNSEEN_STEWARD if is_city else 1
        if is_city:
            chance *= prices.ONE_OF_A_PARTY
        if worth * chance > risk:
            yield Idea(Relocate(noble.id, stop.name), ("reach", goal.at), worth, chance, risk)


def _garrisons(
    appraisal: Appraisal, noble: Character, peril: float, court: list[Idea]
) -> Iterator[Idea]:
    """A noble in a city of his own is its steward, and can take it back if it is incited."""
    view = appraisal.view
    for city in appraisal.own_cities:
        if not city.capital and city.at in view.in_range(noble.at):
            besieged = city.at in appraisal.besieged
            worth = appraisal.prizes[city.at].to_hold * (
                prices.GARRISON if besieged else prices.QUIET_GARRISON
            )
            chance = appraisal.claim(noble, city)
            chance *= prices.ONE_OF_A_GARRISON if besieged else prices.LONE_STEWARD
            order: Order
            if city.at != noble.at:
                order, worth = Relocate(noble.id, city.name), worth * prices.RELIEF
            elif (best := max(court, key=lambda idea: idea.worth, default=None)) and (
                best.order.fee(noble, view.rules) <= view.gold
            ):
                order = best.order
            else:
                order = Task(noble.id, f"Hold court at {city.name}")
            yield Idea(order, ("keep", city.at), worth, chance, peril * besieged)


def _retreats(appraisal: Appraisal, noble: Character, peril: float) -> Iterator[Idea]:
    view = appraisal.view
    if (here := view.place_at.get(noble.at)) and appraisal.watched(here):
        stops = appraisal.stops(noble.at).values()
        if havens := [place for place in stops if not appraisal.watched(place)]:
            yield Idea(
                Relocate(noble.id, appraisal.lots.pick(havens).name), ("retreat", noble.id), peril
            )


def _visits(appraisal: Appraisal, priestess: Character) -> Iterator[Idea]:
    """She sees whoever is in her hex, and those she sees are targets."""
    cities = [prize for prize in appraisal.takeable if prize.place.kind is PlaceKind.CITY]
    if all(prize.place.at != priestess.at for prize in cities):
        circle = appraisal.view.in_range(priestess.at)
        for prize in cities:
            if (place := prize.place).at in circle:
                worth = prize.to_hold / 30
                yield Idea(Relocate(priestess.id, place.name), ("watch", place.at), worth)
