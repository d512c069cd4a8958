"""The best chance by playing every turn with every fall of the dice.

It shares nothing with the solver but the turn. It keeps every true state that fits what the
raider has been told, so it would find any use for a memory that the solver lacks.
"""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import prod

from arcani.chance.dice import Dice
from arcani.raid.acts import Fight, Turn, perform
from arcani.raid.checking import Checker
from arcani.raid.events import witnessed
from arcani.raid.state import Phase, Side, begin


class Forking(Dice):
    """Falls high or low as a list says, and low once the list runs out."""

    def __init__(self, falls):
        self.falls, self.thrown, self.chances = falls, 0, []

    def roll(self, sides, throw):
        self.thrown += 1
        return sides if self.falls[self.thrown - 1 : self.thrown] == [True] else 1

    def passes(self, chance, throw):
        passed = self.roll(2, throw) == 2
        self.chances.append(chance.value if passed else 1 - chance.value)
        return passed


def every_fall(raid, act, rules):
    """Each way that the act can go, with its chance."""
    sides, waiting = rules.skirmish.die, [[]]
    while waiting:
        dice = Forking(falls := waiting.pop())
        played = perform(raid, act, rules, dice)
        waiting += [[*falls, *[False] * more, True] for more in range(dice.thrown - len(falls))]
        passing = [Fraction(max(sides + 1 - die.needs, 0), sides) for die in played.dice]
        shares = [p if d.face > 1 else 1 - p for d, p in zip(played.dice, passing, strict=True)]
        if chance := prod(shares, start=Fraction(1)) * prod(dice.chances):
            yield played, chance


def best_chance(setup, rules):
    @cache
    def falls(state, act):
        return [
            (repr(witnessed(played.events, Side.RAIDERS)), replace(played.raid, setup=None), chance)
            for played, chance in every_fall(replace(state, setup=setup), act, rules)
        ]

    @cache
    def best(belief):
        state = next(iter(belief))[0]
        if state.phase is Phase.OVER:
            return sum(share for one, share in belief if one.winner is Side.RAIDERS)
        if state.phase is Phase.FIGHT:
            return worth(belief, Fight())
        (orders,) = Checker(replace(state, setup=setup), rules, Side.RAIDERS).legal.values()
        return max(worth(belief, Turn((order,))) for order in orders)

    def worth(belief, act):
        by_news = defaultdict(lambda: defaultdict(Fraction))
        for state, share in belief:
            for news, after, chance in falls(state, act):
                by_news[news][replace(after, sightings=())] += share * chance
        total = 0
        for states in by_news.values():
            whole = sum(states.values())
            total += whole * best(frozenset((one, n / whole) for one, n in states.items()))
        return total

    return best(frozenset([(replace(begin(setup), setup=None), Fraction(1))]))


def chance_with(orders_for, setup, rules):
    """The chance of success when the orders for each raid are those that `orders_for` gives."""

    @cache
    def chance(state):
        raid = replace(state, setup=setup)
        if raid.phase is Phase.OVER:
            return raid.winner is Side.RAIDERS
        act = Fight() if raid.phase is Phase.FIGHT else Turn(tuple(orders_for(raid)))
        falls = every_fall(raid, act, rules)
        return sum(p * chance(replace(played.raid, setup=None)) for played, p in falls)

    return chance(replace(begin(setup), setup=None))
