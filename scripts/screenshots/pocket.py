"""The pocket edition's own two pages."""

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.pocket.site import build
from scripts.screenshots import PHONE, Studio
from tests.web.pocket.devices import PATIENCE_MS, Host, app_in


def take(studio: Studio) -> None:
    with TemporaryDirectory() as folder, Host(Path(folder)).serving() as host:
        build(Path(folder))
        page = studio.open(host.address, PHONE)
        page.set_default_timeout(PATIENCE_MS)
        app = app_in(page)
        app.get_by_role("link", name="New campaign").click()
        app.get_by_label("Name", exact=True).fill("Wednesday")
        app.get_by_label("People at this device").fill("3")
        app.get_by_role("button", name="Start the campaign").click()
        app.get_by_role("link", name="Play").click()
        app.get_by_text("Pass the device to").wait_for()
        studio.save(page, "pocket-pass")

        app.get_by_role("link", name="Arcani").click()
        app.get_by_role("button", name="Try the sample roster").click()
        app.locator(".figure").first.wait_for()
        app.get_by_role("link", name="Arcani").click()
        app.get_by_role("link", name="Practice patrol").wait_for()
        studio.save(page, "pocket-home")
