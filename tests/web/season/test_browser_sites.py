"""Every bundled site goes through the site editor's forms."""

from dataclasses import replace

from playwright.sync_api import expect

from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_site, bundled_sites, read_site
from tests.web.browsing import assert_accessible
from tests.web.season.organiser import press

_CONFIRM_EVERY_ENTRY = """async () => {
  const entries = () => document.querySelectorAll("#lists li button");
  const refused = [];
  for (let index = 0; index < entries().length; index++) {
    const entry = entries()[index];
    entry.click();
    const dialog = document.querySelector("dialog[open]");
    const closed = new Promise((done) => dialog.addEventListener("close", done));
    if (dialog.querySelector("form").checkValidity()) dialog.querySelector("form").requestSubmit();
    else {
      refused.push(entry.textContent);
      dialog.close();
    }
    await closed;
  }
  return refused;
}"""


def open_editor(visit, host_link):
    """The best way in is never found, which must not hold up saving."""
    page = visit(host_link.replace("#", "/site#"))
    page.route("**/site-odds", lambda _route: None)
    return page


def begin(page, name):
    site = bundled_site(name, skirmish_rules())
    press(page, "Start from…")
    page.locator("select[name=bundled]").select_option(name)
    press(page, "Begin")
    expect(page.locator("#lists h2").first).to_have_text(site.name)
    expect(page.get_by_role("dialog")).to_have_count(0)
    return site


def saved(page):
    with page.expect_download() as download:
        press(page, "Save the site")
    return read_site(download.value.path(), skirmish_rules())


def test_each_bundled_site_is_saved_with_just_what_was_changed(visit, host_link):
    page = open_editor(visit, host_link)
    for name in bundled_sites():
        site = begin(page, name)
        assert page.evaluate(_CONFIRM_EVERY_ENTRY) == []
        press(page, "Name and briefings")
        page.get_by_label("Turns until dawn").fill("20")
        press(page, "Done")
        assert saved(page) == replace(site, dawn=20)


def test_a_tasks_check_is_changed_or_dropped_and_a_removed_key_opens_nothing(visit, host_link):
    page = open_editor(visit, host_link)
    begin(page, "villa")
    press(page, "H: Strike the sleeper (the goal)")
    assert_accessible(page)
    page.locator("select[name=action]").select_option("hide")
    page.locator("select[name=skill]").select_option("")
    press(page, "Done")
    assert [(task.action, task.skill) for task in saved(page).tasks] == [("hide", None)]
    press(page, "H: Strike the sleeper (the goal)")
    page.locator("select[name=action]").select_option("")
    press(page, "Done")
    assert [(task.action, task.difficulty) for task in saved(page).tasks] == [("", None)]

    begin(page, "gaol")
    press(page, "F: Find the key")
    press(page, "Remove")
    assert [(task.id, task.key) for task in saved(page).tasks] == [("free", "")]
