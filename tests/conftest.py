import json
import os
import shlex
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner
from xdist.scheduler import LoadFileScheduling

from arcani.cli.main import app
from arcani.store.database import Database
from tests import postgresql

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parent.parent / "examples"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("_own_database", ["sqlite", "postgresql"], indirect=True)


def pytest_collection_modifyitems(items):
    """Start the slow browser tests first, so that no worker is left running one alone."""
    items.sort(key=lambda item: ("pocket" not in item.path.parts, "web" not in item.path.parts))


class _ByFile(LoadFileScheduling):
    """Gives the pocket's browser tests to one worker, since they share a slow build and visit."""

    def _split_scope(self, nodeid):
        folder = "tests/web/pocket/browser/"
        return folder if nodeid.startswith(folder) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _ByFile(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server for each test process that needs one, so any test may restart it."""
    if not postgresql.programs():
        if os.environ.get("CI"):
            pytest.fail(postgresql.HOW_TO_GET_IT)
        pytest.skip(postgresql.HOW_TO_GET_IT)
    with postgresql.running(durable=False) as running:
        yield running


@pytest.fixture(autouse=True)
def _own_database(request, tmp_path, monkeypatch):
    """No test may touch the real data folder. `both_databases` runs one on PostgreSQL too."""
    monkeypatch.setattr("arcani.store.engines.data_folder", lambda: tmp_path)
    monkeypatch.setenv("ARCANI_DB", str(tmp_path / "arcani.db"))
    if getattr(request, "param", None) == "postgresql":
        with request.getfixturevalue("cluster").database() as url:
            monkeypatch.setenv("ARCANI_DB", url)
            yield
    else:
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """The bytes of a new SQLite file, since running the migrations for each test is slow."""
    file = tmp_path_factory.mktemp("empty") / "arcani.db"
    with closing(Database(file)) as database, database.reading():
        pass
    return file.read_bytes()


@pytest.fixture
def database(empty_database):
    """The database that the `arcani` fixture uses too."""
    if "://" not in (where := os.environ["ARCANI_DB"]) and not Path(where).exists():
        Path(where).touch(mode=0o600)
        Path(where).write_bytes(empty_database)
    database = Database()
    yield database
    database.close()


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def arcani(tmp_path, monkeypatch):
    """Run a command line in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, stdin=None, status=0):
        words = [*shlex.split(line), *map(str, more)]
        result = CliRunner().invoke(app, words, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return Run(result.exit_code, result.stdout, result.stderr)

    return run
