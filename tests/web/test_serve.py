import re
import signal
import subprocess
import sys

import httpx
import pytest

from arcani.referee.links import HOST, Links
from arcani.web import listening, server


@pytest.fixture
def brief(monkeypatch):
    """A server that stops as soon as it has said where it is."""
    monkeypatch.setattr(server, "run", lambda *_, **__: None)


def test_the_server_answers_logs_no_token_and_stops_cleanly(host_link):
    command = [sys.executable, "-m", "arcani", "serve", "--port", "0", "--log-requests"]
    token = host_link.partition("#")[2]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            assert httpx.get(f"{address}/host%23{token}", timeout=30).status_code == 303
        finally:
            process.send_signal(signal.SIGINT)
        log = process.stdout.read()
    assert process.returncode == 0
    assert "GET /host" in log
    assert token not in log


@pytest.mark.usefixtures("brief")
def test_the_hosts_link_is_printed_once_and_only_to_a_terminal(arcani, database, monkeypatch):
    said = arcani("serve --port 0").out
    assert "arcani host" in said
    assert "holds 0 campaigns and 0 rosters" in said
    assert not Links(database).issued(HOST.role)

    monkeypatch.setattr("arcani.cli.commands.serve._to_terminal", lambda: True)
    token = re.search(r"/host#(\w+)", arcani("serve --port 0").out)[1]
    assert Links(database).look_up(token) == HOST
    assert "#" not in arcani("serve --port 0").out


def test_a_new_host_link_ends_the_old_one(arcani, database):
    old, new = (arcani("host --url https://club.example/").out.strip() for _ in range(2))
    assert new.startswith("https://club.example/host#")
    assert [Links(database).look_up(link.partition("#")[2]) for link in (old, new)] == [None, HOST]
    assert "whole address" in arcani("host --url club.example", status=2).err


def test_a_port_in_use_is_named_or_else_avoided(arcani, monkeypatch):
    with listening.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in arcani(f"serve --port {port}", status=1).err
        monkeypatch.setattr(listening, "USUAL_PORT", port)
        with listening.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_other_devices_are_told_only_of_addresses_that_they_can_reach(monkeypatch):
    class Everywhere:
        def getsockname(self):
            return "0.0.0.0", 8000

    monkeypatch.setattr(listening, "_interfaces", lambda: ["127.0.0.1", "172.17.0.1", "192.0.2.7"])
    assert listening.own_address(Everywhere()) == "http://127.0.0.1:8000"
    assert listening.network_addresses(Everywhere()) == [
        "http://192.0.2.7:8000",
        "http://172.17.0.1:8000",
    ]
