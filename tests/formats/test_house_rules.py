import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.rulebook.template import template
from arcani.formats.source import Source
from arcani.intrigue.rules import LATEST_EDITION
from arcani.store.rules import dump_intrigue, dump_skirmish
from arcani.text.rulebook import intrigue_book, skirmish_book

OURS = """\
[Intrigue]
range = 5
yields.city = 20_000

[skirmish]
languages = ["Witchlandic"]

[skirmish.skills."Wild Swimming"]
about = 'Crossing "deep" water | *fast*.'

[skirmish.actions."nager à l'aube"]
skill = "wild swimming"
difficulty = 7
physical = true

[skirmish.actions.climb]
physical = false
"""


@pytest.fixture
def ours(tmp_path):
    (tmp_path / "ours.toml").write_text(OURS, "utf-8")
    return "ours.toml"


def stored(text):
    source = Source.from_text(text)
    return (
        dump_intrigue(intrigue_rules(source)),
        dump_skirmish(skirmish_rules(source)),
    )


def test_the_manual_has_the_current_rules(arcani):
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    advice = "Run: arcani rules show --markdown > docs/rules.md"
    assert page.read_text("utf-8") == arcani("rules show --markdown").out, advice


@pytest.mark.parametrize(
    ("book", "ids"),
    [
        (intrigue_book(intrigue_rules(edition=1)), [f"I{n}" for n in range(1, 43)]),
        (skirmish_book(skirmish_rules()), [f"S{n}" for n in range(1, 14)]),
    ],
)
def test_every_rule_is_there_and_takes_its_numbers_from_the_data(book, ids):
    words = tomllib.loads((numbers.DATA / f"{book.key}-text.toml").read_text("utf-8"))
    assert [rule.id for rule in book.rules] == ids
    for key, setting in numbers.settings(book.key).items():
        rule = words[setting.rule]
        asked = key in rule.get("needs", "").split(" or ") or f"<{key}?" in rule["text"]
        is_switch = setting.most == 1 and asked
        assert f"{{{key}}}" in rule["text"] or is_switch
    assert not any("{" in paragraph for rule in book.rules for paragraph in rule.paragraphs)


def test_a_clubs_number_does_not_pass_for_the_books(arcani, ours):
    shown = arcani("rules show i1 --rules", ours).out
    assert "5 (club) hexes" in shown
    assert "[club] in place of 7" in shown
    assert arcani("rules show I1 --json --rules", ours).json["intrigue"]["numbers"] == {
        "range": {"value": 5, "origin": "club", "default": 7, "rule": "I1"}
    }


def test_a_clubs_cells_are_starred(arcani):
    assert "50/20*" in arcani("rules show I15 --chart -", stdin=",5\nBaron,50/20").out


def test_a_clubs_words_stay_text_in_markdown(arcani, ours):
    assert r"water \| \*fast\*." in arcani("rules show skirmish --markdown --rules", ours).out


def test_an_unknown_part_is_refused(arcani):
    assert "I1 to I42 or S1 to S13" in arcani("rules show I43 --edition 1", status=2).err


def test_the_template_has_every_number_with_its_origin_and_changes_nothing(arcani):
    text = arcani("rules template").out
    for rule_set in ("intrigue", "skirmish"):
        for key, number in numbers.default_numbers(rule_set, LATEST_EDITION).items():
            assert f"\n{key} = {number}  # {number.origin}\n" in text
    assert stored(text) == stored("")
    assert "change nothing" in arcani("rules check -", stdin=text).out
    assert "[skirmish" not in arcani("rules template intrigue").out


def test_the_templates_example_works(arcani):
    numbers_part, _, example = arcani("rules template").out.partition("these lines.")
    text = numbers_part + re.sub("(?m)^# ?", "", example)
    assert skirmish_rules(Source.from_text(text)).actions["swim"].difficulty == 7


def test_a_clubs_rules_come_back_from_their_template(arcani, ours):
    assert stored(arcani("rules template --rules", ours).out) == stored(OURS) != stored("")


@given(st.data())
def test_any_numbers_come_back_from_their_template(data):
    lines = []
    for rule_set in ("intrigue", "skirmish"):
        settings = numbers.settings(rule_set)
        for key in data.draw(st.lists(st.sampled_from(list(settings)), unique=True, max_size=8)):
            value = data.draw(st.integers(max(settings[key].least, 1), settings[key].most))
            lines.append(f"{rule_set}.{key} = {value}")
    source = Source.from_text("\n".join(lines))
    written = template(intrigue_rules(source), skirmish_rules(source))
    assert stored(written) == stored(source.text())


def test_diff_lists_each_change_and_what_it_departs_from(arcani, ours):
    found = arcani("rules diff --json --chart -", ours, stdin=",4,5\nBaron,35/38,50/20").json
    by_key = {change["key"]: (change["old"], change["new"]) for change in found["changes"]}
    assert by_key["intrigue.range"] == (7, 5)
    assert by_key["skirmish.actions.climb.physical"] == (True, False)
    assert by_key["skirmish.actions.nager-à-l'aube.difficulty"] == (None, 7)
    assert by_key["skirmish.languages.Witchlandic"] == (None, "local")
    assert [key for key in by_key if key.startswith("chart")] == ["chart.baron.5"]
    assert re.search(r"intrigue.range +I1 +7 \[book\] +→ 5", arcani("rules diff", ours).out)


def test_diff_compares_an_edition_with_the_one_before_or_with_another(arcani):
    def casing(options):
        found = arcani(f"rules diff --json {options}").json["changes"]
        assert found
        return [(one["old"], one["new"]) for one in found if one["key"] == "intrigue.casing"]

    assert casing("--edition 2") == casing("--edition 3 --edition 2") == [(0, 35)]
    assert casing("--edition 3") == [(35, 0)]
    assert casing("--edition 1 --edition 3") == []
    assert "no edition 0" in arcani("rules diff --edition 0", status=2).err
    assert "a later --edition" in arcani("rules diff --edition 1", status=2).err


def test_diff_compares_two_files(arcani, ours):
    found = arcani("rules diff --json", ours, "-", stdin=OURS.replace("= 5", "= 6")).json
    assert [(c["key"], c["old"], c["new"]) for c in found["changes"]] == [("intrigue.range", 5, 6)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[intrigue]\n\nrnage = 5", "line 3.*Did you mean range"),
        ("[INTRIGUE]\nyields.citty = 5", "line 2.*Did you mean yields.city"),
        ("[intrigue]\nrange = 'far'", "whole number from 0 to 30"),
        ("[intrigue]\nrange = true", "whole number"),
        ("[intrige]\nrange = 5", "Did you mean intrigue"),
        ("range = 5", r"Put it under \[intrigue\]"),
        ("[intrigue]\nhire-fee = 1\nHire_Fee = 2", "line 3.*the same key"),
        ("[intrigue.dose-weights]\nlight = 0\nserious = 0\ncritical = 0", "input: At least one"),
        ("[skirmish.actions.swim]\ndificulty = 5", "line 2.*Did you mean difficulty"),
        ("[intrigue]\nrange = 99\n[skirmish]\ndice = 6", "(?s)line 2.*line 4.*Did you mean die"),
        ("[intrigue]\nrange: 5", "line 2: This is not valid TOML"),
    ],
)
def test_check_names_each_fault(arcani, text, words):
    assert re.search(words, arcani("rules check -", stdin=text, status=2).err)


def test_check_and_diff_need_something_to_read(arcani):
    for command in ("check", "diff"):
        assert "Name a house rules file" in arcani("rules", command, status=2).err
