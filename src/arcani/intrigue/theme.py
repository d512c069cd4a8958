"""A theme: what things are called, and how the counters look. It changes no rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arcani.intrigue.terms import PlaceKind, Rank

_ODD_PLURALS = {"city": "cities", "high priestess": "high priestesses", "gold": "gold"}

WORDS = {
    key: (one, _ODD_PLURALS.get(one, f"{one}s"))
    for key in ("kingdom", "legion", "gold", *map(str, PlaceKind), *map(str, Rank))
    for one in [key.replace("-", " ")]
}
"""What a theme can rename, with Arcani's own word for one and for many."""


@dataclass(frozen=True)
class Theme:
    """Whatever it leaves out is as in Rome."""

    name: str
    title: str
    """Of a generated world."""
    words: Mapping[str, tuple[str, str]]
    names: Mapping[str, tuple[str, ...]]
    signs: Mapping[str, str]
    """The outline on each kind of counter, as the `d` of an SVG path."""

    def word(self, key: str) -> str:
        return (self.words.get(key) or WORDS[key])[0]

    def names_of(self, kind: str, otherwise: Sequence[str]) -> Sequence[str]:
        return self.names.get(kind) or otherwise


ROME = Theme("Rome", "", {}, {}, {})
