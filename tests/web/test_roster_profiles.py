"""A figure's profile on the roster's pages, and the question about a table's points."""

from playwright.sync_api import expect

from arcani.referee.rosters.roster import Rosters
from tests.web.roster_taps import arrives, shows, tap

ARMY = b"name,race,Points,Melee,Traits\nFen,Orc,57,+1,\nMarl,Ogre,38,+2,Slow"


def choose_army(page, caption):
    file = {"name": "army.csv", "mimeType": "text/csv", "buffer": ARMY}
    page.get_by_label(caption).set_input_files(file)


def test_a_player_brings_in_an_army_list_and_edits_and_prints_a_profile(database, visit):
    roster = Rosters(database).create("Orcs")
    page = visit(roster.issue_link(), tolerate=["422"])
    tap(page, "More")
    choose_army(page, "A CSV, xlsx or ods file")
    tap(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("Choose which they are.")
    assert not roster.sheet().figures
    page.get_by_label("What each figure costs").check()
    tap(page, "Import")
    arrives(page, "Orcs", audit=False)

    tap(page, "Fen", "Card")
    expect(page.locator(".profile")).to_have_text("Points57Melee+1")
    tap(page, "Edit")
    page.get_by_label("Melee").fill("")
    page.get_by_label("Traits").fill("<b>Bold</b>")
    page.get_by_label("New column").fill("Hat")
    tap(page, "Save")
    shows(page, "A new column needs a heading and a text.")
    page.get_by_label("Its text").fill("Shako")
    roster.amend("Fen", profile={"Points": "60"})
    tap(page, "Save")
    edited = "Points60Traits<b>Bold</b>HatShako"
    expect(page.locator(".profile")).to_have_text(edited)
    arrives(page, "Fen")

    page.goto(page.url.replace("/roster", "/roster/print"))
    expect(page.locator(".paper-card .profile").first).to_have_text(edited)


def test_the_host_is_asked_afresh_for_each_file(database, visit, host_link):
    host = visit(host_link.replace("/host", "/host/rosters"), tolerate=["422"])
    tap(host, "New roster")
    host.get_by_label("Name").fill("Orcs")
    for _ in range(2):
        choose_army(host, "Figures")
        expect(host.get_by_role("radio")).to_have_count(0)
        tap(host, "Create")
        host.get_by_label("Skill points that he may spend").check()
    tap(host, "Create")
    expect(host.get_by_role("region", name="Orcs")).to_contain_text("2 figures")
    assert Rosters(database).open("Orcs").card("Fen").figure.points == 57
