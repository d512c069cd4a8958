"""What was released keeps working, and what was stored keeps opening."""

import json
import lzma
import os
import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from arcani.referee import Database
from arcani.referee.links import Links
from arcani.referee.raids.records import verified
from tests.promises.stored import FORMATS, run

WORDING = {"text", "about", "usage"}


def as_then(now, then):
    """`now` without the keys that have been added since, and whatever its wording."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {k: then[k] if k in WORDING else as_then(now[k], then[k]) for k in then if k in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def release(request, tmp_path, monkeypatch):
    """A copy of one release's files to work in, and what that release showed of them."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "release"))
    return json.loads(Path("shown.json").read_text())


def assert_whole(shown, db):
    for line, then in shown.items():
        assert as_then(run(f"{line} --json", db), then) == then, line


def assert_plays_on(db):
    run("campaign resolve running", db)
    run("campaign rewind running --to 1", db)
    run("campaign export running again.json", db)
    run("campaign import again.json --name again", db)


def test_a_released_database_opens_whole_and_plays_on(release):
    assert_whole(release["shown"], "arcani.db")
    with closing(Database("arcani.db")) as database:
        assert Links(database).look_up(release["token"]).holder == "Huns"
    assert_plays_on("arcani.db")
    run("roster undo rifles")


@pytest.mark.both_databases
def test_a_released_backup_restores_whole(release):
    run("restore backup.arcani", os.environ["ARCANI_DB"])
    assert_whole(release["shown"], os.environ["ARCANI_DB"])


def test_a_released_export_imports_whole_and_plays_on(release):
    for export in ("running.json", "finished.json", "season.json", "fog.json", "marches.json"):
        if Path(export).exists():
            run(f"campaign import {export}", "new.db")
    run("roster import rifles rifles.csv", "new.db")
    not_exported = ("campaign seats", "campaign notices", "raid", "roster")
    shown = release["shown"]
    assert_whole(
        {line: shown[line] for line in shown if not line.startswith(not_exported)}, "new.db"
    )
    assert_plays_on("new.db")

    def figures(sheet):
        return [
            [f[key] for key in ("name", "points", "skills", "wounds")] for f in sheet["figures"]
        ]

    assert figures(run("roster show rifles --json", "new.db")) == figures(
        shown["roster show rifles"]
    )


@pytest.mark.parametrize("folder", FORMATS[2:], ids=lambda folder: folder.name)
def test_a_released_whole_roster_comes_in_with_its_log(folder):
    shown = json.loads((folder / "shown.json").read_text())["shown"]
    run(f"roster import rifles {shlex.quote(str(folder / 'rifles.json'))}", os.environ["ARCANI_DB"])
    assert_whole({"roster show rifles": shown["roster show rifles"]}, os.environ["ARCANI_DB"])
    *log, _arrival = run("roster log rifles --json", os.environ["ARCANI_DB"])["log"]
    assert as_then({"log": log}, shown["roster log rifles"]) == shown["roster log rifles"]


def test_a_released_raid_verifies_by_the_rules_that_it_began_with():
    """These are random raids by parties of three, at every site of that release."""
    packed = Path(__file__).with_name("raids_in_format_3.json.xz").read_bytes()
    texts = [json.dumps(record) for record in json.loads(lzma.decompress(packed))]
    texts += [path.read_text("utf-8") for folder in FORMATS for path in folder.glob("raid.json")]
    proofs = [verified(text) for text in texts]
    assert len(proofs) > 12
    assert sum(proof.secret_rolls for proof in proofs) > 100
