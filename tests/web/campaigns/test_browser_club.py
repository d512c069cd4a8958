"""A club night on three phones."""

from playwright.sync_api import expect

from arcani.declared import to_json
from arcani.referee import Rosters
from arcani.referee.campaigns.seating import Seating
from arcani.referee.rosters.sample_raid import sample_roster
from tests.campaigns.clubs import club_of_six
from tests.web.browsing import assert_accessible


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_host_pairs_two_players_whose_result_pays_their_rosters(database, visit, host_link):
    campaign = club_of_six(database, None, rosters=["Britons"])
    for name in ("Guards", "Rangers"):
        sample_roster(database, name)
    host = visit(host_link.replace("/host", "/host/campaign?name=club"), tolerate=["422"])
    host.get_by_role("link", name="Club night").click()
    host.get_by_label("Games at once").fill("3")
    press(host, "Fight battles on the table")
    expect(host.locator("#pairings")).to_contain_text("Table 3: Franks against Goths")
    assert "Burg" not in host.content()
    press(host, "Change the pairings")
    host.get_by_label("Alans against Britons").check()
    press(host, "Save the pairings")
    expect(host.locator("#pairings")).to_contain_text("Alans would be at 2 tables")
    for other in ("Alans against Celts", "Britons against Danes"):
        host.get_by_label(other).uncheck()
    press(host, "Save the pairings")
    expect(host.locator("#pairings")).to_contain_text("Table 1: Alans against Britons")
    press(host, "Change the rosters of Alans")
    for name in ("Guards", "Rangers"):
        host.get_by_label(name).check()
    press(host, "Save")
    expect(host.locator("#rosters")).to_contain_text("Alans: Guards, Rangers")
    press(host, "Open them to print")
    press(host, "Open, and tell the players")
    expect(host.locator("#paper .briefing")).to_have_count(4)
    assert "every side's briefing" in str(to_json(campaign.gazette()))
    assert_accessible(host)

    alans, britons = (visit(Seating(database, campaign).issue(k)) for k in ("Alans", "Britons"))
    alans.get_by_role("link", name="Briefing").click()
    expect(alans.locator(".briefing")).to_contain_text("You attack Burg 1")
    assert "#" not in alans.url
    alans.get_by_label("Host 1").select_option("Rangers")
    expect(alans.locator(".briefing")).to_contain_text("figures from Rangers")
    assert_accessible(alans)
    alans.get_by_role("link", name="Back to the map").click()
    press(alans, "Enter the result")
    alans.get_by_role("radio", name="Alans").check()
    alans.get_by_text("Wounds in Rangers").click()
    alans.get_by_label("Rifleman Owl").first.select_option("heavy")
    alans.get_by_role("dialog").get_by_role("button", name="Enter the result").click()
    expect(britons.locator("#orders")).to_contain_text("In Rangers: Rifleman Owl heavily wounded")
    press(britons, "Confirm")
    expect(host.locator("#pairings")).to_contain_text("agreed")

    campaign.resolve(1, dice_for_battles=True)
    paid = [Rosters(database).open(name).log(1)[0].text for name in ("Rangers", "Britons rifles")]
    assert "battle with Britons, won" in paid[0]
    assert "Wounded: Rifleman Owl (heavy)." in paid[0]
    assert "battle with Alans, lost" in paid[1]
