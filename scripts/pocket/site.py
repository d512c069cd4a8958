"""The folder that a web host serves: the pages' files, the shell, and Python with Arcani."""

import gzip
import hashlib
import io
import json
import lzma
import shutil
import sysconfig
import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from fastapi.routing import APIRoute

from arcani.web.features import find_features
from scripts.pocket.bytecode import as_bytecode
from scripts.pocket.libraries import PROJECT, PYODIDE, Library, libraries, standard_library

SERVICE_WORKER = "service-worker.js"

_ARCANI = PROJECT / "src" / "arcani"
_SHELL = _ARCANI / "web" / "pocket" / "shell"
_AT_THE_TOP = ("index.html", "manifest.json")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# The service worker gives each file its type, since web hosts often get the newer ones wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
_PYODIDE_LICENCE = """\
Mozilla Public License 2.0, at https://mozilla.org/MPL/2.0/
It is unchanged, except that its Python files are compiled and unused ones are left out. Its source
is at https://github.com/pyodide/pyodide, with that of what it is built from, among them Emscripten
(MIT), SQLite (public domain) and Python (below)."""


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / SERVICE_WORKER).exists():
        raise SystemExit(f"{folder} holds other files, which a build would delete.")
    others = libraries()
    python = {path: content for library in others for path, content in library.files.items()}
    [compiled] = [path for path in python if path.endswith(".so")]
    files = _page_files() | {f"runtime/{name}": (PYODIDE / name).read_bytes() for name in _RUNTIME}
    files["runtime/pydantic-core.wasm"] = python[compiled]
    with ThreadPoolExecutor() as pool:
        standard = pool.submit(as_bytecode, standard_library(), lean=True)
        own = pool.submit(as_bytecode, _own_python(), lean=False)
        # The runtime links the core first. Python still needs a file of that name, to find it.
        theirs = as_bytecode(python | {compiled: b""}, lean=True)
    files["runtime/python_stdlib.zip"] = _zipped(standard.result())
    files["runtime/arcani.bin"] = _bundle(theirs | own.result())
    files["licences.txt"] = _licences(others).encode()
    write(folder, files, compiled)


def write(folder: Path, files: Mapping[str, bytes], compiled: str) -> None:
    """With a service worker that knows these files by their digests."""
    # Saved memory is good for as long as the runtime, and the scripts that start it, are the same.
    starting = (files[path] for path in sorted(files) if "runtime" in path or "memory" in path)
    build_id = _digest(b"".join(starting))[:16]
    about = json.dumps({"id": build_id, "compiled": compiled})
    files = {**files, "runtime/build.json": about.encode()}
    listed = {
        path: {"digest": _digest(content), "size": len(content), "type": _type_of(path)}
        for path, content in sorted(files.items())
    }
    known = {"id": build_id, "pages": _page_paths(), "files": listed}
    head = f"const BUILD = {json.dumps(known, indent=1)};\n\n"
    # Firefox cannot run a service worker as a module, so the one that it needs is copied in.
    fetching = (_SHELL / "fetching.js").read_bytes().replace(b"\nexport ", b"\n")
    files[SERVICE_WORKER] = head.encode() + fetching + (_SHELL / SERVICE_WORKER).read_bytes()
    files["files.json"] = json.dumps(listed).encode()
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def download_size(folder: Path) -> int:
    """From a host that sends each file in gzip."""
    files = (file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in files)


def _page_files() -> dict[str, bytes]:
    web = _ARCANI / "web"
    found = [*web.glob("**/static/**/*.*"), *_SHELL.iterdir()]
    wanted = (file for file in found if file.suffix in (".css", ".js", ".png", ".svg"))
    files = {file.relative_to(web).as_posix(): file for file in wanted}
    del files[f"pocket/shell/{SERVICE_WORKER}"]
    files |= {name: _SHELL / name for name in _AT_THE_TOP}
    return {path: file.read_bytes() for path, file in files.items()}


def _page_paths() -> list[str]:
    routers = (router for one in find_features("pocket").values() for router in one.routers)
    paths = (route.path for one in routers for route in one.routes if isinstance(route, APIRoute))
    return sorted({path for path in paths if not path.startswith("/api/")})


def _own_python() -> dict[str, bytes]:
    """Python only lists the pages' files, so those are empty."""
    metadata = f"Metadata-Version: 2.1\nName: arcani\nVersion: {version('arcani')}\n"
    files = {f"arcani-{version('arcani')}.dist-info/METADATA": metadata.encode()}
    for file in _ARCANI.rglob("*.*"):
        path = file.relative_to(_ARCANI.parent)
        if not {"__pycache__", "cli", "shell"} & set(path.parts):
            files[path.as_posix()] = b"" if "static" in path.parts else file.read_bytes()
    return files


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """Pack the files as `shell/runtime.js` reads them."""
    sizes = {path: len(files[path]) for path in sorted(files)}
    whole = b"".join([json.dumps(sizes).encode(), b"\n", *(files[path] for path in sizes)])
    packing = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}
    return len(whole).to_bytes(4) + lzma.compress(whole, filters=[packing])


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip archive with no dates, so that the same files always give the same bytes."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED, 9)
    return whole.getvalue()


def _licences(others: list[Library]) -> str:
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    texts = {
        f"Arcani {version('arcani')}": (PROJECT / "LICENSE").read_text("utf-8"),
        f"Pyodide {pyodide}": _PYODIDE_LICENCE,
        "Python": Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8"),
        **{library.title: library.licence for library in others},
    }
    return "\n\n\n".join(f"== {title} ==\n\n{text.strip()}" for title, text in texts.items())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _type_of(path: str) -> str:
    return _TYPES.get(Path(path).suffix, "application/octet-stream")
