"""A theme's words in place of Arcani's own, in text that is already written.

Pages get the same table, and `wording.js` applies it in the same way.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import WORDS, Theme
from arcani.intrigue.view import View
from arcani.intrigue.world import World

Glossary: TypeAlias = dict[str, str]
"""Each phrase, and what is said in its place."""

# In small letters the other ranks are everyday words: count, general, marshal.
_TITLES = frozenset(Rank) - {Rank.KING, Rank.AGENT}
_TASK = r"[Tt]ask\b.*"
"""What follows is a player's own words."""


def glossary(theme: Theme, names: Iterable[str] = ()) -> Glossary:
    """A name that holds one of the words stands for itself. Give only those the reader knows."""
    if not theme.words:
        return {}
    phrases = {old: new for key in WORDS for old, new in _phrases(key, theme)}
    pattern = _pattern(phrases)
    return phrases | {name: name for name in sorted(names) if pattern.search(name)}


def glossary_of(game: View | World) -> Glossary:
    if not game.theme.words:
        return {}
    names = {game.title, *game.places, *(row.kingdom for row in game.standings)}
    names |= {name for _, name in (*game.characters, *game.legions)}
    if isinstance(game, View):
        names |= {name for _, name in (*game.knowledge.characters, *game.knowledge.legions)}
        names |= {one.name for one in game.dead}
        # A name in the news has a capital, and a rank or a kind of place there has none.
        facts = (fact for event in game.news for fact in event.facts.values())
        names |= {fact for fact in facts if isinstance(fact, str) and fact[:1].isupper()}
    return glossary(game.theme, names)


def public_glossary(world: World) -> Glossary:
    return glossary(world.theme, [world.title, *world.kingdoms, *(c.name for c in world.cities)])


def reworded(text: str, words: Mapping[str, str]) -> str:
    return _pattern(words).sub(lambda found: words.get(found[0], found[0]), text) if words else text


def _pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return re.compile(rf"(?<![\w-])(?:{'|'.join([*longest_first, _TASK])})(?![\w-])")


def _phrases(key: str, theme: Theme) -> Iterator[tuple[str, str]]:
    """Those that the theme leaves alone too, so that `Captain Major` is not taken for `Captain`."""
    own, themed = WORDS[key], theme.words.get(key, WORDS[key])
    cases = [_titled] if key in _TITLES else [str.lower, _titled, str.upper]
    for case in cases:
        one = case(themed[0])
        for article in ("a", "A"):
            yield _with_article(article, case(own[0])), _with_article(article, one)
        yield case(own[1]), case(themed[1])
        yield case(own[0]), one


def _titled(words: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in words.split())


def _with_article(article: str, word: str) -> str:
    return f"{article}{'n' * (word[0].lower() in 'aeiou')} {word}"
