"""A theme: what things are called, and how the counters look. It changes no rule."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from arcani.intrigue.terms import PlaceKind, Rank

_ODD_PLURALS = {"city": "cities", "high priestess": "high priestesses", "gold": "gold"}

WORDS = {
    key: (one, _ODD_PLURALS.get(one, f"{one}s"))
    for key in ("kingdom", "legion", "gold", *map(str, PlaceKind), *map(str, Rank))
    for one in [key.replace("-", " ")]
}
"""What a theme can rename, with Arcani's own word for one and for many."""


_VOWEL_SOUND = re.compile(r"(?!uni[fotv]|eu)[aeiou]")


def article(word: str) -> str:
    """Return `a` or `an`, as the word needs: an envoy, but a unit."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def _slots(own: tuple[str, str], themed: tuple[str, str]) -> dict[str, str]:
    """Map each form of one of Rome's words, written as a slot's name, to the theme's form."""
    pairs = zip(_forms(*own), _forms(*themed), strict=True)
    return {slot.replace(" ", "_"): word for slot, word in pairs}


def _forms(one: str, many: str) -> list[str]:
    articles = article(one), article(one).capitalize()
    # The singular comes later, so that it wins where Rome's two are the same word.
    nouns = [many, _titled(many), one, _titled(one)]
    return nouns + [f"{a} {noun}" for a in articles for noun in (one, _titled(one))]


def _titled(words: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in words.split())


_ROMAN = {slot: word for own in WORDS.values() for slot, word in _slots(own, own).items()}


@dataclass(frozen=True)
class Theme:
    """A game's words, names and signs. Whatever it leaves out is as in Rome.

    Each form of each word is an attribute that is spelled as Rome would say it, for use as a slot
    in a sentence: `{theme.gold}`, `{theme.Kings}`, `{theme.an_agent}`, `{theme.High_Priestess}`.
    """

    name: str
    title: str
    """The title of a world that is generated in this theme."""
    words: Mapping[str, tuple[str, str]]
    names: Mapping[str, tuple[str, ...]]
    signs: Mapping[str, str]
    """The outline on each kind of counter, as the `d` of an SVG path."""

    def __hash__(self) -> int:
        """Hash the name alone, so that a theme can be part of the key of cached odds."""
        return hash(self.name)

    @cached_property
    def slots(self) -> dict[str, str]:
        """The slots that this theme fills with words other than Rome's."""
        renamed = (_slots(WORDS[key], themed) for key, themed in self.words.items())
        return {slot: word for slots in renamed for slot, word in slots.items()}

    def __getattr__(self, slot: str) -> str:
        if slot not in _ROMAN:
            raise AttributeError(f"A theme has no slot called {slot}.")
        return self.slots.get(slot, _ROMAN[slot])

    def word(self, key: str) -> str:
        """Return the word for a rank, a kind of place or any other key of `WORDS`: `spy`."""
        return (self.words.get(key) or WORDS[key])[0]

    def placeholders(self, usage: str) -> str:
        """Return a deal's usage, such as `KINGDOM GOLD`, in this theme's words."""
        words = usage.split()
        return " ".join(self.word(w.lower()).upper() if w.lower() in WORDS else w for w in words)

    def titled(self, key: str) -> str:
        """Return the word as a title: `Field Marshal`."""
        return _titled(self.word(key))

    def a(self, key: str, *, titled: bool = False) -> str:
        """Return the word with its article: `an envoy`, or `an Envoy`."""
        word = self.word(key)
        return f"{article(word)} {_titled(word) if titled else word}"

    def fill(self, template: str, /, **values: object) -> str:
        """Fill a template's slots in one pass, so that no word or name is read as a slot."""
        return template.format(theme=self, **values)

    def names_of(self, kind: str, otherwise: Sequence[str]) -> Sequence[str]:
        return self.names.get(kind) or otherwise


ROME = Theme("Rome", "", {}, {}, {})
