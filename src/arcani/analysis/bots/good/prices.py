"""The good bot's judgement, in gold or as a share.

The figures come from self-play, and serve two ends: to play well, and to reach a result. Bots that
spend everything on spoiling each other hold no three cities for long. After a change, run
`python -m benchmarks balance`.
"""

# Places

TURNS_HELD = 3.5
"""For how long a place can be expected to yield."""
CITY = 5_000
"""What a city is worth beyond its yield."""
WINNING_CITY = 500_000
"""The same, for one that makes up the number that wins."""
RIVALS_WINNING_CITY = 15_000
"""Taking one from a rival who holds enough to win."""
STRAY_CITY = 0.5
"""The share that is left for a city beyond those it means to win with."""
RIVALS_GOLD = 0.45
"""What it is worth that a rival loses a gold piece."""
COMFORTABLE = 12_000
"""The treasury at which a gold piece of its own is worth one."""

# People

NOBLE = 500
"""For each point of his power, squared."""
CROWN = 50_000
LEADER = 2_000
"""For each step."""
AGENT = 20_000
AGENT_LEVEL = 4_000
RIVALS_LIFE = 2.5
"""What killing a rival's man is worth, as a share of his worth to his own side."""
IDLE_RIVALS_LIFE = 1.0
"""The same, where he threatens nothing."""
NEW_NOBLE = 180_000
"""Divided by the square of how many it has."""
NEW_AGENT = 120_000
"""Divided by how many it would then have."""
TRAINING = 1_800
"""What one more level earns in a turn."""

# Nobles and legions

UNHINDERED = 0.7
"""How often a noble in a rival's sight gets to act."""
A_TURN_LATER = 0.45
A_MOVE_FURTHER = 0.8
A_MARCH_LATER = 0.6
"""The share of a prize that is left after each such delay."""
CROWD = 2.5
"""How much each rival noble in a place spoils it."""
UNCOVERED = 0.8
"""The share that is left for a place where none of its agents could help."""
PERIL = 0.5
"""The share of his life that a turn in a rival's sight costs."""
GARRISON = 0.5
"""The share of a city that hangs on a noble being there when a rival's is."""
QUIET_GARRISON = 0.08
"""The same, when none is."""

# Agents

STOPPING = 1.3
"""Stopping a noble, as a share of the place he would take. A heavy dose lasts beyond the turn."""
STOPPING_A_LEGION = 0.4
"""The same for a leader, who may be marching somewhere else."""
SHIELDING = 2.0
SHIELDING_AHEAD = 0.5
"""How many attacks it expects on a noble who is in a rival's sight, and on one who will be."""
OPENING = 0.4
"""The share of a place that sabotage may claim, for what it adds to a usurper's chance."""
POSTING = 8_000
"""For each of an agent's levels, having one more contested city in range."""
QUIET_FRONT = 0.5
AMONG_NOBLES = 0.7
"""What a quiet city in range counts for beside that, and being based among its exposed nobles."""
WATCHING = 2_600
"""A look at a city or capital."""
PATHFINDING = 45_000
"""Looking for a place that would bring a city within two moves."""
SCOUTING = 40_000
"""Looking at unknown country, divided by how late it is."""
