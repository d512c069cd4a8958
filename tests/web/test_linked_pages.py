"""Every page that a link opens: it prints without the link, and closes quietly when that ends."""

import re

import pytest
from playwright.sync_api import expect

from arcani.referee.links import HOST, Links
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.links import Grant, Role
from arcani.web.features import WEB
from tests.campaigns.clubs import club_of_six
from tests.web.routes import ROUTES

PUBLIC = ("/api/", "/calculator", "/rules", "/health", "/pictures/")
PAGES = [one.path for one in ROUTES if one.method == "GET" and not one.path.startswith(PUBLIC)]
GRANTS = {
    "host": HOST,
    "play": Grant(Role.SEAT, "club", "Alans"),
    "briefing": Grant(Role.SEAT, "club", "Alans"),
    "rules": Grant(Role.SEAT, "club", "Alans"),
    "watch": Grant(Role.SPECTATOR, "club"),
    "join": Grant(Role.INVITATION, "club"),
    "roster": Grant(Role.ROSTER, "Rifles"),
    "raids": Grant(Role.ROSTER, "Rifles"),
    "opponent": Grant(Role.OPPONENT, "Rifles"),
    "raid": Grant(Role.RAID, "Mill", "raiders"),
    "raid/invitation": Grant(Role.RAID_INVITATION, "Mill", "sentries"),
}
"""What opens a page, by its path or the first part of that."""

PRINT_BUTTONS = {
    "raids/static/sheet.js": [("/raids", "Plan and briefings"), ("/raid", "Briefing")],
    "rosters/static/paper.js": [("/roster/print",)],
    "rules/static/aid.js": [("/rules/aid",)],
    "club/static/evening.js": [("/briefing",)],
    "club/static/host.js": [("/host/club", "Open them to print", "Open, and tell the players")],
    "campaigns/static/host/handout.js": [("/host/campaign", "Make all")],
}
"""For each script with a Print button, its pages and the buttons that lead to it."""

_NOTE_THE_ADDRESS = """window.print = () => (document.body.dataset.printed = location.href)"""
_ASK_AGAIN = """() => import("/static/api.js")
    .then(({ api }) => api("POST /api/links/share", { body: {} }))
    .catch(() => {})"""
_STIR = """async () => {
  for (const name of ["storage", "resize", "online", "click", "beforeprint"]) {
    dispatchEvent(new Event(name));
  }
  document.dispatchEvent(new Event("visibilitychange"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


@pytest.fixture
def link_to(database):
    """Issues a link to the page at a path."""
    club_of_six(database)
    sample_roster(database, "Rifles")
    Raids(database).new(
        "Mill", "mill", Pick("Rifles", ["Rifleman Owl"]), terms=Terms(automatic=False)
    )

    def issue(path):
        grant = GRANTS.get(path[1:]) or GRANTS[path.split("/")[1]]
        query = "?name=club" if grant == HOST and path != "/host/editor" else ""
        return f"{path}{query}#{Links(database).issue(grant).partition('#')[2]}"

    return issue


def scripts_with(pattern):
    scripts = (one for one in WEB.rglob("*.js") if re.search(pattern, one.read_text("utf-8")))
    return {one.relative_to(WEB).as_posix() for one in scripts}


def test_every_script_that_prints_does_so_through_print_page_and_is_tried_here():
    assert scripts_with(r"\bprint\(") == {"static/link.js", "pocket/static/frame.js"}
    assert scripts_with(r"\bprintPage\b") == {"static/link.js", *PRINT_BUTTONS}


def test_no_print_button_prints_the_link(visit, link_to):
    page = visit("/")
    page.add_init_script(_NOTE_THE_ADDRESS)
    for path, *buttons in (way for ways in PRINT_BUTTONS.values() for way in ways):
        page.goto(link_to(path))
        for name in (*buttons, "Print"):
            page.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        expect(page.locator("body")).to_have_attribute("data-printed", re.compile(f"{path}[^#]*$"))


def test_a_printed_page_has_its_link_back_after_a_touch_or_a_reload(visit, link_to):
    page = visit(link_to("/roster"))
    address = page.url
    page.get_by_role("button", name="Rifleman Owl").click()
    for use in (lambda: page.keyboard.press("Shift"), page.reload):
        page.pdf()
        expect(page).to_have_url(address.partition("#")[0])
        use()
        expect(page).to_have_url(address)
    expect(page.get_by_role("link", name="Play a raid")).to_be_visible()


def test_every_page_prints_without_its_link_and_closes_without_an_error(visit, link_to):
    page = visit("/", tolerate=["401"])
    closed = page.get_by_role("heading", name="This page is closed to you")
    for path in PAGES:
        link = link_to(path)
        page.goto(link)
        expect(page.locator("main :is(h1, h2, button, a):visible").first).to_be_visible()
        assert link.partition("#")[2].encode() not in page.pdf(page_ranges="1"), path
        expect(page).not_to_have_url(re.compile("#"))

        link_to(path)
        page.evaluate(_ASK_AGAIN)
        expect(closed).to_be_visible()
        page.evaluate(_STIR)
        expect(page).to_have_title("Arcani")
        page.reload()
        page.evaluate(_ASK_AGAIN)
        expect(closed).to_be_visible()
