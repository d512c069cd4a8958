"""I41, I61 and I63. The King is dead."""

from dataclasses import replace

from arcani.intrigue.events import Fact
from arcani.intrigue.orders.court import recruit
from arcani.intrigue.terms import LEADERS, NOBLES, Name, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Character, Place

_CLAIM = {rank: claim for claim, rank in enumerate(reversed((*NOBLES, *LEADERS)))}


def succeed_kings(turn: Turn) -> None:
    if not turn.rules.succession:
        return
    king = Rank.KING
    crowned = {name.kingdom for name, one in turn.captives.items() if one.character.rank is king}
    late: dict[str, list[Character]] = {}
    for character in turn.characters.values():
        if character.rank is king and character.alive:
            crowned.add(character.kingdom)
        elif character.rank is king:
            late.setdefault(character.kingdom, []).append(character)

    for name, kingdom in list(turn.kingdoms.items()):
        if name in late and name not in crowned and not kingdom.out:
            _fill_throne(turn, name, late[name])
        elif kingdom.mourning or kingdom.exiled:  # the referee may have given an exile a King
            turn.kingdoms[name] = replace(kingdom, mourning=False, exiled=False)
    turn.end_step()


def _fill_throne(turn: Turn, kingdom: str, late: list[Character]) -> None:
    """Crown the highest noble or else the senior leader. With neither, fall or go into exile."""
    for witness in turn.kingdoms:
        for king in late:
            turn.forget(witness, king.id)
    if claimants := _claimants(_living(turn, kingdom)) or _claimants(turn.missing(kingdom)):
        heir = turn.best(claimants, lambda c: _CLAIM[c.rank], late[0].id, "heir")
        change = turn.change_captive if heir.id in turn.captives else turn.change
        change(heir.id, rank=Rank.KING)
        mourning = not turn.rules.swift_succession
        turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], mourning=mourning, exiled=False)
        turn.tell(None, "succession", kingdom=kingdom, heir=heir.name)
    elif not (turn.rules.has_exile and (capital := turn.capital(kingdom))):
        fall(turn, kingdom)
    elif not turn.kingdoms[kingdom].exiled:
        _go_into_exile(turn, kingdom, capital)


def _claimants(subjects: list[Character]) -> list[Character]:
    return [subject for subject in subjects if subject.rank in _CLAIM]


def _go_into_exile(turn: Turn, kingdom: str, capital: Place) -> None:
    for subject in _living(turn, kingdom):
        if turn.legion_of(subject):
            turn.change(subject.id, base=capital.name, at=capital.at)
    for captive in turn.missing(kingdom):
        if turn.legion_of(captive):
            turn.change_captive(captive.id, base=capital.name, at=capital.at)
    _disband(turn, kingdom)
    for place in turn.places.values():
        if place.owner == kingdom and place != capital:
            turn.hand_over(place, None)
    turn.gold[kingdom] = 0
    turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], exiled=True, mourning=False)
    turn.tell(None, "exile", kingdom=kingdom)


def restore_exiles(turn: Turn) -> None:
    """Crown a King for each court in exile that can pay for one (I61).

    This follows the bounties, so that the killing which earns the crown brings it at once.
    """
    price = turn.rules.restoration
    if exiles := [name for name, k in turn.kingdoms.items() if k.exiled]:
        for kingdom in exiles:
            if turn.gold[kingdom] >= price:
                turn.gold[kingdom] -= price
                king = recruit(turn, Name(kingdom, kingdom), Rank.KING)
                turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], exiled=False)
                turn.tell(None, "restoration", kingdom=kingdom, heir=king.name)
        turn.end_step()


def _disband(turn: Turn, kingdom: str) -> None:
    turn.legions = {n: legion for n, legion in turn.legions.items() if n.kingdom != kingdom}
    for witness, knew in turn.knowledge.items():
        legions = {n: seen for n, seen in knew.legions.items() if n.kingdom != kingdom}
        turn.knowledge[witness] = replace(knew, legions=legions)


def _living(turn: Turn, kingdom: str) -> list[Character]:
    own = (c for name, c in turn.characters.items() if name.kingdom == kingdom and c.alive)
    return sorted(own, key=lambda character: character.id)


def fall(turn: Turn, kingdom: str, **why: Fact) -> None:
    """Put a kingdom out: its characters and legions leave the map, and its places turn neutral."""
    for subject in _living(turn, kingdom):
        del turn.characters[subject.id]
    _disband(turn, kingdom)
    turn.escorts = [escort for escort in turn.escorts if escort.agent.kingdom != kingdom]
    turn.recons[kingdom].clear()
    turn.spotted[kingdom].clear()
    for place in turn.places.values():
        if place.owner == kingdom:
            turn.hand_over(place, None)
    for witness, knew in turn.knowledge.items():
        characters = {n: seen for n, seen in knew.characters.items() if n.kingdom != kingdom}
        turn.knowledge[witness] = replace(knew, characters=characters)
    turn.kingdoms[kingdom] = replace(turn.kingdoms[kingdom], out=True, mourning=False, exiled=False)
    turn.tell(None, "fall", kingdom=kingdom, **why)
