"""Handling the editor and the invitation as a club does, for the tests and the screenshots."""

from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import FilePayload, Page, expect

from tests.web.campaigns.table import open_tab, press, where


def painted_map() -> FilePayload:
    """Land with a sea in its north-west, and two woods."""
    image = Image.new("RGB", (900, 700), "#d8cf9c")
    pen = ImageDraw.Draw(image)
    pen.ellipse((-260, -220, 250, 190), "#8fb4c4")
    pen.line([(230, 60), (380, 240), (430, 420), (640, 520), (720, 700)], "#8fb4c4", 9, "curve")
    for box in ((590, 90, 800, 250), (90, 430, 280, 600)):
        pen.ellipse(box, "#8fa56b")
    image.save(data := BytesIO(), "PNG")
    return {"name": "border.png", "mimeType": "image/png", "buffer": data.getvalue()}


def drag(page: Page, *hexes: str) -> None:
    first, *rest = (where(page, label) for label in hexes)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def begin_on_a_picture(page: Page) -> None:
    page.get_by_role("link", name="Draw a scenario").click()
    page.get_by_label("Start from").select_option(label="A picture of my map")
    page.locator("input[name=picture]").set_input_files(painted_map())
    page.locator("dialog").get_by_label("Theme").select_option(label="Black powder")
    press(page, "Begin")
    expect(page.locator(".backdrop")).to_be_visible()


def fill_in(page: Page, kingdoms: int) -> None:
    open_tab(page, "Check")
    page.locator("#check").get_by_role("button", name="Fill in the rest").click()
    page.locator("input[name=kingdoms]").fill(str(kingdoms))
    press(page, "Fill it in")
    expect(page.locator("#check")).to_contain_text("It holds together")


def start(page: Page, name: str) -> None:
    press(page, "Start a campaign")
    page.get_by_label("The campaign's name").fill(name)
    press(page, "Start it")
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def club_link(page: Page, name: str) -> str:
    press(page, name)
    press(page, "Make the link")
    link = page.get_by_role("link", name="Open", exact=True).get_attribute("href")
    press(page, "Done")
    return str(link)


def take_seat(page: Page, kingdom: str, player: str) -> None:
    press(page, f"Play {kingdom}")
    page.get_by_label("Your name").fill(player)
    press(page, "Take the seat")
    expect(page.locator("#subheading")).to_contain_text(kingdom)
