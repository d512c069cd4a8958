"""A club's first season, from the editor to the chronicle."""

from playwright.sync_api import expect

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season.papers import read_chronicle
from arcani.referee.links import HOST, Links
from arcani.text.document import as_html
from scripts.screenshots import PHONE, Studio
from tests.web.campaigns.table import open_tab, press
from tests.web.season import organiser

_NAME = "Winter campaign"


def take(studio: Studio) -> None:
    expect.set_options(timeout=120_000)
    link = Links(studio.database).issue(HOST)
    host = studio.open(link)
    organiser.begin_on_a_picture(host)
    studio.save(host, "season-picture")
    press(host, "Sea")
    for line in (("0101", "0601"), ("0102", "0602"), ("0103", "0403"), ("0104", "0204")):
        organiser.drag(host, *line)
    press(host, "Place and move")
    organiser.fill_in(host, 4)
    press(host, "Is it fair?")
    expect(host.locator("#check")).to_contain_text("120 of 120")
    studio.save(host, "season-editor")
    organiser.start(host, _NAME)

    invitation = organiser.club_link(host, "Invitation")
    player = studio.open(invitation, PHONE)
    organiser.take_seat(player, "Orcs", "Player one")
    open_tab(player, "Orders")
    studio.save(player, "season-player")
    joining = studio.open(invitation, PHONE)
    expect(joining.locator("#seats")).to_contain_text("Player one")
    studio.save(joining, "season-invitation")
    studio.save(host, "season-host")

    game = Campaigns(studio.database).open(_NAME)
    game.set_bot(["Elves", "Dwarves", "Goblins", "Orcs"])
    for _ in range(6):
        game.resolve()
    game.seat("Orcs").post.write(
        "Whoever sends us another spy can have him back in a barrel.", ["all"]
    )
    television = studio.open(organiser.club_link(host, "Spectators' link"))
    expect(television.locator("blockquote")).to_be_attached()
    studio.save(television, "season-television")

    while not game.status().outcome:
        game.resolve()
    paper = studio.browser.new_page(viewport={"width": 800, "height": 1000})
    paper.set_content(as_html(read_chronicle(studio.database, _NAME)))
    studio.save(paper, "season-chronicle")

    site = studio.open(link.replace("#", "/site#"))
    press(site, "Start from…")
    site.locator("select[name=bundled]").select_option("magazine")
    press(site, "Begin")
    expect(site.locator("#result")).to_contain_text("has a chance of about")
    studio.save(site, "site-editor", full_page=True)
