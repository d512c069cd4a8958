"""The rules page states each rule as it is in force, whatever the settings."""

import re
from dataclasses import replace

import pytest

from arcani.chance.odds import Number
from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.rules import EDITIONS
from arcani.text.rulebook import intrigue_book

SWITCHES = [key for key, setting in numbers.settings("intrigue").items() if setting.since > 1]


def texts(edition, key, value):
    rules = replace(intrigue_rules(edition=edition), **numbers.to_fields({key: Number(value)}))
    return {
        rule.id: f"{rule.title}. {' '.join(rule.paragraphs)}" for rule in intrigue_book(rules).rules
    }


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("value", [0, 1])
def test_no_rule_overrides_another_or_cites_one_that_is_not_in_force(edition, value):
    for key in SWITCHES:
        shown = texts(edition, key, value)
        for name, text in shown.items():
            assert not re.search(r"(?i)despite|[<>|{}]|  | [.,]", text), (key, name)
            assert set(re.findall(r"\bI\d+", text)) <= shown.keys(), (key, name)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("key", "rule", "if_off", "if_on"),
    [
        ("tiring", "I5", "No order tires anyone", "a long journey"),
        ("tiring", "I40", "no harm this turn improves", "not tired by a journey"),
        ("open-training", "I9", "everyone but agents", "has just trained"),
        ("sight-escapers", "I24", "does not make him a target", "becomes a target"),
        ("clue", "I24", "gets no name", "may find a clue"),
        ("titles", "I36", "a new Baron", "a new noble"),
        ("restoration", "I41", "out of the game", "goes into exile"),
        ("votes", "I42", "referee ends the game.", "unless the players vote"),
    ],
)
def test_a_sentence_that_a_setting_changes_follows_that_setting(edition, key, rule, if_off, if_on):
    off, on = texts(edition, key, 0)[rule], texts(edition, key, 1)[rule]
    assert (if_off in off, if_on in off) == (True, False)
    assert (if_off in on, if_on in on) == (False, True)


@pytest.mark.parametrize(
    ("key", "rule", "words", "while_on"),
    [
        ("swift-succession", "I41", "no yield", False),
        ("restoration", "I46", "as one with no heir does", False),
        ("uncover", "I10", "being uncovered", True),
        ("sight-escapers", "I10", "escaping", True),
        ("open-training", "I10", "seen to train", True),
        ("forgeries", "I49", "Frame", True),
        ("walls", "I54", "adds the resistance", True),
        ("rout-wounds", "I54", "is wounded", True),
        ("bounty-turns", "I61", "can Assassinate", True),
    ],
)
def test_a_clause_is_there_only_while_it_is_true(key, rule, words, while_on):
    for value in (0, 1):
        assert (words in texts(2, key, value)[rule]) == (bool(value) == while_on)
