"""The editors' drafts, and their work on a bad network."""

from playwright.sync_api import expect

from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import open_tab, press
from tests.web.networks import DROPPED, offline


def gold_form(page, kingdom):
    open_tab(page, "Kingdoms")
    page.locator("#kingdoms").get_by_role("button", name=kingdom).click()
    return page.get_by_label("Gold")


def change(page, button):
    """Press a button that changes the draft, and wait for the answer that redraws the panels."""
    with page.expect_response("**/preview") as answer:
        press(page, button)
    answer.value.finished()


def gold_of(campaign):
    return {name: one.gold for name, one in campaign.world().kingdoms.items()}


def drop_first(page, url):
    page.route(url, lambda route: route.abort("connectionreset"), times=1)


def test_a_draft_of_a_game_that_has_changed_is_only_offered(database, visit, host_link):
    rhine = frontier(database)
    rhine.unveil("map")
    host = visit(host_link.replace("#", "/editor?name=rhine#"))
    gold_form(host, "Franks").fill("777")
    change(host, "Done")
    expect(host.locator("#subheading")).to_have_text("Draft, turn 1")

    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 5}]})
    host.reload()
    expect(host.locator("#elsewhen")).to_contain_text("things have changed since")
    expect(host.locator("#kingdoms")).to_contain_text("Huns 5 gold")
    expect(host.locator("#check")).to_have_text("You have changed nothing yet.")
    change(host, "Use the draft")
    open_tab(host, "Check")
    expect(host.locator("#check li")).to_have_text(["Franks: gold from 30,000 to 777"])

    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 6}]})
    host.reload()
    press(host, "Discard the draft")
    host.reload()
    gold_form(host, "Huns").fill("9")
    expect(host.locator("#elsewhen")).to_be_empty()
    change(host, "Done")
    open_tab(host, "Check")
    with host.expect_navigation():
        press(host, "Make the changes")
    assert gold_of(rhine) == {"Franks": 30_000, "Huns": 9}


def test_changes_that_wait_for_the_network_are_sent_once_and_later_ones_are_kept(
    database, visit, host_link
):
    rhine = frontier(database)
    rhine.unveil("map")
    host = visit(host_link.replace("#", "/editor?name=rhine#"), tolerate=DROPPED)
    gold_form(host, "Franks").fill("777")
    change(host, "Done")
    with offline(host):
        open_tab(host, "Check")
        press(host, "Make the changes")
        expect(host.locator("#check")).to_contain_text("on their way")
        expect(host.locator("#check button")).to_have_count(0)
        gold_form(host, "Huns").fill("9")
        press(host, "Done")
        expect(host.locator("#kingdoms")).to_contain_text("Huns 9 gold")
    change(host, "Use the draft")
    expect(host.locator("#check li")).to_have_text(["Huns: gold from 30,000 to 9"])
    assert gold_of(rhine) == {"Franks": 777, "Huns": 30_000}


def test_two_windows_of_the_editor_work_on_one_draft(database, visit, host_link):
    frontier(database).unveil("map")
    first = visit(host_link.replace("#", "/editor?name=rhine#"))
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("#subheading")).to_have_text("Editing turn 1")
    gold_form(first, "Franks").fill("777")
    change(first, "Done")
    expect(second.locator("#subheading")).to_have_text("Draft, turn 1")
    gold_form(second, "Huns").fill("9")
    change(second, "Done")
    expect(first.locator("#check li")).to_have_count(2)


def test_a_form_on_the_full_map_outlasts_a_reload(database, visit, host_link):
    frontier(database).unveil("map")
    host = visit(host_link.replace("#", "/secrets?name=rhine#"))

    def gold():
        open_tab(host, "Realms")
        host.locator("[data-key='gold of Franks']").click()
        return host.locator("dialog").get_by_label("Gold")

    gold().fill("777")
    host.reload()
    expect(gold()).to_have_value("777")
    expect(host.locator("dialog")).to_contain_text("This is a draft")


def test_a_scenario_is_tried_through_failures_and_its_draft_is_discarded(visit, host_link):
    host = visit(host_link.replace("#", "/editor#"), tolerate=[*DROPPED, "422"])
    host.get_by_label("Start from").select_option("bundled")
    host.locator("select[name=bundled]").select_option("two-kings")
    press(host, "Begin")
    open_tab(host, "Game")
    press(host, "House rules")
    host.locator("input[name=starting-gold]").fill("33")
    change(host, "Done")
    change(host, "Apply the house rules instead")
    expect(host.locator("#kingdoms")).to_contain_text("Franks 33 gold")

    def spoil(route):
        route.fallback(post_data=route.request.post_data_json | {"games": 0})

    host.route("**/editor/games", spoil, times=1)
    drop_first(host, "**/editor/games")
    open_tab(host, "Check")
    press(host, "Is it fair?")
    expect(host.locator("#check [role=alert]")).to_be_visible()
    expect(host.get_by_role("button", name="Stop")).to_have_count(0)
    expect(host.locator("#check progress")).to_have_count(0)

    drop_first(host, "**/editor/toolbox")
    host.reload()
    press(host, "Discard the draft")
    with host.expect_navigation():
        press(host, "Discard it")
    expect(host.get_by_label("Start from")).to_be_visible()


def test_a_large_scenario_is_tried_one_game_to_a_request(visit, host_link):
    host = visit(host_link.replace("#", "/editor#"))
    host.route("**/editor/games", lambda _route: None)
    host.get_by_label("Start from").select_option("bundled")
    host.locator("select[name=bundled]").select_option("twelve-kingdoms")
    change(host, "Begin")
    open_tab(host, "Check")
    with host.expect_request("**/editor/games") as asked:
        press(host, "Is it fair?")
    assert asked.value.post_data_json["games"] == 1


def test_a_sites_draft_says_that_it_is_one(visit, host_link):
    host = visit(host_link.replace("#", "/site#"))
    press(host, "Start from…")
    host.locator("select[name=bundled]").select_option("mill")
    press(host, "Begin")
    expect(host.locator("#lists")).to_contain_text("Mill")
    host.reload()
    press(host, "Discard the draft")
    with host.expect_navigation():
        press(host, "Discard it")
    expect(host.locator("#result")).to_contain_text("give the site a zone")
    expect(host.locator("#left")).to_be_empty()
