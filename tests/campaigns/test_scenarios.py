"""Scenario files, right and wrong."""

from pathlib import Path

import pytest

from arcani.formats.rulebook.numbers import numbers_in
from arcani.referee import Campaigns
from tests.campaigns.conftest import entry, state


def test_state_has_the_scenarios_shape(rhine):
    world = state(rhine)
    assert (world["name"], world["turn"]) == ("The Rhine frontier", 1)
    assert world["map"]["terrain"]["sea"] == ["0101", "0102", "0201"]
    assert entry(world["characters"], "Ragnar the Tall") == {
        "name": "Ragnar the Tall",
        "kingdom": "Franks",
        "rank": "captain-major",
        "base": "Salian Host",
        "health": "good",
        "at": "0405",
    }
    assert world["sightings"] == [{"kingdom": "Franks", "character": "Huns/Edeco"}]


def test_a_world_is_saved_as_a_scenario(rhine):
    rhine("campaign state rhine --scenario saved.toml")
    rhine("campaign new again --scenario saved.toml")
    assert state(rhine, "again") == state(rhine)


@pytest.mark.parametrize("edition", [1, 2])
def test_a_saved_scenario_keeps_the_rules_of_its_turn(rhine, database, edition):
    Path("own.toml").write_text("[intrigue]\nrange = 5\nclue = 10\nyields.city = 1234\n")
    rhine(f"campaign new a --scenario frontier.toml --rules own.toml --raids --edition {edition}")
    campaigns = Campaigns(database)
    first = campaigns.open("a").rules()
    Path("later.toml").write_text("[intrigue]\nrange = 4\n")
    rhine("campaign amend a --rules later.toml --edition 2")
    rhine("campaign resolve a --turn 1")

    for name, turn, rules in [
        ("then", "--turn 1", first),
        ("now", "", campaigns.open("a").rules()),
    ]:
        assert rhine(f"campaign state a {turn} --scenario saved.toml").err == ""
        rhine(f"campaign new {name} --scenario saved.toml")
        again = campaigns.open(name).rules()
        assert (again.edition, again.chart) == (rules.edition, rules.chart)
        assert numbers_in("intrigue", again) == numbers_in("intrigue", rules)


def test_a_saved_scenario_says_that_it_lacks_the_clubs_chart(rhine):
    Path("own.csv").write_text("Target,Level,Success,Corner\nking,1,99,1\n")
    rhine("campaign new a --scenario frontier.toml --chart own.csv")
    warning = rhine("campaign state a --scenario saved.toml").err
    assert "--chart FILE" in warning
    assert "--chart FILE" in Path("saved.toml").read_text()
    rhine("campaign new again --scenario saved.toml --chart own.csv")


@pytest.mark.parametrize(
    ("right", "wrong", "says"),
    [
        ('rank = "baron"', 'rank = "barron"', "Did you mean baron?"),
        ('health = "light"', 'health = "poorly"', "not a state of health"),
        ('kind = "city"', 'kind = "metropolis"', "village, town, city"),
        ('at = "0606"', 'at = "606"', "ambiguous"),
        ('at = "0606"', "at = 606", "text in quotes"),
        ('at = "0606"', 'at = "4040"', "runs from 0101 to 1612"),
        ('at = "0606"', 'at = "0304"', "A hex holds one place"),
        ('at = "0405"', 'at = "0101"', "no legion can stand"),
        ("level = 5", "level = 16", "from 1 to 15"),
        ("level = 5", 'level = "5"', "whole number"),
        ("level = 5", "level = true", "whole number"),
        ("level = 5", "lvel = 5", "Did you mean level?"),
        ("level = 5", "level = = 5", "not valid TOML"),
        ("gold = 30000", "gold = -1", "at least 0"),
        ("columns = 16", "columns = 301", "300 × 300"),
        ('layout = "even-q"', 'layout = "square"', "not a hex layout"),
        ('impassable = ["sea"]', 'impassable = ["seas"]', "Did you mean sea?"),
        ('"0705"', '"1705"', "not on the map"),
        ('capital = "Tournai"', 'capital = "Worms"', "a place that Franks owns"),
        ('capital = "Tournai"', 'capital = "Tournay"', "Did you mean Tournai?"),
        ('owner = "Franks"', 'owner = "Francs"', "Did you mean Franks?"),
        ('base = "Salian Host"', 'base = "Salian Hots"', "Did you mean Salian Host?"),
        ('rank = "prince"', 'rank = "king"', "two Kings"),
        ('name = "Ansa"', 'name = "An/sa"', "cannot hold"),
        ('name = "Ansa"', 'name = "An\\u001b[2Jsa"', "control character"),
        ('name = "Ansa"', f'name = "{"a" * 81}"', "the limit is 80"),
        ('name = "Trier"', 'name = "0606"', "read as a hex"),
        ('"Huns/Edeco"', '"Huns/Edeko"', "Did you mean Edeco?"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_nothing_is_stored(rhine, right, wrong, says):
    text = Path("frontier.toml").read_text()
    Path("bad.toml").write_text(text.replace(right, wrong, 1))
    refusal = rhine("campaign new bad --scenario bad.toml", status=2).err
    assert refusal.startswith(f"bad.toml, line {text[: text.index(right)].count(chr(10)) + 1}: ")
    assert says in refusal
    rhine("campaign state bad", status=2)


@pytest.mark.parametrize(
    ("right", "wrong", "says"),
    [
        ('name = "Gundo"', 'name = "ANSA"', "twice"),
        ('name = "Gundo"', 'name = "Salian Host"', "needs a name"),
        ('name = "Worms"', 'name = "trier"', "twice"),
        ("level = 5\n", "", "needs a level"),
        ('rank = "baron"', 'rank = "baron"\nlevel = 2', "Only an agent"),
        ('rank = "baron"\n', "", 'needs "rank"'),
        ('kingdom = "Huns"\nrank = "baron"', 'rank = "baron"', 'needs "kingdom"'),
        ("[map]", "[maps]", "Did you mean map?"),
    ],
)
def test_a_clash_or_a_gap_is_refused(rhine, right, wrong, says):
    Path("bad.toml").write_text(Path("frontier.toml").read_text().replace(right, wrong, 1))
    assert says in rhine("campaign new bad --scenario bad.toml", status=2).err


@pytest.mark.parametrize(
    "source",
    ["--scenario missing.toml", "--scenario .", "--kingdoms 1", "--kingdoms 2 --scenario x"],
)
def test_a_campaign_needs_one_readable_source(arcani, source):
    assert arcani(f"campaign new bad {source}", status=2).err
