"""The libraries that Arcani needs in a browser, from PyPI, at the versions in constraints.txt."""

import hashlib
import json
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from email import message_from_bytes
from importlib.metadata import requires
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = Path(__file__).parents[2]
PYODIDE = PROJECT / "node_modules" / "pyodide"

_PINS = PROJECT / "constraints.txt"
_NOT_IN_A_BROWSER = {"apprise", "httptools", "joblib", "rich", "segno", "typer", "uvicorn"}
# These have no wheel that a browser can use, and work from their Python files alone.
_FROM_SOURCE = {"ijson": "src/ijson/", "markupsafe": "src/markupsafe/", "odfpy": "odf/"}
_LICENCE = re.compile(r"(^|/)[^/]*(LICEN[CS]E|COPYING|NOTICE)[^/]*$")
_UNUSED = re.compile(
    r"\.(pyi|pyx|pxd|c|h)$|/py\.typed$|\.dist-info/(?!METADATA|entry_points)"
    r"|^sqlalchemy/(orm|testing)/|^alembic/(templates|testing)/"
    r"|^sqlalchemy/(dialects/(mssql|mysql|oracle)|ext/(?!__init__|compiler))|^pydantic/v1/"
)
_UNUSED_STANDARD = re.compile(r"(_pyrepl|unittest|wsgiref|xmlrpc)/|(doctest|mailbox|pdb|pydoc)\.py")


class Library(NamedTuple):
    title: str
    files: dict[str, bytes]
    licence: str


def libraries() -> list[Library]:
    return [_library(archive) for archive in sorted(_downloaded().iterdir())]


def standard_library() -> dict[str, bytes]:
    files = _members(PYODIDE / "python_stdlib.zip")
    return {path: content for path, content in files.items() if not _UNUSED_STANDARD.match(path)}


def _needed_by(name: str) -> Iterator[str]:
    for need in map(Requirement, requires(name) or ()):
        wanted = not need.marker or need.marker.evaluate({"extra": "", "python_version": "3.14"})
        if wanted and (needed := canonicalize_name(need.name)) not in _NOT_IN_A_BROWSER:
            yield needed
            yield from _needed_by(needed)


def _downloaded() -> Path:
    """A folder of archives, which later builds use again."""
    names = set(_needed_by("arcani"))
    runtime = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    wanted = repr([sorted(names), runtime, _PINS.read_bytes()])
    folder = PROJECT / "build" / f"pocket-{hashlib.sha256(wanted.encode()).hexdigest()[:12]}"
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    platform = f"pyemscripten_{runtime['abi_version']}_wasm32"
    wheels = ["--platform", platform, "--python-version", runtime["python"], "--only-binary=:all:"]
    sources = ["--no-binary", ",".join(_FROM_SOURCE), *_FROM_SOURCE]
    with TemporaryDirectory(dir=folder.parent) as scratch:
        partial = Path(scratch, "archives")
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        pip += ["--constraint", str(_PINS), "--dest", str(partial)]
        subprocess.run([*pip, *wheels, *sorted(names - set(_FROM_SOURCE))], check=True)
        subprocess.run([*pip, *sources], check=True)
        partial.rename(folder)
    return folder


def _library(archive: Path) -> Library:
    members = _members(archive)
    metadata = next(path for path in members if re.search(r"^PKG-INFO$|-info/METADATA$", path))
    about = message_from_bytes(members[metadata])
    title = f"{about['Name']} {about['Version']}"
    licences = [members[path].decode() for path in sorted(members) if _LICENCE.search(path)]
    stated = about["License-Expression"] or about["License"]
    if not (licences or stated):
        raise SystemExit(f"{title} names no licence, so it cannot be passed on.")
    if package := _FROM_SOURCE.get(canonicalize_name(about["Name"])):
        inside = (path for path in members if path.startswith(package))
        members = {path.removeprefix("src/"): members[path] for path in inside}
    if metadata in members:  # what follows the headers is the library's README
        members[metadata] = members[metadata].partition(b"\n\n")[0]
    files = {path: content for path, content in members.items() if not _UNUSED.search(path)}
    return Library(title, files, "\n\n".join(licences) or f"{stated}, by {about['Author']}")


def _members(archive: Path) -> dict[str, bytes]:
    if archive.suffix in (".whl", ".zip"):
        with zipfile.ZipFile(archive) as wheel:
            return {path: wheel.read(path) for path in wheel.namelist() if not path.endswith("/")}
    with tarfile.open(archive) as source:
        opened = ((member, source.extractfile(member)) for member in source if member.isfile())
        return {member.name.partition("/")[2]: file.read() for member, file in opened if file}
