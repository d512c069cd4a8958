"""What comes in a request's body, and goes out as a file."""

from urllib.parse import quote

from fastapi import Response, UploadFile
from pydantic import BaseModel, ConfigDict

from arcani import limits, names
from arcani.formats.source import Source, load


class Body(BaseModel):
    """A JSON request. A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


def uploaded(file: UploadFile, most: int = limits.FILE_BYTES) -> Source:
    """The upload as a source with no path, so that nothing in it leads to a file of the server."""
    name = names.quote(file.filename or "the upload")[1:-1]
    return load(Source(name, file.file.read(most + 1)), most)


def attachment(data: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
