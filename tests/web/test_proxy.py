"""The nginx recipe of docs/hosting.md as it is written, but for its names, ports and paths."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from arcani.referee.campaigns.seating import Seating
from arcani.web.app import create_app
from benchmarks.clubs import endless
from tests.web.browsing import serving
from tests.web.conftest import bearer

NAME = "arcani.localhost"  # a browser takes it for loopback, and Arcani for a stranger's name
RECIPE = re.findall(
    r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8"), re.S
)[0]
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

pytestmark = pytest.mark.skipif(not NGINX, reason="No nginx. Get it with: apt install nginx-light")


@pytest.fixture
def server(database, tmp_path):
    """In place of the usual one: Arcani's address through the proxy."""
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    certify += f" -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    app = create_app(database, allow_hosts=[NAME], background=False)
    with serving(app) as behind:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        site = (
            RECIPE.replace("/etc/letsencrypt/live/arcani.example.org", str(tmp_path))
            .replace("arcani.example.org", NAME)
            .replace("127.0.0.1:8000", behind.removeprefix("http://"))
            .replace("listen 443", f"listen 127.0.0.1:{port}")
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
            f"http {{ access_log access.log; {scratch} {site} }}"
        )
        command = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command) as nginx:
            while not (tmp_path / "nginx.pid").exists():  # it is written once the port is open
                assert nginx.poll() is None, (tmp_path / "error.log").read_text()
                time.sleep(0.01)
            yield f"https://{NAME}:{port}"
            nginx.terminate()


def test_a_player_acts_and_sees_the_next_turn_arrive_through_https(database, visit, tmp_path):
    campaign = endless(database, "rhine", 2)
    page = visit(Seating(database, campaign).issue("Franks"), ignore_https_errors=True)
    page.locator("#ready").click()
    page.get_by_role("button", name="Let them rest").click()
    expect(page.locator("#subheading")).to_contain_text("awaiting Huns")
    campaign.resolve()
    expect(page.locator("#subheading")).to_contain_text("Turn 2")
    assert (tmp_path / "access.log").read_text() == ""


def test_an_upload_meets_arcanis_limit_and_not_the_proxys(server, host_link, tmp_path):
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    trust.check_hostname = False
    options = {"verify": trust, "trust_env": False, "timeout": 60, "headers": {"Host": NAME}}
    with httpx.Client(base_url=server.replace(NAME, "127.0.0.1"), **options) as client:
        assert client.get("/health").json() == {"status": "ok"}
        file = {"file": b"x" * 3 * 2**20}
        answer = client.post("/api/host/imports/campaigns", files=file, headers=bearer(host_link))
        assert "not an Arcani campaign export" in answer.json()["error"]
