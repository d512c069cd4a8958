"""The pocket edition in Chromium at a phone's size, from a plain web host on loopback.

A later visit is a new browser process with the network cut, timed from the start of navigation
until the roster's figures are painted. The bare runtime is Pyodide alone, in a worker and from the
same service worker, timed until it has worked out 1 + 1. Arcani starts from saved memory, so the
runtime does too, and the target is judged against that. Its ordinary start is given beside it.

A check runs from the tap on a die to the painted result. A turn runs from Ready to the painted next
turn, with six kingdoms, five of them good bots. Each figure is a median.
"""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, Playwright, expect, sync_playwright

from benchmarks.report import report
from scripts.pocket.site import build, write
from tests.web.pocket.devices import Host, Phone, app_in

READ_MS, TIMES_BARE, CHECK_MS, TURN_MS, MEGABYTES = 1000, 1.5, 100, 2000, 12
VISITS, CHECKS, TURNS = 7, 21, 7
SLOW = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 1e5}

# Resolves to the time since the top page's navigation began, once that text is painted there.
_PAINTED = """window.painted = (selector, words) => new Promise((done) => {
    const look = () => document.querySelector(selector)?.textContent.includes(words)
        ? requestAnimationFrame(() => setTimeout(() => done(top.performance.now())))
        : setTimeout(look, 2);
    look();
});
window.figures = painted(".figure", "Mudlark");
window.progress = painted("#stage", "Fetching");"""
_PRESS = """async (button, [selector, words]) => {
    const start = top.performance.now();
    button.click();
    return (await painted(selector, words)) - start;
}"""
_BARE_PAGE = """<!doctype html><script type="module">
if (!navigator.serviceWorker.controller) {
    navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    location.reload();
} else new Worker("bare.js", { type: "module", name: location.search })
    .onmessage = () => (window.up = performance.now());
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./runtime/pyodide.mjs";
import create from "./runtime/pyodide.asm.mjs";
const cache = await caches.open("bare");
const saved = self.name === "?saved" && (await cache.match("memory"));
const createPyodideModule = async (settings) => {
    const module = await create(settings);
    if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
    return module;
};
const saving = self.name === "?saved" && !saved;
const python = await loadPyodide({
    createPyodideModule,
    _makeSnapshot: saving,
    _loadSnapshot: saved ? saved.arrayBuffer() : undefined,
});
if (saving) await cache.put("memory", new Response(python.makeMemorySnapshot()));
postMessage(python.runPython("1 + 1"));"""


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build(folder / "site")
        _build_bare(folder / "site", folder / "bare")
        with (
            Host(folder / "site", packs=True).serving() as host,
            Host(folder / "bare").serving() as bare,
        ):
            _first_sight(playwright, host, folder)
            phone = Phone(playwright, folder / "profile")
            roster = _first_visit(phone, host)
            _bare_start(phone, f"{bare.address}?saved")
            host.cut = bare.cut = True
            _later_visits(phone, roster, bare.address)
            _checks(_open(phone, roster))
            _turns(_open(phone, host.address))
            phone.browser.close()


def _build_bare(site: Path, folder: Path) -> None:
    runtime = [*site.glob("runtime/pyodide*"), site / "runtime/python_stdlib.zip"]
    files = {f"runtime/{file.name}": file.read_bytes() for file in runtime}
    write(folder, files | {"index.html": _BARE_PAGE.encode(), "bare.js": _BARE_WORKER.encode()}, "")


def _open(phone: Phone, address: str, network: dict[str, float] | None = None) -> Page:
    page = phone.browser.new_page()
    page.add_init_script(_PAINTED)
    if network:
        phone.browser.new_cdp_session(page).send("Network.emulateNetworkConditions", network)
    page.goto(address, wait_until="commit")
    return page


def _first_sight(playwright: Playwright, host: Host, folder: Path) -> None:
    for words, network in (("on loopback", None), ("at 1.6 Mbit/s and 150 ms", SLOW)):
        times = []
        for visit in range(3):
            phone = Phone(playwright, folder / f"{words} {visit}")
            times.append(_open(phone, host.address, network).evaluate("() => progress"))
            phone.browser.close()
        took = median(times)
        report(f"Text and progress, {words}", f"{took:.0f} ms", "within 1 s", took <= READ_MS)


def _first_visit(phone: Phone, host: Host) -> str:
    """Gives the address of a roster."""
    host.sent = 0
    page = _open(phone, host.address)
    sample = app_in(page).get_by_role("button", name="Try the sample roster")
    sample.wait_for()
    seconds, size = page.evaluate("performance.now()") / 1000, host.sent / 1e6
    report("The first download", f"{size:.1f} MB", f"at most {MEGABYTES} MB", size <= MEGABYTES)
    used = page.evaluate("navigator.storage.estimate()")["usage"] / 1e6
    print(f"The first visit: {seconds:.0f} s, and then {used:.0f} MB of the device's storage")
    sample.click()
    app_in(page).locator(".figure").first.wait_for()
    return page.url


def _bare_start(phone: Phone, address: str) -> float:
    return float(_open(phone, address).wait_for_function("window.up").json_value())


def _roster_start(phone: Phone, address: str) -> float:
    figure = app_in(_open(phone, address)).locator(".figure").first
    return float(figure.evaluate("() => figures"))


def _later_visits(phone: Phone, roster: str, bare: str) -> None:
    starts: list[tuple[Callable[[Phone, str], float], str]]
    starts = [(_roster_start, roster), (_bare_start, f"{bare}?saved"), (_bare_start, bare)]
    times: list[list[float]] = [[] for _ in starts]
    for _ in range(VISITS):
        for (start, address), taken in zip(starts, times, strict=True):
            phone.restart()
            taken.append(start(phone, address))
    ours, saved, plain = map(median, times)
    figure = f"{ours / saved:.1f} times ({ours:.0f} ms against {saved:.0f})"
    what = "A roster on a later visit, against the bare runtime"
    report(what, figure, f"at most {TIMES_BARE} times", ours <= TIMES_BARE * saved)
    print(f"Against its ordinary start: {ours / plain:.2f} times ({plain:.0f} ms)")


def _timed(button: Locator, selector: str, words: str) -> float:
    return float(button.evaluate(_PRESS, [selector, words]))


def _checks(page: Page) -> None:
    app, times = app_in(page), []
    for _ in range(CHECKS):
        for name in ("Sergeant Mudlark", "Climb a wall"):
            app.get_by_role("button", name=name).first.click()
        times.append(_timed(app.get_by_role("button", name="9").first, "h1", "Success"))
        app.get_by_role("button", name="Done").click()
    figure = f"{median(times):.0f} ms, and {times[0]:.0f} for the first"
    report("A check", figure, f"at most {CHECK_MS} ms", median(times) <= CHECK_MS)


def _turns(page: Page) -> None:
    app, times = app_in(page), []
    app.get_by_role("link", name="New campaign").click()
    app.get_by_label("Name", exact=True).fill("Six")
    app.get_by_label("Kingdoms", exact=True).fill("6")
    app.get_by_text("House rules, chart and seed").click()
    app.get_by_label("Seed").fill("1")
    app.get_by_role("button", name="Start the campaign").click()
    app.get_by_role("link", name="Play").click()
    for turn in range(2, TURNS + 2):
        expect(app.locator("#ready")).to_be_enabled(timeout=30_000)
        app.locator("#ready").click()
        rest = app.get_by_role("button", name="Let them rest")
        times.append(_timed(rest, "#subheading", f"Turn {turn}"))
    figure = f"{median(times):.0f} ms, and {max(times):.0f} at most"
    report("A turn with five bots", figure, "at most 2 s", median(times) <= TURN_MS)


if __name__ == "__main__":
    main()
