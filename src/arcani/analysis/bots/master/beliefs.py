"""What the master hopes for, and what it expects of what it cannot see.

These are the figures that won most in trials against the good bot, and not measured frequencies.
After a change, run `python -m benchmarks balance`.
"""

# What it hopes for

HORIZON = (0.3, 0.3, 0.2, 0.2)
"""How much it counts who holds the cities after this turn, and after each of the next."""
WIN = 25_000_000
"""A sure win, in the gold of the good bot's prices."""
HOPE = (1.0, 0.62, 0.26, 0.05)
"""The share of that for the cities that it holds, by how many it lacks."""
RIVALRY = (0.3, 0.9, 1.0)
"""What is left of that, by how many a rival lacks."""
LAST_HOPE = (1.0, 0.38, 0.14, 0.04)
"""The same, once it lacks only one city."""
HOLDS_OUT = 0.85
"""How often enough cities end the game, after which nothing later counts."""
LIVES = 6.0
RISK = 3.5
GOLD = 3.0
"""What a noble's life, an agent's and a gold piece are worth, over the good bot's prices."""
ASIDES = {"nobles": 4.0, "agents": 2.0, "train": 1.5}
"""The same, for the goals that pay only beyond its horizon."""
AGENTS_FEES = 7_000
SHORTFALL = 8
"""What it keeps for next turn's agents in a contest, and pays for each gold piece that it lacks."""
DOUBT = 3_000
"""By how much a change must better the plan."""

# Its rivals

FIRST_LEVEL = 2.8
LEVELS_A_TURN = 0.25
TOP_LEVEL = 7
"""The level of the agents who strike and guard for them."""
ATTACKS = 2.0
"""How many a rival makes in a turn, on others' nobles in a city where he has a noble."""
ON_THE_STEWARD = 0.5
"""The share of them that are doses for its steward."""
DEADLY = 0.5
"""The share of the others that are meant to kill."""
GUARDED = 0.45
"""How often a rival's noble in a city has a guard."""
BIDS = 0.85
"""How often he tries for the place where he stands."""
STAYS = 0.7
"""How often he is still there a turn later."""
NEWCOMERS = 0.38
"""How often a noble whom it has not seen comes to a city, each turn."""
RUSH = 0.9
"""The same, for each of three, while a city is neutral and nobody is seen there."""
SIEGES = 0.33
"""How often a legion comes to the gates, each turn."""

# Its own agents, in later turns

SUPPORT = 0.9
"""How often one who has a city in range will be free to strike there."""
AT_HOME = 0.4
"""The share of that which is for a city of its own."""
SCOUTED = 0.6
WRECKING = 0.4
"""How often it will have scouted a city, and will try to sabotage a foreign one."""
BUSY = 1
"""Levels off a guard whom it has yet to post, since he may be wanted for something else."""
