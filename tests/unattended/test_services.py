"""Notices against stand-ins that keep the limits of the real services."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from socketserver import StreamRequestHandler

import pytest

from arcani.errors import Refused
from arcani.referee.campaigns.notices import apprise_client
from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.referee.campaigns.transactions import writing
from arcani.store import notices

_BOT = "tgram://123456789:hunter2hunter2"


class _Service(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.answer(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PUT = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


class _Ntfy(_Service):
    def answer(self, body):
        if self.path != "/" or len(json.loads(body)["message"].encode()) > 4096:
            return 400, {"code": 40014, "error": "attachments not allowed"}
        self.server.got.append(json.loads(body)["message"])
        return 200, {}


class _Matrix(_Service):
    def answer(self, _body):
        logins = self.server.logins
        if self.path.endswith("/login"):
            logins.append(f"token{len(logins)}")
            return 200, {"access_token": logins[-1], "user_id": "@club:here", "device_id": "D"}
        if self.headers["Authorization"] != f"Bearer {logins[-1]}":
            return 401, {"errcode": "M_UNKNOWN_TOKEN"}
        if "/send/" in self.path:
            self.server.got.append((logins[-1], self.path))
        return 200, {"room_id": "!room:here"}


class _Mail(StreamRequestHandler):
    """It knows nobody called gone."""

    def handle(self):
        self.wfile.write(b"220 here\r\n")
        for line in self.rfile:
            verb, reply = line[:4].upper(), b"250 ok"
            if verb == b"RCPT" and b"gone@" in line:
                reply = b"550 no such user"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                self.server.got.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(reply + b"\r\n")


@pytest.fixture(autouse=True)
def _unthrottled(monkeypatch):
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)


@pytest.mark.parametrize("word", ["Franks", "Été", "Ὀδόακρος", "🗡🗡🗡"])
def test_a_long_gazette_reaches_ntfy_whole(receiver, word):
    receiver.RequestHandlerClass = _Ntfy
    address, body = f"ntfy://127.0.0.1:{receiver.server_port}/club", f"{word} march.\n" * 500
    assert apprise_client.send(address, Notice("turn 2", body)) is None
    assert "".join("".join(receiver.got).split()) == "".join(body.split())
    receiver.got.clear()
    assert apprise_client.send(address, Notice("turn 2", word)) is None
    assert receiver.got == [word]


def test_matrix_is_logged_in_to_once_and_again_only_if_the_login_ends(rhine, receiver, tmp_path):
    receiver.RequestHandlerClass, receiver.logins = _Matrix, []
    address = f"matrix://club:hunter2@127.0.0.1:{receiver.server_port}/#room:here?discovery=no"
    number = rhine.channels.add(address).number
    assert [rhine.channels.test(number) for _ in range(7)] == [None] * 7
    # Matrix drops a message whose transaction id it has seen from that login.
    assert (len(receiver.logins), len(set(receiver.got))) == (1, 7)

    receiver.logins.append("another")
    assert rhine.channels.test(number)
    assert rhine.channels.test(number) is None

    assert (tmp_path / "logins").stat().st_mode & 0o077 == 0
    rhine.channels.remove(number)
    assert [file for file in (tmp_path / "logins").rglob("*") if file.is_file()] == []


def test_a_bad_recipient_costs_the_good_one_nothing(rhine, database, receiver, clock):
    receiver.RequestHandlerClass = _Mail
    mail = f"mailto://127.0.0.1:{receiver.server_port}?from=club@example.org&to="
    with pytest.raises(Refused, match="Add an address for each"):
        rhine.channels.add(f"{mail}good@example.org,gone@example.org")
    for who in ("good", "gone"):
        rhine.channels.add(f"{mail}{who}@example.org")
    for turn in (1, 2):
        rhine.resolve(turn)
        for _ in range(2):
            list(deliver(database))
            clock.advance(hours=1)
    assert len(receiver.got) == 2
    assert [(c.waiting, bool(c.trouble)) for c in rhine.channels.all()] == [(0, False), (2, True)]


def test_a_service_that_never_answers_does_not_keep_the_process_alive(receiver, tmp_path):
    receiver.answering.clear()
    program = (
        "import pathlib, sys;"
        "from arcani.referee.campaigns.notices import apprise_client as client;"
        "client.engines.data_folder = pathlib.Path.cwd;"
        "print(client.send(sys.argv[1], ('a', 'b'), 0.5))"
    )
    line = [sys.executable, "-c", program, receiver.address("x", "?rto=600")]
    said = subprocess.check_output(line, cwd=tmp_path, text=True, timeout=90)
    assert said == "No answer came in time.\n"


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("mailto://club:hunter2@127.0.0.1/a@example.org/b@example.org?from=c@example.org", "each"),
        ("mailto://club:hunter2@127.0.0.1?from=c@example.org&bcc=b@example.org", "each"),
        ("ntfy://club:hunter2@127.0.0.1/one/two", "each"),
        ("json://127.0.0.1/hunter2,json://127.0.0.1/two", "each"),
        ("json://127.0.0.1/hunter2;ntfy://127.0.0.1/two", "each"),
        (f"{_BOT}/1/2", "each"),
        (_BOT, "CHAT_ID"),
        (f"{_BOT}/?detect=yes", "CHAT_ID"),
        ("matrix://club:hunter2@127.0.0.1", "#ROOM"),
    ],
)
def test_an_address_must_name_one_reader(address, advice):
    with pytest.raises(Refused, match=advice) as refusal:
        apprise_client.check_address(address)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "address",
    [
        f"{_BOT}/-1001234",
        "mailto://club:hunter2@127.0.0.1/a@example.org?from=c@example.org",
        "ntfy://127.0.0.1/club?click=https://example.org&tags=a,b",
        "matrix://club:hunter2@127.0.0.1?mode=slack",
        f"discord://{'1' * 18}/{'a' * 64}",
    ],
)
def test_an_address_with_one_reader_is_taken(address):
    assert apprise_client.check_address(address) == address


def test_notices_for_a_stored_address_that_is_unfit_wait_for_its_replacement(
    rhine, database, receiver, arcani
):
    with writing(database, "rhine") as game:
        notices.add_channel(game, "Franks", f"{receiver.address('a')},{receiver.address('b')}")
    assert "Add each by itself. Its notices wait" in arcani("campaign notices rhine").out
    rhine.resolve(1)
    assert ([one.sent for one in deliver(database)], receiver.got) == ([False], [])
    for who, kingdom in (("a", "Franks"), ("b", "Franks"), ("rival", "Huns"), ("group", None)):
        rhine.channels.add(receiver.address(who), kingdom)
    list(deliver(database))
    assert [path for path, _ in receiver.got] == ["/a", "/b"]
