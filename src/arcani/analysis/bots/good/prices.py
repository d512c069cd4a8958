"""The good bot's judgement, in gold or as a share.

The figures come from games under edition 3 in which each seat had prices of its own, and those
that won were kept. After a change, run
`python -m benchmarks balance`.
"""

# Places

TURNS_HELD = 5
"""For how long a place can be expected to yield."""
CITY = 480_000
"""What a city is worth beyond its yield, times the number that it would then hold."""
WINNING_CITY = 1_000_000
"""And more for one that makes up the number that wins."""
RIVALS_WINNING_CITY = 500_000
"""Taking one from a rival who holds enough to win."""
DELAY = 150_000
"""Putting off a rival's win by a turn."""
ALARM = 120_000
"""Keeping a rival from the one city that he lacks."""
STRAY_CITY = 0.45
"""The share that is left for a city beyond those it means to win with."""
RIVALS_GOLD = 0.38
"""What it is worth that a rival loses a gold piece."""
COMFORTABLE = 21_000
"""The treasury at which a gold piece of its own is worth one. It is worth more to the poor."""
DEAREST_GOLD = 1.8

# People

NOBLE = 470
"""For each point of his power, squared."""
CROWN = 5_100
LEADER = 1_000
"""For each step."""
AGENT = 8_500
AGENT_LEVEL = 6_800
RIVALS_LIFE = 1.7
"""What killing a rival's man is worth, as a share of his worth to his own side."""
IDLE_RIVALS_LIFE = 0.25
"""The same, where he threatens nothing."""
RIVALS_AGENT = 3.0
"""The same, for an agent, who is seldom in sight and could poison a steward."""
NEW_NOBLE = 34_000
"""For each point of his power, divided by how many it has."""
NEW_AGENT = 180_000
"""Divided by how many it would then have."""
TRAINING = 1_200
"""What one more level earns in a turn."""

# Nobles

UNHINDERED = 0.44
"""How often a noble in a rival's sight gets to act."""
ONE_OF_A_PARTY = 0.4
"""How often one noble is enough for a city."""
UNSEATING = 0.47
"""How much of its best agents' chance to poison a steward a noble counts on."""
UNSEEN_STEWARD = 0.37
"""The share that is left for a foreign city where it cannot see who is steward."""
BIDING = 0.21
"""The share of a city that it is worth to wait there for a better turn."""
INCITED = 0.54
"""The share of a place that hangs on its being incited."""
BANISHMENT = 0.17
"""The share of a noble's life that being sent home costs."""
A_TURN_LATER = 0.41
A_MOVE_FURTHER = 0.34
"""The share of a prize that is left after each such delay."""
STILL_NEUTRAL = 0.13
"""The same, for a neutral city two moves away, which others are nearer to."""
CROWD = 0.15
"""How much each rival noble in a place spoils it."""
UNCOVERED = 0.65
"""The share that is left for a place where none of its agents could help."""
PERIL = 0.044
"""The share of his life that a turn in a rival's sight costs."""
GARRISON = 1.0
"""The share of a city that hangs on a noble being there when a rival's is."""
QUIET_GARRISON = 0.34
"""The same, when none is."""
ONE_OF_A_GARRISON = 1.0
LONE_STEWARD = 0.82
"""How often one noble is enough to keep it, in each case."""
RELIEF = 0.27
"""The share of that which is left for one who has first to get there."""

# Legions

A_MARCH_LATER = 0.27
ROUT = 15_000
"""For each degree of a beaten leader's wounds."""
RIVALS_STEP = 4
"""The leader whom it expects at its gates."""
SIEGES = 0.24
"""How likely he is to come."""

# Strikes

GUARDED = 0.21
GUARDED_STEWARD = 0.4
"""How often a noble in a city has a guard, and how often its steward has."""
UNSEATED = 1.0
"""The share of a place that hangs on its steward, for the nobles who try for it this turn."""
DEAD_STEWARD = 0.21
"""What is left of that if he is killed, and so gives way only next turn."""
RIVALS_UNSEATING = 0.24
"""How often a rival's agents poison a steward."""
RACE = 0.97
"""The share of a neutral place that hangs on stopping the rivals who are also in it."""
RETAKING = 0.082
"""The share of a foreign place that hangs on each rival who could take it once it revolts."""
LINGERING = 0.26
FOR_GOOD = 0.82
"""What wounds, and what death, add in later turns to stopping someone in this one."""
SOFTENING = 0.18
"""The share of a killing that a dose is worth, since the wounded are easier to kill."""
STOPPING_A_LEGION = 0.58
"""Stopping a leader, as a share of the place he could take. He may be marching somewhere else."""
OPENING = 0.33
"""The share of a place that sabotage may claim, for what it adds to a noble's chance."""
BOUNTY = 3.0
LOOT = 3.3
"""What a gold piece of a bounty is worth, and a stolen one. Both will pay for other orders."""
SIGHTED = 0.18
"""The share of an agent's life that being seen to escape costs."""

# Shields

SHIELDING = 0.72
SHIELDING_AHEAD = 0.64
"""How many attacks it expects on a noble who is in a rival's sight, and on one who will be."""
BY_POWER = 0.046
"""The share of a place that hangs on each point of a noble's power."""
BY_STEWARD = 0.64
BY_DEPUTY = 0.15
"""The share of a besieged place that hangs on its steward, and on each other noble there."""
STATION = 0.019
"""The share of a city that hangs on each level of an agent who lives there, ready to guard."""
ALREADY_MANNED = 0.33
"""What is left for a guard to ride for, where one lives."""
BESIDE_GUARDS = 0.96
"""What is left for counter-espionage to save, where there may be guards too."""
UNCOVERING = 33_000

# Getting ready

SEEN_TRAINING = 0.49
"""The share of an agent's life that training in a rival's sight costs."""
POSTING = 9_200
"""For each of an agent's levels, having one more contested city in range."""
QUIET_FRONT = 0.24
AMONG_NOBLES = 0.48
"""What a quiet city in range counts for beside that, and being based among its exposed nobles."""
CASING = 0.24
CASING_OWN = 0.071
"""The share of a foreign city, and of its own, that each of next turn's strikes there is for."""
WATCHING = 4_300
"""A look at a city."""
HUNTING = 13_000
"""A look at a capital, where agents may be training, for each of its own who could strike there."""
PATHFINDING = 47_000
"""Looking for a place that would bring a city within two moves."""
SCOUTING = 64_000
"""Looking at unknown country, divided by how late it is."""

# Where no place can be taken

FEUD = 5.0
"""What killing a rival's man is worth, as a share of his worth to his own side."""
BODYGUARD = 12_500
