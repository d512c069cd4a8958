"""Chains of checks against brute force."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.analysis.chains import Chain, Link, best_spending, chain_prospect
from arcani.errors import Refused
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish import Attempt, Figure, Wounds
from arcani.skirmish.attempts import checks_for, is_barred
from arcani.skirmish.experience import learn
from arcani.skirmish.rolling import roll_checks, succeeded

RULES = skirmish_rules()
SKILLS = ["agility", "evade", "bluff", "speak:Ferach", "read:Ferach"]
ACTIONS = ["climb", "hide", "move-silently", "bluff:Ferach", "read:Ferach"]

links = st.builds(Link, st.sampled_from(ACTIONS).map(Attempt), st.none() | st.integers(1, 3))
chains = st.builds(Chain, st.lists(links, min_size=1, max_size=4), st.integers(0, 3))
figures = st.builds(
    Figure,
    st.just("Orc"),
    st.just("Albion"),
    points=st.integers(0, 3),
    skills=st.dictionaries(st.sampled_from(SKILLS), st.integers(1, 5)),
    wounds=st.sampled_from([Wounds.NONE, Wounds.HEAVY]),
)


def chain_of(*actions, retries=0):
    return Chain([Link(Attempt(action)) for action in actions], retries)


@cache
def by_every_throw(checks):
    throws = list(product(range(1, 11), repeat=len(checks)))
    return Fraction(
        sum(succeeded(roll_checks(checks, x, None, RULES)) for x in throws), len(throws)
    )


def by_playing_out(figure, links, retries):
    """Follow every way that the tries can fall."""
    if not links:
        return 1
    (attempt, tries), *rest = links
    if is_barred(figure, attempt, RULES):
        return 0
    passes = by_every_throw(checks_for(figure, attempt, RULES))
    again = 0
    if tries is None and retries:
        again = by_playing_out(figure, links, retries - 1)
    elif tries and tries > 1:
        again = by_playing_out(figure, [Link(attempt, tries - 1), *rest], retries)
    return passes * by_playing_out(figure, rest, retries) + (1 - passes) * again


def after_any_purchases(figure, new, skills=SKILLS):
    yield figure
    for index, skill in enumerate(skills):
        try:
            trained = learn(figure, skill, RULES, new=new)
        except Refused:
            continue
        yield from after_any_purchases(trained, new, skills[index:])


@given(figures, chains)
def test_the_chance_of_a_chain_equals_playing_out_every_case(figure, chain):
    expected = by_playing_out(figure, chain.links, chain.retries)
    assert chain_prospect(figure, chain, RULES).chance == expected


@given(figures, chains, st.booleans())
def test_the_best_spending_equals_trying_every_purchase(figure, chain, new):
    best = best_spending(figure, chain, RULES, new=new)
    assert (best.chance, best.figure.points) == max(
        (chain_prospect(trained, chain, RULES).chance, trained.points)
        for trained in after_any_purchases(figure, new)
    )
    assert sum(best.bought.values()) == figure.points - best.figure.points


def test_climb_move_silently_and_pick_the_lock():
    orc, chain = Figure("Orc", "Albion", points=3), chain_of("climb", "move-silently", "pick-lock")
    assert chain_prospect(orc, chain, RULES).chance == Fraction(5 * 3 * 1, 1000)
    assert best_spending(orc, chain, RULES).chance == Fraction(5 * 3 * 4, 1000)


def test_points_that_would_add_nothing_are_kept():
    best = best_spending(Figure("Orc", "Albion", points=9), chain_of("climb"), RULES)
    assert (best.bought, best.chance) == ({"agility": 4}, Fraction(9, 10))


def test_a_question_that_is_too_large_is_refused_with_the_limit():
    orc = Figure("Orc", "Albion", points=30)
    wide = chain_of("climb", "hide", "bluff", "spot", "track", "disguise", "pick-lock")
    with pytest.raises(Refused, match="over 5,000 ways"):
        best_spending(orc, wide, RULES)
    assert best_spending(replace(orc, points=3), wide, RULES).bought
    with pytest.raises(Refused, match="from 1 to 12 actions"):
        chain_of(*["climb"] * 13)
    with pytest.raises(Refused, match="from 0 to 20 retries"):
        chain_of("climb", retries=21)
