from dataclasses import replace

import pytest

from arcani.chance import Number
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish.checks import make_check
from arcani.skirmish.table import check_table

RULES = skirmish_rules()


@pytest.mark.parametrize("rules", [RULES, replace(RULES, die=Number(6), always_fails=Number(0))])
def test_the_table_is_each_checks_own_chance(rules):
    ways = [{"level": n, "heavily_wounded": hurt} for n in range(6) for hurt in (False, True)]

    def check(way, difficulty=None):
        return make_check(rules, rules.actions["climb"], difficulty=difficulty, **way)

    assert check_table([check(way) for way in ways], 17) == [
        [check(way, difficulty).chance.value for difficulty in range(1, 18)] for way in ways
    ]
