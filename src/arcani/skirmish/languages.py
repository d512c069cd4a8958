"""The names of languages. The players may make up their own (S8)."""

import unicodedata
from collections.abc import Iterable

from arcani.errors import Refused
from arcani.names import check_name, keyword, quote


def parse_language(text: str, known: Iterable[str]) -> str:
    """A language that is `known` keeps the first spelling that it has there."""
    plain = unicodedata.normalize("NFKC", text).rstrip(". ")
    name = check_name(plain, "A language", forbidden=",:;=()")
    if any(map(str.isdigit, name)) or not name[0].isalpha():
        raise Refused(f"A language is a word with no digits, and {quote(name)} is not.")
    wanted = keyword(name)
    return next((language for language in known if keyword(language) == wanted), name)
