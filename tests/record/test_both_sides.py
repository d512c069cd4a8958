"""Both devices have changed the same thing, or a file has crossed another on its way."""

import pytest

from arcani.errors import Clash, Refused
from arcani.formats.source import Source
from arcani.raid.state import Side
from arcani.referee import Campaigns, Rosters, verify
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.rosters.travel import bring_in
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
    roster_file,
)

pytestmark = pytest.mark.both_databases

NOTHING_NEW = "The file has nothing new."


def leave(club, phone):
    return Campaigns(phone).import_(file_of(club))


def bring(database, campaign, name=None, *, whole=True, **choice):
    file = campaign if isinstance(campaign, Source) else file_of(campaign, whole=whole)
    return " ".join(Campaigns(database).bring_in(file, name, **choice).notes)


def owl(database, roster="Rifles"):
    return cards(database, roster)["Owl"]


# Pay


@pytest.mark.parametrize("ends", ["here", "there", "both"])
@pytest.mark.parametrize("fights", ["here", "there"])
def test_an_agreed_result_is_paid_wherever_the_game_ends(database, phone, club, ends, fights):
    sides = {"here": club, "there": leave(club, phone)}
    fight(sides[fights], Rifles={"Owl": "heavy"})
    for campaign in sides.values() if ends == "both" else [sides[ends]]:
        campaign.end(["Alans"])
    bring(database, sides["there"])
    bring(phone, club)
    assert owl(database) == owl(phone) == (3, "heavy")
    assert verify(file_of(club)).over


def test_of_two_results_at_the_end_only_the_winner_is_paid(database, phone, club):
    away = leave(club, phone)
    for campaign, winner in ((club, "Alans"), (away, "Britons")):
        fight(campaign, winner)
        campaign.end(["Alans"])
    bring(database, away, replace=True)
    assert owl(database) == (2, "none")


@pytest.mark.parametrize(("choice", "earned"), [("replace", 2), ("keep", 0)])
def test_one_result_with_other_figures_is_asked_about_once(database, phone, club, choice, earned):
    away = leave(club, phone)
    Rosters(phone).open("Rifles").add("Recruit", points=0)
    for campaign in (club, away):
        fight(campaign)
        resolve(campaign)
    with pytest.raises(Clash, match=r"(?s)3 figures of Rifles.*4 figures of Rifles"):
        bring(database, away)
    bring(database, away, **{choice: True})
    assert bring(database, away) == NOTHING_NEW
    bring(phone, club)
    assert cards(database, "Rifles") == cards(phone, "Rifles")
    assert (owl(phone), cards(phone, "Rifles")["Recruit"]) == ((3, "none"), (earned, "none"))


@pytest.mark.parametrize("resolved", [False, True])
def test_a_side_with_a_roster_on_one_device_only_is_paid(database, phone, club, resolved):
    club.club.give_rosters("Britons", [])
    away = leave(club, phone)
    away.club.give_rosters("Britons", [new_roster(phone, "Bows").name])
    for campaign in (club, away):
        fight(campaign)
        if resolved:
            resolve(campaign)
    bring(database, away)
    resolve(club)
    assert (owl(database), owl(database, "Bows")) == ((3, "none"), (2, "none"))


def test_pay_for_a_turn_that_is_set_aside_and_never_reached_is_taken_back(database, phone, club):
    away = leave(club, phone)
    resolve(away)
    provoke(away)
    fight(away)
    resolve(away)
    club.end()
    bring(database, away, keep=True)
    assert owl(database) == (1, "none")


def test_a_rewind_that_loses_takes_back_no_pay(database, phone, club):
    for _ in range(2):
        fight(club)
        resolve(club)
        provoke(club)
    away = leave(club, phone)
    away.rewind(1)
    fight(club)
    bring(database, away, keep=True)
    assert owl(database) == (5, "none")


def test_a_result_agreed_at_home_is_paid_by_way_of_a_copy_on_the_phone(database, phone, club):
    leave(club, phone)
    fight(club)
    copy = Campaigns(phone).import_(file_of(club), "second night")
    resolve(copy)
    bring(database, copy, "marches")
    assert owl(database) == (3, "none")


def test_a_copy_that_is_joined_to_its_original_hands_its_pay_over(database, club):
    copy = Campaigns(database).import_(file_of(club), "copy")
    for campaign in (club, copy):
        fight(campaign)
        resolve(campaign)
    bring(database, copy, "marches")
    assert owl(database) == (3, "none")
    club.rewind(1)
    assert owl(database) == (1, "none")


# Settings, rulings and notes


def test_two_different_settings_of_the_clock_are_joined(database, phone, club):
    club.timetable.change("Wednesday 20:00 Europe/London")
    away = leave(club, phone)
    club.timetable.change(paused=True)
    away.timetable.change(bot_after=2)
    bring(database, away)
    assert (club.timetable.timing().deadline.paused, club.timetable.timing().bot_after) == (True, 2)


def test_a_clash_of_ties_names_both_and_keeps_the_loser_on_record(database, phone, club):
    away = leave(club, phone)
    club.club.give_rosters("Alans", [new_roster(database, "Bows").name])
    away.club.give_rosters("Alans", [new_roster(phone, "Slings").name])
    with pytest.raises(Clash, match=r"(?s)\(Bows\).*\(Slings\)"):
        bring(database, away)
    bring(database, away, replace=True)
    assert "the rosters of Alans (Bows)" in str(club.log())


def test_the_players_copy_does_not_clash_with_a_setting_changed_here(database, phone, club):
    club.timetable.change(bot_after=2)
    away = leave(club, phone)
    club.timetable.change(bot_after=3)
    away.end()
    bring(database, away, whole=False)
    assert club.timetable.timing().bot_after == 3


def test_a_clash_that_each_side_kept_is_settled_by_one_more_answer(database, phone, club):
    away = leave(club, phone)
    club.seat("Alans").give_orders("Magpie: train")
    away.seat("Alans").give_orders("Magpie: counter")
    crossing = file_of(club)
    bring(database, away, keep=True)
    bring(phone, crossing, keep=True)
    bring(database, away, keep=True)
    assert bring(database, away) == NOTHING_NEW
    bring(phone, club)
    assert list(map(str, away.seat("Alans").sheet().orders)) == ["Magpie: train"]


def test_the_hosts_ruling_for_the_dice_is_not_reversed_unasked(database, phone, club):
    club.seat("Alans").enter_battle(FIELD, "Alans")
    away = leave(club, phone)
    club.settle_battle(FIELD, None)
    away.seat("Britons").confirm_battle(FIELD)
    with pytest.raises(Clash, match="the ruling that dice settle"):
        bring(database, away)


def test_a_rewind_elsewhere_takes_a_latecomers_notes_only_if_told_to(database, phone, club):
    resolve(club)
    add_latecomer(database, "marches", "Celts")
    away = leave(club, phone)
    club.seat("Celts").keep_notes("Plans")
    away.rewind(1)
    with pytest.raises(Clash, match="Celts, who joined since, with any notes"):
        bring(database, away)
    bring(database, away, keep=True)
    assert club.seat("Celts").sheet().notes == "Plans"


def test_long_notes_from_both_sides_can_be_cut_bit_by_bit(database, phone, club):
    away = leave(club, phone)
    for campaign, letter in ((club, "a"), (away, "b")):
        campaign.seat("Alans").keep_notes(letter * 1500)
    bring(database, away)
    seat = club.seat("Alans")
    seat.keep_notes(seat.sheet().notes[1:])
    with pytest.raises(Refused, match="3,000"):
        seat.keep_notes(seat.sheet().notes + "!")


# The answer


def test_the_answer_tells_a_host_who_plays_nothing_of_the_others(database, phone, club):
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    provoke(club)
    away = leave(club, phone)
    away.seat("Alans").missions.begin("Owl")
    fight(away)
    away.seat("Britons").give_orders("Stoat: counter", ready=False)
    assert bring(database, away) == "Added what the players did there in the open turn."


def test_the_answer_says_that_notes_were_left_out_and_that_all_are_ready(database, phone, club):
    fight(club)
    club.resolve_when_ready()
    away = leave(club, phone)
    Seating(database, club).issue("Alans", newcomer=True)
    club.seat("Alans").give_orders("Magpie: train")
    away.seat("Alans").keep_notes("The old player's")
    away.seat("Britons").give_orders("Stoat: train")
    said = bring(database, away)
    assert "notes for Alans are another player's" in said
    assert "Everyone is ready" in said


def test_a_finished_game_offers_only_the_choice_that_it_has(arcani, phone, club):
    away = leave(club, phone)
    club.end()
    resolve(away)
    away.save_export("back.json")
    asked = arcani("campaign import back.json", status=2).err
    assert ("--keep" in asked, "--replace" in asked) == (True, False)


def test_a_report_that_was_read_at_the_hall_verifies_at_home(database, phone, club):
    away = leave(club, phone)
    resolve(club)
    bring(phone, club)
    club.unveil("map")
    kept = []
    for _ in range(2):
        kept.append(Source("report", away.seat("Alans").dispatch().encode()))
        resolve(away)
    bring(database, away)
    club.end()
    assert verify(file_of(club), reports=kept).over


def test_a_report_that_hides_a_look_fails_in_a_game_that_never_moved(phone, club):
    twin = leave(club, phone)
    club.unveil("map")
    for campaign in (club, twin):
        resolve(campaign)
    with pytest.raises(Refused, match="differs from the report"):
        verify(file_of(club), report=Source("report", twin.seat("Alans").dispatch().encode()))


def test_the_notes_of_a_figure_who_raided_stay_out_of_the_players_copy(database, club):
    Rosters(database).open("Rifles").amend("Owl", notes="Snores")
    club.seat("Alans").give_orders(THEFT)
    resolve(club)
    give(club.seat("Alans").missions.begin("Owl"))
    club.end()
    assert b"Snores" not in club.export()


# Rosters


@pytest.fixture
def rifles(database, phone):
    """The same roster here and on the phone."""
    home = new_roster(database, "Rifles")
    bring_in(phone, roster_file(database, "Rifles"))
    return home, Rosters(phone).open("Rifles")


def join(to, source, **choice):
    file = source if isinstance(source, Source) else roster_file(source, "Rifles")
    return bring_in(to, file, "Rifles", **choice)[1].text


def test_two_opposite_answers_do_not_set_aside_both_results(database, phone, rifles):
    for roster, result in zip(rifles, ("won", "lost"), strict=True):
        roster.finish(result, scenario="Mill")
    crossing = roster_file(database, "Rifles")
    join(database, phone, keep=True)
    join(phone, crossing, keep=True)
    with pytest.raises(Clash, match="for one scenario"):
        join(database, phone)
    join(database, phone, keep=True)
    join(phone, database)
    assert owl(database) == owl(phone) == (3, "none")


def test_the_same_deeds_in_another_order_count_once_unasked(database, phone, rifles):
    for roster, skills in zip(rifles, (("evade", "bluff"), ("bluff", "evade")), strict=True):
        roster.finish("won", scenario="Mill")
        for skill in skills:
            roster.learn("Owl", skill)
    join(database, phone)
    assert rifles[0].card("Owl").figure == rifles[1].card("Owl").figure


@pytest.mark.parametrize("first", [0, 1])
def test_a_scenario_played_twice_on_one_side_is_paid_twice(database, phone, rifles, first):
    for side in (first, 1 - first, 1):
        rifles[side].finish("won", scenario="Mill")
    join(database, phone)
    assert owl(database) == (5, "none")


def test_a_repeat_that_each_side_took_out_still_counts_once(database, phone, rifles):
    for roster in rifles:
        roster.finish("won", scenario="Mill")
    join(phone, database)
    rifles[0].undo()
    join(database, phone)
    join(phone, database)
    assert owl(database) == owl(phone) == (3, "none")


def test_an_unnamed_game_may_be_the_other_sides_named_one(database, phone, rifles):
    rifles[0].finish("won")
    rifles[1].finish("won", scenario="Mill")
    with pytest.raises(Clash, match="for one scenario"):
        join(database, phone)


def test_two_unnamed_games_of_different_figures_are_both_paid(database, phone, rifles):
    rifles[0].finish("won", ["Owl"])
    rifles[1].finish("lost", ["Pip"])
    join(database, phone)
    assert [points for points, _ in cards(database, "Rifles").values()] == [3, 2, 1]


@pytest.mark.parametrize(("choice", "wounds"), [("keep", "dead"), ("replace", "light")])
def test_a_corrected_slip_does_not_undo_a_death_elsewhere(database, phone, rifles, choice, wounds):
    for roster, state in ((rifles[0], "dead"), (rifles[1], "dead"), (rifles[1], "light")):
        roster.amend("Owl", wounds=state)
    with pytest.raises(Clash, match="dead on one side"):
        join(database, phone)
    join(database, phone, **{choice: True})
    join(phone, database)
    assert owl(database) == owl(phone) == (1, wounds)


def test_the_question_names_all_that_a_table_changed(database, phone, rifles):
    rifles[0].import_file(Source("t.csv", b"name,points,weapon\nOwl,1,Pike\nPip,4,Axe\nFox,3,Bow"))
    rifles[1].amend("Owl", weapon="Sword")
    with pytest.raises(Clash, match="and so Fox, with the changes to Owl and Pip"):
        join(database, phone)


def test_the_wrong_file_and_the_same_file_change_nothing(database, phone, rifles):
    before = roster_file(database, "Rifles")
    new_roster(phone, "Pikes").add("Hans")
    assert "nothing was taken" in join(database, roster_file(phone, "Pikes"), keep=True)
    assert join(database, phone) == NOTHING_NEW
    assert roster_file(database, "Rifles").data == before.data


def test_a_debt_is_announced_is_not_copied_and_can_be_cleared(database, phone, rifles):
    home, away = rifles
    home.finish("won", scenario="Mill")
    join(phone, database)
    home.undo()
    for _ in range(3):
        away.learn("Owl", "evade")
    assert "Owl owes 2 points" in join(database, phone)
    home.copy("Owl", "Twin")
    home.amend("Owl", points=0)
    assert owl(database) == cards(database, "Rifles")["Twin"] == (0, "none")


def test_a_raids_receipt_follows_a_death_that_was_rewound(database, club):
    raid = Raids(database).new("mill", "mill", Pick("Rifles", ["Owl"]))
    fight(club, Rifles={"Owl": "dead"})
    resolve(club)
    give(raid)
    assert "dead already" in repr(raid.known_to(Side.RAIDERS))
    club.rewind(1)
    assert "The roster has it" in repr(raid.known_to(Side.RAIDERS))
