"""A PNG or JPEG to lay under a map. Its pixels are not decoded here: a browser draws it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from typing import Annotated

from pydantic import Field

from arcani import limits
from arcani.errors import Refused
from arcani.formats.picture_metadata import without_metadata
from arcani.formats.source import PICTURES, Readable, Source, load

_FAR = 100_000
Offset = Annotated[int, Field(ge=-_FAR, le=_FAR)]
Extent = Annotated[int, Field(ge=1, le=_FAR)]


@dataclass(frozen=True)
class Picture:
    original: bytes
    """The file as it came, or as an earlier release stored it. Never store or send this."""

    @cached_property
    def data(self) -> bytes:
        """The file with no metadata but its orientation."""
        return without_metadata(self.original)

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def media_type(self) -> str:
        return next(kind for start, kind in PICTURES.items() if self.data.startswith(start))

    @property
    def text(self) -> str:
        """The picture in base64."""
        return b64encode(self.data).decode()


@dataclass(frozen=True)
class Backdrop:
    """Which picture lies under a map, and where on the drawing. A hex is 60 across its corners."""

    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    x: Offset
    y: Offset
    width: Extent
    height: Extent


def picture_from_text(text: str) -> Picture:
    """Decode and check a picture in base64, as `Picture.text` gives it."""
    try:
        data = b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise Refused("The picture is cut short or damaged. Save it again.") from None
    return read_picture(Source("", data))


def read_picture(file: Readable) -> Picture:
    """Read a PNG or JPEG, or refuse it if it is damaged or too large."""
    import imagesize

    source = load(file, limits.PICTURE_BYTES)
    if not source.data.startswith(tuple(PICTURES)):
        raise source.refuse("This is neither a PNG nor a JPEG. Save the picture as one of those.")
    picture = Picture(source.data)
    width, height = imagesize.get(BytesIO(picture.data))
    if min(width, height) < 1:
        raise source.refuse("The picture is cut short or damaged. Save it again.")
    if width * height > limits.PICTURE_PIXELS:
        raise source.refuse(
            f"The picture is {width:,} × {height:,} pixels, and the limit is "
            f"{limits.PICTURE_PIXELS // 10**6} million in all. Save it smaller."
        )
    return picture
