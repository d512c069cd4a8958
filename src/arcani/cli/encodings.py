"""The `--encoding` option, which every command that reads a text file has."""

from contextlib import AbstractContextManager
from typing import Annotated

import typer

from arcani.cli.output import complain
from arcani.formats.encodings import Guess, decoding

READS_TEXT = object()
"""Marks a parameter, as `Annotated[str, ..., READS_TEXT]`, whose command needs `--encoding`."""

Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="How to read text that is not Unicode, as windows-1250."
    ),
]


def telling_guesses(encoding: str | None) -> AbstractContextManager[None]:
    """Read text in `encoding`. With none, print each guess once, and how to read it otherwise."""
    told: set[Guess] = set()

    def tell(guess: Guess) -> None:
        if guess not in told:
            told.add(guess)
            complain("\n".join([str(guess), *_other_readings(guess)]))

    return decoding(encoding, tell)


def _other_readings(guess: Guess) -> list[str]:
    """List the option for each different way to read the accented words."""
    pages = {guess.readings.get(guess.encoding): guess.encoding}
    for page, words in guess.readings.items():
        pages.setdefault(words, page)
    options = [f"  --encoding {page:<12}  {words}" for words, page in pages.items()][1:]
    return ["If that is wrong, give --encoding NAME.", *options]
