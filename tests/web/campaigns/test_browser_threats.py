"""The chances against a player's cities, on a small phone."""

from playwright.sync_api import expect

from arcani.formats import intrigue_rules
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.web.campaigns.table import card, open_tab, press
from tests.web.networks import SMALL_PHONE


def test_the_page_shows_who_could_take_a_city_and_who_is_about_to_win(database, visit):
    campaign = Campaigns(database).new("war", "two-kings", rules=intrigue_rules(edition=3))
    campaign.edit({"places": [{"name": "Troyes", "owner": "Huns"}]})
    for turn in range(1, campaign.world().victory.first_turn):
        campaign.resolve(turn)
    franks = campaign.seat("Franks")
    people = [{"name": "Ellac", "base": "Paris"}, {"name": "Sigemer", "base": "Paris"}]
    campaign.edit({"characters": people, "legions": [{"name": "Horse Archers", "at": "0504"}]})
    bid = next(one for one in franks.report().threats if one.by == ("Ellac",))

    page = visit(Seating(database, campaign).issue("Franks"), SMALL_PHONE)
    expect(page.locator("#stage .risk")).to_contain_text("%")
    open_tab(page, "Realm")
    poisoned = page.locator("#realm").get_by_role("row", name="If he is poisoned").first
    expect(poisoned).to_contain_text(f"{bid.if_poisoned['usurp'] * 100}%")
    page.locator("#realm").get_by_role("button", name="Paris City of Franks").click()
    expect(card(page)).to_contain_text("Huns, this turn: Ellac")
    expect(card(page)).to_contain_text("Huns, this turn: Horse Archers")
    page.keyboard.press("Escape")
    expect(card(page)).to_be_hidden()
    open_tab(page, "Orders")
    press(page, "Suggest orders")
    expect(page.get_by_role("dialog")).to_contain_text("Huns are set to win as this turn ends")
