"""Arcani, a referee for covert actions in wargames.

The public API is what each package exports; see docs/programming.md.
"""

from arcani.errors import Clash, Conflict, Failure, NotFound, Refused

__all__ = ["Clash", "Conflict", "Failure", "NotFound", "Refused"]
