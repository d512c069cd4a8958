"""Compiling Python at the build, so that no phone has to. Only Pyodide's own Python can do it."""

import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

_COMPILER = Path(__file__).with_name("compile.mjs")
_LEFT_AS_SOURCE = re.compile(
    r"/migrations/|^anyio/"  # Alembic and AnyIO read these as text
    r"|^(chardet|idna|odf|openpyxl|packaging)/"  # no start needs these, and source packs smaller
)


def as_bytecode(files: Mapping[str, bytes], *, lean: bool) -> dict[str, bytes]:
    """Return the files with bytecode in place of source. If `lean`, as `python -OO` makes it."""
    modules = (path for path in files if path.endswith(".py"))
    source = {path: files[path] for path in modules if not _LEFT_AS_SOURCE.search(path)}
    with TemporaryDirectory() as folder:
        for path, content in source.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(content)
        subprocess.run(["node", _COMPILER, folder, "2" if lean else "0"], check=True)
        made = {f"{path}c": Path(folder, f"{path}c").read_bytes() for path in source}
    return {path: files[path] for path in files if path not in source} | made
