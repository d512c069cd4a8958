"""The figures' part of a table battle's result, and what it gives their rosters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arcani.errors import Refused
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.names import choose, fold, hint, quote
from arcani.referee.bridge.pay import title_of
from arcani.referee.bridge.ties import rosters_at
from arcani.referee.campaigns.game import Game
from arcani.referee.rosters.open_roster import open_rosters
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Wounds
from arcani.store.payments import Fighter, Payment, payment_uid
from arcani.text.layout import listed

ABSENT = "absent"
FATES = (Wounds.LIGHT.value, Wounds.HEAVY.value, Wounds.DEAD.value, ABSENT)

Fates: TypeAlias = Mapping[str, Mapping[str, str]]
"""By roster and then by figure, one of `FATES`. Any other figure fought and is unhurt."""


@dataclass(frozen=True, slots=True)
class Force:
    """A roster as it comes to a battle."""

    kingdom: str
    roster: str
    uid: str
    figures: Mapping[str, str]
    """Each one's uid, by his name."""


def forces_at(game: Game, at: Hex, sides: Sequence[str]) -> list[Force]:
    """Return those who fought, once a result is agreed, and until then those who are tied now."""
    claim = game.claims.get(str(at))
    if claim and claim.result and claim.payments is not None and set(sides) <= set(claim.agreed):
        return [
            Force(one.side, one.roster_name, one.roster, {f.name: f.figure for f in one.fighters})
            for one in claim.payments
            if one.side in sides
        ]
    kingdoms, forces = {uid: side for side, uid, _ in rosters_at(game, at, sides)}, []
    for roster in open_rosters(game.connection, kingdoms):
        uids, everyone = roster.members.uids(), roster.members.everyone()
        figures = {one.name: uids[number] for number, one in everyone.items() if one.in_play}
        forces.append(Force(kingdoms[roster.uid], roster.name, roster.uid, figures))
    return forces


def checked_fates(fates: Fates, forces: Sequence[Force]) -> Fates:
    """Return the fates with every name as its roster spells it, and sorted."""
    by_name = {force.roster: force for force in forces}
    found: dict[str, dict[str, str]] = {}
    for written, figures in fates.items():
        roster = _spelled(written, by_name, "No roster called {} is in this battle.")
        for figure, fate in figures.items():
            name = _spelled(figure, by_name[roster].figures, "That roster has no figure called {}.")
            found.setdefault(roster, {})[name] = choose(fate, FATES, "a figure's fate")
    return {roster: dict(sorted(found[roster].items())) for roster in sorted(found)}


def payments_for(
    game: Game, result: BattleResult, sides: Sequence[str], forces: Iterable[Force]
) -> tuple[Payment, ...]:
    """Return what a result of the open turn gives to each of these rosters."""

    def payment(force: Force) -> Payment:
        fates = result.figures.get(force.roster, {})
        fighters = tuple(
            Fighter(
                uid, name, None if fates.get(name) == ABSENT else Wounds(fates.get(name, "none"))
            )
            for name, uid in force.figures.items()
        )
        ending = Result.WON if force.kingdom == result.winner else Result.LOST
        uid = payment_uid([game.row.uid, game.turn, str(result.at)], force.uid, ending, fighters)
        foes = listed(side for side in sides if side != force.kingdom)
        title = title_of(game, f"battle with {foes}")  # all will hear who fought, but not where
        return Payment(uid, force.uid, force.roster, force.kingdom, title, ending, fighters)

    return tuple(map(payment, forces))


def _spelled(text: str, names: Iterable[str], otherwise: str) -> str:
    for name in names:
        if fold(name) == fold(text):
            return name
    raise Refused(otherwise.format(quote(text)) + hint(text, names))
