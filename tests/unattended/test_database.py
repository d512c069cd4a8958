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
    engine = engines.sqlite_engine(url) if engines.file_of(url) else engines.postgresql_engine(url)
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
    with snapshots.open_backup(backup) as connection:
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


def test_a_large_file_is_not_read_whole_to_open_it_but_its_damage_is_named(rhine, database, arcani):
    good = Path(arcani("backup --json").json["file"])
    execute("UPDATE seats SET notes = printf('%.2000000c', 'x')")
    ((page,),) = execute("SELECT rootpage FROM sqlite_master WHERE name = 'roster_parts'")
    database.close()
    with database.file.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    wreck = database.file.read_bytes()

    with closing(Database()) as running:
        assert Campaigns(running).names() == ["rhine"]
        assert "is damaged" in arcani("backup --keep 1", status=1).err
        for use in (lambda: Links(running).issue(HOST), running.check, Database):
            with pytest.raises(Failure, match="is damaged"):
                use()
    assert list(good.parent.iterdir()) == [good]
    kept = arcani("restore --replace --json", good).json["kept"]
    assert Path(kept).read_bytes() == wreck
    arcani("campaign resolve rhine --turn 1")


def test_a_copy_without_a_log_gets_one_so_that_a_reader_stops_no_writer(rhine, database, tmp_path):
    with closing(sqlite3.connect(database.file)) as original:
        original.execute("VACUUM INTO ?", [str(tmp_path / "copy.db")])
    with closing(Database(tmp_path / "copy.db")) as copy, copy.reading() as reader:
        assert reader.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert reader.exec_driver_sql("SELECT turn FROM campaigns").scalar() == 1
        assert Campaigns(copy).open("rhine").resolve(1).turn == 1


def test_a_mistyped_name_makes_a_database_only_for_a_command_that_starts_something(
    arcani, tmp_path, monkeypatch
):
    needing = ["campaign tick", "campaign state a", "campaign delete a --yes", "roster show a"]
    for command in [*needing, "campaign list", "roster list", "backup"]:
        assert "no Arcani database" in arcani(command, "--db", "a/clbu.db", status=2).err
    monkeypatch.setenv("ARCANI_DB", "a/clbu.db")
    assert "no Arcani database" in arcani("campaign tick", status=2).err
    assert list(tmp_path.iterdir()) == []
    monkeypatch.delenv("ARCANI_DB")
    assert "campaign new" in arcani("campaign list").out
    for number, command in enumerate(
        ["campaign new a --scenario two-kings", "roster new a", "host"]
    ):
        arcani(command, "--db", f"{number}.db")
    assert "2.db holds no campaign or roster" in arcani("host --db 2.db").err
    assert arcani("host --db 0.db").err == ""


def test_an_empty_postgresql_database_is_not_set_up_by_a_reader(cluster, arcani):
    with cluster.database() as url:
        for _ in range(2):
            assert "no Arcani database" in arcani("campaign list --db", url, status=2).err


@pytest.mark.parametrize(
    "given",
    [
        "'host=db user=club password=hunter2'",
        "host=db password=hunter2",
        "'connect_timeout=5 Password = hunter2'",
        "club:hunter2@db/arcani",
        "postgresql:/club:hunter2@db/arcani",
    ],
)
def test_a_connection_string_is_refused_and_neither_printed_nor_made_a_file(
    arcani, tmp_path, given
):
    refusal = arcani(f"host --db {given}", status=2).err
    assert ("postgresql://" in refusal, "hunter2" in refusal) == (True, False)
    assert list(tmp_path.iterdir()) == []


def test_an_outage_names_no_socket_user_or_database(cluster, tmp_path):
    with cluster.database() as url:
        for wrong in (f"postgresql:///a?host={tmp_path}", url.replace("arcani@", "stranger@")):
            with pytest.raises(Failure, match="cannot be used just now") as failure:
                Database(wrong)
            cause = str(failure.value).partition("just now")[2]
            assert not [word for word in ("/", "PGSQL", "stranger") if word in cause]


def test_postgresql_keeps_nothing_in_a_session_for_a_pooler_to_lose(cluster):
    with cluster.database() as url, closing(Database(url)) as database:
        for _ in range(12):
            Links(database).issue(HOST)
        with database.writing() as connection:
            ask = connection.exec_driver_sql
            assert ask("SHOW lock_timeout").scalar() == "1min"
            assert ask("SELECT name FROM pg_prepared_statements").all() == []
        with database.reading() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "0"


def test_connections_that_postgresql_dropped_in_the_pool_fail_no_request(cluster):
    with cluster.database() as url, closing(Database(url)) as database:
        token = Links(database).issue(HOST).partition("#")[2]
        for request in (
            lambda: Links(database).look_up(token),
            lambda: Links(database).issue(HOST),
        ):
            with database.reading(), database.reading(), database.reading():
                pass
            cluster.stop()
            cluster.start()
            assert request()


@pytest.mark.both_databases
def test_a_reader_sees_one_moment_and_a_failed_change_leaves_nothing(database):
    count = sa.text("SELECT count(*) FROM links")
    with database.reading() as connection:
        assert connection.scalar(count) == 0
        Links(database).issue(HOST)
        assert connection.scalar(count) == 0
    with suppress(Conflict), database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM links")
        raise Conflict("No.")
    assert database.rows(str(count)) == [(1,)]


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
