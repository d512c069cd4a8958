"""What a result gives to one roster. It is fixed, by ids, when the result is entered."""

from collections.abc import Iterable
from dataclasses import dataclass

from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Wounds
from arcani.store.ids import Uid, uid_from


@dataclass(frozen=True)
class Fighter:
    figure: Uid
    name: str
    """As he was called at the time."""
    wound: Wounds | None
    """The wound that he took in this game. None if he was absent."""
    history: str = ""
    """A line for his card, in place of the usual one."""


@dataclass(frozen=True)
class Payment:
    uid: Uid
    """The roster's log entry has it too, so no device pays it a second time."""
    roster: Uid
    roster_name: str
    side: str
    title: str
    result: Result
    fighters: tuple[Fighter, ...]


def payment_uid(game: object, roster: str, result: Result, fighters: Iterable[Fighter]) -> str:
    """Return an id in two parts: which game and roster it is for, and how that game went."""
    outcome = uid_from(result, [(one.figure, one.wound) for one in fighters])
    return f"{game_uid(game, roster)}.{outcome}"


def game_uid(game: object, roster: str) -> str:
    """Return the id of one roster's part in a game, whatever its result."""
    return uid_from(game, roster)


def game_of(uid: str) -> str:
    """Return the part of a payment's id that every result of the same game shares."""
    return uid.partition(".")[0]


def outcome_of(uid: str) -> str:
    """Return the part of a payment's id that says who fought, and how it went for them."""
    return uid.partition(".")[2]
