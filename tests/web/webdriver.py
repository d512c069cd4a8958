"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, at a phone's width.

Both obey the commands of WebDriver: WebKitGTK over HTTP, and Firefox over its own Marionette.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import httpx

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}
HOW_TO_GET_THEM = "Get it with: apt install firefox-esr webkit2gtk-driver xvfb"
WIDTH, HEIGHT = 360, 740

_T = TypeVar("_T")
_PATIENCE_SECONDS = 90
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_ROUTES = {
    "Navigate": "POST /url",
    "ExecuteScript": "POST /execute/sync",
    "ElementClick": "POST /element/{id}/click",
    "SwitchToFrame": "POST /frame",
    "SetWindowRect": "POST /window/rect",
    "TakeScreenshot": "GET /screenshot",
}
_FIREFOX_SETTINGS = {
    "marionette.port": 0,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    # Marionette turns off updates and telemetry. With no names, nothing else finds its server.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_IS_NAMED = """const [selector, words, mark] = arguments;
    const isNamed = (one) =>
        ((one.getAttribute("aria-label") ?? "") + one.innerText).includes(words);"""
_FIND = """const within = document.querySelector("dialog[open]") ?? document;
    return [...within.querySelectorAll(selector)]
        .filter((one) => !one.matches(":disabled, [aria-disabled=true]"))
        .find((one) => one.checkVisibility() && isNamed(one));"""
# The control may be drawn again just before the click lands, so this listens on the document. The
# click may lead to another page, so it leaves its mark in storage.
_AWAIT_CLICK = """document.removeEventListener("click", window.noteClick, true);
    window.noteClick = ({ target }) => {
        const control = target.closest(selector);
        if (control && isNamed(control)) sessionStorage.setItem("last press", mark);
    };
    document.addEventListener("click", window.noteClick, true);"""
_ROLES = {"button": "button:not([role])", "link": "a[href]", "tab": "[role=tab]"}


class NotYet(Exception):
    """The browser refused a command, or what is awaited has not happened."""


class Tab:
    def __init__(self, command: Callable[..., Any]) -> None:
        self._command = command
        self._framed = False

    def open(self, address: str) -> None:
        self._framed = False
        self._command("Navigate", url=address)

    def open_framed(self, address: str) -> None:
        """The pocket edition, whose pages are in a frame."""
        self.open(address)
        _until(lambda: self.run("return document.body?.className") == "open", self._text)
        self._framed = True

    def run(self, script: str, *arguments: object) -> Any:
        for frame in (None, 0) if self._framed else ():  # WebKit loses it at each new page
            self._command("SwitchToFrame", id=frame)
        return self._command("ExecuteScript", script=script, args=arguments)

    def press(self, role: str, words: str) -> None:
        """Click the first control in sight that has that role, and those words in its name."""
        mark, tried = str(uuid4()), False
        control = _ROLES[role], words, mark

        def click() -> bool:
            nonlocal tried
            if tried and self._was_clicked(mark):
                return True
            if found := self.run(_IS_NAMED + _AWAIT_CLICK + _FIND, *control):
                tried = True
                self._command("ElementClick", id=found[_ELEMENT])
            return False

        _until(click, lambda: f"No {role} has {words!r} in: {self._text()}")

    def _was_clicked(self, mark: str) -> bool:
        """Whether the click arrives soon. It can miss a control that is moving."""
        for _ in range(30):
            if self.run('return sessionStorage.getItem("last press")') == mark:
                return True
            time.sleep(0.1)
        return False

    def expect(self, words: str) -> None:
        _until(lambda: words in self._text(), lambda: f"{words!r} is not in: {self._text()}")

    def screenshot(self) -> bytes:
        return b64decode(self._command("TakeScreenshot", full=False))

    def narrow(self) -> None:
        """Make the page itself, within the window's frame, as small as a phone's."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._command("SetWindowRect", width=WIDTH + frame[0], height=HEIGHT + frame[1])

    def _text(self) -> str:
        return str(self.run("return document.body?.innerText"))


def is_installed(browser: str) -> bool:
    return all(map(shutil.which, PROGRAMS[browser]))


@contextmanager
def firefox(home: Path) -> Iterator[Tab]:
    settings = (f'user_pref("{key}", {json.dumps(to)});' for key, to in _FIREFOX_SETTINGS.items())
    (home / "user.js").write_text("\n".join(settings))
    (home / "chrome").mkdir()
    (home / "chrome/userChrome.css").write_text(  # or its toolbar would keep the window wide
        ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"
    )
    with ExitStack() as stack:
        command_line = ["firefox-esr", "--headless", "--marionette", "--profile", str(home)]
        stack.enter_context(_running(command_line, home))
        port = _until((home / "MarionetteActivePort").read_text, lambda: "Firefox did not start.")
        line = socket.create_connection(("127.0.0.1", int(port)), _PATIENCE_SECONDS)
        answers = stack.enter_context(stack.enter_context(line).makefile("rb"))

        def receive() -> Any:
            length = b"".join(iter(lambda: answers.read(1).strip(b":"), b""))
            return json.loads(answers.read(int(length)))

        def command(name: str, **given: object) -> Any:
            message = json.dumps([0, 0, f"WebDriver:{name}", given]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _kind, _id, error, result = receive()
            if error:
                raise NotYet(error["message"])
            return (result or {}).get("value")

        receive()  # its greeting
        command("NewSession")
        yield Tab(command)


@contextmanager
def webkit(home: Path) -> Iterator[Tab]:
    """Its MiniBrowser has no updates or telemetry to turn off, and cannot do without a screen."""
    (styles := home / ".config/gtk-3.0").mkdir(parents=True)
    (styles / "gtk.css").write_text("* { min-width: 0; padding: 0; font-size: 4px }")  # as above
    with ExitStack() as stack:
        screen = stack.enter_context(
            _running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], home)
        )
        assert screen.stdout
        display = f":{int(screen.stdout.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], home, DISPLAY=display))
        driver = stack.enter_context(
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=_PATIENCE_SECONDS, trust_env=False
            )
        )
        _until(lambda: driver.get("/status"), lambda: "WebKitWebDriver did not start.")
        opened = driver.post("/session", json={"capabilities": {}}).raise_for_status()
        session = f"/session/{opened.json()['value']['sessionId']}"

        def command(name: str, **given: object) -> Any:
            method, path = _ROUTES[name].format_map(given).split()
            answer = driver.request(method, session + path, json=given)
            if answer.is_error:
                raise NotYet(answer.text)
            return answer.json()["value"]

        yield Tab(command)


@contextmanager
def _running(command: list[str], home: Path, **more: str) -> Iterator[subprocess.Popen[bytes]]:
    """With a home of its own and no proxy, in a process group that ends with it."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "NO_AT_BRIDGE": "1", **more}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _until(attempt: Callable[[], _T], complaint: Callable[[], str]) -> _T:
    deadline, cause = time.monotonic() + _PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (NotYet, FileNotFoundError, httpx.ConnectError) as error:
            cause = error
        time.sleep(0.1)
    raise AssertionError(complaint()) from cause
