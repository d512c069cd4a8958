"""A throw-away PostgreSQL server on a socket in a folder of its own, for tests and benchmarks."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

HOW_TO_GET_IT = "No PostgreSQL. Get it with: apt install postgresql, or brew install postgresql"


def programs() -> Path | None:
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(program).resolve().parent for program in found if program), None)


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self._folder = folder
        self._numbers = count()
        self._owner = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self._owner:
            shutil.chown(folder, self._owner)
        self._run("initdb", "--username=arcani", "--auth=trust", "--no-sync", "-E", "UTF8")
        with (folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = ''\nunix_socket_directories = '{folder}'\n")
            settings.write(f"port = 5432\nfsync = {durable}\n")

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", str(self._folder / "log"))

    def stop(self, mode: str = "immediate") -> None:
        """By default as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @contextmanager
    def database(self) -> Iterator[str]:
        """The URL of a new and empty one."""
        name = f"arcani_{next(self._numbers)}"
        self._order(f"CREATE DATABASE {name}")
        try:
            yield self._url(name)
        finally:
            self._order(f"DROP DATABASE {name} WITH (FORCE)")

    def _url(self, name: str) -> str:
        return f"postgresql://arcani@/{name}?host={self._folder}&port=5432"

    def _order(self, sql: str) -> None:
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{programs()}/{program}", "-D", str(self._folder / "data"), *arguments]
        done = subprocess.run(
            command,
            user=self._owner,
            cwd=self._folder,
            env={"LC_ALL": "C", "PATH": os.defpath},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")


@contextmanager
def running(*, durable: bool = True, within: Path | None = None) -> Iterator[Cluster]:
    """Unless `durable`, it would survive its own crash but not the machine's, and is quicker."""
    with TemporaryDirectory(prefix="arcani-pg-", dir=within) as folder:
        cluster = Cluster(Path(folder), durable=durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
