"""A campaign's raid as its record keeps it, and what playing that again tells Intrigue."""

from collections.abc import Iterable

from arcani.chance.dice import KeyedDice
from arcani.chance.proofs import digest_of
from arcani.declared import from_json, to_json
from arcani.errors import Refused
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.raiding import MISSIONS, RaidResult
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.sway import Sway
from arcani.intrigue.world import Plot, World
from arcani.raid.acts import Act, Turn, replay
from arcani.raid.alarm import Alarm
from arcani.raid.checking import within_limits
from arcani.raid.state import FigureStatus, Phase, Raid, Setup, Side
from arcani.store.entries import BoundMission, PlayedRaid
from arcani.store.raids import RaidStart
from arcani.store.rules import load_raid

_FATES = {"unseen": "unseen", "fled": "escaped", "caught": "killed"}
"""The agent's fate for each way out, where the raid itself settles the mission."""


def raid_secret(secret: str, turn: int, mission: Plot | Order) -> str:
    """Derive a raid's secret. Its player sees it at the end, but cannot get the campaign's."""
    what = to_json(mission) if isinstance(mission, Plot) else [mission.actor.kingdom, str(mission)]
    return digest_of(["raid", secret, turn, what])


def raid_name(turn: int, kingdom: str) -> str:
    """Return the name that a mission's raid is stored under. `turn_of` reads the turn back."""
    return f"The raid of {kingdom} in turn {turn}"


def turn_of(name: str) -> int:
    """Return the turn in a name that `raid_name` made."""
    return int(name.rpartition(" ")[2])


def plot_of(world: World, kingdom: str) -> Plot | None:
    """Return the mission that a kingdom has set up to play as a raid, if any."""
    return next((plot for plot in world.plots if plot.agent.kingdom == kingdom), None)


def as_played(kingdom: str, origin: RaidStart, acts: Iterable[Act]) -> PlayedRaid:
    """Return a stored raid as a turn's entry keeps it."""
    return PlayedRaid(kingdom, origin.rules, origin.setup, list(acts), origin.mission)


def mission_order(kingdom: str, mission: BoundMission) -> Order:
    """Read the order that a raid binds its agent to."""
    if (order := load_order(kingdom, mission.order)).verb not in MISSIONS:
        raise Refused("a raid's order is no mission")
    return order


def sway_of(kingdom: str, mission: BoundMission, raid: Raid) -> Sway:
    """Return what a finished raid does to the chances of its mission."""
    agent = mission_order(kingdom, mission).actor
    return Sway(agent, raid.winner is Side.RAIDERS, _way_out(raid), mission.par)


def result_of(played: PlayedRaid, world: World, secret: str) -> RaidResult | Sway:
    """Play a recorded raid again, and return its result for Intrigue."""
    if mission := played.mission:
        dice = raid_secret(secret, world.turn, mission_order(played.kingdom, mission))
        return sway_of(played.kingdom, mission, ending_of(played, dice))
    if (plot := plot_of(world, played.kingdom)) is None:
        raise Refused(f"{played.kingdom} had no raid to play")
    raid = ending_of(played, raid_secret(secret, world.turn, plot))
    return RaidResult(played.kingdom, raid.winner is Side.RAIDERS, _FATES[_way_out(raid)])


def _way_out(raid: Raid) -> str:
    """Return how the agent ended a raid: `unseen`, `fled` after the alarm, or `caught`."""
    if raid.raiders[0].status is FigureStatus.CAUGHT:
        return "caught"
    return "fled" if raid.alarm is Alarm.RAISED else "unseen"


def check_own_dice(acts: Iterable[Act]) -> None:
    """Refuse acts that used real dice, or a fight's result from the table."""
    for act in acts:
        if any(order.rolls for order in act.raiders) if isinstance(act, Turn) else act.result:
            raise Refused("a campaign's raid takes only Arcani's dice")


def ending_of(played: PlayedRaid, secret: str) -> Raid:
    """Play a recorded raid again, and return it as it ended."""
    check_own_dice(played.acts)
    setup, dice = within_limits(from_json(Setup, played.setup)), KeyedDice(bytes.fromhex(secret))
    raid = replay(setup, played.acts, load_raid(played.rules), dice)[-1].raid
    if raid.phase is not Phase.OVER:
        raise Refused("a raid's end is missing")
    return raid
