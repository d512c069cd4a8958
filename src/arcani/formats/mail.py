"""The lines of a message: plain text as it is, or a saved mail (.eml) decoded."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from arcani import limits
from arcani.formats.source import Source

_MIME_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:From .*\n)?(?P<headers>(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)*?)"
    rb"content-(?:type:\s*(?:text|multipart)/|transfer-encoding:\s*(?:quoted-p|base64|[78]bit))",
    re.IGNORECASE,
)
_LINE_END = re.compile("\r?\n|[\r\v\f\x85\u2028\u2029]")
# Mail programs put these labels on more than they cover, such as curly quotation marks.
_LOOSE_CHARSETS = {"iso-8859-1": "windows-1252", "us-ascii": ""}
_MOST_LINES = 200_000
_MOST_PARTS = 1_000
# The library's time for a header's parameters grows with the square of its length.
_LONG_HEADER = re.compile(rb"(?im)^content-[a-z]+:(?:[^\r\n]|[\r\n]{1,2}[ \t]){2000}")


class _Part(NamedTuple):
    """One plain text part of a mail. `flowed` is RFC 3676's format, with soft line breaks."""

    text: str
    flowed: bool = False
    padded: bool = False
    """Whether the space at a soft break is no part of the text (DelSp)."""


def message_lines(source: Source, is_order: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. In a saved mail, numbers count from the top of its text.

    `is_order` recognises an order, so that one is never mistaken for a mail header.
    """
    mail = _MIME_HEADERS.match(source.data[: limits.REQUEST_BYTES])
    parts = (
        _decode_parts(source, mail.start("headers"), is_order) if mail else [_Part(source.text())]
    )
    number = 0
    for text, flowed, padded in parts:
        lines = _split_lines(text, source, _MOST_LINES - number)
        numbered = enumerate(lines, number + 1)
        yield from _unwrap_flowed(numbered, padded) if flowed else numbered
        number += len(lines)


def _split_lines(text: str, source: Source, most: int = _MOST_LINES) -> list[str]:
    """Split text into lines, or refuse the file if there are over `most`."""
    if len(lines := _LINE_END.split(text, most + 1)) > most:
        raise source.refuse(f"The file has over {_MOST_LINES:,} lines. Trim it.")
    return lines


def _decode_parts(source: Source, start: int, is_order: Callable[[str], bool]) -> list[_Part]:
    """Decode the plain text parts of the mail that begins at `start`, and name its attachments."""
    from email import message_from_bytes  # slow to import, and seldom needed

    _split_lines(source.data.decode("latin-1"), source)  # refuses too many lines before parsing
    if source.data.count(b"\n--") > _MOST_PARTS or _LONG_HEADER.search(source.data):
        fault = f"The mail has over {_MOST_PARTS:,} parts, or too long a header."
        raise source.refuse(f"{fault} Paste the orders into a file.")
    parts, attached = [], []
    try:
        for part in message_from_bytes(source.data[start:]).walk():
            if any(is_order(f"{header}:") for header in part.keys()):  # noqa: SIM118
                raise ValueError("an order stands among the headers")
            body = part.get_payload(decode=True)
            if part.get_content_type() == "text/plain" and isinstance(body, bytes):
                label = part.get_content_charset("")
                charset = _LOOSE_CHARSETS.get(label, label)
                text = body.decode(charset) if charset else Source(source.name, body).text()
                form, delsp = (str(part.get_param(key)).lower() for key in ("format", "delsp"))
                parts.append(_Part(text, form == "flowed", delsp == "yes"))
            elif name := part.get_filename():
                attached.append(_Part(f"(attached, and not read) {name}"))
    except (LookupError, RecursionError, ValueError):
        raise source.refuse("The mail cannot be decoded. Paste the orders into a file.") from None
    if not any(part.text.strip() for part in parts):
        raise source.refuse("The mail has no plain text to read. Paste the orders into a file.")
    return parts + attached


def _unwrap_flowed(lines: Iterator[tuple[int, str]], padded: bool) -> Iterator[tuple[int, str]]:
    """Undo soft line breaks: a line that ends in a space runs on, if the next is quoted alike."""
    first, quoting, pieces = 0, "", list[str]()
    for number, line in lines:
        words = line.lstrip(">")
        marks, words = line.removesuffix(words), words.removeprefix(" ")
        if pieces and (marks != quoting or words == "-- "):
            yield first, f"{quoting} {''.join(pieces)}"
            pieces = []
        if not pieces:
            first, quoting = number, marks
        soft = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if soft and padded else words)
        if not soft:
            yield first, f"{quoting} {''.join(pieces)}"
            pieces = []
    yield first, f"{quoting} {''.join(pieces)}"
