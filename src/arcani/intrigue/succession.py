"""I41. The King is dead."""

from dataclasses import replace

from arcani.intrigue.events import Fact
from arcani.intrigue.terms import LEADERS, NOBLES, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Character

_CLAIM = {rank: claim for claim, rank in enumerate(reversed((*NOBLES, *LEADERS)))}


def succeed_kings(turn: Turn) -> None:
    crowned: set[str] = set()
    late: dict[str, list[Character]] = {}
    king = Rank.KING
    for character in turn.characters.values():
        if character.rank is king and character.alive:
            crowned.add(character.kingdom)
        elif character.rank is king:
            late.setdefault(character.kingdom, []).append(character)

    for name, kingdom in list(turn.kingdoms.items()):
        if name in late and name not in crowned and not kingdom.out:
            _fill_throne(turn, name, late[name])
        elif kingdom.mourning:
            turn.kingdoms[name] = replace(kingdom, mourning=False)
    turn.end_step()


def _fill_throne(turn: Turn, kingdom: str, late: list[Character]) -> None:
    """The highest noble succeeds, failing that the senior leader, failing that nobody."""
    for witness in turn.kingdoms:
        for king in late:
            turn.forget(witness, king.id)
    if claimants := [subject for subject in _living(turn, kingdom) if subject.rank in _CLAIM]:
        heir = turn.best(claimants, lambda c: _CLAIM[c.rank], late[0].id, "heir")
        turn.change(heir.id, rank=Rank.KING)
        turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], mourning=True)
        turn.tell(None, "succession", kingdom=kingdom, heir=heir.name)
    else:
        fall(turn, kingdom)


def _living(turn: Turn, kingdom: str) -> list[Character]:
    own = (c for name, c in turn.characters.items() if name.kingdom == kingdom and c.alive)
    return sorted(own, key=lambda character: character.id)


def fall(turn: Turn, kingdom: str, **why: Fact) -> None:
    """Its characters and legions leave the map, and its places turn neutral."""
    for subject in _living(turn, kingdom):
        del turn.characters[subject.id]
    turn.legions = {n: legion for n, legion in turn.legions.items() if n.kingdom != kingdom}
    turn.escorts = [escort for escort in turn.escorts if escort.agent.kingdom != kingdom]
    turn.recons[kingdom].clear()
    turn.spotted[kingdom].clear()
    for place in turn.places.values():
        if place.owner == kingdom:
            turn.hand_over(place, None)
    for witness, knew in turn.knowledge.items():
        turn.knowledge[witness] = replace(
            knew,
            legions={n: seen for n, seen in knew.legions.items() if n.kingdom != kingdom},
            characters={n: seen for n, seen in knew.characters.items() if n.kingdom != kingdom},
        )
    turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], out=True, mourning=False)
    turn.tell(None, "fall", kingdom=kingdom, **why)
