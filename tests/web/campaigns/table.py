"""Handling the map as a player does, for the tests, the benchmark and the screenshots."""

from playwright.sync_api import Locator, Page

from arcani.drawing.shapes import Grid
from arcani.hexes import Hex, Layout

_ON_SCREEN = """([x, y]) => {
    const drawing = document.querySelector("#stage > svg");
    const point = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM());
    return [point.x, point.y];
}"""


def where(page: Page, label: str, layout: Layout = Layout.EVEN_Q) -> tuple[float, float]:
    """A hex's centre on the screen, by the server's geometry and not the page's."""
    page.wait_for_selector(".piece, .backdrop")
    x, y = page.evaluate(_ON_SCREEN, Grid(layout).centre(Hex.parse(label)))
    return x, y


def press_hex(page: Page, label: str, layout: Layout = Layout.EVEN_Q) -> None:
    touch = page.evaluate("() => navigator.maxTouchPoints")
    (page.touchscreen.tap if touch else page.mouse.click)(*where(page, label, layout))


def card(page: Page) -> Locator:
    return page.locator("#card")


def choose(page: Page, *names: str) -> None:
    """Press each of these in turn on the card."""
    for name in names:
        card(page).get_by_role("button", name=name).first.click()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=name).click()


def command(page: Page, character: str, *names: str) -> None:
    """Pick a character from the list, and go on from his card."""
    open_tab(page, "Orders")
    page.locator("#orders").get_by_role("button", name=character).first.click()
    choose(page, *names)
