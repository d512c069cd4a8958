"""I37. The sequence of events."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from arcani.chance import Dice
from arcani.errors import Refused
from arcani.intrigue.battles import BattleResult, fight_battles
from arcani.intrigue.events import Event
from arcani.intrigue.healing import heal
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.bounty import announce_bounties, prices_known, settle_bounties
from arcani.intrigue.orders.break_ins import Sabotage, Steal
from arcani.intrigue.orders.captives import settle_captives
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.deals import deliver_gifts, plant_clues, share_sightings
from arcani.intrigue.orders.deceit import Forge, Intercept
from arcani.intrigue.orders.defence import Guard, RideAndGuard, post_escorts
from arcani.intrigue.orders.dossiers import Investigate, plant_dossiers, without_lapsed_dossiers
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.own_missions import own_kinds_given, take_gold
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.raiding import RaidResult, end_raids, set_up_raids
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.orders.votes import concede, count_votes
from arcani.intrigue.rules import Rules
from arcani.intrigue.succession import restore_exiles, succeed_kings
from arcani.intrigue.sway import Sway
from arcani.intrigue.treasury import pay_fees, produce
from arcani.intrigue.turn import Turn
from arcani.intrigue.victory import judge
from arcani.intrigue.world import World

ENGINE = 1
"""Raise this whenever the same world, orders and dice would resolve differently."""

_ESPIONAGE = (Assassinate, Poison, Steal, Sabotage, Intercept, Forge, Investigate, Recon, Train)


def resolve(
    world: World,
    orders: Iterable[Order],
    rules: Rules,
    dice: Dice,
    results: Iterable[BattleResult] = (),
    bots: Collection[str] = (),
    raids: Collection[RaidResult | Sway] = (),
) -> tuple[World, tuple[Event, ...]]:
    """Play one turn. `results` are battles fought on the table; dice settle any others.

    `bots` are the kingdoms that no person plays, which have no vote. `raids` are those that
    were played; the chart settles any others.
    """
    if world.outcome:
        raise Refused("The game is over, so there is no turn to resolve.")
    turn = Turn(world, rules, dice)
    turn.sways = {raid.agent: raid for raid in raids if isinstance(raid, Sway)}
    pay_fees(turn, orders)
    deliver_gifts(turn)
    announce_bounties(turn)
    plant_clues(turn)
    plant_dossiers(turn)
    fight_battles(turn, results)
    produce(turn)
    turn.step(Counter)
    post_escorts(turn)
    turn.step(Guard, RideAndGuard)
    set_up_raids(turn)
    end_raids(turn, (raid for raid in raids if isinstance(raid, RaidResult)))
    turn.step(*_ESPIONAGE, *own_kinds_given(turn))
    take_gold(turn)
    turn.step(Usurp, Incite)
    turn.step(Relocate)
    turn.step(Hire, Ennoble, Task)
    turn.step(March)
    heal(turn)
    concede(turn)
    succeed_kings(turn)
    settle_bounties(turn)
    restore_exiles(turn)
    settle_captives(turn)
    world = without_lapsed_dossiers(world, _next_world(turn))
    world = look_around(world, rules, turn.spotted, turn.unmasked)
    world = share_sightings(turn, world)
    return count_votes(turn, judge(turn, world), bots), tuple(turn.events)


def _next_world(turn: Turn) -> World:
    burned = [(turn.places[name].at, witnesses) for name, witnesses in turn.sabotaged.items()]
    knowledge = {}
    for kingdom, knew in turn.knowledge.items():
        recons = tuple(sorted(turn.recons[kingdom]))
        sabotaged = frozenset(at for at, witnesses in burned if kingdom in witnesses)
        characters = dict(knew.characters)
        for name in turn.forgotten[kingdom]:
            characters.pop(name, None)
        knowledge[kingdom] = replace(
            knew,
            characters=characters,
            recons=recons,
            sabotaged=sabotaged,
            prices=prices_known(turn, kingdom),
            findings=(*knew.findings, *sorted(set(turn.findings[kingdom]))),
        )
    return replace(
        turn.opening,
        turn=turn.opening.turn + 1,
        kingdoms={name: replace(k, gold=turn.gold[name]) for name, k in turn.kingdoms.items()},
        places=turn.places,
        legions=turn.legions,
        characters={name: turn.characters[name] for name in sorted(turn.characters)},
        knowledge=knowledge,
        escorts=tuple(turn.escorts),
        sabotaged=frozenset(turn.sabotaged),
        pledges=tuple(turn.pledges),
        seals=tuple(s for s in sorted(turn.seals) if all(map(turn.in_play, (s.holder, s.owner)))),
        taps=tuple(sorted(turn.taps)),
        plots=tuple(plot for plot in turn.plots if turn.is_alive(plot.agent)),
        peace=not turn.rules.battles,
        dossiers=tuple(sorted(turn.dossiers.values())),
        captives=tuple(turn.captives[name] for name in sorted(turn.captives)),
        rulings=(),
        awaited=tuple(sorted(turn.awaited)),
    )
