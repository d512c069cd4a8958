"""Plans played through the real engine, on nothing but the attacker's view."""

from math import sqrt
from statistics import fmean, stdev

import pytest

from arcani.analysis import best_plan
from arcani.chance import KeyedDice
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario
from arcani.formats.source import Source
from arcani.intrigue import (
    Assassinate,
    Counter,
    Guard,
    Name,
    Poison,
    Task,
    Train,
    check_orders,
    resolve,
    view_of,
)

RULES = intrigue_rules()
GAMES = 1000
BLEDA, SHIELD, HOUND = (Name("Huns", name) for name in ("Bleda", "Shield", "Hound"))

BORDER = """
name = "Border"
map = {{ columns = 4, rows = 1 }}
kingdoms = [
  {{ name = "Franks", gold = 500000, capital = "Tournai" }},
  {{ name = "Huns", gold = 500000, capital = "Worms" }},
]
places = [
  {{ name = "Tournai", kind = "town", at = "0101", owner = "Franks" }},
  {{ name = "Worms", kind = "town", at = "0401", owner = "Huns" }},
]
legions = [{{ name = "Watch", kingdom = "Franks", at = "0201" }}]
characters = [
  {{ name = "Clodio", kingdom = "Franks", rank = "king", base = "Tournai" }},
  {{ name = "Bleda", kingdom = "Huns", rank = "{target}", base = "Worms", health = "{health}" }},
  {{ name = "Shield", kingdom = "Huns", rank = "agent", level = 1, base = "Worms" }},
  {{ name = "Hound", kingdom = "Huns", rank = "agent", level = 1, base = "Worms" }},
  {others}
]
"""
ATTILA = '{ name = "Attila", kingdom = "Huns", rank = "king", base = "Worms" },'
AGENT = '{{ name = "Spy {0}", kingdom = "Franks", rank = "agent", level = {1}, base = "Tournai" }},'


def play(plan, world, dice):
    """Whether the goal was met, the gold spent and the agents lost."""
    asked = plan.question
    spies = [Name("Franks", f"Spy {i}") for i in range(len(asked.agents))]
    book = {(d.turn, d.health, d.agents): d.moves for d in plan.best.decisions}
    defence = [*[Guard(SHIELD, (BLEDA,))] * asked.guard, *[Counter(HOUND)] * asked.counter]
    untried, gold, acted = set(spies), 0, False
    while world.turn <= asked.turns and world.characters[BLEDA].alive and not acted:
        view = view_of(world, "Franks", RULES)
        health, known = view.sighted[BLEDA].health, map(view.characters.get, spies)
        agents = tuple(a and (a.level, a.id in untried and a.level <= 10) for a in known)
        orders = []
        for spy, move in zip(spies, book[world.turn, health, agents], strict=True):
            if move == "train":
                orders.append(Train(spy))
                continue
            untried.discard(spy)
            if move != "wait":
                orders.append({"poison": Poison, "assassinate": Assassinate}[move](spy, BLEDA))
        check_orders(view, orders)
        gold += sum(order.fee(view.characters[order.actor], RULES) for order in orders)
        if asked.goal == "stop" and health != "critical":
            orders.append(Task(BLEDA, "Raise the tribes"))
        world, events = resolve(world, orders + defence, RULES, dice)
        acted = any(event.kind == "task" for event in events)
    met = not acted if asked.goal == "stop" else not world.characters[BLEDA].alive
    return met, gold, sum(not world.characters[spy].alive for spy in spies)


@pytest.mark.parametrize(
    ("target", "agents", "turns", "situation", "moves"),
    [
        ("king", [9, 3, 1], 3, {}, {"assassinate", "poison", "train"}),
        ("duke", [11, 2], 3, {"guard": 1, "counter": 1, "health": "serious"}, {"assassinate"}),
        ("count", [9, 4, 2], 4, {"goal": "stop"}, {"assassinate", "poison"}),
    ],
)
def test_playing_the_plan_gives_its_chance_gold_and_losses(target, agents, turns, situation, moves):
    plan = best_plan(RULES, target, agents, turns, **situation)
    assert moves <= {move for decision in plan.best.decisions for move in decision.moves}
    others = [AGENT.format(*spy) for spy in enumerate(agents)] + [ATTILA] * (target != "king")
    text = BORDER.format(target=target, health=plan.question.health, others="\n".join(others))
    world = read_scenario(Source.from_text(text), RULES)

    games = [play(plan, world, KeyedDice(f"game {n}".encode())) for n in range(GAMES)]

    expected = (plan.best.chance, plan.best.gold, plan.best.losses)
    for figure, seen in zip(expected, zip(*games, strict=True), strict=True):
        assert abs(fmean(seen) - figure) < 3.5 * stdev(seen) / sqrt(GAMES)
