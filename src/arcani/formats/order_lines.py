"""Tell the orders in a message from its greetings, quoted mail and comments (docs/formats.md)."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from arcani import limits
from arcani.formats.mail import message_lines
from arcani.formats.source import Source
from arcani.names import MARKS, fold, tidy, unwrap

_WORD = re.compile(r"[^\W_]+")
_LEADING_MARK = re.compile(
    r"(?P<quoting>>|&gt;|\|(?!\|))|(?P<fence>```++|~~~++)(?:[a-z]*$)?"
    r"|[-+‐–—•◦○▪■●‣⁃·\uf0b7]|\* |\[[ x]\]|\(?(?:[0-9]{1,3}[.)]|[a-z]\))(?=.)"
    r"|(?P<stamp>\[[^]]{0,20}:[0-9]{2}[^]]{0,20}\]|[0-9./-]{6,10},? [0-9:]{4,8}[ apm]* -)(?=.)",
    re.IGNORECASE,
)
COMMENT = re.compile(r"#(?![0-9])")
_TURN = re.compile(
    r"(?:(?:(?:here|these) are )?(?:\S+ )?orders,? (?:for )?)?"
    r"turn ?:? ?([0-9]{1,9})(?: orders)?[:.]? ?(?:#.*)?",
    re.IGNORECASE,
)
_EARLIER_MAIL = re.compile(r"\**(?:from|von|de|da|van|fra|från|od) ?:", re.IGNORECASE)
_WROTE = re.compile(
    r"(?:on .* |\S+@\S+ |)wrote:|le .* a écrit ?:|am .* schrieb .*:|el .* escribió:", re.IGNORECASE
)
_LONGEST_WROTE = 200
_MOST_COLONS = 8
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


class Verbs:
    """A game's verbs, and the patterns that find them in a line."""

    def __init__(self, orders: Iterable[str], deals: Collection[str] = ()) -> None:
        # By first word alone, as the rest of a verb may be spelt with spaces or hyphens.
        verbs = "|".join(verb.partition("-")[0] for verb in orders)
        verb = rf"[ {MARKS}]*+(?:{verbs})(?![^\W_])"
        self.after_any_name = re.compile(
            rf"(?!\W*(?:date|sent|subject):)(?:[^:]{{1,80}}: )?[^:]{{1,120}}[:：]{verb}",
            re.IGNORECASE,
        )
        self.after_a_name = re.compile(rf"[ {MARKS}]*+(?:[:=-]|to\b|(?:{verbs})\b)")
        self.after_a_colon = re.compile(
            rf":[ {MARKS}]*+(?:{'|'.join([verbs, *deals])})(?![^\W_])", re.IGNORECASE
        )
        self.after_a_semicolon = re.compile(
            rf";([^;:]{{1,80}}?) (?:[-–—=] |to )?(?:{verbs})(?![^\W_])", re.IGNORECASE
        )
        self.sender = re.compile(rf"<[^<>]+> |[^:]+: (?!{verb})", re.IGNORECASE)
        self.cut_comment = re.compile(rf"# (?:{verbs})[a-z-]*(?:: | [^(]*\().*(?<![.)])")
        self._deals = set(deals)
        self._deal_typo_keys = {slip for deal in deals for slip in _typo_keys(deal)}

    def is_deal(self, word: str) -> bool:
        """Whether the word is a deal's verb, allowing for a typo."""
        # Only a letter missing or added: `live` and `note` are words of their own.
        return word in self._deal_typo_keys or not self._deals.isdisjoint(_typo_keys(word))


class LineSorter:
    """Classifies a message's lines, given the names that take orders and their keys.

    `kingdom` is the name that heads a deal, in a game that has them.
    """

    def __init__(
        self, verbs: Verbs, names: Collection[str], keys: Collection[str], kingdom: str = ""
    ) -> None:
        self._verbs, self.names, self._keys, self._kingdom = verbs, names, keys, kingdom
        self._with_colons = [name for name in names if ":" in name]  # only a figure's can
        self._fenced, self._marks = False, 0

    def split(self, text: str) -> tuple[str, str]:
        """Split a line at the colon after its name."""
        for name in sorted(self._with_colons, key=len, reverse=True):
            *head, words = text.split(":", name.count(":") + 1)
            if fold(name) in (fold(":".join(head)), fold(unwrap(":".join(head)))):
                return name, words
        name, _, words = text.partition(":" if ":" in text else "：")
        return name, words

    def order_within(self, words: str) -> str | None:
        """Return the rest of the words from where another order starts among them, if one does."""
        for colon in islice(self._verbs.after_a_colon.finditer(words), _MOST_COLONS):
            for word in _WORD.finditer(
                words, max(0, colon.start() - limits.NAME_LENGTH), colon.start()
            ):
                if self._is_name(words[word.start() : colon.start()]):
                    return words[word.start() :].strip()
        for part in islice(self._verbs.after_a_semicolon.finditer(words), _MOST_COLONS):
            if self._is_name(part[1]):
                return words[part.start(1) :].strip()
        return None

    def _is_name(self, text: str) -> bool:
        """Whether the text is the kingdom's name or one that takes orders, allowing for a typo."""
        if not (start := _start(text)):
            return False
        near = len(start) >= _DISTINCTIVE and not self._name_typo_keys.isdisjoint(_typo_keys(start))
        return near or start in self._starts or start == _start(self._kingdom)

    def sort(self, source: Source) -> Iterator[MessageLine]:
        """Yield each line with its kind. Of several gaps in a row, only the first is yielded."""
        mails_above, cut, gap, above = 0, False, True, ""
        for number, raw in message_lines(source, self._is_named):
            sent = tidy(raw)
            text, depth = self._strip_marks(sent)
            if self._marks > _MOST_MARKS:
                raise source.refuse("Too many lines are quoted or bulleted. Trim them.", number)
            # A mail that is copied from the screen has no marks on what it quotes.
            mails_above += bool(sent and not depth and _WROTE.fullmatch(above[:_LONGEST_WROTE]))
            above = sent or above
            line = MessageLine(number, "prose", sent, text, depth + mails_above)
            if not text or (COMMENT.match(text) and not self._is_named(text)):
                line, cut = line._replace(kind="gap"), bool(self._verbs.cut_comment.fullmatch(text))
            elif self._is_named(text) or self._verbs.after_any_name.match(text):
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
        rest = text[sender.end() :] if (sender := self._verbs.sender.match(text)) else text
        return text if self._is_named(text) and ":" not in rest else rest

    def _is_named(self, text: str) -> bool:
        """Whether the text starts with a character's name and a colon, or is a deal."""
        if ":" not in (text := text[: 3 * limits.NAME_LENGTH]):
            return False
        name, words = self.split(text)
        return name_key(name) in self._keys or self._is_deal(name, words)

    def _is_deal(self, name: str, words: str) -> bool:
        """Whether these are the kingdom's name and a deal's verb, allowing for a typo."""
        if not self._verbs.is_deal(_start(words, 1)):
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
            if near and self._verbs.after_a_name.match(rest):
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
        starts = {_start(name, words) for name in self.names for words in (1, None)}
        return {slip for start in starts for slip in _typo_keys(start)} - {""}


def _start(name: str, words: int | None = None) -> str:
    """Return the first letters of a folded name, from at most so many of its words."""
    return " ".join(islice(_WORD.findall(fold(name)), words))[:_LETTERS_COMPARED]


def _typo_keys(word: str) -> set[str]:
    """Return the word, whole and with each letter left out. Words a typo apart share one."""
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}
