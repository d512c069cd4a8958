"""The numbers in force. Their defaults, origins and meanings are in rulebook/data/intrigue.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from arcani.chance.odds import Number, Origin
from arcani.errors import Refused

EDITIONS = (1, 2, 3)
LATEST_EDITION = EDITIONS[-1]
"""The default everywhere. Only stored rules that name no edition are the first."""

LEVELS = range(1, 16)
LATER_ROWS = {"intercept": "intercepts", "forge": "forgeries"}
"""The rows that a chart has only if it is given them, or the setting named here is on."""
CHART_ROWS = (
    *("king", "prince", "duke", "count", "baron", "governor", "ambassador"),
    *("marshal", "general", "captain", "priestess", "agent", "steal", "sabotage"),
    *LATER_ROWS,
)


class ChartOdds(NamedTuple):
    """One entry of the Agent Odds chart: two chances from 0 to 1."""

    success: Fraction
    corner: Fraction
    origin: Origin = Origin.CLUB


Chart: TypeAlias = Mapping[tuple[str, int], ChartOdds]
"""By row and agent level."""

NumberTable: TypeAlias = Mapping[str, Number]

OFF = Number(0, Origin.HOUSE)
ON = Number(1, Origin.HOUSE)

Target: TypeAlias = Literal["character", "place"]
Effect: TypeAlias = Literal["kill", "wound", "hold", "reveal", "take-gold", "referee"]


@dataclass(frozen=True, slots=True)
class OwnMission:
    """I67. A club's own mission. Its points are added to Assassinate's chances, or Steal's."""

    verb: str
    about: str
    target: Target
    success: int
    cornered: int
    effect: Effect

    @property
    def title(self) -> str:
        return mission_title(self.verb)


def mission_title(verb: str) -> str:
    """Spell a mission's verb as a title: `Steal plans`."""
    return verb.replace("-", " ").capitalize()


# Compared and hashed by identity, which makes remembering the odds under these rules cheap.
@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    chart: Chart
    range: Number
    top_level: Number
    starting_gold: Number
    legion_sight: Number
    recon_sight: Number
    unwell: NumberTable
    poison_success: Number
    poison_cornering: Number
    defence_floor: Number
    dose_weights: NumberTable
    discovery: Number
    discovery_per_level: Number
    escape: Number
    escape_per_level: Number
    best_escape: Number
    counter_per_level: Number
    guard: Number
    guard_per_level: Number
    wards: Number
    train_up_to: Number
    train_fee: Number
    train_fee_per_level: Number
    assassin_levels: Number
    theft_per_level: Number
    sabotage_weakening: Number
    usurp_factor: Number
    power: NumberTable
    resistance: NumberTable
    die: Number
    march: Number
    hire_fee: Number
    most_agents: Number
    ennoble_fee: Number
    agent_fee_per_level: Number
    relocate_fee: Number
    noble_fees: NumberTable
    yields: NumberTable
    winning_share: Number
    winning_cities: Number
    winning_turns: Number
    first_winning_turn: Number
    last_turn: Number

    edition: int = 1
    """Whose defaults these began from. No rule asks it: each below has a setting of its own."""
    gifts: Number = OFF
    sharing: Number = OFF
    bounty_turns: Number = OFF
    least_bounty: Number = OFF
    votes: Number = OFF
    intercepts: Number = OFF
    forgeries: Number = OFF
    clue: Number = OFF
    uncover: Number = OFF
    uncover_per_level: Number = OFF
    sight_escapers: Number = OFF
    inside: Number = OFF
    steward: Number = OFF
    walls: Number = OFF
    rout_wounds: Number = OFF
    weakness: Number = OFF
    tiring: Number = OFF
    open_training: Number = OFF
    casing: Number = OFF
    renown: Number = OFF
    titles: Number = OFF
    swift_succession: Number = OFF
    warnings: Number = OFF
    restoration: Number = OFF
    raids: Number = OFF

    bodyguards: Number = OFF
    deputies: Number = OFF
    tending: Number = OFF
    rising: Number = OFF
    renown_from: Number = ON
    reprieve: Number = OFF
    recruit_level: Number = ON
    fewest_people: Number = OFF
    bounty_notice: Number = OFF
    concessions: Number = ON
    raids_at_once: Number = OFF
    raid_gain: Number = OFF
    raid_safety: Number = OFF

    spies: bool = False
    """Whether these began as a spies-only campaign's, which sets the switches below (I65)."""
    treasuries: Number = ON
    income: Number = ON
    battles: Number = ON
    conquest: Number = ON
    court: Number = ON
    succession: Number = ON
    victory: Number = ON
    open_map: Number = OFF
    dossiers: Number = OFF
    tasks: Number = OFF
    missions: Mapping[str, OwnMission] = field(default_factory=dict)
    """By verb."""
    with_more_people: "Rules | None" = None
    """I72. The whole rules, if these leave out some orders because too few people play."""

    def __post_init__(self) -> None:
        if not any(self.dose_weights.values()):
            raise Refused("At least one of dose-weights must be above 0.")

    @property
    def has_capitals(self) -> bool:
        """Whether any rule in force has a use for a King and his capital."""
        return bool(not self.spies or self.court or self.succession or self.conquest)

    @property
    def has_income(self) -> bool:
        return bool(self.income and self.treasuries)

    @property
    def has_exile(self) -> bool:
        """I61. An exile ends only by paying, so it needs treasuries."""
        return bool(self.restoration and self.treasuries and self.succession)


def rows_of(chart: Chart) -> list[str]:
    given = {row for row, _ in chart}
    return [row for row in CHART_ROWS if row in given or row not in LATER_ROWS]


def check_edition(edition: int) -> int:
    if edition not in EDITIONS:
        raise Refused(f"There is no edition {edition}. Give one from 1 to {LATEST_EDITION}.")
    return edition


def check_level(level: int, whose: str = "An agent's") -> int:
    if level not in LEVELS:
        raise Refused(f"{whose} level is from {LEVELS[0]} to {LEVELS[-1]}, not {level}.")
    return level
