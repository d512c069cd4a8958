"""Files that come back to a server, and the host's backups."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from arcani.errors import Conflict
from arcani.referee.backups import restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.seating import Seating
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.database import Database
from tests.conftest import EXAMPLES
from tests.web.browsing import assert_accessible
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import open_tab, press
from tests.web.roster_taps import shows, tap


def test_a_player_is_asked_before_his_file_replaces_what_changed_here(database, visit, tmp_path):
    roster = sample_roster(database, "Rifles")
    page = visit(roster.issue_link(), tolerate=["409"])
    tap(page, "More")
    with page.expect_download() as download:
        tap(page, "Save the whole roster")
    assert download.value.suggested_filename == "Rifles.roster.json"
    roster.add("Latecomer")

    tap(page, "Bring in a whole roster")
    asking = page.get_by_role("dialog")
    asking.get_by_label("Its file").set_input_files(download.value.path())
    expect(asking.get_by_label("Replace what is here")).to_be_hidden()
    tap(asking, "Import")
    expect(asking.get_by_role("alert")).to_contain_text("1 entry here that the file lacks")
    assert_accessible(page)
    assert len(roster.sheet().figures) == 7
    asking.get_by_label("Replace what is here").check()
    tap(asking, "Import")
    expect(asking).to_be_hidden()
    tap(page, "Log")
    shows(page, "It replaced 1 entry made here.")
    assert len(roster.sheet().figures) == 6


@pytest.fixture
def rhine(database):
    return frontier(database)


@pytest.fixture
def played_on(rhine, tmp_path):
    """Its export, after a turn and a letter on another device."""
    rhine.seat("Huns").post.write("Before the hall", "Franks")
    rhine.save_export(tmp_path / "out.json")
    with closing(Database(tmp_path / "pocket.db")) as pocket:
        away = Campaigns(pocket).import_(tmp_path / "out.json")
        away.resolve(1)
        away.seat("Huns").post.write("From the hall", "Franks")
        away.save_export(tmp_path / "back.json")
    return tmp_path / "back.json"


def test_a_campaign_comes_back_under_its_players_open_pages(
    database, visit, host_link, rhine, played_on
):
    franks = visit(Seating(database, rhine).issue("Franks"))
    expect(franks.locator("#subheading")).to_contain_text("Turn 1")
    host = visit(host_link, tolerate=["409"])
    press(host, "Import")
    host.get_by_label("An export").set_input_files(played_on)
    tap(host.get_by_role("dialog"), "Import")
    expect(host.get_by_role("alert")).to_contain_text("It has every turn and ruling that is here.")
    assert rhine.status().turn == 1
    host.get_by_label("Replace what is here").check()
    tap(host.get_by_role("dialog"), "Import")
    expect(franks.locator("#subheading")).to_contain_text("Turn 2")
    expect(franks.locator("#news")).to_contain_text("The host replaced the game")
    open_tab(franks, "Letters")
    expect(franks.locator("#letters")).to_contain_text("From the hall")


@pytest.mark.both_databases
def test_turns_played_here_meanwhile_are_counted_and_a_replaced_game_verifies(
    database, rhine, played_on, tmp_path
):
    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 1}]})
    rhine.resolve(1)
    rhine.resolve(2)
    before = rhine.export()
    with pytest.raises(Conflict, match="lacks 2 turns and 1 ruling"):
        Campaigns(database).import_(played_on)
    assert rhine.export() == before
    Campaigns(database).import_(played_on, replace=True)
    rhine.resolve(2)
    rhine.save_export(tmp_path / "again.json")
    assert verify(tmp_path / "again.json").turns == 2


def test_no_file_replaces_another_game_or_opens_a_finished_one_again(database, rhine, played_on):
    campaigns = Campaigns(database)
    campaigns.new("other", EXAMPLES / "frontier.toml")
    with pytest.raises(Conflict, match=r'called "other". Choose another name'):
        campaigns.import_(played_on, "other", replace=True)
    rhine.end()
    with pytest.raises(Conflict, match="is over"):
        campaigns.import_(played_on, replace=True)


def test_the_host_downloads_a_backup_and_the_players_are_told(
    database, visit, host_link, rhine, tmp_path
):
    franks, host = visit(Seating(database, rhine).issue("Franks")), visit(host_link)
    expect(host.locator("#backups")).to_contain_text("There is no backup yet.")
    assert_accessible(host)
    press(host, "Download a backup")
    with host.expect_download() as download:
        press(host, "Download, and tell the players")
    expect(host.locator("#backups")).to_contain_text("taken today. You last downloaded one today.")
    expect(franks.locator("#news")).to_contain_text("The host downloaded a backup")
    assert restore(download.value.path(), tmp_path / "spare.db").holdings.campaigns == 1
