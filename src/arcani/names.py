"""How names and keywords are tidied, compared and suggested."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from arcani import limits
from arcani.errors import Refused

_Word = TypeVar("_Word", bound=str)

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f"))
_PLAIN_MARKS = str.maketrans("‘’‚ʼ“”„‐‑–—−", "''''\"\"\"-----")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
MARKS = "*_`|\"'“”„«»‘’"
"""What people put around words: bold, code, a spoiler and quotation marks."""
_WRAPPED = re.compile(
    r"(\*{1,3}|_{1,3}|`|\|\|)((?:(?!\1).)+)\1"
    r"|[\"“„«]([^\"“”«»]+)[\"”“»]"
    r"|['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’]"
)
_FEW_ENOUGH_TO_LIST = 24
_MOST_COMPARED = 2_000


def tidy(text: str) -> str:
    """Return the text on one line, with composed accents, single spaces and no invisible marks."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def unwrap(text: str) -> str:
    """Remove the quotation marks and chat formatting around a text: `**“Wolf”**` is `Wolf`."""
    while len(text) <= 2 * limits.NOTE_LENGTH and (wrapped := _WRAPPED.fullmatch(text)):
        text = (wrapped[2] or wrapped[3] or wrapped[4]).strip()
    return text


def fold(name: str) -> str:
    """Return the form in which names are compared, ignoring case, spacing and curly quotes."""
    if name.isascii():  # most are, and none of the rest applies to them
        return " ".join(name.lower().split())
    return tidy(name).translate(_PLAIN_MARKS).casefold()


def keyword(word: str) -> str:
    """Return a rank, order, action or skill as the data spells it: `Pick Locks` is `pick-locks`."""
    return "-".join(fold(word).replace("_", " ").replace("-", " ").split())


def is_control(character: str) -> bool:
    """Whether a character would steer a terminal or a page instead of showing in it."""
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or character in _DIRECTION_OVERRIDES
        or character in "\ufffe\uffff"
    )


def excerpt(text: str, most: int) -> str:
    """Return the first `most` characters, with any control characters made harmless."""
    shown = "".join("\ufffd" if is_control(c) else c for c in text[:most])
    return f"{shown}…" if len(text) > most else shown


def quote(text: str) -> str:
    """Put a user's text in quotation marks for a message, cut short if it is long."""
    return f'"{excerpt(text, limits.NAME_LENGTH)}"'


def _check_length(text: str, what: str, most: int) -> None:
    if len(text) > most:
        raise Refused(f"{what} has {len(text):,} characters; the limit is {most:,}.")


def check_text(text: str, what: str, most: int = limits.NOTE_LENGTH) -> str:
    """Return one tidied line of free text, or refuse it. `what` names it in the refusal."""
    text = tidy(text)
    _check_length(text, what, most)
    if not text.isprintable() and any(map(is_control, text)):
        raise Refused(f"{what} holds a control character: {quote(text)}. Use plain text.")
    return text


def check_lines(text: str, what: str, most: int) -> str:
    """Return text of several lines, or refuse it if it is too long or has a control character."""
    text = text.replace("\r\n", "\n")
    _check_length(text, what, most)
    if any(is_control(c) and c not in "\n\t" for c in text):
        raise Refused(f"{what} holds a control character. Use plain text.")
    return text


def check_notes(text: str, most: int = limits.NOTE_LENGTH) -> str:
    """Return a user's free-form notes, or refuse them as `check_lines` does."""
    return check_lines(text, "The text of the notes", most)


def names_in(text: str) -> list[str]:
    """Split typed names at commas and line ends, which no name can hold."""
    return [name.strip() for name in re.split("[,\n]", text) if name.strip()]


def check_name(text: str, what: str = "A name", forbidden: str = ",:/#") -> str:
    """Return a new name tidied, or refuse it. By default an order sheet's marks are forbidden."""
    name = check_text(text, what, limits.NAME_LENGTH)
    if not name:
        raise Refused(f"{what} cannot be empty.")
    if any(mark in name for mark in forbidden):
        raise Refused(f"{what} cannot hold any of {' '.join(forbidden)} and {quote(name)} does.")
    return name


def did_you_mean(text: str, options: Iterable[str]) -> str:
    """Return a sentence, after a space, that suggests an option near to the text, or nothing."""
    from difflib import get_close_matches  # slow to import, and only a refusal needs it

    spelled = {fold(option): option for option in islice(options, _MOST_COMPARED)}
    near = get_close_matches(fold(text[: limits.NAME_LENGTH]), spelled, n=1, cutoff=0.7)
    return f" Did you mean {spelled[near[0]]}?" if near else ""


def hint(text: str, options: Iterable[str]) -> str:
    """Return a sentence for a refusal that suggests the nearest option, or else lists them.

    It starts with a space. Pass only options that the user is allowed to know of.
    """
    spelled = list(dict.fromkeys(map(str, islice(options, _MOST_COMPARED))))
    if near := did_you_mean(text, spelled):
        return near
    if not spelled:
        return ""
    more = ", …" if len(spelled) > _FEW_ENOUGH_TO_LIST else "."
    return f" Choose from: {', '.join(spelled[:_FEW_ENOUGH_TO_LIST])}{more}"


def choose(text: str, options: Iterable[_Word], what: str) -> _Word:
    """Return the option that `text` spells, or refuse it. `what` has its article: "a rank"."""
    spelled = {keyword(option): option for option in options}
    if (found := spelled.get(keyword(text))) is None:
        raise Refused(f"{quote(text)} is not {what}.{hint(text, spelled.values())}")
    return found


class NameFinder:
    """Finds `Trier` or `Huns/Bleda` in any letter case, and `Bleda` if only one is so called."""

    def __init__(self, names: Iterable[str]) -> None:
        self._whole = {fold(name): name for name in names}
        self._short: dict[str, list[str]] = {}
        for name in self._whole.values():
            self._short.setdefault(fold(name.rpartition("/")[2]), []).append(name)

    def get(self, text: str) -> str | None:
        """Return the name in full, or None. A text that could be several is refused."""
        key = "/".join(map(fold, text.split("/")))
        found = [self._whole[key]] if key in self._whole else self._short.get(key, [])
        if len(found) > 1:
            raise Refused(f"{quote(text)} could be {' or '.join(found)}. Write which.")
        return found[0] if found else None

    def find(self, text: str, what: str) -> str:
        """Return the name in full, or refuse the text as not being a `what`."""
        if name := self.get(text):
            return name
        names = (name.rpartition("/")[2] for name in self._whole.values())
        raise Refused(f"There is no {what} called {quote(text)}.{hint(text, names)}")
