"""A forged seal is spent once, on a letter or on a frame (I48).

Letters are outside the turn's rules, so this module checks the two uses against each other. A frame
in saved orders only reserves the seal. A letter spends it for good, since no rewind takes a letter
back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from arcani.errors import Conflict, Refused
from arcani.intrigue.orders.deals import Frame
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View
from arcani.intrigue.world import Seal
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post.addresses import address_of, find_address, kingdoms_by_address
from arcani.store import letters


def held(game: Game, holder: str) -> list[Seal]:
    """Return the forged seals that the holder has this turn, spent or not."""
    return [seal for seal in game.state().world.seals if address_of(seal.holder) == holder]


def spent(game: Game) -> frozenset[Seal]:
    """Return the seals that have been used on a letter this turn."""
    return frozenset(seal for seal in game.state().world.seals if _on_a_letter(game, seal))


def without_spent(game: Game, view: View) -> View:
    """Return a view without the seals that its kingdom has used on a letter this turn."""
    if view.turn != game.turn:
        return view
    left = tuple(one for one in view.seals if not _on_a_letter(game, Seal(view.kingdom, one)))
    return view if left == view.seals else replace(view, seals=left)


def free(game: Game, holder: str) -> list[str]:
    """Return the addresses of the kingdoms whose forged seals the holder can still use."""
    return [
        address_of(seal.owner)
        for seal in held(game, holder)
        if not (game.row.over or _on_a_letter(game, seal) or _on_a_frame(game, seal))
    ]


def for_a_letter(game: Game, writer: str, owner: str) -> str:
    """Return the owner's address if the writer may use that kingdom's seal, or else refuse."""
    owner = find_address(game, owner)
    if owner == writer:
        return owner
    seal = next((one for one in held(game, writer) if address_of(one.owner) == owner), None)
    if seal is None:
        raise Refused(
            f"You do not hold the seal of {kingdoms_by_address(game)[owner]}. "
            f"{game.theme.An_agent} must forge it the turn before."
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
    """Refuse any frame among these orders whose seal has been spent on a letter."""
    for seal in _seals_framed(orders):
        if _on_a_letter(game, seal):
            raise _already_spent(seal)


def without_frames(kingdom: str, lines: list[str], gone: frozenset[Seal]) -> list[str]:
    """Return a kingdom's order lines without the frames that use a seal in `gone`."""
    if not gone:
        return lines
    return [line for line in lines if gone.isdisjoint(_seals_framed([load_order(kingdom, line)]))]


def _seals_framed(orders: Iterable[Order]) -> Iterator[Seal]:
    """Yield the seal that each frame among the orders would use."""
    return (Seal(one.actor.kingdom, one.other) for one in orders if isinstance(one, Frame))


def _on_a_letter(game: Game, seal: Seal) -> bool:
    """Whether the seal has been used on a letter this turn."""
    return address_of(seal.owner) in letters.seals_used(game, address_of(seal.holder), game.turn)


def _on_a_frame(game: Game, seal: Seal) -> bool:
    """Whether a frame in the holder's saved orders uses the seal."""
    lines = game.seats[seal.holder].orders or ()
    return seal in _seals_framed(load_order(seal.holder, line) for line in lines)


def _already_spent(seal: Seal) -> Conflict:
    return Conflict(f"You have spent the seal of {seal.owner} on a letter. It serves only once.")
