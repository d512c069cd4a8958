"""Every bundled site goes through the site editor's forms."""

import re
from dataclasses import replace
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw
from playwright.sync_api import expect

from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_site, bundled_sites, read_site, read_site_and_photograph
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


def phones_photograph():
    """A red and blue table on a white floor, stored on its side, with where it was taken."""
    upright = Image.new("RGB", (2400, 3200), "white")
    upright.paste("red", (600, 800, 2400, 2000))
    upright.paste("blue", (600, 2000, 2400, 3200))
    ImageDraw.Draw(upright).polygon([(600, 800), (2400, 0), (2400, 800)], "red")
    ImageDraw.Draw(upright).polygon([(600, 800), (0, 3200), (600, 3200)], "blue")
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    upright.rotate(90, expand=True).save(file, "JPEG", exif=exif)
    return {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_a_snatch_over_a_river_is_tapped_on_to_a_photograph(visit, host_link):
    page = open_editor(visit, host_link)
    press(page, "Table: 3 x 3 ft")
    page.get_by_label("Size").fill("4' x 3'")
    press(page, "Done")
    sheet = page.locator("#sheet svg")
    expect(sheet).to_have_attribute("viewBox", re.compile(r"104 78\.9"))

    press(page, "Photograph…")
    page.get_by_label("A photograph").set_input_files(phones_photograph())
    canvas = page.locator(".framing canvas")
    expect(canvas).to_have_attribute("width", "1500")
    box = canvas.bounding_box()
    corner = {"x": box["width"] * 0.25, "y": box["height"] * 0.25}
    page.get_by_role("button", name="Top left").drag_to(canvas, target_position=corner)
    press(page, "Use it")
    expect(sheet.locator("image")).to_have_count(1)

    box = sheet.bounding_box()
    for name, down in (("Near bank", 0.8), ("Far bank", 0.2)):
        sheet.tap(position={"x": box["width"] / 2, "y": box["height"] * down})
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Done")
        expect(sheet).to_contain_text(name)
    press(page, "Add a way")
    page.get_by_label("Kind").select_option("ford")
    press(page, "Done")
    press(page, "Add a sentry")
    page.get_by_label("Name", exact=True).fill("Picket")
    page.get_by_label("Round").fill("B")
    page.get_by_label("Quality").select_option("raw")
    page.get_by_label("Sleeps").select_option("wary")
    page.get_by_label("Carrying him off").check()
    press(page, "Done")

    with page.expect_download() as download:
        press(page, "Save the site")
    site, picture = read_site_and_photograph(download.value.path(), skirmish_rules())
    assert [(one.goal, one.quality, one.sleeps_until) for one in site.posts] == [
        (True, "raw", "wary")
    ]
    assert [zone.y // 50 for zone in site.zones] == [1, 0]
    kept = Image.open(BytesIO(picture.original))
    assert (kept.size, dict(kept.getexif())) == ((1400, 1050), {})
    red, blue = kept.getpixel((200, 40)), kept.getpixel((1300, 1000))
    assert red[0] - red[2] > 200 < blue[2] - blue[0]
