"""The calculator for the missions that only some campaigns have: Investigate, and a club's own."""

from arcani.intrigue.one_roll.questions import AgainstCharacter, AgainstPlace
from arcani.intrigue.orders.dossiers import Investigate
from arcani.intrigue.rules import Rules
from arcani.web.calculator import intrigue
from arcani.web.calculator.answers import Calculator, Charts
from arcani.web.calculator.forms import Form, FormField
from arcani.web.in_force import InForce


def _offered(rules: Rules) -> bool:
    return bool(rules.missions) or Investigate.in_force(rules)


def _at_a_place(verb: str, rules: Rules) -> bool:
    return verb == Investigate.verb or rules.missions[verb].target == "place"


def _fields(in_force: InForce) -> list[FormField]:
    rules = in_force.intrigue
    titles = {verb: own.title for verb, own in rules.missions.items()}
    if Investigate.in_force(rules) or not titles:
        titles[Investigate.verb] = Investigate.verb.title()
    at_places = [verb for verb in titles if _at_a_place(verb, rules)]
    choice = FormField("mission", "Mission", next(iter(titles)), titles, marked=at_places)
    return [choice, *intrigue.mission_fields(in_force)]


def _questions(in_force: InForce, form: Form) -> dict[str, AgainstCharacter | AgainstPlace]:
    if _at_a_place(verb := form["mission"], in_force.intrigue):
        return {verb: intrigue.break_in_asked(verb, in_force, form)}
    return {verb: intrigue.attack_asked(verb, in_force, form)}


def _charts(in_force: InForce, form: Form) -> Charts:
    (asked,) = _questions(in_force, form).values()
    if isinstance(asked, AgainstPlace):
        return Charts(intrigue.plot_by_level([asked], form))
    return intrigue.charts_of_attacks({asked.verb: asked}, in_force.theme, form)


MISSIONS = Calculator(
    "/calculator/mission", "Missions", "Other missions", _fields, _questions, _charts, _offered
)
