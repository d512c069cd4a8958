"""Uploads of text that is not Unicode."""

from urllib.parse import unquote

from playwright.sync_api import expect

from arcani.referee import Rosters

CZECH = "name,language,points\r\nSergeant Grubb,Albion,0\r\nDvořák,Albion,0\r\n".encode("cp1250")


def create(host, query=""):
    files = {"figures": ("czech.csv", CZECH)}
    return host.post(f"/api/rosters{query}", data={"name": "Rifles"}, files=files)


def names(database):
    return {figure.name for figure in Rosters(database).open("Rifles").sheet().figures.values()}


def test_a_route_names_its_guess(host, database):
    answer = create(host)
    (as_read,) = names(database) - {"Sergeant Grubb"}
    for told in (unquote(answer.headers["Arcani-Guess"]), answer.json()["imported"]):
        assert "Read as Windows-125" in told
        assert as_read in told


def test_a_route_reads_the_encoding_that_is_named(host, database):
    assert "Arcani-Guess" not in create(host, "?encoding=cp1250").headers
    assert "Dvořák" in names(database)


def test_a_refusal_names_the_guess_that_may_have_caused_it(host):
    files = {"rules": ("club.toml", "[skirmish]\nété = 1\n".encode("cp1252"))}
    answer = host.post("/api/rosters", data={"name": "Rifles"}, files=files)
    assert "club.toml: Read as " in answer.json()["error"]


def test_a_page_asks_which_spelling_is_right_before_it_stores_anything(visit, host_link, database):
    page = visit(host_link.replace("/host", "/host/rosters"), tolerate=["422"])
    page.get_by_role("button", name="New roster").click()
    page.locator("dialog [name=name]").fill("Rifles")
    file = {"name": "czech.csv", "mimeType": "text/csv", "buffer": CZECH}
    page.locator("[name=figures]").set_input_files(file)
    asking = page.get_by_role("dialog", name="Which spelling is right?")

    page.get_by_role("button", name="Create").click()
    asking.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This text is not Unicode.")).to_be_visible()

    page.get_by_role("button", name="Create").click()
    asking.get_by_label("Dvořák").check()
    asking.get_by_role("button", name="Read it so").click()
    expect(page.get_by_text("Started Rifles.")).to_be_visible()
    assert names(database) == {"Sergeant Grubb", "Dvořák"}
