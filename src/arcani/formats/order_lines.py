"""Tell the orders in a message from its greetings, quoted mail and comments (docs/formats.md)."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from arcani import limits
from arcani.formats.mail import message_lines
from arcani.formats.source import Source
from arcani.intrigue.orders.catalogue import DEALS, ORDERS
from arcani.names import MARKS, fold, tidy, unwrap

REST = "rest"
# By first word alone, as the rest of a verb may be spelt with spaces or hyphens.
_VERBS = "|".join(verb.partition("-")[0] for verb in (*ORDERS, REST))
_VERB = rf"[ {MARKS}]*+(?:{_VERBS})(?![^\W_])"
_NAME_AND_VERB = re.compile(
    rf"(?!\W*(?:date|sent|subject):)(?:[^:]{{1,80}}: )?[^:]{{1,120}}[:：]{_VERB}", re.IGNORECASE
)
_AFTER_A_NAME = re.compile(rf"[ {MARKS}]*+(?:[:=-]|to\b|(?:{_VERBS})\b)")
_WORD = re.compile(r"[^\W_]+")
_LEADING_MARK = re.compile(
    r"(?P<quoting>>|&gt;|\|(?!\|))|(?P<fence>```++|~~~++)(?:[a-z]*$)?"
    r"|[-+‐–—•◦○▪■●‣⁃·\uf0b7]|\* |\[[ x]\]|\(?(?:[0-9]{1,3}[.)]|[a-z]\))(?=.)"
    r"|(?P<stamp>\[[^]]{0,20}:[0-9]{2}[^]]{0,20}\]|[0-9./-]{6,10},? [0-9:]{4,8}[ apm]* -)(?=.)",
    re.IGNORECASE,
)
_SENDER = re.compile(rf"<[^<>]+> |[^:]+: (?!{_VERB})", re.IGNORECASE)
COMMENT = re.compile(r"#(?![0-9])")
_TURN = re.compile(
    r"(?:(?:(?:here|these) are )?(?:\S+ )?orders,? (?:for )?)?"
    r"turn ?:? ?([0-9]{1,9})(?: orders)?[:.]? ?(?:#.*)?",
    re.IGNORECASE,
)
_EARLIER_MAIL = re.compile(r"\**(?:from|von|de|da|van|fra|från|od) ?:", re.IGNORECASE)
_CUT_COMMENT = re.compile(rf"# (?:{_VERBS})[a-z-]*(?:: | [^(]*\().*(?<![.)])")
_MOST_MARKS_A_LINE = 24
_MOST_MARKS = 150_000
_LETTERS_COMPARED = 16
_DISTINCTIVE = 5  # a shorter name is one typo away from too many ordinary words


class MessageLine(NamedTuple):
    """One line of a message, with what kind of line it is."""

    number: int
    kind: Literal["order", "turn", "prose", "gap"]
    """A gap is a blank line, a comment or a code fence."""
    sent: str
    """The line as it was written, tidied."""
    text: str
    """Without quoting, bullets or the like. Of a turn line, only the number."""
    depth: int
    """How many times it is quoted."""


def name_key(name: str) -> str:
    """Return the form in which names like `Huns/Edeco` are compared."""
    return "/".join(map(fold, name.split("/")))


class LineSorter:
    """Classifies a message's lines, given a kingdom's characters and the keys of their names."""

    def __init__(self, kingdom: str, names: Collection[str], keys: Collection[str]) -> None:
        self._kingdom, self._names, self._keys = kingdom, names, keys
        self._fenced, self._marks = False, 0

    def sort(self, source: Source) -> Iterator[MessageLine]:
        """Yield each line with its kind. Of several gaps in a row, only the first is yielded."""
        mails_above, cut, gap = 0, False, True
        for number, raw in message_lines(source, self._is_named):
            sent = tidy(raw)
            text, depth = self._strip_marks(sent)
            if self._marks > _MOST_MARKS:
                raise source.refuse("Too many lines are quoted or bulleted. Trim them.", number)
            line = MessageLine(number, "prose", sent, text, depth + mails_above)
            if not text or COMMENT.match(text):
                line, cut = line._replace(kind="gap"), bool(_CUT_COMMENT.fullmatch(text))
            elif self._is_named(text) or _NAME_AND_VERB.match(text):
                line, cut = line._replace(kind="order"), False
            elif turn := _TURN.fullmatch(text):
                line, cut = line._replace(kind="turn", text=turn[1]), False
            elif cut and not self._starts_with_name(text, listed=True):
                # A mail program has wrapped one of the template's comments.
                line, cut = line._replace(kind="gap"), not text.endswith((".", ")"))
            elif self._starts_with_name(text):
                line, cut = line._replace(kind="order"), False
            elif not depth and _EARLIER_MAIL.match(text):
                mails_above += 1
            if line.kind != "gap" or not gap:
                yield line
            gap = line.kind == "gap"

    def _strip_marks(self, text: str) -> tuple[str, int]:
        """Strip quoting, bullets and time stamps, and return the text and its depth of quoting.

        Marks come off one by one, since a name may itself start with one: `> Bob`.
        """
        depth = 0
        for _ in range(_MOST_MARKS_A_LINE):
            if not text or COMMENT.match(text) or self._is_named(text):
                break
            if mark := _LEADING_MARK.match(text):
                text = text[mark.end() :].lstrip()
                depth += bool(mark["quoting"])
                self._marks += 1
                self._fenced ^= bool(mark["fence"])
                text = self._after_sender(text) if mark["stamp"] else text
            elif (inner := unwrap(text)) != text:
                text = inner
            else:
                break
        if self._fenced and text.endswith("```"):
            text, self._fenced = text.rstrip("` "), False
        return text, depth

    def _after_sender(self, text: str) -> str:
        """Strip the sender's name that a chat puts after its time stamp."""
        rest = text[sender.end() :] if (sender := _SENDER.match(text)) else text
        return text if self._is_named(text) and ":" not in rest else rest

    def _is_named(self, text: str) -> bool:
        """Whether the text starts with a character's name and a colon, or is a deal."""
        name, colon, words = text[: 3 * limits.NAME_LENGTH].partition(":")
        return bool(colon) and (name_key(name) in self._keys or self._is_deal(name, words))

    def _is_deal(self, name: str, words: str) -> bool:
        """Whether these are the kingdom's name and a deal's verb, allowing for a typo."""
        verb = _start(words, 1)
        # Only a letter missing or added: `live` and `note` are words of their own.
        if verb not in _DEAL_TYPO_KEYS and DEALS.keys().isdisjoint(_typo_keys(verb)):
            return False
        unquoted = name.lstrip(MARKS)[:1].isalnum()
        near = not _typo_keys(_start(self._kingdom)).isdisjoint(_typo_keys(_start(name)))
        return fold(name) == fold(self._kingdom) or (unquoted and near)

    def _starts_with_name(self, text: str, listed: bool = False) -> bool:
        """Whether the text starts with a character's name, allowing for a typo.

        With `listed`, a name in a list of names does not count.
        """
        text = fold(text[: limits.NAME_LENGTH])
        start = ""
        for word in _WORD.finditer(text):
            start, rest = f"{start} {word[0]}".lstrip()[:_LETTERS_COMPARED], text[word.end() :]
            near = not self._name_typo_keys.isdisjoint(_typo_keys(start))
            if near and _AFTER_A_NAME.match(rest):
                return True
            distinct = near and len(start) >= _DISTINCTIVE and _WORD.search(rest)
            if (distinct or start in self._starts) and not (listed and {",", ")"} & set(text)):
                return True
            if len(start) == _LETTERS_COMPARED:
                break
        return False

    @cached_property
    def _starts(self) -> set[str]:
        """The start of every spelling of every character's name."""
        return set(map(_start, self._keys))

    @cached_property
    def _name_typo_keys(self) -> set[str]:
        """Each name and its first word, whole and with any one letter left out."""
        starts = {_start(name, words) for name in self._names for words in (1, None)}
        return {slip for start in starts for slip in _typo_keys(start)} - {""}


def _start(name: str, words: int | None = None) -> str:
    """Return the first letters of a folded name, from at most so many of its words."""
    return " ".join(islice(_WORD.findall(fold(name)), words))[:_LETTERS_COMPARED]


def _typo_keys(word: str) -> set[str]:
    """Return the word, whole and with each letter left out. Words a typo apart share one."""
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


_DEAL_TYPO_KEYS = {slip for verb in DEALS for slip in _typo_keys(verb)}
