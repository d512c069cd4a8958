"""Arcani, a referee for covert actions in wargames.

The public API is what each package exports; see docs/library.md.
"""

from arcani.errors import Conflict, Failure, NotFound, Refused

__all__ = ["Conflict", "Failure", "NotFound", "Refused"]
