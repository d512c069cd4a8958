"""The newest edition is the default, and each is only a file of settings."""

import json
from pathlib import Path

import pytest

from arcani.chance import Origin
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.formats import intrigue_rules
from arcani.formats.rulebook.numbers import default_numbers, settings
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.source import Source
from arcani.intrigue.rules import EDITIONS, LATEST_EDITION
from arcani.referee import Campaigns, verify
from arcani.store.rules import dump_intrigue, load_intrigue
from arcani.text.editions import EDITION_SUMMARIES

TWO_KINGS = bundled_scenarios()["two-kings"].read_text("utf-8")
STORED_BY_1_0 = Path(__file__).parents[1] / "promises" / "format_1" / "running.json"


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_edition_changes_a_book_number_or_the_books_example(arcani, edition):
    in_force = default_numbers("intrigue", edition)
    assert in_force.keys() == settings("intrigue").keys()
    for key, setting in settings("intrigue").items():
        assert setting.admits(int(in_force[key]))
        assert setting.default.origin is Origin.HOUSE or in_force[key] is setting.default
    out = arcani(f"odds assassinate --level 5 --target baron --edition {edition} --json").out
    assert json.loads(out)["chances"] == {"success": "2/5", "cornered": "7/20"}


def test_edition_1_is_stored_with_nothing_that_1_0_lacked():
    stored, text = dump_intrigue(intrigue_rules(edition=1)), STORED_BY_1_0.read_text("utf-8")
    assert set(stored) == {"numbers", "chart"}
    assert [key for key in (*stored["numbers"], *stored["chart"]) if f'"{key}"' not in text] == []


def test_a_club_can_switch_one_rule_on_or_off_and_its_campaign_keeps_that():
    one_on = intrigue_rules(Source.from_text("[intrigue]\nforgeries = 1"), edition=1)
    one_off = intrigue_rules(Source.from_text("[intrigue]\nforgeries = 0"), edition=2)
    one_on, one_off = (load_intrigue(dump_intrigue(rules)) for rules in (one_on, one_off))
    assert (one_on.edition, one_on.forgeries, one_on.gifts) == (1, 1, 0)
    assert (("forge", 5) in one_on.chart, ("intercept", 5) in one_on.chart) == (True, False)
    assert (one_off.edition, one_off.forgeries, one_off.gifts) == (2, 0, 1)


def test_a_scenario_names_its_edition_and_refuses_another(database):
    scenario = Source.from_text(f"edition = 2\n{TWO_KINGS}", "own.toml")
    assert Campaigns(database).new("gaul", scenario).rules().edition == 2
    with pytest.raises(Refused, match=r"own\.toml, line 1: The scenario is for edition 2"):
        Campaigns(database).new("other", scenario, rules=intrigue_rules(edition=1))


def test_the_newest_edition_is_the_default_and_a_saved_scenario_names_its_own(arcani, database):
    assert len(arcani("campaign new a --json").json["kingdoms"]) == 6
    assert Campaigns(database).open("a").rules().edition == LATEST_EDITION
    assert "I53" in arcani("rules show I53").out
    assert "holds no city" in arcani("odds usurp --rank duke --place city").out
    arcani("campaign new b --scenario two-kings --edition 1")
    assert "edition = 1" in arcani("campaign state b --scenario -").out
    arcani("campaign new c --scenario two-kings --battles TABLE")
    saved = arcani("campaign state c --scenario -").out
    assert f'edition = {LATEST_EDITION}\nbattles = "table"' in saved
    assert "no edition 4" in arcani("campaign new d --kingdoms 2 --edition 4", status=2).err


def test_the_forms_offer_every_edition_with_the_newest_first():
    assert tuple(EDITION_SUMMARIES) == EDITIONS[::-1]


def test_a_running_campaign_moves_to_edition_3_and_keeps_only_the_clubs_own_numbers(database):
    rules = intrigue_rules(Source.from_text("[intrigue]\nclue = 60"), edition=2)
    campaign = Campaigns(database).new("gaul", kingdoms=2, rules=rules, seed="s")
    campaign.set_bot(["Huns"], "good")
    with pytest.raises(Refused, match="Leave last-turn out"):
        campaign.amend(Source.from_text("[intrigue]\nlast-turn = 9"), edition=3)
    assert campaign.amend(edition=3) == ["edition 2 to 3"]
    campaign.resolve(1)
    campaign.resolve(2)
    moved = campaign.rules()
    assert (moved.edition, moved.clue, moved.casing, moved.bodyguards) == (3, 60, 0, 1)


def test_a_running_campaign_moves_to_edition_2_keeps_its_numbers_and_verifies(database):
    rules = intrigue_rules(Source.from_text("[intrigue]\nclue = 60"), edition=1)
    campaign = Campaigns(database).new("gaul", "two-kings", rules=rules, seed="s")
    assert campaign.amend(edition=2) == ["edition 1 to 2"]
    with pytest.raises(Refused, match="rules have no give"):
        campaign.seat("Franks").give_orders("Franks: give Huns 500")
    campaign.resolve(1)
    assert (campaign.rules().edition, campaign.rules().clue) == (2, 60)
    head = next(iter(campaign.seat("Franks").view().sighted))
    campaign.seat("Franks").give_orders(f"Franks: give Huns 500\nFranks: bounty {head} 1000")
    campaign.resolve()
    assert to_json(campaign.seat("Huns").report())["prices"] == [
        {"head": str(head), "gold": 1000, "last_turn": 5}
    ]
    campaign.set_bot(["Huns"], "good")
    campaign.seat("Franks").give_orders("Franks: vote draw")
    campaign.resolve()
    assert campaign.status().outcome.by == "draw"
    assert verify(Source("gaul.json", campaign.export())).turns == 3
