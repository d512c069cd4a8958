"""Letters as plain text."""

from collections.abc import Iterable, Sequence

from arcani.intrigue.letters import ALL, REFEREE, Letter
from arcani.text.layout import listed

_CALLED = {ALL: "everyone", REFEREE: "the referee", None: "an unknown writer"}
_ALLOWED = {
    "all": "Letters may be signed or unsigned.",
    "signed": "Letters must be signed.",
    "off": "Letters are switched off, but for those to and from the referee.",
}


def called(names: Iterable[str | None]) -> str:
    return listed(_CALLED.get(name) or str(name) for name in names)


def envelope(sender: str | None, to: Iterable[str | None]) -> str:
    return f"{f'from {called([sender])}' if sender else 'unsigned,'} to {called(to)}"


def quoted(text: str) -> str:
    """Mark every line as quoted, so that none can pass for the heading of another letter."""
    return "\n".join(f"  > {line}".rstrip() for line in text.splitlines())


def letter_in_words(letter: Letter) -> str:
    marks = [
        "yours" if letter.how == "sent" and letter.sender is None else "",
        "intercepted" if letter.how == "intercepted" else "",
        f"forged by {letter.forger}" if letter.forger else "",
        f"answers {letter.answers}" if letter.answers else "",
    ]
    aside = f" ({', '.join(filter(None, marks))})" if any(marks) else ""
    heading = f"{letter.number}. Turn {letter.turn}, {envelope(letter.sender, letter.to)}{aside}"
    task = f"  On the Task of {letter.task}" if letter.task else ""
    return "\n".join(filter(None, [heading, task, quoted(letter.text)]))


def letters_in_words(letters: Sequence[Letter], muted: Sequence[str | None]) -> str:
    blocks = list(map(letter_in_words, letters)) or ["No letters."]
    return "\n\n".join([*blocks, muted_in_words(muted)] if muted else blocks)


def muted_in_words(muted: Sequence[str | None]) -> str:
    hidden = listed(sender or "all unsigned post" for sender in muted)
    return f"Muted, and not shown: {hidden}." if muted else "Nothing is muted."


def rules_in_words(allowed: str, *, opens_at_end: bool) -> str:
    at_the_end = "everyone can read them all" if opens_at_end else "private ones stay private"
    return f"{_ALLOWED[allowed]} When the game ends, {at_the_end}."


def bots_do_not_read(kingdoms: Sequence[str]) -> str:
    return f"A built-in bot plays {listed(kingdoms)}, and does not read letters."


def forgery_in_words(seal: str, to: Sequence[str | None], text: str | None) -> str:
    words = f": “{' '.join(text.split())}”" if text else "."
    return f"Sent {called(to)} a letter under the forged seal of {seal}{words}"
