"""How a route that takes text files reads those that are not Unicode."""

from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from starlette.datastructures import UploadFile

from arcani.errors import Problem, Refused
from arcani.formats.encodings import CODE_PAGES, Guess, decoding
from arcani.web.bodies import name_of


class UnknownEncoding(Refused):
    """An upload's code page would have to be guessed, and the caller asked to choose it."""

    def __init__(self, guess: Guess, field: str) -> None:
        super().__init__(Problem("This text is not Unicode. Choose its encoding.", guess.file))
        likeliest_first = sorted(guess.readings, key=lambda page: page != guess.encoding)
        readings = [
            {"encoding": page, "name": CODE_PAGES[page], "words": guess.readings[page]}
            for page in likeliest_first
        ]
        self.choice = {"field": field, "readings": readings}


async def _decoding(
    request: Request,
    response: Response,
    encoding: Annotated[
        str | None, Query(description="How to read text that is not Unicode, as windows-1250.")
    ] = None,
    guess: Annotated[
        bool,
        Query(
            description="With no `encoding`, whether to guess it or to refuse such text. A guess "
            "is named, percent-encoded, in the answer's `Arcani-Guess` header."
        ),
    ] = True,
) -> AsyncIterator[list[Guess]]:
    """Read the request's files as it asks, and yield the list of the guesses that are made."""
    form = await request.form()
    fields = {name_of(one): key for key, one in form.items() if isinstance(one, UploadFile)}
    made: list[Guess] = []

    def tell(one: Guess) -> None:
        if not guess:
            raise UnknownEncoding(one, fields[one.file])
        if one not in made:
            made.append(one)
            response.headers.append("Arcani-Guess", quote(str(one), safe=" :."))

    with decoding(encoding, tell):
        try:
            yield made
        except Refused as refusal:  # a wrong guess may be its cause
            refusal.problems += tuple(Problem(one.note, one.file) for one in made)
            raise


TEXT_FILES = Depends(_decoding)
"""The dependency of every route that takes a text file."""
Guesses = Annotated[list[Guess], TEXT_FILES]
"""The guesses made so far, for an answer that has notes."""
