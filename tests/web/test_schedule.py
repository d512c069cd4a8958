import re

import pytest
from playwright.sync_api import expect

from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.campaigns.seating import Seating
from tests.unattended import conftest as unattended
from tests.unattended.conftest import WEEKLY, found, join_battle
from tests.web.browsing import assert_accessible
from tests.web.conftest import client_of

clock, receiver, rhine = unattended.clock, unattended.receiver, unattended.rhine

RHINE = "/api/host/campaigns/rhine"


def test_each_player_sees_the_deadline_in_their_own_zone(rhine, database, visit, clock):
    link = Seating(database, rhine).issue("Saxons")
    page = visit(link, timezone_id="America/New_York", locale="en-US")
    deadline = page.locator("#deadline")
    expect(deadline).to_have_text(re.compile(r"Due Wed, Oct 21, 3:00\sPM EDT"))
    assert_accessible(page)
    join_battle(rhine)
    clock.advance(weeks=2)
    expect(deadline).to_contain_text("waits for a table battle")


def test_the_host_sets_everything_on_one_page(database, clock, visit, host_link, receiver):
    campaign = found(database, "rhine")
    link = host_link.replace("#", "/campaign?name=rhine#")
    page = visit(link, timezone_id="Europe/London", locale="en-GB", tolerate=["422"])
    page.get_by_role("link", name="Deadlines and notices").click()
    page.get_by_label("Turns close").fill("Wensday 8pm")
    page.get_by_label("Missed turns").fill("2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean Wednesday?")
    page.get_by_label("Turns close").fill("weekemds 8pm")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean weekends?")
    page.get_by_label("Turns close").fill("Friday 20:00 America/Chicago")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Time zone")).to_have_value("America/Chicago")
    page.get_by_label("Turns close").fill("off")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/London")
    page.get_by_label("Turns close").fill("wed 8pm")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Extend").click()
    page.get_by_role("button", name="Extend it").click()
    expect(page.locator("#deadline")).to_contain_text("22 Oct, 20:00 BST")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#deadline")).to_contain_text("paused")
    timing = campaign.timetable.timing()
    assert (timing.deadline.schedule, timing.bot_after) == (WEEKLY, 2)

    page.get_by_role("button", name="Add an address").click()
    page.get_by_label("Apprise address").fill(receiver.address("huns"))
    page.get_by_label("Who reads it").select_option("Huns")
    page.get_by_role("button", name="Add it").click()
    page.get_by_role("button", name="Send a trial").click()
    expect(page.locator("#channels")).to_contain_text("Last sent")
    assert receiver.titles("huns") == ["rhine: a trial"]

    receiver.status = 500
    campaign.resolve(1)
    list(deliver(database))
    expect(page.locator("#channels .notice")).to_contain_text("500")
    assert "hunter2" not in page.content()
    assert_accessible(page)
    page.get_by_role("link", name="Back to rhine").click()
    expect(page.get_by_text("needs your attention")).to_be_visible()


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "notices"), ("POST", "notices"), ("DELETE", "notices/1"), ("PATCH", "schedule")],
)
def test_no_player_reaches_the_addresses_or_the_clock(rhine, database, app, method, path):
    player = client_of(app, Seating(database, rhine).issue("Huns"))
    assert player.request(method, f"{RHINE}/{path}", json={}).status_code == 403


def test_the_api_and_the_command_tell_one_timing(rhine, host, arcani):
    changed = host.patch(f"{RHINE}/schedule", json={"extend": "2 days", "turn": 1})
    assert changed.json() == arcani("campaign schedule rhine --json").json
    assert host.patch(f"{RHINE}/schedule", json={"remind_hours": 10**30}).status_code == 422
    assert host.delete(f"{RHINE}/notices/{10**30}").status_code == 404
