"""The calculators for Intrigue's orders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from arcani.chance.odds import Chance
from arcani.errors import Refused
from arcani.formats.cells import text_cell
from arcani.intrigue.one_roll.questions import (
    AgainstCharacter,
    AgainstPlace,
    Relocation,
    SpyHunt,
    Unrest,
)
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.mission import chart_row, row_word
from arcani.intrigue.orders.shapes import not_in_rules
from arcani.intrigue.rules import LEVELS, ChartOdds, Rules
from arcani.intrigue.terms import NOBLES, Health, PlaceKind, Rank
from arcani.intrigue.theme import Theme
from arcani.text.odds import origins_of
from arcani.web.calculator.answers import (
    Axis,
    Calculator,
    Charts,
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


def _attacks(in_force: InForce, form: Form) -> dict[str, AgainstCharacter]:
    return {verb: attack_asked(verb, in_force, form) for verb in ("assassinate", "poison")}


def attack_asked(verb: str, in_force: InForce, form: Form) -> AgainstCharacter:
    inside, scouted = _edge(form)
    return AgainstCharacter(
        in_force.intrigue,
        verb,
        level=form.number("level"),
        target=_own_figures(form) or Rank(form["target"]),
        health=Health(form["health"]),
        guard=form.number("guard"),
        counter=form.number("counter"),
        inside=inside,
        scouted=scouted,
        theme=in_force.theme,
    )


def _attack_charts(in_force: InForce, form: Form) -> Charts:
    return charts_of_attacks(_attacks(in_force, form), in_force.theme, form)


def charts_of_attacks(asked: Mapping[str, AgainstCharacter], theme: Theme, form: Form) -> Charts:
    rank = Rank(form["target"])
    (row,) = (other for other in _CLASSES if chart_row(other) == chart_row(rank))
    labels: dict[str, str] = {one: row_word(chart_row(one), theme).title() for one in _CLASSES}
    ranks = Axis("target", labels, row)

    def success(verb: str, target: str, at: str) -> Chance:
        return replace(asked[verb], target=Rank(target), level=int(at)).odds()["success"]

    levels, own = _levels(form), [field.name for field in _OWN_FIGURES if field in form.fields]
    heat_maps = [
        HeatMap.of(
            f"{verb.title()} by rank and level", ranks, levels, partial(success, verb), ink, own
        )
        for ink, verb in enumerate(asked)
    ]
    on_the_chart = [replace(question, target=rank) for question in asked.values()]
    return Charts(plot_by_level(on_the_chart, form), heat_maps)


def _own_figures(form: Form) -> ChartOdds | None:
    if not form.values.get("base") and not form.values.get("corner"):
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
    return [*mission_fields(in_force), *_OWN_FIGURES]


def mission_fields(in_force: InForce) -> list[FormField]:
    who = level_field(in_force.theme), target_field(in_force.theme)
    return [*who, HEALTH, GUARD, COUNTER, *_edge_fields(in_force)]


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
    cities = numbered(range(_MOST_CITIES + 1), "{}")
    if rules.renown or rules.rising:
        yield FormField("cities", f"Your {theme.cities}", "0", cities)
    if rules.renown:
        yield FormField("owners", "Its owner's", "0", cities)
    if rules.renown and rules.renown_from > 1:
        yield _turn_field(int(rules.renown_from), in_force.view.turn if in_force.view else None)
    yield tick("neutral", "It is neutral")
    yield tick("sabotaged", "It was sabotaged last turn")


def _turn_field(renown_from: int, current: int | None) -> FormField:
    """Ask whether renown counts yet. An address may give any turn's number."""
    early, late = "1", str(renown_from)

    def stage(turn: str) -> str:
        return early if text_cell(turn).whole("The turn") < renown_from else late

    stages = {early: f"Before {renown_from}", late: f"{renown_from} or later"}
    return FormField("turn", "Turn", stage(str(current or late)), stages, otherwise=stage)


def _break_ins(verbs: Sequence[str], in_force: InForce, form: Form) -> dict[str, AgainstPlace]:
    return {verb: break_in_asked(verb, in_force, form) for verb in _allowed(verbs, in_force)}


def break_in_asked(verb: str, in_force: InForce, form: Form) -> AgainstPlace:
    inside, scouted = _edge(form)
    return AgainstPlace(
        in_force.intrigue,
        verb,
        level=form.number("level"),
        counter=form.number("counter"),
        inside=inside,
        scouted=scouted,
        theme=in_force.theme,
    )


def _allowed(verbs: Sequence[str], in_force: InForce) -> list[str]:
    """Return those of the orders that are in force, or refuse if none is."""
    if not (allowed := [verb for verb in verbs if ORDERS[verb].in_force(in_force.intrigue)]):
        raise Refused(not_in_rules(" or ".join(verbs)))
    return allowed


def _any_of(*verbs: str) -> Callable[[Rules], bool]:
    return lambda rules: any(ORDERS[verb].in_force(rules) for verb in verbs)


def _break_in_calculator(path: str, tab: str, *verbs: str) -> Calculator:
    def fields(in_force: InForce) -> list[FormField]:
        return [level_field(in_force.theme), COUNTER, *_edge_fields(in_force)]

    def charts(in_force: InForce, form: Form) -> Charts:
        return Charts(plot_by_level(list(_break_ins(verbs, in_force, form).values()), form))

    title = " or ".join(verb.title() for verb in verbs)
    return Calculator(path, tab, title, fields, partial(_break_ins, verbs), charts, _any_of(*verbs))


def _hunts(in_force: InForce, form: Form) -> dict[str, SpyHunt]:
    level, spy = form.number("level"), form.number("spy")
    return {"counter": SpyHunt(in_force.intrigue, level=level, spy=spy, theme=in_force.theme)}


def _hunt_charts(in_force: InForce, form: Form) -> Charts:
    (asked,) = _hunts(in_force, form).values()
    heat_map = HeatMap.of(
        "Uncovering, by the spy's level and the counter-spy's",
        Axis("spy", numbered(LEVELS), form["spy"]),
        _levels(form),
        lambda spy, at: replace(asked, level=int(at), spy=int(spy)).odds()["uncovered"],
    )
    return Charts(plot_by_level([asked], form), [heat_map])


def _relocations(in_force: InForce, form: Form) -> dict[str, Relocation]:
    level, counter = form.number("level"), form.number("counter")
    rules, theme = in_force.intrigue, in_force.theme
    return {"relocate": Relocation(rules, level=level, to=form["to"], counter=counter, theme=theme)}


def _relocation_charts(in_force: InForce, form: Form) -> Charts:
    (asked,) = _relocations(in_force, form).values()
    heat_map = HeatMap.of(
        f"Discovery by counter-spy and {in_force.theme.agent}'s level",
        Axis("counter", COUNTER.options, form["counter"]),
        _levels(form),
        lambda spy, at: replace(asked, level=int(at), counter=int(spy)).odds()["discovered"],
    )
    return Charts(plot_by_level([asked], form), [heat_map])


def _levels(form: Form) -> Axis:
    return Axis("level", numbered(LEVELS, "{}"), form["level"])


def plot_by_level(
    asked: Sequence[AgainstCharacter | AgainstPlace | Relocation | SpyHunt], form: Form
) -> OddsPlot:
    lines, chances = [], list[Chance]()
    for ink, question in enumerate(asked):
        odds = [replace(question, level=level).odds() for level in LEVELS]
        for index, roll in enumerate(odds[0].chances):
            chances += (each[roll] for each in odds)
            values = [each[roll].value for each in odds]
            lines.append(Line(f"{question.verb.title()}: {roll}", values, ink, dashed=index > 0))
    axis, level = f"{asked[0].theme.Agent}'s level", form.number("level")
    return OddsPlot("Chance against skill", axis, LEVELS, level, lines, origins_of(chances))


def _bids(in_force: InForce, form: Form) -> dict[str, Unrest]:
    neutral, given = bool(form["neutral"]), form.values
    verbs = ["usurp"] if neutral else ["incite", "usurp"]  # I32: a neutral place cannot be incited
    steward = None if neutral else given.get("steward")
    return {
        verb: Unrest(
            in_force.intrigue,
            verb,
            rank=Rank(form["rank"]),
            place=PlaceKind(form["place"]),
            neutral=neutral,
            sabotaged=bool(form["sabotaged"]),
            health=Health(given.get("health", Health.GOOD)),
            steward=Rank(steward) if steward else None,
            cities=int(given.get("cities", 0)),
            owners_cities=0 if neutral else int(given.get("owners", 0)),
            turn=int(given.get("turn", 1)),
            theme=in_force.theme,
        )
        for verb in _allowed(verbs, in_force)
    }


def _unrest_charts(in_force: InForce, form: Form) -> Charts:
    asked = _bids(in_force, form)

    def success(verb: str, rank: str, kind: str) -> Chance:
        return replace(asked[verb], rank=Rank(rank), place=PlaceKind(kind)).odds()["success"]

    ranks = Axis("rank", titled(_USURPERS, in_force.theme), form["rank"])
    places = Axis("place", titled(PlaceKind, in_force.theme), form["place"])
    heat_maps = [
        HeatMap.of(f"{verb.title()} by rank and place", ranks, places, partial(success, verb), ink)
        for ink, verb in enumerate(asked)
    ]
    return Charts(None, heat_maps)


ATTACK = Calculator(
    "/calculator", "Attack", "Assassinate or Poison", _attack_fields, _attacks, _attack_charts
)
RELOCATE = Calculator(
    "/calculator/relocate",
    "Relocate",
    "Relocate",
    lambda in_force: (level_field(in_force.theme), _DESTINATION, COUNTER),
    _relocations,
    _relocation_charts,
)
BREAK_IN = _break_in_calculator("/calculator/raid", "Break-in", "steal", "sabotage")
DECEIT = _break_in_calculator("/calculator/deceit", "Deceit", "intercept", "forge")
UNCOVER = Calculator(
    "/calculator/counter",
    "Counter",
    "Uncover a spy",
    _counter_fields,
    _hunts,
    _hunt_charts,
    lambda rules: bool(rules.uncover),
)
UNREST = Calculator(
    "/calculator/unrest",
    "Unrest",
    "Incite or Usurp",
    _unrest_fields,
    _bids,
    _unrest_charts,
    _any_of("incite", "usurp"),
)
