"""The files in server/: Caddy on loopback before the command that the container runs."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
import yaml

from arcani.referee.campaigns.seating import Seating
from tests.web.campaigns.conftest import SEAT, frontier
from tests.web.conftest import bearer

SERVER = Path(__file__).parents[2] / "server"
NAME = "club.localhost"  # for which Caddy signs a certificate itself, and asks nobody
SERVICES = yaml.safe_load((SERVER / "compose.yaml").read_text())["services"]
ARCANI = SERVICES["arcani"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def until(attempt):
    for _ in range(600):
        with suppress(httpx.TransportError, OSError):
            if found := attempt():
                return found
        time.sleep(0.1)
    raise AssertionError("It did not come up.")


def started(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


def caddyfile(behind, http, https):
    """As it is written, but on loopback and free ports."""
    local = f"http_port {http}\nhttps_port {https}\ndefault_bind 127.0.0.1\nskip_install_trust\n"
    written = (SERVER / "Caddyfile").read_text().replace("arcani:8000", f"127.0.0.1:{behind}")
    return written.replace("admin off\n", f"admin off\n{local}")


def test_a_turn_and_a_nightly_backup_behind_caddy(database, host_link, tmp_path):
    if not shutil.which("caddy") and not os.environ.get("CI"):
        pytest.skip("No Caddy. Get it with: apt install caddy")
    rhine = frontier(database)
    seat = bearer(Seating(database, rhine).issue("Franks"))
    behind, http, https = free_port(), free_port(), free_port()
    (tmp_path / "Caddyfile").write_text(caddyfile(behind, http, https))
    serve = [re.sub(r"\$\{DOMAIN.*", NAME, word) for word in ARCANI["command"]]
    serve = [word.replace("0.0.0.0", "127.0.0.1") for word in serve]
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DOMAIN": NAME}
    with ExitStack() as stack:
        arcani = started(stack, [sys.executable, "-m", "arcani", *serve, f"--port={behind}"])
        log = stack.enter_context((tmp_path / "caddy.log").open("w"))
        started(stack, ["caddy", "run"], cwd=tmp_path, env=environment, stderr=log)
        root = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt"
        trust = until(lambda: ssl.create_default_context(cafile=root))
        client = httpx.Client(verify=trust, trust_env=False, timeout=60, headers={"Host": NAME})
        stack.enter_context(client)

        def ask(method, path, **options):
            address = f"https://127.0.0.1:{https}{path}"
            return client.request(method, address, extensions={"sni_hostname": NAME}, **options)

        until(lambda: ask("GET", "/health").is_success)
        assert client.get(f"http://127.0.0.1:{http}/").headers["location"].startswith("https://")
        check = [
            sys.executable,
            "-c",
            ARCANI["healthcheck"]["test"][-1].replace("8000", str(behind)),
        ]
        assert subprocess.run(check, env=environment).returncode == 0

        before = ask("GET", f"{SEAT}/status", headers=seat | {"Arcani-Seen": "nothing"})
        rhine.resolve(1)
        held = seat | {"Arcani-Seen": before.headers["Arcani-Tag"]}
        assert ask("GET", f"{SEAT}/status", headers=held).json()["turn"] == 2
        file = {"file": b"x" * 3 * 2**20}
        upload = ask("POST", "/api/host/imports/campaigns", files=file, headers=bearer(host_link))
        assert "not an Arcani campaign export" in upload.json()["error"]
        until(lambda: ask("GET", "/api/host/backups", headers=bearer(host_link)).json()["taken"])
        assert len(list(database.backups.iterdir())) == 1

        arcani.terminate()
        assert arcani.wait() == 0
        assert ask("GET", "/calculator/seat?quarry=Edeco", headers=seat).status_code == 502
    assert "Edeco" not in (tmp_path / "caddy.log").read_text()


@pytest.fixture
def start(tmp_path):
    """Runs a copy of the script, with a `docker` that only says how it was called."""
    shutil.copytree(SERVER, tmp_path / "server", ignore=shutil.ignore_patterns(".env", "backups"))
    (docker := tmp_path / "docker").write_text('#!/bin/sh\necho "docker $*"\n')
    docker.chmod(0o700)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    return lambda *words: subprocess.run(
        [tmp_path / "server/start", *words], env=path, capture_output=True, text=True
    )


def test_the_script_takes_a_domain_as_people_paste_it_and_an_upgrade_keeps_the_link(
    start, tmp_path
):
    assert "Give the domain" in start().stderr
    first = start("HTTPS://Club.Example.org/").stdout
    assert (tmp_path / "server/.env").read_text() == "DOMAIN=club.example.org\n"
    again = start().stdout
    assert ["compose up" in said for said in (first, again)] == [True, True]
    assert ["arcani host" in said for said in (first, again)] == [True, False]


def test_an_upgrade_fetches_newer_images_before_it_replaces_the_containers(start):
    start("club.example.org")
    assert start().stdout.splitlines()[:3] == [
        "docker compose pull caddy",
        "docker compose build --pull",
        "docker compose up --force-recreate --detach --wait",
    ]


def test_backups_in_the_volume_move_to_the_hosts_folder(tmp_path):
    *shell, script = SERVICES["backups"]["entrypoint"]
    script = script.replace(" /", " ./").replace("$$", "$").replace("999", str(os.getuid()))
    old, new = tmp_path / "volume/backups", tmp_path / "backups"
    new.mkdir()
    subprocess.run([*shell, script], cwd=tmp_path, check=True)  # a new server has none
    old.mkdir(parents=True)
    (old / "last night.db.gz").write_text("whole")
    (new / "last night.db.gz").write_text("wh")  # a move that was cut short
    (new / "tonight.db.gz").write_text("newer")
    subprocess.run([*shell, script], cwd=tmp_path, check=True)
    assert sorted(file.read_text() for file in new.iterdir()) == ["newer", "whole"]
    assert not list(old.iterdir())


@pytest.mark.parametrize("domain", ["", "club", "192.0.2.7", "a.org/arcani", "a.org:81", "a.org {"])
def test_the_script_refuses_what_is_no_domain(start, domain):
    refused = start(domain)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "such as club.example.org" in refused.stderr
