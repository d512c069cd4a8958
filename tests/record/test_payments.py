"""A result pays those who fought, once, for as long as it stands."""

import pytest

from arcani.errors import Conflict
from arcani.raid.ending import FightResult
from arcani.raid.orders import Verb
from arcani.raid.state import Hurt, Phase, Side
from arcani.referee import Rosters
from arcani.referee.campaigns.season.invitations import claim, invitation
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.skirmish import Wounds
from arcani.text.raids.reports import report_in_words, report_of
from tests.record.clubs import FIELD, THEFT, cards, fight, give, new_roster, resolve

UNPAID = dict.fromkeys(["Owl", "Pip", "Wren"], (1, "none"))


@pytest.fixture
def rifles(database, club):
    return Rosters(database).open("Rifles")


@pytest.mark.both_databases
def test_a_change_of_ties_after_a_result_or_before_a_rewind_moves_no_pay(database, club):
    fight(club, Rifles={"Owl": "heavy"})
    club.club.give_rosters("Alans", [new_roster(database, "Guards").name])
    assert club.battles()[0].rosters == ("Rifles", "Pikes")
    for _ in range(2):
        resolve(club)
        assert cards(database, "Rifles")["Owl"] == (3, "heavy")
        assert cards(database, "Guards") == UNPAID
        club.rewind(1)
        assert cards(database, "Rifles") == UNPAID
    club.settle_battle(FIELD, "Britons", figures={"Rifles": {"Pip": "dead"}})
    resolve(club)
    assert cards(database, "Rifles") == {
        "Owl": (2, "none"),
        "Pip": (1, "dead"),
        "Wren": (2, "none"),
    }
    assert cards(database, "Guards") == UNPAID


@pytest.mark.both_databases
def test_a_rewind_takes_back_pay_that_was_spent_and_loses_nothing_done_since(
    database, club, rifles
):
    fight(club, Rifles={"Owl": "heavy", "Pip": "dead"})
    resolve(club)
    for _ in range(3):
        rifles.learn("Owl", "evade")
    rifles.heal()
    since = rifles.sheet().figures
    club.rewind(1)
    assert cards(database, "Rifles") == UNPAID | {"Owl": (-2, "none")}
    assert rifles.card("Owl").figure.skills == {"evade": 3}
    resolve(club)
    assert rifles.sheet().figures == since


def test_a_debt_is_shown_and_is_paid_off_first(arcani, database, club, rifles):
    fight(club)
    resolve(club)
    for _ in range(3):
        rifles.learn("Owl", "evade")
    club.rewind(1)
    assert "owes 2 points" in arcani("roster show Rifles").out
    rifles.finish("lost", scenario="One")
    assert cards(database, "Rifles")["Owl"] == (-1, "none")
    rifles.finish("won", scenario="Two")
    assert cards(database, "Rifles")["Owl"] == (1, "none")


def test_pay_that_its_player_undid_is_not_forced_on_him(database, club, rifles):
    fight(club)
    resolve(club)
    rifles.undo()
    resolve(club)
    club.end()
    assert cards(database, "Rifles") == UNPAID


@pytest.mark.both_databases
def test_a_rewind_past_a_latecomer_frees_his_figures_roster_and_seat(arcani, database, club):
    resolve(club)
    add_latecomer(database, "marches", "Celts")
    claim(database, "marches", "Celts", "Cerys", "key")
    club.channels.add("json://127.0.0.1:9/unused", "Celts")
    club.club.tie("Celts", new_roster(database, "Slings").name)
    legion = next(one.name for one in club.world().legions if one.kingdom == "Celts")
    both = [{"name": legion, "kingdom": "Celts", "at": "0909"}, {"name": "Host", "at": "0909"}]
    club.edit({"legions": both})
    club.settle_battle("0909", "Alans", figures={"Slings": {"Owl": "dead"}})
    resolve(club)
    assert cards(database, "Slings")["Owl"] == (1, "dead")

    assert "Celts" in arcani("campaign rewind marches --to 1").out
    assert cards(database, "Slings") == UNPAID
    club.club.tie("Britons", "Slings")
    add_latecomer(database, "marches", "Celts")
    seat = next(one for one in invitation(database, "marches").seats if one.kingdom == "Celts")
    assert (seat.free, seat.player, club.channels.all()) == (True, "", [])


def mission(club, figure="Owl"):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    return club.seat("Alans").missions.begin(figure)


def test_an_old_wound_that_was_healed_meanwhile_does_not_come_back(database, club, rifles):
    rifles.amend("Owl", wounds="heavy")
    give(mission(club))
    rifles.heal()
    resolve(club)
    assert cards(database, "Rifles")["Owl"] == (2, "none")


def test_a_light_wound_in_a_raids_fight_heals_nobody(database, rifles):
    rifles.amend("Owl", wounds="heavy")
    raid = Raids(database).new(
        "r", "gaol", Pick("Rifles", ["Owl"]), terms=Terms(seed="1", wary=True)
    )
    while (view := raid.known_to(Side.RAIDERS).view).phase is Phase.SNEAKING:
        loudest = max(view.choices, key=lambda one: one.risk.noticed if one.risk else -1).order
        give(raid, loudest.verb, loudest.target)
    raid.settle(FightResult(("Owl",), (Hurt("Owl", Wounds.LIGHT),)))
    assert cards(database, "Rifles")["Owl"][1] == "heavy"
    assert "Owl is Heavily Wounded" in report_in_words(raid.known_to(Side.RAIDERS))


@pytest.mark.both_databases
def test_ending_the_game_pays_an_agreed_result_and_a_finished_raid(database, club):
    give(mission(club, "Pip"))
    club.edit({"legions": [{"name": name, "at": FIELD} for name in ("Host", "Guard")]})
    fight(club, Rifles={"Owl": "dead"})
    club.end()
    assert cards(database, "Rifles") == {
        "Owl": (1, "dead"),
        "Pip": (4, "none"),
        "Wren": (3, "none"),
    }


def test_ending_the_game_pays_no_result_that_is_not_agreed(database, club):
    club.seat("Alans").enter_battle(FIELD, "Alans")
    club.end()
    assert cards(database, "Rifles") == UNPAID


@pytest.mark.parametrize(
    ("before", "after", "friendly", "said"),
    [
        (None, None, False, "The roster has it."),
        (lambda r: r.amend("Owl", wounds="dead"), None, False, "Owl was dead already"),
        (lambda r: r.remove("Owl"), None, False, "Owl is no longer in the roster"),
        (None, lambda r: r.undo(), False, "has been undone"),
        (None, None, True, "friendly"),
    ],
    ids=["paid", "dead", "gone", "undone", "friendly"],
)
def test_a_raids_end_says_what_the_roster_really_has(
    database, rifles, before, after, friendly, said
):
    raid = Raids(database).new("r", "mill", Pick("Rifles", ["Owl"]), terms=Terms(friendly=friendly))
    if before:
        before(rifles)
    give(raid)
    if after:
        after(rifles)
    known = raid.known_to(Side.RAIDERS)
    words = report_in_words(known)
    assert said in words
    paid = said == "The roster has it."
    assert (report_of(known).paid, "The roster has it" in words, "earns" in words) == (
        paid,
        paid,
        paid,
    )


@pytest.mark.parametrize("close", [lambda club: club.rewind(1), lambda club: club.end()])
def test_a_raid_is_played_only_while_it_is_the_open_turns_mission(club, close):
    raid = mission(club)
    close(club)
    for game in (raid, club.seat("Alans").missions.raid(2)):
        with pytest.raises(Conflict):
            give(game, Verb.WAIT)
        with pytest.raises(Conflict):
            game.suggestions()
