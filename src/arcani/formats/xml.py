"""XML from strangers: no entities, no other files, and a bound on depth and size."""

from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from arcani.formats.source import Source

_DEEPEST = 100
_MOST_MARKUP = 1_500_000


class XmlReader:
    """Parses the parts of one file, within one allowance for them all.

    Names lose their prefixes: `table:table-row` is `table-row`. Namespaces are not resolved,
    since one long address, copied into every name, would be a bomb of its own.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._markup = 0

    def parse(self, data: bytes | str) -> Element:
        raw = data.encode() if isinstance(data, str) else data
        self._markup += raw.count(b"<") + raw.count(b"=")
        if self._markup > _MOST_MARKUP:
            self._refuse(f"The file is over the limit of {_MOST_MARKUP:,} XML tags and attributes.")
        self._tree, self._depth = TreeBuilder(), 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._tree.data
        try:
            parser.Parse(data, True)
        except expat.ExpatError as error:
            fault = f"The XML is damaged: {expat.ErrorString(error.code)}."
            raise self._source.refuse(
                fault, error.lineno if isinstance(data, str) else None
            ) from None
        except LookupError:
            self._refuse("The XML is in an unknown encoding.")
        return self._tree.close()

    def _doctype(self, name: str, system: str | None, public: str | None, defines: int) -> None:
        if defines:
            self._refuse("The XML defines entities of its own, which are never expanded.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            self._refuse(f"The XML is nested too deeply: the limit is {_DEEPEST} levels.")
        self._tree.start(_local(tag), {_local(key): value for key, value in attributes.items()})

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(_local(tag))

    def _refuse(self, fault: str) -> NoReturn:
        raise self._source.refuse(fault)


def _local(name: str) -> str:
    return name.rpartition(":")[2]
