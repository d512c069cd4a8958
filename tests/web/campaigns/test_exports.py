"""Exports through the routes, which keep them on the disk and must leave none there."""

import tempfile

import pytest

from tests.web.campaigns.conftest import RHINE

IMPORTS = "/api/host/imports/campaigns"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_a_download_is_the_whole_export_and_leaves_no_file(host, rhine, temporary):
    answer = host.post(f"{RHINE}/secrets/export", headers={"Accept-Encoding": "identity"})
    assert answer.content == rhine.export()
    assert int(answer.headers["Content-Length"]) == len(answer.content)
    assert answer.headers["Content-Disposition"].endswith("rhine.json")
    assert not any(temporary.iterdir())


@pytest.mark.parametrize("name", ["club.json", "-"])
def test_an_upload_is_called_by_its_own_name_and_leaves_no_file(host, rhine, temporary, name):
    whole = rhine.export()
    refused = host.post(IMPORTS, files={"file": (name, whole[:-99])})
    assert refused.status_code == 422
    assert refused.json()["error"].startswith(f"{name}, line ")
    assert "truncated" in refused.json()["error"]
    taken = host.post(IMPORTS, data={"name": "copy"}, files={"file": (name, whole)})
    assert taken.json()["name"] == "copy"
    assert not any(temporary.iterdir())
