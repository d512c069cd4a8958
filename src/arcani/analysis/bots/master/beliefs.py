"""What the master expects of what it cannot see, and what it hopes for."""

HORIZON = (0.15, 0.2, 0.2, 0.2, 0.25)
"""How much it counts who holds the cities after this turn, and after each of the next."""
WIN = 7_000_000
"""A sure win, in the gold of the good bot's prices."""
HOPE = (1.0, 0.36, 0.11, 0.03)
"""Its chance to win, by how many cities it lacks."""
RIVALRY = (0.2, 0.8, 1.0)
"""What is left of that, by how many a rival lacks."""

FIRST_LEVEL = 3.5
LEVELS_A_TURN = 0.25
TOP_LEVEL = 7
"""The level of the agents who strike and guard for its rivals."""
ATTACKS = 1.5
"""How many a rival makes in a turn, on others' nobles in a city where he has a noble."""
ON_THE_STEWARD = 0.5
"""The share of them that are doses for its steward."""
DEADLY = 0.5
"""The share of the others that are meant to kill."""
GUARDED = 0.35
GUARDED_STEWARD = 0.6
"""How often a rival's noble in a city has a guard, and how often its steward has."""
BIDS = 0.85
"""How often a rival's noble tries for the place where he stands."""
STAYS = 0.8
"""How often he is still there a turn later."""
NEWCOMERS = 0.35
"""How often a noble whom it has not seen comes to a city, each turn."""
RUSH = 0.9
"""The same, for each of three, while a city is neutral and nobody is seen there."""
SIEGES = 0.25
"""How often a legion comes to the gates, each turn."""
SUPPORT = 0.5
"""How often one of its own agents in range will be free to strike in a given city."""
AT_HOME = 0.4
"""The share of that which is for a city of its own."""
SCOUTED = 0.6
WRECKING = 0.5
"""How often it will have scouted a city, and will try to sabotage a foreign one."""
BUSY = 1
"""Levels off a guard whom it has yet to post, since he may be wanted for something else."""
RIVALS_LIFE = 1.0
OWN_LIFE = 2.0
RISK = 1.0
"""Over the good bot's prices: a rival's noble, one of its own, and the risk to an agent."""
ASIDES = {"nobles": 1.0, "agents": 1.0, "train": 1.0}
"""The same, for the goals that pay only beyond its horizon."""
F_LEG = F_POST = F_MOVES = 1
DOUBT = 10_000
"""By how much a change must better the plan, since a forecast is only so good."""
GOLD = 1.5
"""What it pays for a fee, over the good bot's price."""
AGENTS_FEES = 7_000
SHORTFALL = 10
"""What it keeps for next turn's agents in a contest, and pays for each gold piece that it lacks."""
