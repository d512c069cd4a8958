"""The photograph of a club's table, which a site's file holds in base64."""

from arcani import limits
from arcani.errors import Refused
from arcani.formats.pictures import Picture, picture_from_text
from arcani.formats.toml import TomlFile

_ENDINGS = (b"\xff\xd9", b"IEND\xaeB`\x82")
"""How a whole JPEG and a whole PNG end."""


def photograph_in(document: TomlFile) -> Picture | None:
    """Return a site's photograph, if it has one."""
    if not (text := document.data.get("picture")):
        return None
    with document.at("picture"):
        return checked_photograph(picture_from_text(text))


def checked_photograph(picture: Picture) -> Picture:
    """Refuse a picture that is cut short, or too large to send to every player's phone."""
    if not picture.data.endswith(_ENDINGS):
        raise Refused("The picture is cut short or damaged. Save it again.")
    if len(picture.data) > limits.SITE_PICTURE_BYTES:
        raise Refused(
            f"A site's picture is at most {limits.SITE_PICTURE_BYTES // limits.MEGABYTE} MB. "
            "Add it in the site editor, which makes it smaller."
        )
    return picture


def photograph_line(picture: Picture) -> str:
    """Write the `picture` key, which must come before any table of the file."""
    return f"picture = '{picture.text}'\n"
