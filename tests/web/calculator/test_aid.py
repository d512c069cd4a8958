import re

from playwright.sync_api import expect

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.conftest import EXAMPLES
from tests.web.browsing import assert_accessible


def test_the_longest_editions_aid_is_reached_from_the_rules_and_prints_on_one_sheet(
    visit, database
):
    campaign = Campaigns(database).new(
        "Rhine", EXAMPLES / "frontier.toml", rules=intrigue_rules(edition=2)
    )
    page = visit(Seating(database, campaign).issue("Franks").replace("/play", "/rules"))
    expect(page.get_by_text("the rules that Rhine is played by")).to_be_visible()
    page.get_by_role("link", name="player's aid").click()
    expect(page.get_by_role("heading", name="Player's aid for Rhine")).to_be_visible()
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert_accessible(page)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
