"""The pocket's Python, with a browser's storage played by a variable."""

import asyncio
import json
import re
from contextlib import ExitStack, closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.referee.links import HOST, Links
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.web.features import WEB
from arcani.web.pocket.device import Device, pocket_app
from arcani.web.pocket.links import OpenLinks, open_link
from tests.web.conftest import bearer

ROSTER = open_link(Grant(Role.ROSTER, "Practice patrol"))


class Stored:
    image, revision, refusal = b"", 0, None


class Tab:
    def __init__(self, stored, database):
        self.stored, self.revision, self.before_saving = stored, None, None
        self.device = Device(pocket_app(database), self)

    async def load(self):
        known, self.revision = self.revision, self.stored.revision
        return None if known == self.revision else self.stored.image

    async def save(self, image):
        if meanwhile := self.before_saving:
            self.before_saving = None
            await meanwhile()
        known, self.revision = self.revision, None
        if known != self.stored.revision:
            return "overtaken"
        if self.stored.refusal:
            return self.stored.refusal
        self.stored.image, self.stored.revision = image, known + 1
        self.revision = self.stored.revision
        return "saved"

    async def ask(self, address, body=None, link=ROSTER):
        headers = {**bearer(link), "Content-Type": "application/json"}.items()
        method, sent = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
        answer = await self.device.answer(method, address, headers, sent)
        return answer.status, json.loads(answer.body)

    async def add(self, name):
        return await self.ask("/api/rosters/mine/figures", {"name": name})

    async def recruits(self):
        return [
            figure["name"] for figure in (await self.ask("/api/rosters/mine"))[1]["figures"][6:]
        ]


@pytest.fixture
def tabs(tmp_path):
    stored = Stored()
    with ExitStack() as stack:
        files = (stack.enter_context(closing(Database(tmp_path / name))) for name in "ab")
        one, other = (Tab(stored, database) for database in files)
        asyncio.run(one.ask("/api/pocket/sample-roster", {}))
        yield one, other


def test_a_change_that_another_tab_overtakes_is_made_again_on_top_of_it(tabs):
    one, other = tabs

    async def race():
        one.before_saving = lambda: other.add("Quick")
        assert (await one.add("Slow"))[0] == 200
        return [await tab.recruits() for tab in tabs]

    assert asyncio.run(race()) == [["Quick", "Slow"]] * 2


@pytest.mark.parametrize(("refusal", "words"), [("full", "is full"), ("failed", "would not store")])
def test_a_change_that_is_not_stored_is_refused_and_taken_back(tabs, refusal, words):
    one, _ = tabs
    one.stored.refusal = refusal
    status, answer = asyncio.run(one.add("Unlucky"))
    assert (status, words in answer["error"]) == (507, True)
    assert asyncio.run(one.recruits()) == []


def test_no_page_sees_a_change_before_it_is_stored(tabs):
    one, _ = tabs

    async def look_while_saving():
        looks = []

        async def look():
            looks.append(asyncio.create_task(one.recruits()))
            await asyncio.wait(looks, timeout=0.2)

        one.before_saving, one.stored.refusal = look, "full"
        await one.add("Phantom")
        return await looks[0]

    assert asyncio.run(look_while_saving()) == []


def test_reading_stores_nothing(tabs):
    _, other = tabs
    before = other.stored.revision
    for address in ("/api/pocket", "/api/rosters/mine", "/api/rosters/mine/whole"):
        assert asyncio.run(other.ask(address))[0] == 200
    assert other.stored.revision == before


def test_what_needs_a_server_has_no_route(tabs):
    for address in ("/api/host/backups", "/api/host/campaigns/x/schedule"):
        status, answer = asyncio.run(tabs[0].ask(address, link=open_link(HOST)))
        assert (status, answer["error"]) == (404, "There is nothing at this address.")


def test_an_open_link_says_what_it_opens_and_opens_nothing_on_a_server(database):
    @given(st.builds(Grant, st.sampled_from(Role), st.text(), st.text()))
    def check(grant):
        token = open_link(grant).partition("#")[2]
        assert OpenLinks(database).look_up(token) == grant
        assert Links(database).look_up(token) is None

    check()


def test_no_script_leaves_a_page_but_by_the_helper_that_knows_the_folder():
    scripts = [file for file in WEB.glob("**/static/**/*.js") if "pocket" not in file.parts]
    ways = ("location.assign", "location.replace", "location.href =", "window.open")
    assert len(scripts) > 100
    assert [f.name for f in scripts if any(way in f.read_text("utf-8") for way in ways)] == []


def test_no_script_imports_one_that_awaits_at_its_top_since_safari_would_not_wait():
    scripts = {file.resolve(): file.read_text("utf-8") for file in WEB.rglob("*.js")}
    imported = {
        (file.parent / path).resolve()
        for file, text in scripts.items()
        for path in re.findall(r'from "(\.[^"]+)";', text)
    }
    awaits = re.compile(r"^(await|(export )?(const|let) .* = await) ", re.MULTILINE)
    assert len(imported) > 50
    assert [file.name for file in imported if awaits.search(scripts[file])] == []
