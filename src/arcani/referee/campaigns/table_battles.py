"""I34. Battles fought with miniatures: one side enters the result, and the others confirm it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from arcani.errors import Conflict, NotFound, Refused
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.world import Battle
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.acts import dump_result, load_result
from arcani.referee.campaigns.record.entries import Json
from arcani.text.layout import listed


@dataclass(frozen=True, slots=True)
class PendingBattle:
    at: Hex
    sides: tuple[str, ...]
    fighters: tuple[Name, ...]
    """Those who could be casualties."""
    by_dice: bool
    result: BattleResult | None
    unconfirmed: tuple[str, ...]
    """The sides that have yet to agree to a result."""

    @property
    def awaited(self) -> bool:
        return not self.by_dice and bool(self.unconfirmed)

    def as_json(self) -> Json:
        return {
            "at": str(self.at),
            "sides": list(self.sides),
            "fighters": list(map(str, self.fighters)),
            "by_dice": self.by_dice,
            "result": self.result and dump_result(self.result),
            "unconfirmed": [] if self.by_dice else list(self.unconfirmed),
        }


def pending(game: Game, kingdom: str | None = None) -> list[PendingBattle]:
    """Every battle as the referee sees it, or those of one kingdom as it does."""
    battles = () if game.row.over else game.state().world.battles
    return [
        _as_seen(game, battle, kingdom)
        for battle in battles
        if kingdom is None or kingdom in battle.sides
    ]


def enter(
    game: Game, at: str | Hex, winner: str, casualties: Mapping[str, str], by: str | None
) -> None:
    """The referee's word, with `by` None, needs no confirming."""
    battle = _on_the_table(game, at, by)
    if by and not battle.unconfirmed:
        raise Conflict("That result is already agreed. Only the referee can change it now.")
    winner = game.kingdom(winner)
    if winner not in battle.sides:
        raise Refused(f"The winner must be {listed(battle.sides, 'or')}, and not {winner}.")
    hurt = {_fighter(text, battle): _wound(health) for text, health in casualties.items()}
    result = dump_result(BattleResult(battle.at, winner, hurt))
    _claim(game, battle, {"result": result, "agreed": [by] if by else list(battle.sides)})


def confirm(game: Game, at: str | Hex, by: str, seen: BattleResult | None) -> None:
    """`seen` is the result that the player was shown, lest it have changed since."""
    battle = _on_the_table(game, at, by)
    if battle.result is None:
        raise Conflict(f"Nobody has entered a result for the battle at {battle.at}.")
    if seen is not None and seen != battle.result:
        raise Conflict("The result has been changed since you saw it. Look again.")
    claim = game.row.claims[str(battle.at)]
    _claim(game, battle, claim | {"agreed": sorted({*claim["agreed"], by})})


def leave_to_dice(game: Game, at: str | Hex) -> None:
    battle = _find(game, at, None)
    _claim(game, battle, {"result": None, "agreed": list(battle.sides)})


def agreed(results: Iterable[Json], battles: Iterable[Battle]) -> Json:
    """The claims of a turn that had these results and left the rest to dice, to open it again."""
    fought = {result["at"]: result for result in results}
    return {str(b.at): {"result": fought.get(str(b.at)), "agreed": list(b.sides)} for b in battles}


def _as_seen(game: Game, battle: Battle, kingdom: str | None) -> PendingBattle:
    world = game.state().world
    # The sides read each other's entries, so only the referee's may name an agent.
    fighters = tuple(
        one.id
        for side in battle.sides
        for one in world.subjects[side]
        if one.alive and one.at == battle.at and (kingdom is None or one.rank is not Rank.AGENT)
    )
    claim = game.row.claims.get(str(battle.at))
    result = load_result(claim["result"]) if claim and claim["result"] else None
    if result and result.winner not in battle.sides:  # an edit has changed the battle
        claim = result = None
    by_dice = (
        not world.table_battles
        or any(game.seats[side].bot for side in battle.sides)
        or bool(claim and not result)
    )
    if result:
        hurt = {name: health for name, health in result.casualties.items() if name in fighters}
        result = None if by_dice else replace(result, casualties=hurt)
    unconfirmed = tuple(side for side in battle.sides if not claim or side not in claim["agreed"])
    return PendingBattle(battle.at, battle.sides, fighters, by_dice, result, unconfirmed)


def _find(game: Game, at: str | Hex, kingdom: str | None) -> PendingBattle:
    game.check_running()
    at = Hex.parse(at) if isinstance(at, str) else at
    battles = {battle.at: battle for battle in pending(game, kingdom)}
    if at not in battles:
        whose = "You have no battle" if kingdom else "No battle is pending"
        others = f" There is one at {listed(map(str, battles))}." if battles else ""
        raise NotFound(f"{whose} at {at}.{others}")
    return battles[at]


def _on_the_table(game: Game, at: str | Hex, kingdom: str | None) -> PendingBattle:
    battle = _find(game, at, kingdom)
    if not game.state().world.table_battles:
        raise Refused('Dice settle this game\'s battles. A scenario can say battles = "table".')
    if any(game.seats[side].bot for side in battle.sides):
        raise Refused("A computer kingdom always fights by dice.")
    return battle


def _fighter(text: str, battle: PendingBattle) -> Name:
    found = [name for name in battle.fighters if fold(text) in (fold(name.name), fold(str(name)))]
    if len(found) > 1:
        raise Refused(f"{quote(text)} could be {listed(map(str, found), 'or')}. Write which.")
    if not found:
        options = hint(text, (name for _, name in battle.fighters))
        raise Refused(f"Nobody called {quote(text)} fought at {battle.at}.{options}")
    return found[0]


def _wound(text: str) -> Health:
    if (health := Health.parse(text)) in (Health.GOOD, Health.WEARY, Health.EXHAUSTED):
        raise Refused(f"A casualty is light, serious, critical or dead, and not {health}.")
    return health


def _claim(game: Game, battle: PendingBattle, claim: Json) -> None:
    game.update(claims={**game.row.claims, str(battle.at): claim})
