"""Themes: a file of words, names and signs."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field

from arcani import limits
from arcani.errors import Refused
from arcani.formats.source import Readable
from arcani.formats.toml import TomlFile, read_toml
from arcani.formats.toml_tables import TomlTable, validated
from arcani.hexes.geometry import looks_like_a_hex
from arcani.intrigue.theme import WORDS, Theme
from arcani.names import check_name, check_text, choose, fold, hint, keyword, quote

_T = TypeVar("_T")

LISTS = ("realms", "people", "priestesses", "legions", "cities", "towns", "villages")
SIGNS = ("king", "noble", "priestess", "leader", "agent", "legion")

_NAME = re.compile(r"\w[\w -]{0,60}")
_PATH = re.compile(r"[Mm][0-9MmLlHhVvCcSsQqTtAaZze .,+-]{1,2000}")


class ThemeFile(TomlTable):
    name: str
    title: str = ""
    words: dict[str, Any] = Field(default_factory=dict)
    names: dict[str, list[str]] = Field(default_factory=dict)
    signs: dict[str, str] = Field(default_factory=dict)


def theme_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).parent.glob("*.toml"), reverse=True)}


@cache
def bundled_themes() -> Mapping[str, Theme]:
    return {name: theme_in(read_toml(file)) for name, file in theme_files().items()}


def bundled_theme(name: str) -> Theme:
    """Return a bundled theme by name. No other file is opened, so a page may give the name."""
    themes = bundled_themes()
    if (theme := themes.get(keyword(name))) is None:
        raise Refused(f"No theme is called {quote(name)}.{hint(name, themes)}")
    return theme


def read_theme(file: Readable) -> Theme:
    """Read a theme from a file, or by the name of a bundled one, such as `black-powder`."""
    if isinstance(file, str) and _NAME.fullmatch(file) and not Path(file).is_file():
        return bundled_theme(file)
    return theme_in(read_toml(file))


def theme_in(document: TomlFile) -> Theme:
    file = validated(ThemeFile, document)
    words = words_in(file.words, document)
    names: dict[str, tuple[str, ...]] = {}
    signs: dict[str, str] = {}
    for key, listed in file.names.items():
        with document.at("names", key):
            names[_new(choose(key, LISTS, "a list of names"), names)] = _names(listed)
    for key, path in file.signs.items():
        with document.at("signs", key):
            signs[_new(choose(key, SIGNS, "a kind of counter"), signs)] = _sign(path)
    with document.at("title"):
        title = check_text(file.title, "The title", limits.NAME_LENGTH)
    with document.at("name"):
        name = check_name(file.name, "The theme's name", forbidden="")
    return Theme(name, title, words, names, signs)


def words_in(table: Mapping[str, Any], document: TomlFile) -> dict[str, tuple[str, str]]:
    """Read a `words` table, and return those that differ from Rome's."""
    words: dict[str, tuple[str, str]] = {}
    for key, given in table.items():
        with document.at("words", key):
            words[_new(choose(key, WORDS, "a word that a theme renames"), words)] = _word(given)
    return {key: word for key, word in words.items() if word != WORDS[key]}


def with_words(theme: Theme, table: Mapping[str, Any], document: TomlFile) -> Theme:
    """Return the theme with a `words` table laid over its own."""
    given = {keyword(key) for key in table}
    kept = {key: word for key, word in theme.words.items() if key not in given}
    return replace(theme, words=dict(sorted((kept | words_in(table, document)).items())))


def _new(key: str, so_far: Mapping[str, _T]) -> str:
    if key in so_far:
        raise Refused(f"{key} is given twice. Keep one of the two.")
    return key


def _word(given: object) -> tuple[str, str]:
    forms = [given, f"{given}s"] if isinstance(given, str) else given
    if not (isinstance(forms, list) and len(forms) == 2 and all(type(f) is str for f in forms)):
        raise Refused('A word is "regiment", or with its plural ["spy", "spies"].')
    one, many = (check_name(form, "A word").lower() for form in forms)
    return one, many


def _names(listed: list[str]) -> tuple[str, ...]:
    if len(listed) > limits.THEME_NAMES:
        raise Refused(f"The list has {len(listed):,} names; the limit is {limits.THEME_NAMES}.")
    names: dict[str, str] = {}
    for name in map(check_name, listed):
        if looks_like_a_hex(name) or fold(name) == "neutral":
            raise Refused(f"{quote(name)} would be read as a hex or as nobody. Choose another.")
        if len(name) > limits.THEME_NAME_LENGTH:
            raise Refused(f"{quote(name)} is over the limit of {limits.THEME_NAME_LENGTH} letters.")
        if fold(name) in names:
            raise Refused(f"{quote(name)} is in the list twice.")
        names[fold(name)] = name
    return tuple(names.values())


def _sign(path: str) -> str:
    if not _PATH.fullmatch(path := " ".join(path.split())):
        raise Refused(
            'A sign is the "d" of an SVG path, of up to 2,000 characters, like "M-5-5H5L0 5z".'
        )
    return path
