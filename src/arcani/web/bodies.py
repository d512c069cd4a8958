"""What comes in a request's body, and goes out as a file."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import Form, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict
from starlette.datastructures import UploadFile
from starlette.types import Receive, Scope, Send

from arcani import limits, names
from arcani.formats.source import Source, load
from arcani.formats.temporary import NamedPath, TemporaryBuffer, private_path
from arcani.workers import FILES

Replace = Annotated[bool, Form(description="Let the file win any clash.")]
Keep = Annotated[bool, Form(description="Let the copy that is here win any clash.")]


class Body(BaseModel):
    """A JSON request. A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


def uploaded(file: UploadFile, *, table: bool = False) -> Source:
    """Read an upload as a source. It has no path, so it cannot refer to the server's files."""
    source = load(Source(name_of(file), file.file.read(limits.FILE_BYTES + 1)))
    return source.identified(table=table)  # here, since a worker could not tell the caller a guess


@contextmanager
def long_upload(file: UploadFile) -> Iterator[NamedPath]:
    """Copy a large upload to a temporary file, which a worker can read until the block ends."""
    with private_path() as path:
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        yield NamedPath(path, name_of(file))


def attachment(data: bytes, name: str, media_type: str) -> Response:
    return Response(data, media_type=media_type, headers=_download_headers(name))


def streamed(pieces: Iterable[bytes], name: str | None, media_type: str) -> Response:
    """Answer with more than should be held in memory. With a `name`, it is a download."""
    kept = TemporaryBuffer()
    for piece in pieces:
        kept.add(piece)
    return _StreamedFile(kept, _download_headers(name) if name else {}, media_type)


def long_attachment(save: Callable[[Path], object], name: str | None, media_type: str) -> Response:
    """Have a worker `save` a large file, and stream it."""
    with private_path() as path:
        FILES.run(save, path)
        with path.open("rb") as saved:
            return streamed(iter(partial(saved.read, limits.MEGABYTE), b""), name, media_type)


class _StreamedFile(StreamingResponse):
    def __init__(self, kept: TemporaryBuffer, headers: dict[str, str], media_type: str) -> None:
        headers = headers | {"Content-Length": str(kept.size)}
        super().__init__(kept, media_type=media_type, headers=headers)
        self._kept = kept

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._kept:  # also if the reader hangs up
            await super().__call__(scope, receive, send)


def name_of(file: UploadFile) -> str:
    """Return the name by which answers call an upload."""
    return names.quote(file.filename or "the upload")[1:-1]


def _download_headers(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
