"""Orders as people send them: quoted in a mail, or fenced and bulleted in a chat.

Only what is plainly no order is dropped. Anything doubtful goes on to the parser, which refuses
it aloud.
"""

import re
from collections.abc import Iterable, Iterator

from arcani import limits
from arcani.formats.source import Source
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.shapes import Worded
from arcani.names import tidy


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


def _any_of(verbs: Iterable[str]) -> str:
    """By first word alone, as the rest may be spelt with spaces or hyphens."""
    return rf"(?:{'|'.join(verb.partition('-')[0] for verb in verbs)})\b"


_VERB = _any_of([*ORDERS, "rest"])
_WORDED = _any_of(verb for verb, kind in ORDERS.items() if issubclass(kind, Worded))
_ANY_VERB = _pattern(rf"\b{_VERB}|^turn\b")
_ORDER = _pattern(rf"[^:]+: ?{_VERB}")
_TASK = _pattern(rf"([*_`]*{_WORDED}[*_`]*)(.*)")

_MIME = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)*?content-type: *(?:text|multipart)/", re.I)
_QUOTING = _pattern(r"[>| ]*> ?|(?:&gt; ?)++|\| ")
_LINE_END = re.compile("[\n\v\f\x85\u2028\u2029]")
_BULLET = _pattern(
    r"(?:[-*+‐–—] |[•◦○▪■●‣⁃·\uf0b7] ?|\(?[0-9]{1,3}(?:\) ?|\. |\.(?=[a-z]))|\(?[a-z]\) )?"
    r"(?:\[[ x]\] )?"
)
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?"
_DAY = r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}"
_STAMP = _pattern(rf"\[(?:{_DAY},? )?{_CLOCK}(?:,? {_DAY})?\] |{_DAY},? {_CLOCK} - ")
_SENDER = _pattern(rf"<[^<>]+> |[^:]+: (?!{_VERB})(?=[^:]+:|turn\b|```)")
_FENCE = _pattern(rf"^(?:`{{3,}}|~{{3,}})(?:(?!{_VERB})[a-z]*$)?|(?<!`)`{{3,}}$")
_WRAPPED = re.compile(
    r"(\*{1,3}|_{1,3}|`|\|\|)((?:(?!\1).)+)\1"
    r"|[\"“„«]([^\"“”«»]+)[\"”“»]"
    r"|['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’]"
)
_BETWEEN_NAMES = _pattern("(,| and | & )")
_TURN_TITLE = _pattern(
    r"(?:(?:here are |these are )?(?:my |our |the )?orders,? (?:for )?)?"
    r"(turn [0-9]+)(?: orders)?[:.]?"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)([^*_` ][^*_`]*)\1(?![\w*])")

_HEADER = _pattern(
    r"\*{0,2}(?:from|to|cc|bcc|date|sent|subject|reply-to|message-id|importance):\*{0,2}(?: |$)"
)
_ATTRIBUTION = _pattern(r"(?:on|le|am|el|il|op) .*[0-9]")
_WROTE = _pattern(r"(?:\bwrote|a écrit|\bschrieb [^:]*|escribió|ha scritto|\bschreef [^:]*) ?:$")
_FURNITURE = _pattern(
    r"[-=_*~ ]{3,}"
    r"|-* ?(?:original|(?:begin )?forwarded) message:? ?-*"
    r"|(?:sent from|sent with|get outlook for) [^:]+"
    r"|(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))(?: [\w'’.]+){0,2}[,!.]?"
    r"|(?:here are |these are )?(?:my |our |the )?orders(?: for this turn)?[:.]?"
    rf"|[^:]+ — (?:(?:today|yesterday) at |{_DAY},? )?{_CLOCK}"
)
_SIGN_OFF = _pattern(
    r"--|(?:cheers|(?:many )?thanks|thank you|(?:kind |best )?regards|best(?: wishes)?"
    r"|all the best|yours(?: \w+)?)(?:[,!.](?: \w+)?)?"
)
_CONTACT = _pattern(r"[^:]*(?:https?: ?//|: ?(?:[+(0-9][-+() .0-9]{5,}$|\S+@\S+$|www\.))")
_LONGEST_FURNITURE = 300
_MOST_DROPPED = 10_000
_LONGEST = 2 * limits.NOTE_LENGTH


def order_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line that might be an order or a comment, with its number and without its dressing."""
    signed, dropped = False, 0
    for number, line, neighbours in _unquoted(_body(source)):
        if len(line) > _LONGEST or line.startswith("#"):
            yield number, line
            continue
        clean = _undressed(line)
        if _ORDER.match(clean):
            signed = False
        elif len(line) <= _LONGEST_FURNITURE and _is_heading(line, neighbours):
            clean = ""
        elif len(line) <= _LONGEST_FURNITURE and not _ANY_VERB.search(clean):
            signed = signed or bool(_SIGN_OFF.fullmatch(line))
            if _FURNITURE.fullmatch(line) or (signed and _could_be_signature(clean)):
                clean = ""
        if clean:
            yield number, clean
        elif (dropped := dropped + 1) > _MOST_DROPPED:
            raise source.refuse(f"Over {_MOST_DROPPED:,} lines are not orders. Trim them.", number)


def _body(source: Source) -> str:
    """A saved mail (.eml) is decoded, and its lines count from the top of the message's text."""
    if not _MIME.match(source.data[: limits.REQUEST_BYTES]):
        return source.text()
    from email import message_from_bytes  # slow to import, and seldom needed

    try:
        parts = [
            part.get_payload(decode=True).decode(part.get_content_charset("utf-8"))  # type: ignore[union-attr]
            for part in message_from_bytes(source.data).walk()
            if part.get_content_type() == "text/plain"
        ]
    except (LookupError, RecursionError, ValueError):
        parts = []
    if not parts:
        raise source.refuse("The mail has no plain text to read. Paste the orders into a file.")
    return Source.from_text("\n".join(parts), source.name).text()


def _unquoted(text: str) -> Iterator[tuple[int, str, tuple[str, str]]]:
    """Each filled line, with the lines before and after it."""
    before = line = ""
    for number, raw in enumerate(_LINE_END.split(f"{text}\n")):
        after = raw and tidy(raw)
        if after and (quoting := _QUOTING.match(after)):
            after = after[quoting.end() :]
        if line:
            yield number, line, (before[:_LONGEST_FURNITURE], after[:_LONGEST_FURNITURE])
        before, line = line, after


def _is_heading(line: str, neighbours: tuple[str, str]) -> bool:
    """A block of `From:` and `To:`, or `On Monday, Ann wrote:`, which may be wrapped."""
    if _HEADER.match(line):
        return "subject:" in line[:12].lower() or any(map(_HEADER.match, neighbours))
    if _ATTRIBUTION.match(line):
        return bool(_WROTE.search(line) or _WROTE.search(neighbours[1]))
    return line.count(":") == 1 and bool(_WROTE.search(line))


def _could_be_signature(line: str) -> bool:
    """`Name: words` might be a misspelt order, unless the words are a number or an address."""
    return ":" not in line or bool(_CONTACT.match(line))


def bare(name: str) -> str:
    """What is left of a name that itself looks like a bullet or a quotation: `“Wolf”`."""
    return _unwrapped(_after(_BULLET, name))


def _undressed(line: str) -> str:
    if stamp := _STAMP.match(line):
        line = _after(_SENDER, line[stamp.end() :])
    line = _unwrapped(_after(_BULLET, _FENCE.sub("", line).strip()))
    if title := _TURN_TITLE.fullmatch(line):
        return title[1]
    name, colon, order = (line if ":" in line else line.replace("：", ":", 1)).partition(":")
    if "#" in name or not colon:
        return line
    if (mark := name[: len(name) - len(name.lstrip("*_`"))]) and order.startswith(mark):
        name, order = name + mark, order.removeprefix(mark)  # **Wulfram:** poison Edeco
    return f"{_unwrapped(name)}: {_plain_order(order.strip())}".rstrip()


def _plain_order(order: str) -> str:
    """Without bold or quotation marks, but for a Task's own words and a comment."""
    if task := _TASK.fullmatch(_unwrapped(order)):
        return _unwrapped(task[1]) + task[2]
    order, mark, comment = order.partition("#")
    verb, _, rest = _unwrapped(_EMPHASIS.sub(r"\2", order)).partition(" ")
    parts = _BETWEEN_NAMES.split(rest)
    names = "".join(part.replace(part.strip(), _unwrapped(part)) for part in parts)
    return " ".join(filter(None, [verb, names, mark + comment]))


def _unwrapped(text: str) -> str:
    text = text.strip()
    for _ in range(3):  # bold inside a spoiler inside quotation marks
        if wrapped := _WRAPPED.fullmatch(text):
            text = (wrapped[2] or wrapped[3] or wrapped[4]).strip()
    return text


def _after(prefix: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := prefix.match(line)) else line
