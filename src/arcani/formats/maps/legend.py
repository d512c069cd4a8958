"""What the words and tiles of a map mean: as the referee says, or else by common usage."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps.sketch import Mark
from arcani.hexes.hexmap import PLAIN
from arcani.intrigue.terms import PlaceKind
from arcani.names import hint, keyword, quote

NONE = "none"
WATER = ("sea", "lake")

# Each family of terrain with its words. Where a hex has several, the earliest here prevails.
_FAMILIES = {
    "mountain": "mountain peak volcano cliff",
    "hill": "hill highland",
    "forest": "forest wood woodland jungle taiga",
    "marsh": "marsh swamp bog fen moor wetland",
    "lake": "lake",
    "river": "river",
    "sea": "sea ocean water",
    "desert": "desert dune wasteland",
    "snow": "snow ice glacier tundra",
    "steppe": "steppe savanna heath scrub brushland",
    "field": "field farmland",
    "coast": "coast beach",
    "sand": "sand",
    PLAIN: "plain grass grassland meadow",
}
_SYMBOLS = {"tree fir": "forest", "bush": "brushland", "plain": PLAIN}
_SETTLEMENTS = {
    PlaceKind.CITY: "city cities metropolis",
    PlaceKind.TOWN: "town",
    PlaceKind.VILLAGE: "village hamlet thorp thorpe",
}
MEANINGS = (*sorted(_FAMILIES), *_SETTLEMENTS)
"""What a referee is offered for a tile."""

# Text Mapper colours a hex with one word and draws on it with another.
_BACKGROUNDS = (
    "empty clear default light dark white grey gray black green blue brown yellow soil dust rock "
    "poisoned height arrow zone shadow"
)
_LANDMARKS = (
    "castle keep tower fort fortress house shrine temple ruin cave pyramid port law chaos road "
    "trail bridge border"
)


def _with_plurals(words: str) -> list[str]:
    """Return each of the words in the singular and the plural."""
    return [word + end for word in words.split() for end in ("", "es" if word[-1] == "h" else "s")]


_FAMILY = {word: family for family, words in _FAMILIES.items() for word in _with_plurals(words)}
_PRECEDENCE = {family: rank for rank, family in enumerate(_FAMILIES)}
_KIND = {word: kind for kind, words in _SETTLEMENTS.items() for word in _with_plurals(words)}
_FAMILIAR = {word: word for word in (*_FAMILY, *_KIND)} | {
    spelling: terrain for words, terrain in _SYMBOLS.items() for spelling in _with_plurals(words)
}
_IS_BACKGROUND = frozenset(_BACKGROUNDS.split())
_IS_LANDMARK = frozenset(_with_plurals(_LANDMARKS))
_LETTERS = re.compile(r"[^\W\d_]+")
_EDGE_MARK = re.compile("cliffs?[0-5]")  # Text Mapper draws these along one side of a hex
_NOT_IN_A_WORD = re.compile(r"[^\w]+")


class Meaning(NamedTuple):
    """What one mark stands for. Unknown, `strange` words may be terrain; `landmarks` are not."""

    terrain: str | None
    kind: PlaceKind | None
    strange: tuple[str, ...]
    landmarks: tuple[str, ...]
    known: bool


class Legend:
    """Interprets a map's marks, given the referee's meanings such as `lava=mountain`."""

    def __init__(self, meanings: Iterable[str], impassable: Iterable[str] | None) -> None:
        self._given = dict(map(_parse_meaning, _items(meanings)))
        self._impassable = None if impassable is None else list(map(_key, _items(impassable)))
        self._seen: dict[str, None] = {}
        self._meanings: dict[Mark, Meaning] = {}

    def meaning(self, mark: Mark) -> Meaning:
        if (meaning := self._meanings.get(mark)) is None:
            meaning = self._meanings[mark] = self._interpret(mark)
        return meaning

    def _interpret(self, mark: Mark) -> Meaning:
        """Work out a mark's meaning, which `meaning` then caches."""
        words = [word for word in map(_word, mark.words) if word]
        if mark.tile:
            self._seen[tile := f"tile-{mark.tile}"] = None
            self._seen |= dict.fromkeys(words)
            words = [tile] if tile in self._given or not words else words
        edges = [] if mark.tile else self._edge_marks(words)
        senses = [sense for word in words if word not in edges for sense in self._senses(word)]
        said = [self._given[sense] for sense in senses if sense in self._given]
        senses = [sense for sense in senses if sense not in self._given]
        if not mark.tile:  # Text Mapper draws its coast as shallow water
            senses = ["sea" if sense == "coast" else sense for sense in senses]
        terrains = [word for word in said if word != NONE and word not in _KIND]
        terrains += sorted(filter(_FAMILY.get, senses), key=lambda w: _PRECEDENCE[_FAMILY[w]])
        others = [sense for sense in senses if sense not in _FAMILY and sense not in _KIND]
        landmarks = [word for word in others if not _IS_LANDMARK.isdisjoint(_LETTERS.findall(word))]
        landmarks += edges
        kind = largest_place({_KIND.get(word) for word in said + senses})
        strange = tuple(word for word in others if word not in landmarks)
        known = bool(said or terrains or kind or landmarks)
        return Meaning(next(iter(terrains), None), kind, strange, tuple(landmarks), known)

    def _edge_marks(self, words: list[str]) -> list[str]:
        """Return the words that mark only an edge of the hex, unless the referee explains them."""
        return [word for word in filter(_EDGE_MARK.fullmatch, words) if word not in self._given]

    def _senses(self, word: str) -> list[str]:
        """Return a word's meanings: `fir-hill` is forest and hill, `dark-green` nothing."""
        parts = _LETTERS.findall(word)
        familiar = [_FAMILIAR[part] for part in parts if part in _FAMILIAR]
        self._seen |= dict.fromkeys([word, *familiar])
        if word in self._given:
            return [word]
        return familiar or ([] if parts and _IS_BACKGROUND.issuperset(parts) else [word])

    def check_used(self) -> None:
        """Refuse a meaning for a word or tile that the map lacks, as it is probably mistyped."""
        for word in self._given:
            if word not in self._seen:
                advice = hint(word, self._seen)
                raise Refused(f"The map has no word or tile {quote(word)} to explain.{advice}")

    def impassable(self, terrains: Collection[str]) -> frozenset[str]:
        """Return which of these terrains no legion can enter. `sea` covers `ocean` and `water`."""
        words = WATER if self._impassable is None else self._impassable
        for word in words:
            if word != NONE and word not in terrains and word not in _FAMILY:
                raise Refused(
                    f"The map has no terrain {quote(word)} to make impassable."
                    f"{hint(word, sorted(terrains))}"
                )
        families = set(map(family, words))
        return frozenset(terrain for terrain in terrains if family(terrain) in families)


def family(terrain: str) -> str:
    """Return the general name of a terrain, such as `mountain` for `peak`, or else its own."""
    return _FAMILY.get(terrain, terrain)


def names_a_place(title: str) -> bool:
    """Whether a layer's title is one kind of place: `Towns` is, but not `Towns and villages`."""
    return _word(title) in _KIND


def largest_place(kinds: Collection[PlaceKind | None]) -> PlaceKind | None:
    """Return the largest of these kinds of place, or None if there is none."""
    return next((kind for kind in _SETTLEMENTS if kind in kinds), None)


def _items(texts: Iterable[str]) -> list[str]:
    """Split the texts at commas, semicolons and line ends."""
    texts = [texts] if isinstance(texts, str) else texts
    return [item for text in texts for item in re.split("[,;\n]", text) if item.strip()]


def _word(text: str) -> str:
    """Reduce a text to a short keyword without punctuation."""
    most = limits.NAME_LENGTH
    return keyword(_NOT_IN_A_WORD.sub(" ", keyword(text[:most])))[:most]


def _key(text: str) -> str:
    """Return the keyword for a word, or `tile-12` for the number 12."""
    word = _word(text)
    return f"tile-{int(word)}" if word.isdecimal() else word


def _parse_meaning(text: str) -> tuple[str, str]:
    """Parse `lava=mountain` into the word or tile and its meaning."""
    word, _, meaning = text.partition("=")
    if not (_key(word) and _word(meaning)):
        raise Refused(
            f"{quote(text)} must give a word or a tile and then its meaning, "
            "like lava=mountain, 12=sea or keep=town."
        )
    return _key(word), _word(meaning)
