"""I34. Battles fought with miniatures: one side enters the result, and the others confirm it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias

from arcani.declared import Key, Keys
from arcani.errors import Conflict, NotFound, Refused
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.world import Battle
from arcani.names import fold, hint, quote
from arcani.referee.bridge.battles import Fates, checked_fates, forces_at, payments_for
from arcani.referee.bridge.ties import rosters_at
from arcani.referee.campaigns.game import Game
from arcani.store import ledger
from arcani.store.entries import Claim, Overrule
from arcani.store.ledger import Due
from arcani.text.desk import fates_in_words
from arcani.text.layout import listed


@dataclass(frozen=True, slots=True)
class PendingBattle:
    """A battle of the open turn, and how far its result has come."""

    at: Hex
    sides: tuple[str, ...]
    fighters: tuple[Name, ...]
    """Those who could be casualties."""
    by_dice: bool
    result: BattleResult | None
    unconfirmed: tuple[str, ...]
    """The sides that have yet to agree to a result."""
    rosters: tuple[str, ...] = ()
    """Those that its result will pay."""

    @property
    def awaited(self) -> bool:
        return not self.by_dice and bool(self.unconfirmed)

    @property
    def description(self) -> str:
        return f"the battle at {self.at} between {listed(self.sides)}"


ShownBattle: TypeAlias = Annotated[
    PendingBattle,
    Keys(
        "PendingBattle",
        unconfirmed=Key(of=lambda one: () if one.by_dice else one.unconfirmed),
        rosters=Key(unless=()),
    ),
]


def battles_in_words(battles: Iterable[PendingBattle]) -> str:
    """Return a line for each battle, with what it waits for."""
    return "\n".join(map(_in_words, battles)) or "No battle is pending."


def _in_words(battle: PendingBattle) -> str:
    heading = f"{battle.at}: {listed(battle.sides)}."
    if battle.by_dice:
        return f"{heading} Dice settle it as the turn resolves."
    if not (result := battle.result):
        present = ", ".join(map(str, battle.fighters)) or "nobody of note"
        return f"{heading} The turn waits for its result. Present: {present}."
    hurt = "".join(f", {fate}" for fate in fates_in_words(result))
    waits = f" {listed(battle.unconfirmed)} must confirm it." if battle.unconfirmed else ""
    return f"{heading} Won by {result.winner}{hurt}.{waits}"


def pending(game: Game, kingdom: str | None = None) -> list[PendingBattle]:
    """Return every battle as the referee sees it, or one kingdom's as it sees them."""
    battles = () if game.row.over else game.state().world.battles
    return [
        _as_seen(game, battle, kingdom)
        for battle in battles
        if kingdom is None or kingdom in battle.sides
    ]


def awaited(game: Game, kingdom: str | None = None) -> list[PendingBattle]:
    """Return the battles that hold up the turn: all, or those of one kingdom."""
    return [battle for battle in _on_the_table(game, kingdom) if battle.awaited]


def check_none_awaited(game: Game) -> None:
    """Refuse to go on while a battle has no agreed result."""

    def reason(battle: PendingBattle) -> str:
        unconfirmed = f"{listed(battle.unconfirmed)} must confirm it."
        to_do = unconfirmed if battle.result else "enter its result, or have dice settle it."
        return f"Turn {game.turn} waits for {battle.description}: {to_do}"

    if battles := awaited(game):
        raise Conflict(*map(reason, battles))


def agreed(game: Game) -> list[BattleResult]:
    """Return the results that the turn takes as it resolves. Dice settle the other battles."""
    return [one.result for one in _on_the_table(game) if one.result and not one.unconfirmed]


def reopen(game: Game, results: Sequence[BattleResult]) -> None:
    """Put the open turn's battles back as they were when it was resolved with these results.

    Call it while the ledger still has that turn's payments standing.
    """
    taken = {result.at: result for result in results}
    paid = [due for due in ledger.dues_of(game, game.turn) if due.stands]

    def claim(battle: PendingBattle) -> Claim:
        if battle.at not in taken:
            return Claim(None, battle.sides)
        payments = tuple(due.payment for due in paid if due.game == str(battle.at))
        return Claim(taken[battle.at], battle.sides, payments)

    game.save_claims({str(battle.at): claim(battle) for battle in _on_the_table(game)})


def _on_the_table(game: Game, kingdom: str | None = None) -> list[PendingBattle]:
    return pending(game, kingdom) if game.state().world.table_battles else []


def enter(
    game: Game,
    at: str | Hex,
    winner: str,
    casualties: Mapping[str, str],
    figures: Fates,
    by: str | None,
) -> None:
    """Enter a result. One from the referee, with `by` None, needs no confirming."""
    battle = playable(game, at, by)
    if by and not battle.unconfirmed:
        raise Conflict("That result is already agreed. Only the referee can change it now.")
    winner = game.kingdom(winner)
    if winner not in battle.sides:
        raise Refused(f"The winner must be {listed(battle.sides, 'or')}, and not {winner}.")
    hurt = {_fighter(text, battle): _wound(health) for text, health in casualties.items()}
    forces = forces_at(game, battle.at, battle.sides)
    result = BattleResult(
        battle.at, winner, dict(sorted(hurt.items())), checked_fates(figures, forces)
    )
    payments = payments_for(game, result, battle.sides, forces)
    _claim(game, battle, Claim(result, (by,) if by else battle.sides, payments))


def dues(game: Game) -> Iterator[Due]:
    """Yield what the agreed results of the open turn give to rosters."""
    for battle in (_as_seen(game, battle, None) for battle in game.state().world.battles):
        if battle.result and not battle.unconfirmed:
            payments = game.claims[str(battle.at)].payments
            if payments is None:
                forces = [] if game.row.over else forces_at(game, battle.at, battle.sides)
                payments = payments_for(game, battle.result, battle.sides, forces)
            yield from (Due(game.turn, str(battle.at), payment) for payment in payments)


def confirm(game: Game, at: str | Hex, by: str, seen: BattleResult | None) -> None:
    """Agree to a result, unless it differs from the one that the player has `seen`."""
    battle = playable(game, at, by)
    if battle.result is None:
        raise Conflict(f"Nobody has entered a result for the battle at {battle.at}.")
    if seen is not None and seen != battle.result:
        raise Conflict("The result has been changed since you saw it. Look again.")
    claim = game.claims[str(battle.at)]
    _claim(game, battle, replace(claim, agreed=tuple(sorted({*claim.agreed, by}))))


def leave_to_dice(game: Game, at: str | Hex) -> None:
    """Have dice settle a battle, in place of any result."""
    battle = _find(game, at, None)
    _claim(game, battle, Claim(None, battle.sides))


def put_back(game: Game, at: str | Hex) -> None:
    """Put a battle back on the table, with no result."""
    battle = playable(game, at, None)
    if battle.result is None and not battle.by_dice:
        raise Conflict(f"The battle at {battle.at} is on the table already, with no result.")
    game.save_claims({key: claim for key, claim in game.claims.items() if key != str(battle.at)})


def overruled(
    before: Iterable[PendingBattle], after: Iterable[PendingBattle]
) -> Iterator[Overrule]:
    """Yield what a ruling has set aside. Pass the battles as their sides see them."""
    for old, new in zip(before, after, strict=True):
        if old.result and new.result and old.result != new.result:
            yield Overrule(new.at, list(new.sides), "result", new.result.winner)
        elif old.result and new.by_dice:
            yield Overrule(new.at, list(new.sides), "dice")
        elif (old.result or old.by_dice) and not (new.result or new.by_dice):
            yield Overrule(new.at, list(new.sides), "table")


def as_sides_see(game: Game) -> list[PendingBattle]:
    """Return every battle without the agents, whom only the referee sees."""
    return [_as_seen(game, battle, battle.sides[0]) for battle in game.state().world.battles]


def _as_seen(game: Game, battle: Battle, kingdom: str | None) -> PendingBattle:
    world = game.state().world
    # The sides read each other's entries, so only the referee's may name an agent.
    fighters = tuple(
        one.id
        for side in battle.sides
        for one in world.subjects[side]
        if one.alive and one.at == battle.at and (kingdom is None or one.rank is not Rank.AGENT)
    )
    claim = game.claims.get(str(battle.at))
    result = claim.result if claim else None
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
    unconfirmed = tuple(side for side in battle.sides if not claim or side not in claim.agreed)
    if claim and result and claim.payments is not None:
        rosters = tuple(payment.roster_name for payment in claim.payments)
    else:
        tied = () if by_dice else rosters_at(game, battle.at, battle.sides)
        rosters = tuple(name for _, _, name in tied)
    return PendingBattle(battle.at, battle.sides, fighters, by_dice, result, unconfirmed, rosters)


def _find(game: Game, at: str | Hex, kingdom: str | None) -> PendingBattle:
    game.check_running()
    at = Hex.parse(at) if isinstance(at, str) else at
    battles = {battle.at: battle for battle in pending(game, kingdom)}
    if at not in battles:
        whose = "You have no battle" if kingdom else "No battle is pending"
        others = f" There is one at {listed(map(str, battles))}." if battles else ""
        raise NotFound(f"{whose} at {at}.{others}")
    return battles[at]


def playable(game: Game, at: str | Hex, kingdom: str | None) -> PendingBattle:
    """Find a battle that can be fought on the table, or refuse with the reason."""
    battle = _find(game, at, kingdom)
    if not game.state().world.table_battles:
        raise Refused('Dice settle this game\'s battles. A scenario can say battles = "table".')
    if any(game.seats[side].bot for side in battle.sides):
        raise Refused(f"A computer {game.theme.kingdom} always fights by dice.")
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


def _claim(game: Game, battle: PendingBattle, claim: Claim) -> None:
    game.save_claims({**game.claims, str(battle.at): claim})
