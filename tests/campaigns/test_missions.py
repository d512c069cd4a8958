"""A kingdom's mission played as a raid a turn late: from the order to the report and a rewind."""

from dataclasses import replace

import pytest

from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.missions import raid_of_plot
from arcani.declared import to_json
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, with_raids
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import site_for_mission
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue import Name, Rank
from arcani.intrigue.orders.mission import escape_chance
from arcani.intrigue.orders.raiding import RaidResult
from arcani.intrigue.world import Plot
from arcani.raid.alarm import Alarm
from arcani.raid.checks import Scene
from arcani.raid.ending import FightResult
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Phase, Raider, Side
from arcani.referee.bridge.mission_setup import mission_rules
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.record.raided import result_of
from arcani.referee.campaigns.transactions import reading
from arcani.referee.envelope import Unverified
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.entries import Resolve
from tests.conftest import EXAMPLES
from tests.intrigue.stage import Game, house

RULES = with_raids(intrigue_rules(edition=2))
THEFT = "Wulfram: steal 0906\nFranks: raid Wulfram"


@pytest.fixture(autouse=True)
def _one_solving(monkeypatch):
    """Fitting takes seconds, and has tests of its own."""
    monkeypatch.setattr(
        "arcani.analysis.raids.missions._nearest", lambda setup, *_: replace(setup, hardship=-15)
    )


def set_up(database, orders=THEFT, huns=""):
    campaign = Campaigns(database).new("rhine", EXAMPLES / "frontier.toml", rules=RULES, seed="r")
    campaign.seat("Franks").give_orders(orders)
    campaign.seat("Huns").give_orders(huns)
    campaign.resolve(1)
    return campaign


def told(campaign, kingdom):
    return {event["kind"]: event for event in to_json(campaign.seat(kingdom).report())["events"]}


def give(raid, verb, target=""):
    view = raid.known_to(Side.RAIDERS).view
    raid.give_orders(Side.RAIDERS, view.turn, [Order(view.figures[0].name, verb, target)])


def test_a_raid_that_is_not_begun_is_rolled_and_holds_up_nothing(database):
    campaign = set_up(database)
    assert campaign.seat("Franks").missions.current().state == "waiting"
    assert campaign.seat("Huns").missions.current() is None
    assert campaign.status().battles_awaited == 0
    campaign.resolve(2)
    assert told(campaign, "Franks")["raid-over"]["played"] is False
    assert "steal" in told(campaign, "Franks")


def test_a_raid_that_is_given_up_fails_and_one_that_is_left_is_played_out(database):
    campaign = set_up(database)
    give(campaign.seat("Franks").missions.begin(), Verb.LEAVE)
    campaign.resolve(2)
    assert told(campaign, "Franks")["steal"]["success"] is False
    Campaigns(database).delete("rhine")

    campaign = set_up(database)
    raid = campaign.seat("Franks").missions.begin()
    raid.give_orders(Side.RAIDERS, 1, [raid.suggestions()[0].order])
    campaign.resolve(2)
    assert raid.known_to(Side.RAIDERS).view.winner is Side.RAIDERS
    assert told(campaign, "Franks")["steal"]["gold"] == 2000
    assert told(campaign, "Huns")["thief"]["gold"] == 2000


def test_guards_add_sentries_and_a_counter_spy_starts_them_wary(database):
    def met(huns):
        campaign = set_up(database, "Wulfram: poison Edeco\nFranks: raid Wulfram", huns)
        view = campaign.seat("Franks").missions.begin().known_to(Side.RAIDERS).view
        Campaigns(database).delete("rhine")
        return view.site.name, len(view.rounds), view.alarm

    site, sentries, alarm = met("")
    assert (site, alarm) == ("The Banquet", Alarm.CALM)
    assert met("Scottas: guard Edeco") == (site, sentries + 1, Alarm.CALM)
    assert met("Scottas: counter") == (site, sentries, Alarm.WARY)


def test_twins_the_odds_before_it_begins_betray_no_defence(database):
    def shown(huns):
        campaign = set_up(database, "Wulfram: poison Edeco\nFranks: raid Wulfram", huns)
        missions = campaign.seat("Franks").missions
        before = missions.current(), missions.odds()
        Campaigns(database).delete("rhine")
        return before

    assert shown("") == shown("Scottas: guard Edeco") == shown("Scottas: counter")


def test_training_adds_at_most_15_points_and_he_gets_out_as_often_as_he_escapes(monkeypatch):
    monkeypatch.setattr("arcani.analysis.raids.missions._nearest", lambda setup, *_: setup)
    rules = mission_rules(skirmish_rules())
    site = site_for_mission("poison", rules.skirmish)
    plot = Plot(Name("Franks", "Ansa"), 1, "poison", Hex(1, 1), 0, 0, False, False, rank=Rank.BARON)
    made = raid_of_plot(plot, RULES, site, rules)
    trained = raid_of_plot(plot, RULES, site, rules, agent_figure("Owl", 15, site, rules))
    assert trained.setup.hardship > made.setup.hardship
    assert trained.outlook.success - made.outlook.success <= 0.15
    get_out = Scene(made.setup, made.rules).get_out(Raider("Ansa", zone=site.tasks[0].zone))
    assert get_out.chance.value == pytest.approx(escape_chance(RULES, 1).value, abs=0.05)


def test_nobody_enters_his_own_dice_or_his_own_fight(database):
    raid = set_up(database).seat("Franks").missions.begin()
    give(raid, Verb.GO, "B")
    with pytest.raises(Refused, match="Arcani rolls them all"):
        raid.give_orders(Side.RAIDERS, 2, [Order("Wulfram", Verb.GO, "E", (10,))])
    with pytest.raises(Refused, match="Arcani rolls them all"):
        raid.settle(FightResult(("Wulfram",)))


def test_it_is_in_the_export_and_is_played_again_to_verify(database):
    campaign = set_up(database)
    campaign.seat("Franks").missions.begin()
    campaign.resolve(2)
    assert verify(Source("rhine.json", campaign.export())).turns == 2
    with reading(database, "rhine") as game:
        (raid,), world, secret = game.acts(Resolve)[-1].raids, game.state(2).world, game.row.secret
    assert result_of(raid, world, secret).success
    with pytest.raises(Refused, match="end is missing"):
        result_of(replace(raid, acts=raid.acts[:-1]), world, secret)
    altered = campaign.export().replace(b'"hardship": -15', b'"hardship": 15')
    assert altered != campaign.export()
    with pytest.raises(Unverified, match="at turn 2"):
        verify(Source("rhine.json", altered))


def test_a_rewind_neither_pays_twice_nor_gives_a_second_try(database):
    roster, campaign = sample_roster(database, "Rifles"), set_up(database)
    campaign.club.tie("Franks", "Rifles")
    missions = campaign.seat("Franks").missions
    raid = missions.begin("rifleman latchkey")
    campaign.resolve(2)
    paid, record = roster.card("Rifleman Latchkey").figure.points, raid.export()
    assert paid > 0
    for turn in (2, 1):
        campaign.rewind(turn)
        assert roster.card("Rifleman Latchkey").figure.points == 0
        campaign.resolve(1)
        assert missions.current().state == "over"
        assert missions.begin().known_to(Side.RAIDERS).view.phase is Phase.OVER
        campaign.resolve(2)
        assert (roster.card("Rifleman Latchkey").figure.points, raid.export()) == (paid, record)


def test_after_a_rewind_neither_a_rolled_mission_nor_another_can_be_played(database):
    campaign = set_up(database)
    campaign.resolve(2)
    campaign.rewind(2)
    with pytest.raises(Conflict, match="before the rewind"):
        campaign.seat("Franks").missions.begin()
    Campaigns(database).delete("rhine")

    campaign = set_up(database)
    campaign.seat("Franks").missions.begin()
    campaign.rewind(1)
    campaign.seat("Franks").give_orders("Wulfram: assassinate Edeco\nFranks: raid Wulfram")
    campaign.resolve(1)
    assert campaign.seat("Franks").missions.current().state == "spent"
    campaign.resolve(2)
    assert told(campaign, "Franks")["raid-over"]["played"] is False


def test_a_kingdom_without_a_raid_or_a_roster_is_told_so(database):
    campaign = set_up(database)
    with pytest.raises(Conflict, match="no raid this turn"):
        campaign.seat("Huns").missions.begin()
    with pytest.raises(NotFound, match="no roster"):
        campaign.seat("Franks").missions.begin("Pip")


@pytest.mark.parametrize(
    "order", ["assassinate Edeco", "poison Edeco", "steal 0906", "sabotage 0906"]
)
@pytest.mark.parametrize("fate", ["unseen", "escaped", "killed"])
@pytest.mark.parametrize("success", [True, False])
def test_the_victim_learns_just_what_a_rolled_mission_would_tell(order, fate, success):
    def stage():
        people = "Franks/Ansa agent Metz 5", "Huns/Edeco baron Worms", "Huns/Bleda count Worms"
        return Game(*people, rules=house(raids=1, clue=25, sight_escapers=1))

    dice = {"dose": 2, "clue": True}
    rolled = stage().play().sight("Franks", "Huns/Edeco")
    as_rolled = {"success": success, "cornered": fate != "unseen", "escape": fate == "escaped"}
    rolled.play(f"Ansa: {order}", dice=dice | as_rolled)
    raided = stage().play(f"Ansa: {order}", "Franks: raid Ansa")
    raided.play(dice=dice, raids=[RaidResult("Franks", success, fate)])
    assert vars(raided.view("Huns")) | {"rules": 0} == vars(rolled.view("Huns")) | {"rules": 0}
    assert raided.world.characters[Name("Franks", "Ansa")].alive == (fate != "killed")
