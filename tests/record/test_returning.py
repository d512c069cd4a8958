"""A campaign goes to the hall as one file, and bringing it back adds to the record."""

import json
import re

import pytest

from arcani.errors import Conflict
from arcani.raid.orders import Verb
from arcani.raid.state import Side
from arcani.referee import Campaigns, Rosters, verify
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import Links
from tests.record.clubs import (
    FIELD,
    THEFT,
    cards,
    fight,
    file_of,
    give,
    new_roster,
    provoke,
    resolve,
)

pytestmark = pytest.mark.both_databases


@pytest.fixture
def away(club, phone):
    return Campaigns(phone).import_(file_of(club))


@pytest.fixture
def back(database, away):
    """Bring the phone's game back, and return what the answer says."""

    def bring(whole=False, **choice):
        return " ".join(Campaigns(database).bring_in(file_of(away, whole=whole), **choice).notes)

    return bring


def post(campaign, kingdom):
    return [letter.text for letter in campaign.seat(kingdom).post.letters()]


def notes(campaign, kingdom="Alans"):
    return campaign.seat(kingdom).sheet().notes


def orders(campaign, kingdom):
    return list(map(str, campaign.seat(kingdom).sheet().orders))


def deeds(campaign):
    return [act for _, act in verify(file_of(campaign)).interventions]


def test_a_battle_fought_at_the_hall_pays_the_rosters_once_in_both_places(
    database, phone, club, away, back
):
    fight(away, Rifles={"Owl": "dead"})
    resolve(away)
    Rosters(phone).open("Rifles").learn("Pip", "evade")
    Rosters(database).open("Rifles").add("Recruit", points=0)
    assert "turn 1" in back()
    joined = {"Owl": (1, "dead"), "Pip": (2, "none"), "Wren": (3, "none"), "Recruit": (0, "none")}
    assert (cards(database, "Rifles"), club.status().turn) == (joined, 2)
    assert cards(database, "Pikes") == cards(phone, "Pikes")

    before = club.export()
    assert "nothing new" in back()
    assert club.export() == before
    Campaigns(phone).import_(file_of(club))
    assert cards(phone, "Rifles") == joined
    club.rewind(1)
    assert cards(database, "Rifles")["Owl"] == (1, "none")


def test_letters_notes_and_orders_from_both_sides_are_all_kept(club, away, back):
    for campaign, where in ((club, "home"), (away, "the hall")):
        campaign.seat("Alans").post.write(f"From {where}", "Britons", unsigned=True)
        campaign.seat("Britons").post.write(f"Answered at {where}", answers=1)
        campaign.seat("Alans").keep_notes(f"Noted at {where}")
    club.seat("Alans").give_orders("Magpie: train")
    away.seat("Britons").give_orders("Stoat: counter")
    back()
    here, there = ["From home", "Answered at home"], ["From the hall", "Answered at the hall"]
    assert post(club, "Alans") == here + there
    assert [one.answers for one in club.seat("Alans").post.letters()] == [None, 1, None, 3]
    assert notes(club) == "Noted at home\nNoted at the hall"
    assert (orders(club, "Alans"), orders(club, "Britons")) == (
        ["Magpie: train"],
        ["Stoat: counter"],
    )


def test_what_changed_on_one_side_only_is_taken_unasked_trip_after_trip(phone, club, away, back):
    for words in ("Magpie: train", "Magpie: counter", "Magpie: train"):
        away.seat("Alans").give_orders(words)
        away.seat("Alans").keep_notes(words)
        back()
        assert (orders(club, "Alans"), notes(club)) == ([words], words)
    club.seat("Alans").keep_notes("")
    back()
    Campaigns(phone).import_(file_of(club))
    assert notes(club) == notes(away) == ""


@pytest.mark.parametrize("whole", [False, True])
def test_a_game_that_ended_at_the_hall_keeps_every_private_word(database, club, away, back, whole):
    for campaign, where in ((club, "home"), (away, "the hall")):
        campaign.seat("Alans").post.write(f"From {where}", "Britons")
        campaign.seat("Alans").post.write(f"To all from {where}", "all", unsigned=True)
        campaign.seat("Britons").keep_notes(f"Noted at {where}")
    fight(away)
    away.end()
    said = back(whole)
    assert club.status().outcome
    assert cards(database, "Rifles")["Owl"] == (3, "none")
    assert {"From home", "To all from the hall"} <= set(post(club, "Britons"))
    assert ("players' copy" in said) != whole
    back(whole=True)
    assert len(post(club, "Britons")) == 4
    assert notes(club, "Britons") == "Noted at home\nNoted at the hall"
    verify(file_of(club))


def test_the_players_copy_of_a_finished_game_holds_no_roster_or_private_word(database, club):
    Rosters(database).open("Rifles").amend("Owl", notes="Snores")
    club.seat("Alans").keep_notes("Plans")
    club.seat("Alans").post.write("Whispers", "Britons")
    club.end()
    for word in (b"Snores", b"Plans", b"Whispers"):
        assert (word in club.export(), word in club.export(whole=True)) == (False, True)
    assert "warning" in json.loads(club.export(whole=True))


def test_a_seats_new_player_never_sees_the_old_players_notes(database, club, away, back):
    away.seat("Alans").keep_notes("The old player's plans")
    Seating(database, club).issue("Alans", newcomer=True)
    club.seat("Alans").keep_notes("Mine")
    back(replace=True)
    assert notes(club) == "Mine"


def test_a_seat_handed_over_at_the_hall_shuts_out_its_old_player(database, phone, club, away, back):
    token = Seating(database, club).issue("Alans").partition("#")[2]
    club.seat("Alans").keep_notes("The old player's plans")
    Seating(phone, away).issue("Alans", newcomer=True)
    away.seat("Alans").keep_notes("Mine")
    away.set_bot("Britons")
    said = back()
    assert (notes(club), Links(database).look_up(token)) == ("Mine", None)
    assert "Alans has a new player" in said
    assert "good bot now plays Britons" in said


@pytest.mark.parametrize("choice", ["replace", "keep"])
def test_two_results_for_one_battle_are_asked_about_and_the_loser_stays_on_record(
    database, phone, club, away, back, choice
):
    fight(club, "Alans")
    fight(away, "Britons", Rifles={"Pip": "heavy"})
    for campaign in (club, away):
        resolve(campaign)
    away.seat("Alans").post.write("From the hall", "Britons")
    before = club.export()
    with pytest.raises(Conflict, match=r"(?s)If the file wins.*turn 1.*If this copy wins.*turn 1"):
        back()
    assert club.export() == before

    back(**{choice: True})
    assert post(club, "Britons") == ["From the hall"]
    wounded = (2, "heavy") if choice == "replace" else (3, "none")
    assert cards(database, "Rifles")["Pip"] == wounded
    assert ("rewind" in deeds(club)) == (choice == "replace")
    assert b'"winner": "Britons"' in club.export()
    assert b'"winner": "Alans"' in club.export()
    assert "nothing new" in back()
    Campaigns(phone).import_(file_of(club))
    assert (away.world(), cards(phone, "Rifles")) == (club.world(), cards(database, "Rifles"))
    verify(file_of(away))


def test_two_results_in_one_open_turn_are_asked_about(club, away, back):
    fight(club, "Alans")
    fight(away, "Britons")
    with pytest.raises(Conflict, match=r"(?s)won by Alans.*won by Britons"):
        back()
    back(replace=True)
    assert club.battles()[0].result.winner == "Britons"
    assert "won by Alans" in str(club.log())


def test_orders_given_here_for_a_turn_that_the_file_has_played_are_asked_about(club, away, back):
    club.seat("Alans").give_orders("Magpie: train")
    resolve(away)
    with pytest.raises(Conflict, match="the orders of Alans for turn 1") as clash:
        back()
    assert "Magpie" not in str(clash.value)
    back(replace=True)
    assert club.status().turn == 2
    assert "Alans/Magpie: train (for turn 1)" in str(club.log())


def test_the_question_names_no_mission_or_battle_that_the_file_cannot_know_of(club, away, back):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    club.seat("Alans").missions.begin()
    provoke(club)
    fight(club)
    resolve(away)
    with pytest.raises(Conflict, match="turn 1 as played here") as clash:
        back()
    assert not re.search(f"raid|{FIELD}|Alans", str(clash.value))


def test_a_result_from_the_hall_can_reopen_a_turn_that_dice_settled(database, club, away, back):
    club.seat("Alans").give_orders("Magpie: train")
    resolve(club)
    fight(away)
    with pytest.raises(Conflict, match="won by Alans"):
        back()
    back(replace=True)
    assert (club.status().turn, orders(club, "Alans")) == (1, ["Magpie: train"])
    club.resolve(1)
    assert cards(database, "Rifles")["Owl"] == (3, "none")


def test_an_edit_here_is_undone_by_a_rewind_and_the_question_names_who_would_leave(
    database, club, away, back
):
    add_latecomer(database, "marches", "Celts")
    resolve(away)
    with pytest.raises(Conflict, match="Celts"):
        back()
    back(replace=True)
    assert (club.world(), club.status().kingdoms) == (away.world(), ("Alans", "Britons"))
    assert deeds(club) == ["edit", "rewind", "import"]


def test_rewinds_and_looks_at_the_hall_come_back_on_record(club, away, back):
    club.unveil("map")
    resolve(away)
    away.unveil("orders")
    away.rewind(1)
    resolve(away)
    back()
    assert deeds(club) == ["unveil", "unveil", "rewind", "unveil", "import"]
    resolve(away)
    back()
    assert club.world() == away.world()


def test_an_old_file_undoes_nothing_and_brings_back_no_undone_turn(database, club):
    early = file_of(club)
    resolve(club)
    late = file_of(club)
    Campaigns(database).import_(early, replace=True)
    assert club.status().turn == 2
    club.rewind(1)
    Campaigns(database).import_(late, replace=True)
    assert club.status().turn == 1


def test_a_lost_raid_is_not_offered_again_on_either_side(database, phone, club):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    give(club.seat("Alans").missions.begin("Owl"), Verb.WAIT)
    away = Campaigns(phone).import_(file_of(club))
    assert away.seat("Alans").missions.current().state == "begun"
    give(away.seat("Alans").missions.raid())
    Campaigns(database).import_(file_of(away))
    assert club.seat("Alans").missions.current().state == "over"
    resolve(club)
    assert cards(database, "Rifles")["Owl"] == (2, "none")


def test_a_raid_lost_here_and_won_at_the_hall_is_asked_about_and_stays_on_record(
    database, phone, club
):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    away = Campaigns(phone).import_(file_of(club))
    give(club.seat("Alans").missions.begin())
    away.seat("Alans").missions.begin()
    resolve(away)
    with pytest.raises(Conflict, match="a raid in turn 2"):
        Campaigns(database).import_(file_of(away))
    club.seat("Alans").missions.raid().known_to(Side.RAIDERS)
    Campaigns(database).import_(file_of(away), replace=True)
    assert club.seat("Alans").missions.raid(2).known_to(Side.RAIDERS).view.winner is Side.RAIDERS
    assert "raid of Alans" in str(club.log())
    assert "import-aside" in deeds(club)


def test_a_rolled_mission_is_not_offered_after_a_move_and_a_rewind(phone, club):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    resolve(club)
    away = Campaigns(phone).import_(file_of(club))
    away.rewind(2)
    assert away.seat("Alans").missions.current().state == "spent"


def test_a_roster_deleted_here_stays_deleted_unless_it_fought_at_the_hall(
    database, club, away, back
):
    Rosters(database).delete("Rifles")
    new_roster(database, "Rifles")
    back()
    assert list(Rosters(database).sizes()) == ["Pikes", "Rifles"]
    fight(away)
    resolve(away)
    assert "Rifles 2" in back()
    assert cards(database, "Rifles 2")["Owl"] == (3, "none")
    assert cards(database, "Rifles")["Owl"] == (1, "none")


def test_ties_made_on_both_sides_are_joined(database, phone, club, away, back):
    club.club.give_rosters("Britons", [new_roster(database, "Bows").name])
    away.club.tie("Alans", new_roster(phone, "Slings").name, "Host")
    back()
    assert club.club.night().rosters == {"Alans": ("Rifles", "Slings"), "Britons": ("Bows",)}
    assert club.club.legions("Alans") == {"Host": "Slings"}


def test_a_finished_game_takes_letters_but_no_turn(club, away, back):
    club.end()
    away.seat("Alans").post.write("Too late", "Britons")
    provoke_and_play(away)
    with pytest.raises(Conflict, match="is over"):
        back(replace=True)
    back(keep=True)
    assert (post(club, "Britons"), club.status().turn) == (["Too late"], 1)
    assert verify(file_of(club)).over


def provoke_and_play(campaign):
    resolve(campaign)
    provoke(campaign)
    campaign.settle_battle(FIELD, "Alans")


def test_the_command_asks_with_both_flags_and_says_what_changed(arcani, club, away):
    resolve(club)
    fight(away)
    resolve(away)
    away.save_export("back.json")
    asked = arcani("campaign import back.json", status=2).err
    assert "--replace" in asked
    assert "--keep" in asked
    assert "only one" in arcani("campaign import back.json --replace --keep", status=2).err
    assert "Rifles" in arcani("campaign import back.json --replace").out
