"""Files that come back to a server, and the host's backups."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from arcani.errors import Conflict
from arcani.referee.backups import back_up, restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.store import rosters
from arcani.store.database import Database
from tests.conftest import EXAMPLES
from tests.web.browsing import assert_accessible
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import open_tab, press
from tests.web.roster_taps import shows, tap


def test_a_player_is_asked_who_wins_a_real_clash(database, visit, tmp_path):
    roster = sample_roster(database, "Rifles")
    page = visit(roster.issue_link(), tolerate=["409"])
    tap(page, "More")
    with page.expect_download() as download:
        tap(page, "Save the whole roster")
    assert download.value.suggested_filename == "Rifles.roster.json"
    with closing(Database(tmp_path / "pocket.db")) as pocket:
        bring_in(pocket, download.value.path())
        Rosters(pocket).open("Rifles").amend("Drummer Pip", weapon="Fife")
        (tmp_path / "back.json").write_bytes(whole_roster(pocket, "Rifles")[1])
    roster.add("Latecomer")
    roster.amend("Drummer Pip", weapon="Bugle")

    tap(page, "Bring in a whole roster")
    asking = page.get_by_role("dialog")
    asking.get_by_label("Its file").set_input_files(tmp_path / "back.json")
    expect(asking.get_by_label("The file wins")).to_be_hidden()
    tap(asking, "Import")
    expect(asking.get_by_role("alert")).to_contain_text("Both sides changed the weapon")
    assert_accessible(page)
    asking.get_by_label("The file wins").check()
    tap(asking, "Import")
    expect(asking).to_be_hidden()
    tap(page, "Log")
    shows(page, "Set aside 1 entry.")
    assert (len(roster.sheet().figures), roster.card("Drummer Pip").figure.weapon) == (7, "Fife")


def test_a_rosters_open_page_goes_back_with_a_restore_into_an_empty_database(database, visit):
    roster = sample_roster(database, "Rifles")
    page, (file, _) = visit(roster.issue_link()), back_up(database)
    roster.add("Lost with the disk")
    shows(page, "Lost with the disk")
    with database.writing() as connection:  # as if it had never been, but the page is not told
        rosters.delete(connection, rosters.find(connection, "Rifles"))
    restore(file)
    expect(page.get_by_text("Lost with the disk")).to_be_hidden()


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
    host = visit(host_link)
    press(host, "Import")
    host.get_by_label("An export").set_input_files(played_on)
    tap(host.get_by_role("dialog"), "Import")
    expect(host.get_by_role("dialog")).to_contain_text(
        "Added turn 1 as played on the other device."
    )
    press(host, "Open it")
    expect(host.get_by_role("button", name="Rewind")).to_be_visible()
    expect(franks.locator("#subheading")).to_contain_text("Turn 2")
    open_tab(franks, "Letters")
    expect(franks.locator("#letters")).to_contain_text("From the hall")


def test_the_host_is_warned_before_a_rewind_removes_a_latecomer(database, visit, host_link, rhine):
    rhine.resolve(1)
    add_latecomer(database, "rhine", "Celts")
    host = visit(host_link)
    host.get_by_role("link", name="rhine").click()
    press(host, "Rewind")
    expect(host.get_by_role("dialog")).to_contain_text("Celts joined in turn 2.")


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
