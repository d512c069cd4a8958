"""Dice are keyed, not drawn in turn: a throw's result depends only on what it is for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from arcani.chance.odds import Chance

_T = TypeVar("_T")

_BLOCK_BYTES = 16


class Throw(NamedTuple):
    """Which throw this is: when, whose, and what for."""

    turn: int
    side: str
    actor: str
    purpose: str


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int, throw: Throw) -> int:
        """A face from 1 to `sides`."""

    def passes(self, chance: Chance, throw: Throw) -> bool:
        """True with exactly that chance. Low rolls pass."""
        passing, sides = chance.value.as_integer_ratio()
        return self.roll(sides, throw) <= passing

    def needed(self, least: int, throw: Throw) -> None:  # noqa: B027
        """Hear the least face with which a throw would have won. Most dice take no note of it."""

    def pick(self, options: Sequence[_T], throw: Throw) -> _T:
        return options[self.roll(len(options), throw) - 1] if len(options) > 1 else options[0]


class KeyedDice(Dice):
    """Fair dice that anyone who learns the secret can throw again.

    A throw stands for one real number from 0 to 1, whose binary digits are a keyed hash. The
    face is the slice it falls in, so there is no modulo bias, and a throw that passes at 40%
    passes at every better chance too.
    """

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def roll(self, sides: int, throw: Throw) -> int:
        turn, side, actor, purpose = throw
        digits = bits = 0
        while True:
            message = f"{turn}\0{side}\0{actor}\0{purpose}\0{bits}".encode()
            block = blake2b(message, key=self._secret, digest_size=_BLOCK_BYTES).digest()
            digits = digits << 8 * _BLOCK_BYTES | int.from_bytes(block)
            bits += 8 * _BLOCK_BYTES
            lowest = digits * sides
            # Further digits matter only while those so far straddle two faces.
            if lowest >> bits == (lowest + sides - 1) >> bits:
                return (lowest >> bits) + 1


class ScriptedDice(Dice):
    """Dice for tests, which fall as they are told.

    A key is a purpose (`"success"`), or an actor and a purpose (`"Wulfram: success"`), which
    wins. A value is a face, or True or False for passing or failing a chance. A throw that the
    script leaves out goes to `otherwise`, or raises KeyError.
    """

    def __init__(self, script: Mapping[str, int | bool], otherwise: Dice | None = None) -> None:
        self._script = dict(script)
        self._otherwise = otherwise

    def roll(self, sides: int, throw: Throw) -> int:
        key = f"{throw.actor}: {throw.purpose}"
        face = self._script.get(key, self._script.get(throw.purpose))
        if face is None:
            if self._otherwise is None:
                raise KeyError(f"the script has no roll for {key!r}")
            return self._otherwise.roll(sides, throw)
        if isinstance(face, bool):
            return 1 if face else sides
        if not 1 <= face <= sides:
            raise ValueError(f"{key!r} is rolled on a d{sides}, which has no {face}")
        return face
