import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.pocket.libraries import PYODIDE
from scripts.pocket.site import build
from tests.web.browsing import CHROMIUM
from tests.web.pocket.devices import PATIENCE_MS, Host, Phone, app_in


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The pocket edition, freshly built."""
    if not PYODIDE.exists() and not os.environ.get("CI"):
        pytest.skip("No Pyodide. Get it with: make pocket")
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="package")
def web_host(site):
    with Host(site).serving() as serving:
        yield serving


@pytest.fixture(scope="package")
def driver():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("No Chromium. Get it with: apt install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def visited(driver, web_host, site, tmp_path_factory):
    """The profile of a browser that has been there once, and done nothing."""
    web_host.site, web_host.cut, web_host.asked = site, False, []
    profile = tmp_path_factory.mktemp("visited")
    phone = Phone(driver, profile)
    page = phone.open(web_host.address)
    expect(page.get_by_text("This is the pocket edition")).to_be_visible()
    expect(page.locator("#stage")).to_contain_text("just this once")
    expect(app_in(page).get_by_text("could read its secrets")).to_be_visible()
    phone.browser.close()
    assert not phone.errors
    assert all(path.startswith(web_host.folder) for path in web_host.asked)
    assert all(address.startswith(web_host.origin) for address in phone.requests)
    return profile


@pytest.fixture
def phone(driver, web_host, site, visited, tmp_path):
    """After its first visit, in a hall with no signal. Any console error fails the test."""
    web_host.site, web_host.cut = site, True
    phone = Phone(driver, shutil.copytree(visited, tmp_path / "profile"))
    yield phone
    phone.browser.close()
    shutil.rmtree(tmp_path / "profile")
    assert not phone.errors
    ours = (web_host.origin, f"blob:{web_host.origin}")
    assert [address for address in phone.requests if not address.startswith(ours)] == []


@pytest.fixture
def page(phone, web_host):
    return phone.open(web_host.address)
