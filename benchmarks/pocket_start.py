"""The pocket edition's first start in Chromium at a phone's size, from a web host on loopback.

It is timed from the start of navigation until the front page can be used. Memory is what Linux
counts as resident for the process that runs the page and its Python: the most that it ever had,
and what it holds after a rest. A later start is a new browser process. Each figure is a median.
"""

import re
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.report import report
from scripts.pocket.site import build
from tests.web.pocket.devices import Host, Phone, app_in

SECONDS, PEAK_MB, HELD_MB = 8, 352, 243
VISITS, REST_MS = 3, 5000


class Start(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak: float
    held: float


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        build(Path(name, "site"))
        with Host(Path(name, "site")).serving() as host:
            visits = [starts(playwright, host, Path(name, f"profile{n}")) for n in range(VISITS)]
    first, later = (_medians(taken) for taken in zip(*visits, strict=True))
    took = f"{first.seconds:.1f} s, with {first.cpu_seconds:.1f} s of the page's CPU time"
    report("The first start", took, f"at most {SECONDS} s", first.seconds <= SECONDS)
    report("Its peak", f"{first.peak:.0f} MB", f"at most {PEAK_MB} MB", first.peak <= PEAK_MB)
    report("It then holds", f"{first.held:.0f} MB", f"at most {HELD_MB} MB", first.held <= HELD_MB)
    print(f"A later start: {later.seconds:.1f} s, {later.peak:.0f} MB, then {later.held:.0f} MB")


def starts(playwright: Playwright, host: Host, profile: Path) -> tuple[Start, Start]:
    """Measure a new browser's first start, and its next."""
    phone = Phone(playwright, profile)
    first = _start(phone, host, profile)
    phone.restart()
    later = _start(phone, host, profile)
    phone.browser.close()
    return first, later


def _medians(taken: tuple[Start, ...]) -> Start:
    return Start(*map(median, zip(*taken, strict=True)))


def _start(phone: Phone, host: Host, profile: Path) -> Start:
    page = phone.open(host.address)
    app_in(page).get_by_role("button", name="Try the sample roster").wait_for()
    seconds = page.evaluate("performance.now()") / 1000
    process = max(_renderers(profile), key=lambda one: _megabytes(one, "VmHWM"))
    ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]  # user and system
    page.wait_for_timeout(REST_MS)
    memory = _megabytes(process, "VmHWM"), _megabytes(process, "VmRSS")
    return Start(seconds, sum(map(int, ticks)) / 100, *memory)


def _renderers(profile: Path) -> list[Path]:
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has ended
            command = (process / "cmdline").read_text(errors="replace")
            if "--type=renderer" in command and str(profile) in command:
                found.append(process)
    return found


def _megabytes(process: Path, measure: str) -> float:
    return int(re.findall(rf"{measure}:\s*(\d+)", (process / "status").read_text())[0]) / 1024


if __name__ == "__main__":
    main()
