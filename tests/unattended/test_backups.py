import gzip
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from arcani.errors import Conflict, NotFound
from arcani.formats.pictures import Picture
from arcani.raid.state import Side
from arcani.referee.backups import back_up, last_time, restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.campaigns.season.looks import choose_shield, store_picture
from arcani.referee.links import HOST, Links
from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.rosters.roster import Rosters
from arcani.referee.server_backups import back_up_if_due
from arcani.store import change_feed, repeats, snapshots, temp_folders, upgrade
from arcani.store.database import Database
from arcani.store.schema import metadata
from tests.conftest import EXAMPLES
from tests.record.clubs import give
from tests.unattended.conftest import found, ticked, utc

_LATEST = upgrade.REVISIONS[-1].encode()


def rows(where=None):
    """All but the pulses and the counters that a restore moves on."""
    moved_on = ("seats.revision", "rosters.restored", "campaigns.device")
    with closing(Database(where)) as database, database.reading() as connection:
        return {
            name: sorted(
                map(
                    repr, connection.execute(sa.select(*(c for c in t.c if str(c) not in moved_on)))
                )
            )
            for name, t in metadata.tables.items()
            if name != "pulses"
        }


@pytest.fixture
def backup(rhine, database, tmp_path):
    return back_up(database, tmp_path / "club.db.gz")[0]


@pytest.mark.both_databases
def test_everything_comes_back_through_sqlite_and_goes_on(
    rhine, database, receiver, arcani, tmp_path
):
    rhine.resolve(1)
    rhine.channels.add(receiver.address("group"))
    with repeats.keyed("once"):
        rhine.seat("Franks").give_orders("Merovech: task Find Jean-Luc d'Été 🗡")
    rhine.seat("Franks").post.write("Prends garde, Jean-Luc 🗡", "Huns", unsigned=True)
    Rosters(database).create("Rifles", file=EXAMPLES / "rifles.csv")
    Raids(database).new("Mill", "mill", Pick("Rifles")).give_orders(Side.RAIDERS, 1, [])
    give(Raids(database).new("Lost", "mill", Pick("Rifles", ["Sergeant Grubb"])))
    Links(database).issue(HOST)
    choose_shield(database, "rhine", "Huns", 9)
    store_picture(database, Picture(bytes(range(256))))
    before = rows()
    assert [name for name, held in before.items() if not held] == ["notices"]

    file = arcani("backup --json").json["file"]
    assert stat.S_IMODE(Path(file).stat().st_mode) == 0o600
    assert "1 campaign, 1 roster and 2 raids" in arcani("restore", file, "--db", "other.db").out
    assert rows(tmp_path / "other.db") == before

    Campaigns(database).delete("rhine")
    arcani("restore other.db --replace")
    assert rows() == before
    assert rhine.resolve().turn == 2


def test_a_sqlite_backup_moves_a_club_to_postgresql(backup, cluster):
    with cluster.database() as url:
        restore(backup, url)
        assert rows(url) == rows()
        with closing(Database(url)) as moved:
            found(moved, "danube")
            assert Campaigns(moved).names() == ["danube", "rhine"]


@pytest.mark.both_databases
def test_a_backup_is_one_moment_and_keeps_nobody_waiting(rhine, database, tmp_path, monkeypatch):
    before, portable, resolved = rows(), snapshots._portable, []

    def between_tables(kind):
        if not resolved and isinstance(kind, sa.LargeBinary):  # the campaigns are copied by now
            with ThreadPoolExecutor() as pool:
                resolved.append(pool.submit(rhine.resolve, 1).result(30))
        return portable(kind)

    monkeypatch.setattr(snapshots, "_portable", between_tables)
    file, _ = back_up(database)
    restore(file, tmp_path / "other.db")
    assert (rhine.status().turn, rows(tmp_path / "other.db")) == (2, before)


@pytest.mark.both_databases
def test_pitfall_reroll_after_a_restore(database, arcani):
    campaign = Campaigns(database).new("real", EXAMPLES / "frontier.toml")
    arcani("backup before.db.gz")

    def play():
        arcani("campaign orders real Franks", EXAMPLES / "franks-turn-1.txt")
        campaign.set_bot("Huns", "random")
        for turn in range(1, 4):
            campaign.resolve(turn)
        campaign.end()
        export = json.loads(campaign.export())
        del export["open"]["versions"], export["checksum"]  # a restored database is a new device
        return json.dumps(export)

    first = play()
    assert '"face"' in first
    arcani("restore before.db.gz --replace")
    assert play() == first


@pytest.mark.both_databases
def test_a_restore_destroys_nothing(rhine, backup, arcani):
    rhine.resolve(1)
    later = rows()
    assert "--replace" in arcani("restore", backup, status=2).err
    assert rows() == later
    kept = arcani("restore --replace --json", backup).json["kept"]
    assert rhine.status().turn == 1
    arcani("restore --replace", kept)
    assert rows() == later


@pytest.mark.both_databases
def test_a_restore_that_is_cut_short_changes_nothing(rhine, backup, monkeypatch):
    rhine.resolve(1)
    later = rows()
    monkeypatch.setattr("arcani.referee.backups.renew_overdue", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restore(backup, replace=True)
    assert rows() == later


def test_a_restore_resolves_no_turn_and_repeats_no_notice(rhine, database, receiver, clock):
    rhine.channels.add(receiver.address("group"))
    rhine.resolve(1)
    file, _ = back_up(database)
    clock.set("2026-10-29 09:00")
    assert restore(file, replace=True).renewed == ("rhine",)
    assert (ticked(database), rhine.deadline().at) == ([], utc("2026-11-04 20:00"))
    assert rhine.channels.all()[0].waiting == 0
    assert list(deliver(database)) == []


def test_a_damaged_database_is_moved_aside_only_when_asked(backup, database, arcani):
    before = rows()
    database.close()
    database.file.write_bytes(wreck := database.file.read_bytes()[:9000])
    assert "is damaged" in arcani("restore", backup, status=1).err
    kept = arcani("restore --replace --json", backup).json["kept"]
    assert (Path(kept).read_bytes(), rows()) == (wreck, before)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged"),
        (lambda data: gzip.decompress(data)[:9000], "damaged"),
        (lambda data: gzip.decompress(data).replace(_LATEST, b"9999"), "newer Arcani"),
        (lambda data: gzip.compress(b"hello" * 999), "damaged"),
        (lambda data: gzip.compress(b""), "empty"),
        (lambda data: b"", "not an Arcani backup"),
        (lambda data: b'{"format": "arcani-campaign"}', "campaign import"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(backup, arcani, harm, words):
    before = rows()
    backup.write_bytes(harm(backup.read_bytes()))
    assert words in arcani("restore --replace", backup, status=2).err
    assert rows() == before


def test_a_backup_overwrites_nothing_and_prunes_only_its_own(backup, database, arcani, clock):
    for precious in (backup, database.file):
        assert "exists already" in arcani("backup", precious, status=2).err
    arcani("backup nightly/mine.db.gz")
    files = []
    for hours in (0, 0, 24, 0):
        clock.advance(hours=hours)
        files.append(Path(arcani("backup nightly --keep 2 --json").json["file"]))
    assert set(Path("nightly").iterdir()) == {*files[-2:], Path("nightly/mine.db.gz")}


def test_pruning_spares_the_backups_of_other_databases_and_of_the_first_release(backup, arcani):
    def backed_up(*options):
        return Path(arcani("backup spare/ --keep 1 --json", *options).json["file"])

    kept = {backed_up(), Path(shutil.copy(backup, "spare/arcani-20260101T000000Z.db.gz"))}
    for copy in ("trial.db", "elsewhere/arcani.db", "[a]*.db"):
        restore(backup, copy)
        backed_up("--db", copy)
        kept.add(backed_up("--db", Path(copy).resolve()))
    assert (set(Path("spare").iterdir()), len(kept)) == (kept, 5)


@pytest.mark.both_databases
@pytest.mark.parametrize("lost", [False, True])
def test_after_a_restore_a_stale_device_changes_nothing(rhine, database, lost):
    franks = rhine.seat("Franks")
    rifles = Rosters(database).create("Rifles", file=EXAMPLES / "rifles.csv")
    file, _ = back_up(database)
    figures = rifles.sheet().figures
    for _ in range(2):  # the same backup twice over, unless nothing is left to count from
        revision = franks.give_orders("Wulfram: counter", ready=False).revision
        entry, figure = rifles.add("Stale"), max(rifles.sheet().figures)
        restored = rifles.sheet().restored
        if lost:
            Campaigns(database).delete("rhine")
            Rosters(database).delete("Rifles")
        with database.writing() as connection:
            connection.execute(change_feed.pulses.delete())

        restore(file, replace=True)
        assert change_feed.changed_since(database, 0).keys() == set(
            map(change_feed.topic, ["rhine", "Rifles"])
        )
        assert rifles.sheet().figures == figures
        assert (rifles.sheet().restored, rifles.revision()) > (restored, entry.number)
        franks.give_orders("Ansa: train", ready=False)
        rifles.add("Newer")
        with pytest.raises(Conflict):
            franks.give_orders("", revision=revision)
        with pytest.raises(Conflict if lost else NotFound):
            rifles.undo(entry.number, text=entry.text)
        with pytest.raises(NotFound):
            rifles.amend(figure, shaken=True)
        assert "Newer" in rifles.undo().text
        if lost:
            break


_STOPPED_IN_MID_COPY = """
import os, shutil, sys
from arcani.cli.main import main

number, copy = int(sys.argv.pop(1)), shutil.copyfileobj
shutil.copyfileobj = lambda *files: (copy(*files), os.kill(os.getpid(), number))
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals.")
@pytest.mark.parametrize(
    ("command", "stop"), [("backup", "SIGHUP"), ("restore", "SIGTERM"), ("backup", "SIGKILL")]
)
def test_a_stopped_backup_or_restore_leaves_no_copy(backup, database, tmp_path, command, stop):
    (spare := tmp_path / "spare").mkdir()
    words = [str(signal.Signals[stop].value), command, spare if command == "backup" else backup]
    line = [sys.executable, "-c", _STOPPED_IN_MID_COPY, *words]
    done = subprocess.run(line, env={**os.environ, "TMPDIR": str(spare)}, check=False)
    assert abs(done.returncode) % 128 == signal.Signals[stop]
    assert len(list(spare.iterdir())) == (stop == "SIGKILL")
    with temp_folders.private_folder(spare) as in_use:
        (in_use / "arcani.db").touch()
        file, _ = back_up(database, spare)
        assert set(spare.iterdir()) == {file, in_use}


def test_no_backup_is_made_of_nothing_or_of_a_damaged_turn(database, arcani):
    assert "nothing to back up" in arcani("backup", status=2).err
    found(database, "rhine")
    with database.writing() as connection:
        connection.execute(sa.text("UPDATE entries SET body = substr(body, 1, 99)"))
    assert "Turn 1 of rhine is damaged" in arcani("backup", status=1).err


@pytest.mark.both_databases
def test_a_server_backs_up_once_a_night_and_makes_up_for_a_missed_one(database, clock):
    def taken():
        return len(list(back_up_if_due(database, keep=2)))

    assert taken() == 0  # there is nothing to keep yet
    Rosters(database).create("Rifles")
    assert (taken(), taken()) == (1, 0)
    assert last_time(database, "backup") == clock.now
    hourly = []
    for _ in range(48):
        clock.advance(hours=1)
        hourly.append(taken())
    assert sum(hourly) == 2
    clock.advance(days=5)
    assert (taken(), taken()) == (1, 0)
    assert len(list(database.backups.iterdir())) == 2
