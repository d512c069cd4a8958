import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.networks import DROPPED, SMALL_PHONE, slow

CLIPBOARD = ["clipboard-read", "clipboard-write"]
FOLLOW_A_RULE = """async (rule) => {
    const { ruleLink } = await import("/static/link.js");
    document.body.appendChild(ruleLink(rule)).click();
}"""


def verdicts(page):
    return page.locator(".foremost strong")


def with_link(path, link):
    return f"{path}#{link.partition('#')[2]}"


@pytest.mark.parametrize(
    "path",
    [
        "/calculator?health=critical",
        "/calculator/unrest",
        "/calculator/action?action=bluff&speak=1",
        "/calculator/plan?agent=2&agent=1&turns=24",
        "/rules",
    ],
)
def test_a_page_is_accessible_on_a_phone(visit, path):
    assert_accessible(visit(path))


def test_it_works_without_scripts(visit):
    page = visit("/", java_script_enabled=False)
    page.get_by_role("link", name="Open the calculator").click()
    page.get_by_label("His health").select_option("Serious")
    page.get_by_role("button", name="Calculate").click()
    expect(verdicts(page)).to_have_text(["60%", "50%"])
    expect(page.get_by_label("His health")).to_have_value("serious")


def test_the_answer_follows_the_form_and_its_address_can_be_shared(visit):
    page = visit("/calculator", DESKTOP, permissions=CLIPBOARD)
    page.get_by_label("His health").select_option("Light")
    expect(verdicts(page)).to_have_text(["50%", "50%"])
    page.locator('tr[data-value="baron"] td').nth(3).click()
    expect(page.get_by_label("Agent", exact=True)).to_have_value("4")
    expect(page.locator(".working").first).to_contain_text("level 4, baron row")
    page.get_by_role("button", name="Copy this question").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    expect(verdicts(visit(page.url))).to_have_text(verdicts(page).all_inner_texts())


def test_what_was_typed_outlives_a_lost_network_and_a_reload(visit, franks):
    page = visit(with_link("/calculator", franks), SMALL_PHONE, tolerate=[*DROPPED, "422"])
    expect(page.get_by_role("button", name="Copy this question")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_label("His health").select_option("Critical")
    expect(page.locator("#network")).to_contain_text("No connection")
    expect(verdicts(page)).to_have_count(0)
    page.context.set_offline(False)
    expect(verdicts(page)).to_have_text(["70%", "70%"])
    expect(page.locator("#network")).to_be_empty()

    page.get_by_text("Figures from your own chart").click()
    page.get_by_label("Success, in %").press_sequentially("12")
    page.reload()
    expect(page.get_by_label("Success, in %")).to_have_value("12")
    expect(page.get_by_label("His health")).to_have_value("critical")


def test_a_choice_made_before_the_script_comes_is_answered(visit):
    page, held = visit("/"), []
    page.route("**/calculator.js", lambda route: held.append(route))
    page.goto("/calculator", wait_until="commit")
    page.get_by_label("His health").select_option("Critical")
    expect(verdicts(page)).to_have_text(["40%", "50%"])
    held[0].continue_()
    expect(verdicts(page)).to_have_text(["70%", "50%"])


def test_a_cell_gives_the_answer_that_it_shows_and_a_chain_asks_for_its_skills(visit):
    page = visit("/calculator/action?action=listen&difficulty=9&physical=yes&heavily-wounded=yes")
    cell = page.locator('tr[data-value="spot"] td').nth(2)
    shown = cell.inner_text()
    cell.click()
    expect(verdicts(page)).to_have_text(f"{shown}%")
    expect(cell).to_have_attribute("aria-current", "true")

    page.get_by_role("link", name="Chain").click()
    expect(page.get_by_label("Action 5")).to_be_hidden()
    page.get_by_label("Action 4").select_option("Track")
    expect(page.get_by_label("Action 5")).to_be_visible()
    page.get_by_role("group", name="His skills").get_by_label("Track").select_option("2")
    page.get_by_label("Points to spend").select_option("3")
    expect(page.get_by_role("heading", name="Best for 3 points")).to_be_visible()
    answers = verdicts(page).all_inner_texts()
    page.reload()
    expect(verdicts(page)).to_have_text(answers)
    assert_accessible(page)


def test_a_browser_that_is_too_old_is_told_so_and_runs_no_script(visit, franks):
    page = visit("/", SMALL_PHONE, tolerate=["Content Security Policy"])
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script("delete Array.prototype.toSorted")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for address in (franks, "/calculator"):
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("too old")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_label("His health").select_option("Serious")
    page.get_by_role("button", name="Calculate").click()
    expect(verdicts(page)).to_have_text(["60%", "50%"])
    assert not [url for url in asked if "/api/" in url]


def test_a_seat_plans_and_keeps_its_link_from_page_to_page(visit, franks):
    page = visit(with_link("/calculator/seat?quarry=Huns%2FBleda", franks), permissions=CLIPBOARD)
    page.get_by_label("Turns", exact=True).select_option("1")
    page.get_by_label("Gisla").uncheck()
    expect(verdicts(page)).to_have_text("50%")
    assert_accessible(page)
    page.get_by_role("button", name="Copy this question").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    nameless = "/plan?target=baron&health=light&goal=kill&turns=1&guard=0&counter=0&agent=5"
    assert page.evaluate("navigator.clipboard.readText()").endswith(nameless)
    page.get_by_label("Target").select_option("Huns/Rua")
    expect(page.get_by_role("heading", name="Kill a Duke")).to_be_visible()
    expect(page.get_by_label("Gisla")).to_be_checked()

    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_text("the rules that Rhine is played by")).to_be_visible()
    page.get_by_label("Find a rule").fill("poison-success")
    expect(page.locator("article:visible")).to_have_count(1)


def test_the_link_leaves_the_address_and_stays_with_the_tab(visit, franks, rifles):
    token = franks.partition("#")[2]
    page = visit(f"/calculator?health=light%23{token}", permissions=CLIPBOARD)
    slow(page)

    def assert_under_rhine(address):
        expect(page.get_by_text(re.compile("rules (of|that) Rhine"))).to_be_visible()
        expect(page.get_by_role("link", name="Map")).to_be_visible()
        assert page.url.endswith(address)
        assert token not in page.content()

    assert_under_rhine("/calculator?health=light")
    page.get_by_role("button", name="Copy this question").click()
    expect(page.locator("#toast")).to_contain_text("holds no secret")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "health=light" in copied
    assert token not in copied

    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="The turn").click()
    page.reload()
    assert_under_rhine("/rules#I37")
    expect(page.locator("#I37")).to_be_in_viewport()
    page.goto(with_link("/rules", rifles))
    expect(page.get_by_text("the rules that Rifles is played by")).to_be_visible()
    page.go_back()
    assert_under_rhine("/rules#I37")
    page.go_back()
    page.go_back()
    assert_under_rhine("/calculator?health=light")

    page.get_by_role("link", name="Map").click()
    page.wait_for_url(f"**{franks}")
    page.evaluate(FOLLOW_A_RULE, "I17")
    assert_under_rhine("/rules#I17")
    expect(page.locator("#I17")).to_be_in_viewport()
