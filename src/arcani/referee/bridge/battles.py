"""The figures' part of a table battle's result, and what it gives their rosters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from arcani.errors import Refused
from arcani.intrigue.battles import BattleResult
from arcani.names import choose, fold, hint, quote
from arcani.referee.bridge.pay import Payment
from arcani.referee.bridge.ties import Force, forces_at
from arcani.referee.campaigns.game import Game
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Wounds
from arcani.text.layout import listed

ABSENT = "absent"
FATES = (Wounds.LIGHT.value, Wounds.HEAVY.value, Wounds.DEAD.value, ABSENT)

Fates: TypeAlias = Mapping[str, Mapping[str, str]]
"""By roster and then by figure, one of `FATES`. Any other figure fought and is unhurt."""


def checked_fates(fates: Fates, forces: Sequence[Force]) -> Fates:
    """With every name as its roster spells it, and sorted."""
    by_name = {force.roster: force for force in forces}
    found: dict[str, dict[str, str]] = {}
    for written, figures in fates.items():
        roster = _spelled(written, list(by_name), "No roster called {} is in this battle.")
        for figure, fate in figures.items():
            name = _spelled(figure, by_name[roster].figures, "That roster has no figure called {}.")
            found.setdefault(roster, {})[name] = choose(fate, FATES, "a figure's fate")
    return {roster: dict(sorted(found[roster].items())) for roster in sorted(found)}


def payments(game: Game, results: Sequence[BattleResult]) -> Iterator[Payment]:
    """Ask while their turn is still open."""
    sides = {battle.at: battle.sides for battle in game.state().world.battles}
    for result in results:
        for force in forces_at(game, result.at, sides[result.at]):
            fates = result.figures.get(force.roster, {})
            foes = listed(side for side in sides[result.at] if side != force.kingdom)
            yield Payment(
                roster=force.roster,
                turn=game.turn,
                game=str(result.at),
                title=f"battle with {foes}",  # all will hear who fought, but not where
                result=Result.WON if force.kingdom == result.winner else Result.LOST,
                figures={
                    name: Wounds(fate)
                    for name in force.figures
                    if (fate := fates.get(name, Wounds.NONE)) != ABSENT
                },
            )


def _spelled(text: str, names: Sequence[str], otherwise: str) -> str:
    for name in names:
        if fold(name) == fold(text):
            return name
    raise Refused(otherwise.format(quote(text)) + hint(text, names))
