"""A figure, a roster and a campaign stay themselves, whatever they are called or numbered."""

import pytest

from arcani.errors import NotFound
from arcani.referee import Campaigns, Rosters, restore
from arcani.referee.backups import back_up
from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.rosters.travel import bring_in
from tests.record.clubs import (
    FIELD,
    another_database,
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


def test_a_raid_pays_its_own_figure_when_two_copies_each_added_a_fourth(database, phone):
    rifles = new_roster(database, "Rifles")
    bring_in(phone, roster_file(database, "Rifles"))
    rifles.add("Ours", points=0)
    Rosters(phone).open("Rifles").add("Theirs", points=0)
    raid = Raids(database).new("mill", "mill", Pick("Rifles", ["Ours"]))
    bring_in(database, roster_file(phone, "Rifles"), replace=True)
    give(raid)
    now = cards(database, "Rifles")
    assert (now["Ours"], now["Theirs"]) == ((1, "none"), (0, "none"))


@pytest.mark.parametrize("agreed", [True, False])
def test_a_result_follows_a_renamed_figure_and_pays_no_newcomer(database, club, agreed):
    club.seat("Alans").enter_battle(FIELD, "Alans", figures={"Rifles": {"Owl": "dead"}})
    if agreed:
        club.seat("Britons").confirm_battle(FIELD)
    rifles = Rosters(database).open("Rifles")
    rifles.amend("Owl", name="Hoot")
    rifles.add("Owl", points=0)
    club.seat("Britons").confirm_battle(FIELD)
    resolve(club)
    now = cards(database, "Rifles")
    assert (now["Hoot"], now["Owl"], now["Pip"]) == ((1, "dead"), (0, "none"), (3, "none"))


def test_a_new_roster_under_a_deleted_ones_name_is_neither_tied_nor_paid(database, club):
    fight(club)
    Rosters(database).delete("Rifles")
    new_roster(database, "Rifles")
    assert club.club.night().rosters["Alans"] == ()
    resolve(club)
    assert cards(database, "Rifles")["Owl"] == (1, "none")


def test_a_campaign_and_its_copy_each_pay_for_their_own_battles(database, club):
    copy = Campaigns(database).import_(file_of(club), "copy")
    copy.club.tie("Alans", "Rifles")
    for campaign, points in ((club, 3), (copy, 5)):
        fight(campaign)
        resolve(campaign)
        assert cards(database, "Rifles")["Owl"] == (points, "none")
    copy.rewind(1)
    assert cards(database, "Rifles")["Owl"] == (3, "none")


def test_what_was_fought_before_a_copy_was_made_is_paid_once_between_them(database, club):
    fight(club)
    resolve(club)
    provoke(club)
    fight(club)
    copy = Campaigns(database).import_(file_of(club), "copy")
    copy.club.tie("Alans", "Rifles")
    steps = (lambda: resolve(copy), lambda: resolve(club), lambda: copy.rewind(1))
    for step in (*steps, lambda: resolve(copy)):
        step()
        assert cards(database, "Rifles")["Owl"] == (5, "none")


def test_a_copy_goes_on_paying_once_its_original_is_deleted(database, club):
    fight(club)
    resolve(club)
    file = Campaigns(database).import_(file_of(club), "spare")
    Campaigns(database).delete("marches")
    provoke(file)
    fight(file)
    resolve(file)
    assert cards(database, "Rifles")["Owl"] == (5, "none")


def test_a_plain_restore_gives_no_figures_number_out_again(database, tmp_path):
    rifles = new_roster(database, "Rifles")
    file, _ = back_up(database)
    rifles.add("Lost with the disk")
    stale = max(rifles.sheet().figures)
    restore(file, tmp_path / "new.db")
    with another_database(tmp_path / "new.db") as new:
        rifles = Rosters(new).open("Rifles")
        assert rifles.add("Newer").number == 2
        with pytest.raises(NotFound):
            rifles.amend(stale, wounds="dead")


@pytest.mark.parametrize("lost", [False, True])
def test_after_a_restore_an_unchanged_roster_comes_back_unasked(database, phone, lost):
    rifles = new_roster(database, "Rifles")
    file, _ = back_up(database)
    rifles.add("Since the backup")
    bring_in(phone, roster_file(database, "Rifles"))
    if lost:
        Rosters(database).delete("Rifles")
    restore(file, replace=True)
    bring_in(database, roster_file(phone, "Rifles"))
    assert "Since the backup" in cards(database, "Rifles")
    assert rifles.revision() < 10
