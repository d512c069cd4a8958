"""I48. A forged seal is spent once: on a letter or on a frame.

A letter is no part of the pure turn, so it is here that the two are held against each other.
A saved frame only reserves the seal. A letter spends it for good, since no rewind unsends one.
"""

from collections.abc import Iterable, Iterator

from arcani.errors import Conflict, Refused
from arcani.intrigue.orders.deals import Frame
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.world import Seal
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post.addresses import address_of, find_address, kingdoms_by_address
from arcani.store import letters


def held(game: Game, holder: str) -> list[Seal]:
    """Those of the open turn, spent or not."""
    return [seal for seal in game.state().world.seals if address_of(seal.holder) == holder]


def spent(game: Game) -> frozenset[Seal]:
    """Those of the open turn that a letter has been sent under."""
    return frozenset(seal for seal in game.state().world.seals if _on_a_letter(game, seal))


def free(game: Game, holder: str) -> list[str]:
    """The owners in whose name it can still write."""
    return [
        address_of(seal.owner)
        for seal in held(game, holder)
        if not (game.row.over or _on_a_letter(game, seal) or _on_a_frame(game, seal))
    ]


def for_a_letter(game: Game, writer: str, owner: str) -> str:
    """The owner's address, if the writer may send a letter under that seal."""
    owner = find_address(game, owner)
    if owner == writer:
        return owner
    seal = next((one for one in held(game, writer) if address_of(one.owner) == owner), None)
    if seal is None:
        raise Refused(
            f"You do not hold the seal of {kingdoms_by_address(game)[owner]}. "
            "An agent must forge it the turn before."
        )
    if _on_a_letter(game, seal):
        raise _already_spent(seal)
    if _on_a_frame(game, seal):
        raise Conflict(
            f"Your orders spend the seal of {seal.owner} on a frame. "
            "Cancel that to write under it instead."
        )
    return owner


def check_frames(game: Game, orders: Iterable[Order]) -> None:
    for seal in _framing(orders):
        if _on_a_letter(game, seal):
            raise _already_spent(seal)


def without_frames(kingdom: str, lines: list[str], gone: frozenset[Seal]) -> list[str]:
    """A kingdom's orders, but for any frame under one of these seals."""
    if not gone:
        return lines
    return [line for line in lines if gone.isdisjoint(_framing([load_order(kingdom, line)]))]


def _framing(orders: Iterable[Order]) -> Iterator[Seal]:
    return (Seal(one.actor.kingdom, one.other) for one in orders if isinstance(one, Frame))


def _on_a_letter(game: Game, seal: Seal) -> bool:
    return address_of(seal.owner) in letters.seals_used(game, address_of(seal.holder), game.turn)


def _on_a_frame(game: Game, seal: Seal) -> bool:
    lines = game.seats[seal.holder].orders or ()
    return seal in _framing(load_order(seal.holder, line) for line in lines)


def _already_spent(seal: Seal) -> Conflict:
    return Conflict(f"You have spent the seal of {seal.owner} on a letter. It serves only once.")
