"""A campaign's raid as its record keeps it, and what playing that again tells Intrigue."""

from collections.abc import Iterable

from arcani.chance.dice import KeyedDice
from arcani.chance.proofs import digest_of
from arcani.declared import from_json, to_json
from arcani.errors import Refused
from arcani.intrigue.orders.raiding import RaidResult
from arcani.intrigue.world import Plot, World
from arcani.raid.acts import Act, Turn, replay
from arcani.raid.alarm import Alarm
from arcani.raid.checking import within_limits
from arcani.raid.state import FigureStatus, Phase, Raid, Setup, Side
from arcani.store.entries import PlayedRaid
from arcani.store.rules import load_raid


def raid_secret(secret: str, turn: int, plot: Plot) -> str:
    """Derive a raid's secret. Its player sees it at the end, but cannot get the campaign's."""
    return digest_of(["raid", secret, turn, to_json(plot)])


def raid_name(turn: int, kingdom: str) -> str:
    """Return the name that a mission's raid is stored under. `turn_of` reads the turn back."""
    return f"The raid of {kingdom} in turn {turn}"


def turn_of(name: str) -> int:
    """Return the turn in a name that `raid_name` made."""
    return int(name.rpartition(" ")[2])


def plot_of(world: World, kingdom: str) -> Plot | None:
    """Return the mission that a kingdom has set up to play as a raid, if any."""
    return next((plot for plot in world.plots if plot.agent.kingdom == kingdom), None)


def result_of(played: PlayedRaid, world: World, secret: str) -> RaidResult:
    """Play a recorded raid again, and return its result for Intrigue."""
    if (plot := plot_of(world, played.kingdom)) is None:
        raise Refused(f"{played.kingdom} had no raid to play")
    raid = ending_of(played, raid_secret(secret, world.turn, plot))
    caught = raid.raiders[0].status is FigureStatus.CAUGHT
    fate = "killed" if caught else "escaped" if raid.alarm is Alarm.RAISED else "unseen"
    return RaidResult(played.kingdom, raid.winner is Side.RAIDERS, fate)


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
