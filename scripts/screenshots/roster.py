"""A check in three taps: the figure, the action, the roll, and what came of it."""

from playwright.sync_api import Page

from arcani.referee.rosters.sample_raid import sample_roster
from scripts.screenshots import PHONE, Studio

_SCREENS = {
    "roster": "Sergeant Mudlark",
    "roster-actions": "Climb a cliff",
    "roster-roll": "7",
    "roster-result": None,
}


def take(studio: Studio) -> None:
    page = studio.open(sample_roster(studio.database, "The Mudlarks").issue_link(), PHONE)
    for picture, tap in _SCREENS.items():
        target = page.get_by_role("button", name=tap or "Done").first
        target.click(trial=True)
        _let_settle(page)
        studio.save(page, picture)
        if tap:
            shown = target.element_handle()
            target.click()
            shown.wait_for_element_state("hidden")


def _let_settle(page: Page) -> None:
    page.evaluate("() => Promise.all(document.getAnimations().map((one) => one.finished))")
