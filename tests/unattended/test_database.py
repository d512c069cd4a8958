import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from arcani.errors import Conflict, Failure, Refused
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import HOST, Links
from arcani.store import engines, snapshots, upgrade
from arcani.store.database import Database
from arcani.store.schema import metadata
from tests.unattended.conftest import at_once, found, ticked


def execute(sql):
    """Behind Arcani's back."""
    url = engines.locate(None)
    engine = engines.sqlite(url) if engines.file_of(url) else engines.postgresql(url)
    with engine.begin() as connection:
        result = sql(connection) if callable(sql) else connection.execute(sa.text(sql))
        rows = result.all() if result and result.returns_rows else None
    engine.dispose()
    return rows


@pytest.mark.both_databases
def test_the_tables_and_the_migrations_have_one_shape(database):
    for module in Path(upgrade.__file__).parent.glob("[a-z]*.py"):
        __import__(f"arcani.store.{module.stem}")
    with database.reading() as connection:
        options = {"version_table": upgrade.VERSION_TABLE, "compare_server_default": True}
        assert (
            compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []
        )
        inspector = sa.inspect(connection)
        for name, table in metadata.tables.items():
            key = inspector.get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


@pytest.mark.both_databases
@pytest.mark.parametrize("revision", upgrade.REVISIONS[:-1])
def test_an_older_database_is_backed_up_once_and_then_upgraded(revision, tmp_path):
    execute(lambda connection: upgrade.migrate(connection, revision))
    execute("INSERT INTO links VALUES ('digest', 'host', '', '')")
    at_once(*[lambda: Database().close()] * 3)
    assert execute("SELECT * FROM arcani_version") == [(upgrade.REVISIONS[-1],)]
    (backup,) = (tmp_path / "backups").iterdir()
    with snapshots.opened(backup) as connection:
        assert connection.scalars(sa.text("SELECT digest FROM links")).all() == ["digest"]


@pytest.mark.both_databases
def test_no_backup_means_no_upgrade(tmp_path):
    execute(lambda connection: upgrade.migrate(connection, "0001"))
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(Failure, match="Cannot write the backup"):
        Database()
    assert execute("SELECT * FROM arcani_version") == [("0001",)]


@pytest.mark.both_databases
def test_a_newer_database_is_named_and_not_written_even_by_a_running_server(rhine, arcani):
    execute("UPDATE arcani_version SET version_num = '9999'")
    assert "newer Arcani" in arcani("campaign list", status=1).err
    with pytest.raises(Failure, match="newer Arcani"):
        rhine.resolve(1)
    assert execute("SELECT turn FROM campaigns") == [(1,)]


@pytest.mark.both_databases
def test_someone_elses_database_is_named_and_left(arcani):
    execute("CREATE TABLE recipes (name TEXT)")
    assert "not an Arcani database" in arcani("campaign list", status=1).err


def _newer_after_a_crash(live, copy):
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.execute("UPDATE arcani_version SET version_num = '9999'")
        shutil.copy(f"{live}-wal", f"{copy}-wal")


_HARM = {
    "cut short": lambda data: data[: len(data) // 2],
    "no header": lambda data: b"\0" * 100 + data[100:],
    "a page lost": lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
    "a garbled table": lambda data: data.replace(b"CREATE TABLE seats", b"CREATE \xffABLE seats"),
}


@pytest.mark.parametrize("harm", [*_HARM, "newer"])
def test_a_damaged_or_newer_file_is_named_and_keeps_every_byte(
    rhine, database, arcani, tmp_path, harm
):
    database.close()
    copy = tmp_path / "harmed/arcani.db"
    copy.parent.mkdir()
    copy.write_bytes(_HARM.get(harm, bytes)(database.file.read_bytes()))
    if harm == "newer":
        _newer_after_a_crash(database.file, copy)

    def contents():  # but for the log's index, which any reader rebuilds
        return {f: f.read_bytes() for f in copy.parent.iterdir() if not f.name.endswith("-shm")}

    before = contents()
    for command in ("campaign resolve rhine --turn 1", "campaign tick", "backup", "serve --port 0"):
        refusal = arcani(command, "--db", copy, status=1).err
        assert ("newer Arcani" if harm == "newer" else "is damaged") in refusal
    assert contents() == before


def test_a_garbled_secret_is_not_quoted(rhine, arcani):
    execute("UPDATE campaigns SET secret = 'hunter2' || CAST(x'ff' AS TEXT)")
    refusal = arcani("campaign state rhine", status=1).err
    assert ("is damaged" in refusal, "hunter2" in refusal) == (True, False)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://club:hunter2@/arcani?host={folder}",
        "postgresql://club@/arcani?host={folder}&password=hunter2",
        "postgresql://club:x@hunter2@/arcani?host={folder}",
        "mysql://club:hunter2@/arcani",
    ],
)
def test_a_databases_password_is_in_no_error(url, tmp_path):
    with pytest.raises((Failure, Refused)) as error:
        Database(url.format(folder=tmp_path))
    assert "hunter2" not in str(error.value)


@pytest.mark.both_databases
class TestRaces:
    """Each racer has a `Database` of its own, and so shares no lock but the database's."""

    @staticmethod
    def race(*deeds):
        def alone(deed):
            with closing(Database()) as own, suppress(Conflict):
                return deed(own)
            return None

        return at_once(*(lambda deed=deed: alone(deed) for deed in deeds))

    def test_pitfall_turn_runs_twice(self, rhine, clock):
        clock.advance(days=3)
        by_hand = [lambda own: not Campaigns(own).open("rhine").resolve(1).already] * 3
        assert sum(map(bool, self.race(*by_hand, *[ticked] * 3))) == 1
        assert rhine.status().turn == 2

    def test_pitfall_edit_during_resolution(self, rhine, database, arcani):
        def edit(own):
            return Campaigns(own).open("rhine").edit({"kingdoms": [{"name": "Huns", "gold": turn}]})

        def order(own):
            franks = Campaigns(own).open("rhine").seat("Franks")
            return franks.give_orders("Wulfram: counter", turn=turn)

        for turn in range(1, 5):
            *_, saved = self.race(
                lambda own, turn=turn: Campaigns(own).open("rhine").resolve(turn), edit, order
            )
            assert ("Franks" in rhine.log()[turn - 1]["orders"]) == bool(saved)
            assert rhine.seat("Franks").sheet().orders == ()
        assert sum(len(turn["edits"]) for turn in rhine.log()) == 4
        arcani("campaign verify -", stdin=rhine.export())

    def test_the_last_players_to_be_ready_close_the_turn_once(self, rhine):
        rhine.resolve_when_ready()
        self.race(
            *(
                lambda own, kingdom=kingdom: Campaigns(own).open("rhine").seat(kingdom).set_ready()
                for kingdom in rhine.status().kingdoms
            )
        )
        assert rhine.status().turn == 2

    def test_a_new_database_is_set_up_once_and_a_name_is_taken_once(self):
        assert sum(map(bool, self.race(*[lambda own: found(own, "rhine")] * 4))) == 1

    def test_of_links_issued_at_once_one_stays_open(self, database):
        links = self.race(*[lambda own: Links(own).issue(HOST)] * 6)
        assert sum(bool(Links(database).look_up(link.partition("#")[2])) for link in links) == 1
