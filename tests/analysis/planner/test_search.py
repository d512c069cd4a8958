from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcani.analysis import best_plan
from arcani.analysis.planner import search
from arcani.chance import Number
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.rules import LEVELS, ChartOdds
from tests.analysis.planner.brute_force import brute_force

RULES = intrigue_rules()

SITUATIONS = st.fixed_dictionaries(
    {
        "health": st.sampled_from(["good", "weary", "exhausted", "light", "serious", "critical"]),
        "goal": st.sampled_from(["kill", "stop"]),
        "guard": st.sampled_from([0, 0, 1, 8]),
        "counter": st.sampled_from([0, 0, 2]),
    }
)


def figures(course):
    return course.chance, course.gold, course.losses


@pytest.mark.parametrize(
    ("target", "agents", "turns", "situation"),
    [
        ("baron", [5], 1, {}),
        ("baron", [5], 6, {}),
        ("baron", [5, 3], 3, {}),
        ("king", [2, 1], 4, {}),
        ("king", [10, 10], 3, {"health": "exhausted"}),
        ("count", [6, 2, 2], 2, {"guard": 2, "counter": 1}),
        ("baron", [13, 4, 1], 2, {"health": "light"}),
        ("baron", [9, 2], 3, {"health": "critical"}),
        ("ambassador", [15, 12, 1], 2, {}),
        ("baron", [5, 3], 3, {"goal": "stop"}),
        ("king", [9, 8, 3], 2, {"goal": "stop", "health": "critical"}),
        ("general", [15, 6], 4, {"goal": "stop", "health": "serious"}),
    ],
)
def test_chance_gold_and_losses_equal_a_brute_force_search(target, agents, turns, situation):
    plan = best_plan(RULES, target, agents, turns, **situation)
    assert figures(plan.best) == brute_force(RULES, target, agents, turns, **situation)


@given(
    st.sampled_from(["king", "duke", "baron", "ambassador", "captain"]),
    st.lists(st.sampled_from(LEVELS), min_size=1, max_size=2),
    st.integers(1, 3),
    SITUATIONS,
)
@settings(max_examples=30)
def test_no_plan_has_a_better_chance(target, agents, turns, situation):
    plan = best_plan(RULES, target, agents, turns, **situation)
    assert plan.best.chance == brute_force(RULES, target, agents, turns, **situation)[0]
    assert plan.best.chance >= max(plan.words_alone.chance, plan.attacking.chance)


@given(st.randoms(use_true_random=False), SITUATIONS)
@settings(max_examples=20)
def test_it_is_exact_under_a_chart_where_training_and_wounds_may_hinder(random, situation):
    def chance():
        return Fraction(random.choice([0, 500, 1234, 4000, 7550, 10_000]), 10_000)

    rules = replace(
        RULES,
        chart={
            **RULES.chart,
            **{("baron", level): ChartOdds(chance(), chance()) for level in LEVELS},
        },
        unwell={health: Number(random.choice([0, 30, 200])) for health in RULES.unwell},
        dose_weights={"light": Number(2), "serious": Number(0), "critical": Number(5)},
    )
    plan = best_plan(rules, "baron", [2, 9], 3, **situation)
    assert plan.best.chance == brute_force(rules, "baron", [2, 9], 3, **situation)[0]


@pytest.mark.parametrize(
    ("target", "goal"), [("king", "kill"), ("baron", "kill"), ("duke", "stop")]
)
def test_pruning_changes_nothing_for_a_larger_team(target, goal, monkeypatch):
    def answer():
        plan = best_plan(RULES, target, [8, 4, 2, 1], 4, goal=goal)
        return figures(plan.best), plan.chances_by_turns()

    pruned = answer()
    monkeypatch.setattr(search.Search, "_prune", lambda self, slices: slices)
    assert answer() == pruned


def test_like_agents_are_weighed_as_one_team_whichever_of_them_is_lost(monkeypatch):
    weighed, best_rows = [], search.Search._best_rows

    def counting(self, *position):
        weighed.append(position)
        return best_rows(self, *position)

    monkeypatch.setattr(search.Search, "_best_rows", counting)
    decisions = best_plan(RULES, "king", [11] * 4, 3).best.decisions
    assert len(weighed) == len(set(weighed)) < len(decisions)


def test_a_decision_has_the_fees_of_its_orders():
    first = best_plan(RULES, "baron", [5, 3], 1).best.decisions[0]
    assert (first.moves, first.fees) == (("assassinate", "assassinate"), 4000)


def test_the_books_example_over_one_turn():
    assert best_plan(RULES, "baron", [5], 1).best.chance == Fraction(2, 5)
    assert best_plan(RULES, "baron", [5], 1, health="critical").best.chance == Fraction(7, 10)
    assert best_plan(RULES, "baron", [5], 1, goal="stop").best.chance == Fraction(1, 2)


def test_poison_does_not_help_an_assassin_on_the_same_turn():
    assert best_plan(RULES, "baron", [5, 5], 1).best.chance == 1 - Fraction(3, 5) ** 2


def test_nobody_is_paid_for_what_is_already_certain():
    sure = best_plan(RULES, "baron", [14, 2, 13], 1, health="light").best
    assert (sure.chance, sure.decisions[0].moves) == (1, ("wait", "wait", "assassinate"))
    bedridden = best_plan(RULES, "baron", [5, 3], 1, health="critical", goal="stop").best
    assert figures(bedridden) == (1, 0, 0)


def test_without_training_the_plan_is_that_of_rules_where_nobody_can_train():
    plan = best_plan(RULES, "king", [3, 2], 4, training=False)
    assert figures(plan.best) == brute_force(replace(RULES, train_up_to=0), "king", [3, 2], 4)
    assert plan.best.chance < best_plan(RULES, "king", [3, 2], 4).best.chance


def test_the_order_of_the_agents_changes_nothing():
    one, other = (best_plan(RULES, "duke", agents, 3) for agents in ([7, 1, 4], [1, 4, 7]))
    assert figures(one.best) == figures(other.best)


@pytest.mark.parametrize("goal", ["kill", "stop"])
def test_the_chances_by_turns_are_those_of_the_shorter_plans(goal):
    plans = [best_plan(RULES, "count", [4, 2], turns, goal=goal) for turns in range(1, 6)]
    assert plans[-1].chances_by_turns() == [plan.best.chance for plan in plans]
    assert list(plans[-1].attacking.so_far) == [plan.attacking.chance for plan in plans]


def test_attacking_every_turn_counts_the_agent_who_is_lost():
    escapes = Fraction(RULES.escape + 5 * RULES.escape_per_level, 100)
    lost = Fraction(35, 100) * (1 - escapes)
    again = Fraction(3, 5) * (1 - lost)
    attacking = best_plan(RULES, "baron", [5], 2).attacking
    assert figures(attacking) == tuple(x * (1 + again) for x in (Fraction(2, 5), 2500, lost))


@pytest.mark.parametrize("agents", [[1, 2, 3, 4], [5, 3, 3, 2, 1], range(1, 9)])
def test_too_large_a_question_is_refused_before_any_search(agents, monkeypatch):
    monkeypatch.delattr(search.Search, "_least_failures")
    with pytest.raises(Refused, match=r"limit of 3,000,000 steps.*the most turns is \d+"):
        best_plan(RULES, "king", agents, 24)
