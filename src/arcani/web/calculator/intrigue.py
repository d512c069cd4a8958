"""The calculators for Intrigue's orders."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from arcani.chance.odds import Chance, Odds
from arcani.errors import Refused
from arcani.formats.cells import text_cell
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.break_ins import break_in_odds
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.counter import uncovering_odds
from arcani.intrigue.orders.mission import chart_row, row_word
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.orders.shapes import not_in_force
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.rules import LEVELS, ChartOdds
from arcani.intrigue.strength import steward_points
from arcani.intrigue.terms import NOBLES, Health, PlaceKind, Rank
from arcani.intrigue.theme import Theme
from arcani.text.odds import origins_of
from arcani.web.calculator.answers import (
    Answer,
    Axis,
    Calculator,
    HeatMap,
    Line,
    OddsPlot,
)
from arcani.web.calculator.forms import (
    COUNTER,
    GUARD,
    HEALTH,
    Form,
    FormField,
    level_field,
    named,
    numbered,
    target_field,
    tick,
    titled,
)
from arcani.web.in_force import InForce

_MOST_CITIES = 16
_USURPERS = (Rank.KING, *NOBLES)
_CLASSES = [rank for rank in Rank if chart_row(rank) in rank.split("-")[-1:]]
"""One rank for each row of the chart: the one that the row is named after."""

_OWN_FIGURES = (
    FormField("base", "Success, in %", "", {}, "text"),
    FormField("corner", "Cornered, in %", "", {}, "text"),
)
_DESTINATION = FormField(
    "to",
    "The place is",
    "foreign",
    {"foreign": "A rival's", "neutral": "Neutral", "own": "Your own"},
)


def _attack(in_force: InForce, form: Form) -> Answer:
    rules, theme, health = in_force.intrigue, in_force.theme, Health(form["health"])
    level, rank = form.number("level"), Rank(form["target"])
    defences = form.number("guard"), form.number("counter"), *_edge(form), theme
    orders: dict[str, Callable[[Rank | ChartOdds, int], Odds]] = {
        "Assassinate": lambda target, at: assassination_odds(rules, at, target, health, *defences),
        "Poison": lambda target, at: poison_odds(rules, at, target, *defences),
    }
    (row,) = (other for other in _CLASSES if chart_row(other) == chart_row(rank))
    labels: dict[str, str] = {one: row_word(chart_row(one), theme).title() for one in _CLASSES}
    ranks = Axis("target", labels, row)

    def success(order: str, target: str, at: str) -> Chance:
        return orders[order](Rank(target), int(at))["success"]

    levels, own = _levels(form), [field.name for field in _OWN_FIGURES]
    heat_maps = [
        HeatMap.of(f"{name} by rank and level", ranks, levels, partial(success, name), ink, own)
        for ink, name in enumerate(orders)
    ]
    target = _own_figures(form) or rank
    return Answer(
        {name: odds(target, level) for name, odds in orders.items()},
        _by_level({name: partial(odds, rank) for name, odds in orders.items()}, level, theme),
        heat_maps,
    )


def _own_figures(form: Form) -> ChartOdds | None:
    if not form["base"] and not form["corner"]:
        return None
    if not form["base"] or not form["corner"]:
        raise Refused("Give both of your own figures, success and cornered, or neither.")
    return ChartOdds(
        text_cell(form["base"]).percentage("Success"),
        text_cell(form["corner"]).percentage("Cornered"),
    )


def _edge_fields(in_force: InForce) -> Iterator[FormField]:
    if in_force.intrigue.inside:
        yield tick("inside", "He lives in that foreign place")
    if in_force.intrigue.casing:
        yield tick("scouted", "You scouted that hex last turn")


def _edge(form: Form) -> tuple[bool, bool]:
    """Return whether the agent lives in the place, and whether its hex was scouted."""
    return bool(form.values.get("inside")), bool(form.values.get("scouted"))


def _attack_fields(in_force: InForce) -> list[FormField]:
    who = level_field(in_force.theme), target_field(in_force.theme)
    return [*who, HEALTH, GUARD, COUNTER, *_edge_fields(in_force), *_OWN_FIGURES]


def _counter_fields(in_force: InForce) -> list[FormField]:
    spy = FormField("spy", f"Foreign {in_force.theme.agent}", "5", numbered(LEVELS))
    return [level_field(in_force.theme), spy]


def _unrest_fields(in_force: InForce) -> Iterator[FormField]:
    rules, theme = in_force.intrigue, in_force.theme
    yield FormField("rank", "Noble", Rank.BARON, titled(_USURPERS, theme))
    yield FormField("place", "Place", PlaceKind.TOWN, titled(PlaceKind, theme))
    if rules.weakness:
        able = named(health for health in Health if health not in (Health.CRITICAL, Health.DEAD))
        yield FormField("health", "His health", Health.GOOD, able)
    if rules.steward:
        stewards = {"": "None, or poisoned", **titled(_USURPERS, theme)}
        yield FormField("steward", "Its steward", "", stewards)
    if rules.renown:
        cities = numbered(range(_MOST_CITIES + 1), "{}")
        yield FormField("cities", f"Your {theme.cities}", "0", cities)
        yield FormField("owners", "Its owner's", "0", cities)
    yield tick("neutral", "It is neutral")
    yield tick("sabotaged", "It was sabotaged last turn")


def _break_in(verbs: tuple[str, str], in_force: InForce, form: Form) -> Answer:
    rules, level = in_force.intrigue, form.number("level")
    counter, (inside, scouted) = form.number("counter"), _edge(form)
    odds_of = partial(
        break_in_odds, rules, counter=counter, inside=inside, scouted=scouted, theme=in_force.theme
    )
    orders = {
        verb.title(): partial(odds_of, verb) for verb in verbs if ORDERS[verb].in_force(rules)
    }
    if not orders:
        raise Refused(not_in_force(" or ".join(verbs)))
    plot = _by_level(orders, level, in_force.theme)
    return Answer({name: odds(level) for name, odds in orders.items()}, plot)


def _counter(in_force: InForce, form: Form) -> Answer:
    level, spy = form.number("level"), form.number("spy")
    odds = partial(uncovering_odds, in_force.intrigue, theme=in_force.theme)
    heat_map = HeatMap.of(
        "Uncovering, by the spy's level and the counter-spy's",
        Axis("spy", numbered(LEVELS), form["spy"]),
        _levels(form),
        lambda other, at: odds(int(at), int(other))["uncovered"],
    )
    plot = _by_level({"Counter": lambda at: odds(at, spy)}, level, in_force.theme)
    return Answer({"Counter": odds(level, spy)}, plot, [heat_map])


def _relocate(in_force: InForce, form: Form) -> Answer:
    level, counter = form.number("level"), form.number("counter")

    def odds(spy: int, at: int) -> Odds:
        return relocation_odds(in_force.intrigue, at, form["to"] == "foreign", spy, in_force.theme)

    heat_map = HeatMap.of(
        f"Discovery by counter-spy and {in_force.theme.agent}'s level",
        Axis("counter", COUNTER.options, form["counter"]),
        _levels(form),
        lambda spy, at: odds(int(spy), int(at))["discovered"],
    )
    plot = _by_level({"Relocate": partial(odds, counter)}, level, in_force.theme)
    return Answer({"Relocate": odds(counter, level)}, plot, [heat_map])


def _levels(form: Form) -> Axis:
    return Axis("level", numbered(LEVELS, "{}"), form["level"])


def _by_level(orders: Mapping[str, Callable[[int], Odds]], level: int, theme: Theme) -> OddsPlot:
    lines = [
        Line(f"{name}: {roll}", [odds(at)[roll].value for at in LEVELS], ink, dashed=bool(i))
        for ink, (name, odds) in enumerate(orders.items())
        for i, roll in enumerate(odds(level).chances)
    ]
    rolls = (
        roll for odds in orders.values() for at in LEVELS for roll in odds(at).chances.values()
    )
    return OddsPlot(
        "Chance against skill", f"{theme.Agent}'s level", LEVELS, level, lines, origins_of(rolls)
    )


def _unrest(in_force: InForce, form: Form) -> Answer:
    foreign, sabotaged = not form["neutral"], bool(form["sabotaged"])
    verbs = ["incite", "usurp"] if foreign else ["usurp"]  # I32: a neutral place cannot be incited
    rules, later = in_force.intrigue, form.values
    health, steward = Health(later.get("health", Health.GOOD)), later.get("steward")
    points = steward_points(rules, Rank(steward)) if steward and foreign else 0
    cities, owners = int(later.get("cities", 0)), int(later.get("owners", 0))

    def odds(verb: str, rank: str, kind: str) -> Odds:
        ground = PlaceKind(kind), foreign, sabotaged, health, points, cities, owners * foreign
        return unrest_odds(rules, verb, Rank(rank), *ground, in_force.theme)

    def success(verb: str, rank: str, kind: str) -> Chance:
        return odds(verb, rank, kind)["success"]

    ranks = Axis("rank", titled(_USURPERS, in_force.theme), form["rank"])
    places = Axis("place", titled(PlaceKind, in_force.theme), form["place"])
    heat_maps = [
        HeatMap.of(f"{verb.title()} by rank and place", ranks, places, partial(success, verb), ink)
        for ink, verb in enumerate(verbs)
    ]
    asked = {verb.title(): odds(verb, form["rank"], form["place"]) for verb in verbs}
    return Answer(asked, None, heat_maps)


ATTACK = Calculator("/calculator", "Attack", "Assassinate or Poison", _attack_fields, _attack)
RELOCATE = Calculator(
    "/calculator/relocate",
    "Relocate",
    "Relocate",
    lambda in_force: (level_field(in_force.theme), _DESTINATION, COUNTER),
    _relocate,
)
BREAK_IN = Calculator(
    "/calculator/raid",
    "Break-in",
    "Steal or Sabotage",
    lambda in_force: (level_field(in_force.theme), COUNTER, *_edge_fields(in_force)),
    partial(_break_in, ("steal", "sabotage")),
)
DECEIT = Calculator(
    "/calculator/deceit",
    "Deceit",
    "Intercept or Forge",
    BREAK_IN.fields,
    partial(_break_in, ("intercept", "forge")),
)
UNCOVER = Calculator("/calculator/counter", "Counter", "Uncover a spy", _counter_fields, _counter)
UNREST = Calculator("/calculator/unrest", "Unrest", "Incite or Usurp", _unrest_fields, _unrest)
