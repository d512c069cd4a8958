"""Tables, pairings, briefings, and the rosters that a result pays."""

import random
from itertools import combinations

import pytest

from arcani import Conflict, Refused
from arcani.declared import to_json
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue.world import Battle
from arcani.referee import Campaigns, Rosters, verify
from arcani.referee.campaigns.club.picking import Weight, pick
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.text.briefing import briefings_in_words
from tests.campaigns.clubs import club_of_six

OWL, NETTLE, MUDLARK = "Rifleman Owl", "Corporal Nettle", "Sergeant Mudlark"


def on_table(campaign):
    return [str(battle.at) for battle in campaign.battles() if not battle.by_dice]


def told(campaign, kingdom):
    return " ".join(event["text"] for event in to_json(campaign.seat(kingdom).report())["events"])


def test_every_table_is_filled_and_then_the_weightiest_battles_have_them(database):
    campaign = club_of_six(database, 1)
    assert on_table(campaign) == ["0306"]
    campaign.club.set_tables(3)  # the city would leave two players idle
    assert on_table(campaign) == ["0606", "0906", "1206"]
    assert campaign.status().battles_awaited == 3
    assert "dice settle the battle at Burg 1" in told(campaign, "Britons")
    assert "pairings" not in str(to_json(campaign.gazette()))
    campaign.club.set_tables(None)
    assert len(on_table(campaign)) == 5
    campaign.club.set_tables(0)
    assert not campaign.resolve(1).already


def test_the_pick_is_the_best_that_brute_force_finds():
    dice = random.Random(1)

    def worth(chosen):
        return len(chosen), [sum(weights[battle][n] for battle in chosen) for n in range(5)]

    def apart(chosen):
        sides = [side for battle in chosen for side in battle.sides]
        return len(sides) == len(set(sides))

    for _ in range(60):
        sides = (dice.sample("ABCDEFGH", dice.choice([2, 2, 3])) for _ in range(9))
        battles = [Battle(Hex(n, 1), tuple(one)) for n, one in enumerate(sides, 1)]
        weights = {battle: Weight(*dice.choices(range(3), k=5)) for battle in battles}
        tables = dice.randint(1, 4)
        chosen = pick(weights.items(), tables)
        every = (c for n in range(tables + 1) for c in combinations(battles, n) if apart(c))
        assert apart(chosen)
        assert worth(chosen) == max(map(worth, every))


def test_the_host_changes_the_pairings_but_puts_nobody_at_two_tables(database):
    campaign = club_of_six(database)
    with pytest.raises(Refused, match="Alans would be at 2 tables"):
        campaign.club.pair(["0306", "0606"])
    campaign.club.pair(["0306", "1506"])
    assert [one.sides for one in campaign.club.night().pairings] == [
        ("Alans", "Britons"),
        ("Celts", "Franks"),
    ]
    assert "fight the battle at hex 1506 on the table" in told(campaign, "Celts")
    campaign.seat("Alans").enter_battle("0306", "Alans")
    with pytest.raises(Conflict, match="0306 has a result"):
        campaign.club.pair(["0606"])
    campaign.club.set_tables(3)
    assert on_table(campaign) == ["0306", "1206"]
    assert campaign.battles()[0].result.winner == "Alans"


def test_no_edit_handover_or_new_turn_overfills_the_tables(database):
    campaign = club_of_six(database, 2)
    campaign.set_bot("Alans")
    campaign.club.set_tables(2)
    campaign.set_bot("Alans", None)
    campaign.edit({"legions": [{"name": "Raiders", "kingdom": "Goths", "at": "0606"}]})
    campaign.edit({"legions": [{"name": "Host 2", "at": "0909"}, {"name": "Host 5", "at": "0909"}]})
    assert on_table(campaign) == ["0906", "1206"]
    campaign.club.set_tables(1)
    campaign.resolve(1, dice_for_battles=True)
    at_home = [{"name": f"Host {n}", "at": "0109"} for n in (1, 3)]
    campaign.edit({"legions": at_home + [{"name": f"Host {n}", "at": "1809"} for n in (4, 5)]})
    assert len(on_table(campaign)) == 1 < len(campaign.battles())


def test_a_dice_campaign_takes_to_the_table_and_its_export_keeps_the_tables(database):
    campaign = club_of_six(database, None)
    campaign.club.set_tables(2)
    assert "may be fought on the table" in told(campaign, "Goths")
    export = Source("club.json", campaign.export())
    verify(export)
    copy = Campaigns(database).import_(export, "copy")
    assert (copy.club.night().tables, on_table(copy)) == (2, on_table(campaign))


def briefed(database, kingdom, orders="", edit=None):
    """The briefing for Burg 1 on turn 2, to which Alans march while these orders are given."""
    campaign = club_of_six(database, 0)
    general = {"name": "Owain", "kingdom": "Britons", "rank": "general", "base": "Burg 1"}
    campaign.edit({"legions": [{"name": "Host 1", "at": "0305"}], "characters": [general]})
    campaign.edit({"characters": [{"name": "Spy 1", "level": 15}, *(edit or [])]})
    campaign.seat("Alans").give_orders(f"Dux 1: march 0306\n{orders}")
    campaign.resolve(1)
    campaign.club.pair(["0306"])
    words = briefings_in_words(campaign.club.briefings(kingdom))
    Campaigns(database).delete("club")
    return words


def test_a_briefing_tells_the_ground_the_roles_the_leaders_and_the_stakes(database):
    attack, defence = (
        briefed(database, side, "Spy 1: poison Owain") for side in ("Alans", "Britons")
    )
    assert "You attack Burg 1" in attack
    assert "You defend Burg 1 against Alans" in defence
    for words in (attack, defence):
        assert "Forest lies to the north" in words
        assert "Alans: Host 1. Captain Dux 1, in good health." in words
        assert "The winner holds Burg 1" in words
        assert "General Owain of Britons is" in words.partition("SUGGESTED EDGES")[2]


SPY_THERE = [{"name": "Mole", "kingdom": "Alans", "rank": "agent", "level": 1, "base": "Burg 1"}]


@pytest.mark.parametrize(
    ("secret", "edge"),
    [
        ({"orders": "Spy 1: recon 0306"}, "scouted the ground"),
        ({"edit": SPY_THERE}, "Mole is there"),
    ],
)
def test_twins_an_edge_that_one_side_cannot_know_is_only_in_the_others(database, secret, edge):
    assert edge in briefed(database, "Alans", **secret)
    assert briefed(database, "Britons", **secret) == briefed(database, "Britons")


@pytest.mark.parametrize(
    ("order", "attack", "defence"),
    [
        ("sabotage 0306", "was sabotaged", "was sabotaged"),
        ("assassinate Owain", "Your agent killed Owain", "Owain was murdered here"),
    ],
)
def test_a_deed_is_an_edge_with_no_culprit_named(database, order, attack, defence):
    assert attack in briefed(database, "Alans", f"Spy 1: {order}")
    victim = briefed(database, "Britons", f"Spy 1: {order}")
    assert defence in victim
    assert "Spy 1" not in victim


@pytest.fixture
def fought(database):
    """Alans have beaten Britons, and both agree. The turn is still open."""
    campaign = club_of_six(database, 1, rosters=["Alans", "Britons"])
    figures = {
        "alans RIFLES": {OWL: "Heavy", NETTLE: "absent"},
        "Britons rifles": {MUDLARK.lower(): "dead"},
    }
    campaign.seat("Alans").enter_battle("0306", "Alans", figures=figures)
    campaign.seat("Britons").confirm_battle("0306")
    return campaign


def standing(database, roster):
    figures = Rosters(database).open(roster).sheet().figures.values()
    return {figure.name: (figure.points, figure.wounds) for figure in figures}


def test_one_result_settles_the_map_and_pays_both_rosters_once(database, fought):
    before = standing(database, "Alans rifles")
    experience = Rosters(database).open("Alans rifles").rules().experience
    for _ in range(3):
        fought.resolve(1)
        assert fought.world().places["Burg 1"].owner == "Alans"
        winners, losers = standing(database, "Alans rifles"), standing(database, "Britons rifles")
        assert winners[OWL] == (before[OWL][0] + experience["won"], "heavy")
        assert winners[NETTLE] == before[NETTLE]
        assert losers[OWL] == (before[OWL][0] + experience["lost"], "none")
        assert losers[MUDLARK] == (before[MUDLARK][0], "dead")
        verify(Source("club.json", fought.export()))
        fought.rewind(1)
        assert standing(database, "Alans rifles") == standing(database, "Britons rifles") == before


def test_pay_that_a_roster_has_built_on_gives_way_to_another_result(database, fought):
    before = standing(database, "Alans rifles")
    fought.resolve(1)
    Rosters(database).open("Alans rifles").heal()
    fought.rewind(1)
    fought.settle_battle("0306", "Britons")
    fought.resolve(1)
    assert standing(database, "Alans rifles") == {
        n: (p + 1, "none") for n, (p, _) in before.items()
    }
    latest = Rosters(database).open("Britons rifles").log(1)[0]
    assert latest.text.startswith("club, turn 1: battle with Alans, won.")


def test_a_legion_has_its_own_roster_and_a_deleted_one_stops_nothing(database, fought):
    fought.reopen_battle("0306")
    fought.club.tie("Alans", sample_roster(database, "Guards").name, "host 1")
    assert fought.club.legions("Alans") == {"Host 1": "Guards", "Host 2": "Alans rifles"}
    with pytest.raises(Refused, match=r"No roster called .Alans rifles. is in this battle"):
        fought.settle_battle("0306", "Alans", figures={"Alans rifles": {OWL: "dead"}})
    with pytest.raises(Conflict, match="Guards is a roster of Alans"):
        fought.club.tie("Goths", "Guards")
    fought.settle_battle("0306", "Alans")
    with pytest.raises(Conflict, match="has fought this turn"):
        fought.club.tie("Alans", "Alans rifles", "Host 1")
    Rosters(database).delete("Britons rifles")
    fought.resolve(1)
    assert [len(Rosters(database).open(r).log()) for r in ("Guards", "Alans rifles")] == [2, 1]


def test_the_commands_run_an_evening(arcani, database):
    club_of_six(database, None)
    sample_roster(database, "95/60th")
    assert "Dice settle every battle" in arcani("campaign tables club").out
    assert "0306  Alans against Britons  the city of Burg 1" in arcani("campaign tables club 3").out
    battles = arcani("campaign tables club --pair 0306 --json").json["battles"]
    assert [one["at"] for one in battles if one["on_table"]] == ["0306"]
    assert "Host 1: 95/60th" in arcani("campaign tie club 'alans/host 1' 95/60TH").out
    assert "(figures from 95/60th)" in arcani("campaign briefing club britons").out
    assert "No battle to fight" in arcani("campaign briefing club goths").out
    result = f"campaign battle club 0306 --winner Alans --figure '95/60th/{OWL}=light'"
    assert f"{OWL} of 95/60th light" in arcani(result).out
    for wrong, says in {
        "tables club many": "no number of tables",
        "tables club 33": "from 0 to 32",
        "tie club Alans": "KINGDOM --none",
        "new other --kingdoms 2 --tables 1 --battles dice": "no use for tables",
    }.items():
        assert says in arcani(f"campaign {wrong}", status=2).err
