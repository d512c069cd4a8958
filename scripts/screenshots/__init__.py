"""The pictures in docs/images, taken from the real app: `python -m scripts.screenshots [NAME]`.

Each module here that has a function `take(studio)` adds its own.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page

from arcani.store.database import Database
from tests.web.browsing import DESKTOP, PHONE

__all__ = ["DESKTOP", "PHONE", "Studio"]

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@dataclass(frozen=True)
class Studio:
    """An empty database, with a server on it and a browser."""

    database: Database
    browser: Browser
    address: str
    folder: Path = IMAGES

    def open(self, link: str, device: Mapping[str, Any] = DESKTOP) -> Page:
        sharpness = 1.5 if device is PHONE else 1
        page = self.browser.new_page(base_url=self.address, device_scale_factor=sharpness, **device)
        page.goto(link)
        return page

    def save(self, page: Page, name: str, *, full_page: bool = False) -> None:
        """With a palette of 256 colours, which makes it a third of the size."""
        shot = Image.open(io.BytesIO(page.screenshot(full_page=full_page))).convert("RGB")
        self.folder.mkdir(exist_ok=True)
        small = shot.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=100)
        small.save(self.folder / f"{name}.png", optimize=True)
