"""The referee's desk: through the API, and from a small phone."""

from playwright.sync_api import expect

from arcani.formats.source import Source
from arcani.intrigue import Name
from arcani.referee import Campaigns
from tests.conftest import EXAMPLES
from tests.spies.hosted import FOG, TASK, found, give
from tests.web.browsing import assert_accessible
from tests.web.campaigns.conftest import RHINE
from tests.web.campaigns.table import card, choose, press, press_hex
from tests.web.networks import SMALL_PHONE

FRONTIER = (EXAMPLES / "frontier.toml").read_text("utf-8")


def test_the_umpire_sees_all_but_the_letters_unannounced(database, host):
    fog = found(database)
    give(fog, "Excise", "Pell: recon Salt Barn", "Quill: task Watch the quay")
    assert host.get(FOG).json()["waiting"] == {"unruled": 1, "unanswered": 0}
    assert "Pell: recon Salt Barn" in host.get(f"{FOG}/secrets").text
    assert host.get(f"{FOG}/secrets/board").status_code == 200
    assert host.post(f"{FOG}/secrets/waiting").json()["tasks"][0]["text"] == "Watch the quay"
    assert host.post(f"{FOG}/resolution", json={"turn": 1, "all_ruled": True}).status_code == 409
    assert fog.gazette().events == []
    host.post(f"{FOG}/secrets/letters")
    assert "opened the post" in fog.seat("Owlers").dispatch()


def test_a_host_who_may_play_sees_no_task_until_the_players_are_told(database, host):
    scenario = Source.from_text(f"{FRONTIER}\n[intrigue]\ntasks = 1\ndossiers = 1")
    rhine = Campaigns(database).new("rhine", scenario, seed="rhine")
    give(rhine, "Huns", "")

    def shown():
        return host.get(RHINE).json(), host.get(f"{RHINE}/secrets/desk").json()

    veiled = shown()
    give(rhine, "Huns", "Scottas: task Poison the wells")
    rhine.umpire.write_dossier("Edeco", "He drinks.")
    assert shown() == veiled
    host.post(f"{RHINE}/secrets/rulings", json={"character": "Scottas", "success": 5})
    running, desk = shown()
    assert running["waiting"] == {"unruled": 0, "unanswered": 0}
    assert (len(desk["waiting"]["tasks"]), desk["files"]) == (1, None)
    assert "read the kingdoms' Tasks" in rhine.seat("Franks").dispatch()


def test_a_dossier_that_has_changed_elsewhere_is_not_overwritten(database, host):
    found(database)
    stale = {"about": "Salt Barn", "text": "Empty.", "seen": ""}
    refusal = host.post(f"{FOG}/secrets/dossiers", json=stale)
    assert (refusal.status_code, "Ninety tubs" in refusal.text) == (409, True)


def test_the_umpire_runs_a_turn_from_a_small_phone(visit, host_link, database):
    fog = found(database)
    fog.edit({"characters": [{"name": "Lark", "held-by": "Owlers"}]})
    give(fog, "Owlers", TASK)
    give(fog, "Excise", "Quill: task Watch the quay")
    page = visit(host_link.replace("#", "/campaign?name=fog#"), SMALL_PHONE)
    dialog = page.get_by_role("dialog")

    page.get_by_role("link", name="2 things wait").click()
    press(page, "Rule on it: Wick of Owlers")
    page.get_by_label("Secret answer").fill("All <b>safe</b>.")
    page.reload()
    press(page, "Rule on it: Wick of Owlers")
    expect(page.get_by_label("Secret answer")).to_have_value("All <b>safe</b>.")
    page.get_by_label("Chance of success").fill("100")
    press(page, "Save the ruling")
    expect(page.locator("#tasks")).to_contain_text("100% to succeed. A success is told: All <b>")
    page.get_by_label("or person").select_option("Excise/Dragoons")
    press(page, "Write its dossier")
    page.get_by_label("What it says").fill("Forty men.")
    press(page, "Save")
    expect(page.locator("#dossiers li").first).to_contain_text("Forty men.")
    assert_accessible(page)
    press(page, "Free Lark")
    press(page, "Set free")
    expect(page.locator("#captives")).to_be_hidden()

    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("link", name="1 thing waits")).to_be_visible()
    press(page, "Resolve turn 1")
    expect(dialog).to_contain_text("1 Task has no ruling")
    press(page, "Resolve it")
    expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
    page.get_by_role("link", name="1 thing waits").click()
    expect(page.locator("#last-turn")).to_contain_text("Wick succeeded")
    press(page, "Answer Quill of Excise, turn 1")
    page.get_by_label("Your answer").fill("A lugger is due.")
    press(page, "Send")
    expect(page.locator("#unanswered")).to_contain_text("Nothing waits")
    assert "A lugger is due." in fog.seat("Excise").dispatch()

    page.goto(host_link.replace("#", "/secrets?name=fog#"))
    church = page.get_by_role("region", name="Old Church")
    for who in ("Dragoons", "Wick"):
        page.locator("#places").get_by_role("button", name=who).click()
        choose(page, "Old Church")
        expect(church).to_contain_text(who)
        expect(card(page)).to_be_hidden()
    church.get_by_role("button", name="Old Church").click()
    card(page).get_by_role("button", name="Gentry", exact=True).click()
    expect(church.get_by_role("button", name="Old Church")).to_contain_text("Gentry")


def test_the_umpire_moves_a_force_and_takes_a_capital_on_a_hex_map(visit, host_link, database):
    rhine = Campaigns(database).new("rhine", Source.from_text(f"spies = true\n{FRONTIER}"))
    world, host = rhine.world(), Name("Franks", "Salian Host")
    page = visit(host_link.replace("#", "/secrets?name=rhine#"))
    page.get_by_role("tab", name="Realms").click()
    page.locator("#realms").get_by_role("button", name="Salian Host").last.click()
    expect(card(page)).to_contain_text("Tap a hex")
    press_hex(page, "0505")
    expect(card(page)).to_be_hidden()
    assert str(rhine.world().legions[host].at) == "0505"

    capital = world.kingdoms["Franks"].capital
    page.locator("#realms").get_by_role("button", name=f"{capital} Capital").click()
    huns = card(page).get_by_role("button", name="Huns", exact=True)
    huns.click()
    expect(huns).to_have_attribute("aria-pressed", "true")
    assert rhine.world().kingdoms["Franks"].capital == ""
