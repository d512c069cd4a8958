"""The player's map in Chromium, served on loopback.

Ready to click: an idle browser with an empty cache opens a seat of a 12-kingdom game at turn 6.
The time runs from the start of navigation to the first frame painted with the counters on it, and
is the median of five loads. The size is every byte that came over the wire until then.

Panning: a 100 × 100 map with 64 kingdoms is dragged by 12 pixels on each frame for 240 frames,
in a circle, at the zoom it opens at and at a quarter of that. The figure is the time between frames
that 95 in 100 keep to. A screen that refreshes 60 times a second makes 16.7 ms the best possible.
"""

import random
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from arcani.hexes import Hex, HexMap, Layout
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.store.database import Database
from arcani.web.app import create_app
from benchmarks.report import report
from tests.web.browsing import DESKTOP, PHONE, chromium, serving

READY_MS = 1000
KILOBYTES = 300
FRAME_MS = 34

_WHEN_READY = """window.ready = new Promise((done) => {
    new MutationObserver((_, observer) => {
        if (!document.querySelector(".piece")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    }).observe(document, { childList: true, subtree: true });
})"""
_BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""
_PAN = """async () => {
    const send = (kind, turn) => document.getElementById("map").dispatchEvent(new PointerEvent(
        kind, { bubbles: true, clientX: 460 * Math.cos(turn), clientY: 460 * Math.sin(turn) }));
    const frames = [];
    send("pointerdown", 0);
    for (let frame = 1; frame <= 240; frame++) {
        send("pointermove", (frame * Math.PI) / 120);
        frames.push(await new Promise(requestAnimationFrame));
    }
    send("pointerup", 0);
    return frames.slice(1).map((time, n) => time - frames[n]);
}"""


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(Database(Path(folder, "map.db"))) as database,
        serving(create_app(database)) as address,
        chromium() as browser,
    ):
        _loading(browser, address + _twelve_kingdoms(database))
        _panning(browser, address + _great_map(database))


def _twelve_kingdoms(database: Database) -> str:
    campaign = Campaigns(database).new("twelve", kingdoms=12, seed="map")
    campaign.set_bot(campaign.status().kingdoms)
    for _ in range(5):
        campaign.resolve()
    return Seating(database, campaign).issue("Franks")


def _great_map(database: Database) -> str:
    """Its terrain comes in patches of nine hexes, which makes far more coast than a real map."""
    words = ["plain"] * 4 + ["forest", "forest", "hills", "mountain", "marsh", "desert", "lake"]
    hexes = (Hex(column, row) for column in range(1, 101) for row in range(1, 101))
    terrain = {at: random.Random(f"{at.column // 3} {at.row // 3}").choice(words) for at in hexes}
    land = HexMap(Layout.EVEN_Q, terrain, frozenset({"lake"}))
    campaign = Campaigns(database).new("great", kingdoms=64, land=land, seed="map")
    return Seating(database, campaign).issue("Franks")


def _loading(browser: Browser, link: str) -> None:
    times, sizes = [], []
    for _ in range(5):
        with browser.new_page(**DESKTOP) as page:
            page.add_init_script(_WHEN_READY)
            page.wait_for_timeout(3000)  # a new window is busy with its own start
            page.goto(link)
            times.append(page.evaluate("() => window.ready"))
            sizes.append(page.evaluate(_BYTES) / 1000)
    ready, size = median(times), max(sizes)
    report("12 kingdoms, ready to click", f"{ready:.0f} ms", f"under {READY_MS}", ready < READY_MS)
    report("Its size, compressed", f"{size:.0f} KB", f"under {KILOBYTES}", size < KILOBYTES)


def _panning(browser: Browser, link: str) -> None:
    for name, device in {"phone": PHONE, "desktop": DESKTOP}.items():
        with browser.new_page(**device) as page:
            page.goto(link)
            page.wait_for_selector(".piece")
            _pan(page, f"100 × 100 at {name} size")
            for _ in range(4):
                page.locator("#map").press("-")
            _pan(page, f"100 × 100 at {name} size, zoomed out")


def _pan(page: Page, what: str) -> None:
    page.wait_for_timeout(1000)
    frame = quantiles(page.evaluate(_PAN), n=20)[-1]
    report(f"Panning {what}", f"{frame:.1f} ms a frame", f"under {FRAME_MS}", frame < FRAME_MS)


if __name__ == "__main__":
    main()
