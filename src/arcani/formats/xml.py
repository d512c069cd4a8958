"""XML from strangers, parsed by defusedxml within limits on its size."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from arcani.formats.source import Source

_DEEPEST = 100
# These multiply memory: a namespace is copied into every name, and a default into every tag.
_MULTIPLIED = re.compile(
    rb"""xmlns(?<=\sxmlns)[^\s=]*+\s*+=\s*+(?:"[^"]{200}|'[^']{200})|<!ATTLIST"""
)


class XmlReader:
    """Parses the parts of one file, within one allowance of tags and attributes for them all."""

    def __init__(self, source: Source, most_markup: int = 1_500_000) -> None:
        self._source = source
        self._most_markup = most_markup
        self._markup = 0

    def parse(self, data: bytes | str, *, counted: bool = False) -> Element:
        """Parse XML, or refuse it. Pass `counted` if `count` has already seen this data."""
        if not counted:
            self.count(data.encode() if isinstance(data, str) else data)
        try:
            root = fromstring(data)
        except DefusedXmlException:
            raise self._source.refuse("The XML defines entities, which are never read.") from None
        except ParseError as error:
            line = error.position[0] if isinstance(data, str) else None
            fault = f"The XML is damaged: {ErrorString(error.code)}."
            raise self._source.refuse(fault, line) from None
        except (LookupError, ValueError):
            raise self._source.refuse("The XML is in an unknown encoding.") from None
        level = [root]
        for _ in range(_DEEPEST):
            level = [child for element in level for child in element]
        if level:
            raise self._source.refuse(f"The XML is nested too deeply: over {_DEEPEST} levels.")
        return root

    def count(self, data: bytes) -> None:
        """Count the data's tags and attributes, and refuse the file if it is over the limits."""
        self._markup += data.count(b"<") + data.count(b"=")
        if self._markup > self._most_markup:
            fault = f"The file is over the limit of {self._most_markup:,} XML tags and attributes."
            raise self._source.refuse(fault)
        if _MULTIPLIED.search(data.replace(b"\0", b"")):  # without zeros, UTF-16 matches too
            raise self._source.refuse("The XML has an overlong namespace or default attributes.")
