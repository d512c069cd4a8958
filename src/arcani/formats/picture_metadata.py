"""Taking the metadata out of a PNG or JPEG, since a photograph says where it was taken.

Only the parts known to be needed for drawing are copied, so the pixels are unchanged. Pillow would
encode them again, and the pocket edition does not have it.
"""

import re
import struct
import zlib
from collections.abc import Iterator

_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_DRAWN = {b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"IDAT", b"IEND"}

_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
"""The start of a segment, or the picture's end. The other codes may occur among the pixels."""
_SCAN, _JFIF, _EXIF, _ADOBE = 0xDA, 0xE0, 0xE1, 0xEE
_JPEG_DRAWN = range(0xC0, 0xE0)
_PLAIN_JFIF = b"JFIF\0" + struct.pack(">3B2H2B", 1, 1, 0, 1, 1, 0, 0)
"""Version 1.1, square pixels and no thumbnail."""
_ADOBE_BYTES = 12
_EXIF_START = b"Exif\0\0"

_ORIENTATION, _SHORT = 0x0112, 3
_TURNED = range(2, 9)


def without_metadata(data: bytes) -> bytes:
    """Return a PNG or JPEG with only its pixels and its orientation. A damaged one stays so."""
    return b"".join(_jpeg_parts(data) if data.startswith(_JPEG_START) else _png_parts(data))


def _png_parts(data: bytes) -> Iterator[bytes]:
    yield data[: len(_PNG_START)]
    start, kind = len(_PNG_START), b""
    while kind != b"IEND" and start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        chunk = data[start : start + length + 12]  # the length, kind and checksum take 4 each
        if kind in _PNG_DRAWN:
            yield chunk
        elif kind == b"eXIf" and (exif := _only_orientation(chunk[8:-4])):
            yield len(exif).to_bytes(4) + kind + exif + zlib.crc32(kind + exif).to_bytes(4)
        start += len(chunk)


def _jpeg_parts(data: bytes) -> Iterator[bytes]:
    """Stop at the picture's end, after which phones put further pictures and films."""
    yield _JPEG_START
    marker = _JPEG_MARKER.search(data)
    while marker and marker[0] != _JPEG_END:
        start, kind = marker.end(), marker[0][1]
        end = start + int.from_bytes(data[start : start + 2])
        following = _JPEG_MARKER.search(data, end)
        if body := _kept_of_segment(kind, data[start + 2 : end]):
            yield marker[0] + (len(body) + 2).to_bytes(2) + body
            if kind == _SCAN:
                yield data[end : following.start() if following else None].rstrip(b"\xff")
        marker = following
    if marker:
        yield _JPEG_END


def _kept_of_segment(kind: int, body: bytes) -> bytes:
    """Return what stays of a JPEG segment. JFIF's and Adobe's say how the colours are coded."""
    if kind == _JFIF and body.startswith(b"JFIF\0"):
        return _PLAIN_JFIF
    if kind == _ADOBE and body.startswith(b"Adobe"):
        return body[:_ADOBE_BYTES]
    if kind == _EXIF and body.startswith(_EXIF_START) and (exif := _only_orientation(body)):
        return _EXIF_START + exif
    return body if kind in _JPEG_DRAWN else b""


def _only_orientation(exif: bytes) -> bytes:
    """Return new Exif data with just the orientation, or none if the picture is upright."""
    tiff = exif.removeprefix(_EXIF_START)
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(f"{order}I", tiff, 4)
        (entries,) = struct.unpack_from(f"{order}H", tiff, directory)
        for entry in range(entries):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tiff, directory + 2 + 12 * entry)
            if tag == _ORIENTATION and value in _TURNED:
                header = b"MM" + struct.pack(">HIH", 42, 8, 1)  # one directory, of one entry
                return header + struct.pack(">HHIH6x", _ORIENTATION, _SHORT, 1, value)
    except struct.error:
        pass  # a browser ignores damaged Exif data too
    return b""
