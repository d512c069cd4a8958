import pickle
from collections import Counter
from fractions import Fraction

import pytest

from arcani.chance import Chance, KeyedDice, Number, Origin, ScriptedDice, Throw, percent
from arcani.text.odds import in_percent

DICE = KeyedDice(b"a fixed secret")


def throws(count):
    return [Throw(turn, "Franks", "Wulfram", "success") for turn in range(count)]


def chance(value):
    return Chance.of(value, "given", Origin.CLUB)


@pytest.mark.parametrize(("sides", "critical"), [(3, 13.82), (10, 27.88), (16, 37.70)])
def test_the_dice_pass_a_chi_square_test_at_one_in_a_thousand(sides, critical):
    counts = Counter(DICE.roll(sides, throw) for throw in throws(30_000))
    expected = 30_000 / sides
    assert set(counts) == set(range(1, sides + 1))
    assert sum((n - expected) ** 2 / expected for n in counts.values()) < critical


def test_a_chance_is_met_unrounded():
    passed = sum(DICE.passes(chance(Fraction(1, 400)), throw) for throw in throws(80_000))
    assert 155 < passed < 245


def test_a_throw_that_passes_also_passes_every_better_chance():
    ladder = [chance(Fraction(n, 48)) for n in range(49)]
    for throw in throws(200):
        results = [DICE.passes(rung, throw) for rung in ladder]
        assert results == sorted(results)
        assert (results[0], results[-1]) == (False, True)


def test_a_die_too_large_for_one_hash_draws_further_digits():
    sides = 2**300
    faces = [DICE.roll(sides, throw) - 1 for throw in throws(50)]
    assert {face % 2 for face in faces} == {0, 1}
    assert [face >> 297 for face in faces] == [DICE.roll(8, throw) - 1 for throw in throws(50)]


def test_every_part_of_a_throw_and_the_secret_change_the_roll():
    base = Throw(1, "ab", "c", "d")
    others = [(2, "ab", "c", "d"), (1, "a", "bc", "d"), (1, "ab", "e", "d"), (1, "ab", "c", "e")]
    rolls = {DICE.roll(2**64, Throw(*parts)) for parts in [base, base, *others]}
    assert len(rolls | {KeyedDice(b"another").roll(2**64, base)}) == 6


def test_scripted_dice_prefer_the_named_actor_and_refuse_to_guess():
    dice = ScriptedDice({"success": False, "Ansa: success": True, "dose": 3})
    even = chance(percent(50))
    assert dice.passes(even, Throw(1, "Franks", "Ansa", "success"))
    assert not dice.passes(even, Throw(1, "Franks", "Gundo", "success"))
    assert dice.pick("abc", Throw(1, "Franks", "Ansa", "dose")) == "c"
    with pytest.raises(KeyError, match="Ansa: escape"):
        dice.roll(6, Throw(1, "Franks", "Ansa", "escape"))


def test_a_number_keeps_its_origin_between_processes():
    assert pickle.loads(pickle.dumps(Number(7, Origin.BOOK))).origin is Origin.BOOK


@pytest.mark.parametrize(
    ("value", "shown"),
    [("7/16", "43.75%"), ("1", "100%"), ("0", "0%"), ("1/3", "≈33.33%"), ("-1/20", "−5%")],
)
def test_a_rounded_percentage_says_so(value, shown):
    assert in_percent(Fraction(value)) == shown
