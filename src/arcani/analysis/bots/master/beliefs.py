"""What the master hopes for, and what it expects of what it cannot see.

The odds and its rivals' habits were measured in games of six good bots under edition 3, and then
rounded. Its prices and its own habits are judgement. After a change, run
`python -m benchmarks balance`.
"""

# What it hopes for

HORIZON = (0.45, 0.3, 0.25)
"""How much it counts who holds the cities after this turn, and after each of the next."""
EARLY_ODDS = (14.0, 4.0, 1.5, 1.0)
"""A kingdom's odds of winning before renown counts, by how many cities it lacks."""
LATE_ODDS = (250.0, 35.0, 4.5, 1.0)
"""The same, once renown counts."""
SKILL = 1.5
"""What its own odds are multiplied by."""
HOLDS_OUT = 0.85
"""How often enough cities end the game, after which nothing later counts."""
LEAST_DOUBT = 0.03
"""It never takes a win or a loss to be more certain than this leaves it."""

# Its prices, in the gold of the good bot's

ODDS = 7_000
"""Bettering its odds of winning by one part in a hundred."""
LIVES = 10.0
"""What its strongest nobles' lives are worth, over the good bot's prices."""
RIVALS_LIVES = 0.15
"""The share of that which it gains by killing one."""
BANISHMENT = 0.05
"""The share of his life that being sent home costs, beyond his absence from the city."""
RISK = 2.2
GOLD = 1.2
"""What an agent's life and a gold piece are worth, over the good bot's prices."""
ASIDES = {"nobles": 1.3, "agents": 2.0, "train": 1.1, "strike": 0.15, "delay": 2.0}
"""The same, for goals that it does not forecast. The others bring gold, and are priced as gold."""
USUAL_LEVEL = 5
BY_LEVEL = 0.08
"""The share that each level above that adds to training, since only the best get past guards."""
FAR_CITY = 0.2
"""The share of the good bot's price that it gives a city which it does not forecast."""
ROUT = 4_000
"""Sending a legion against a city."""
AGENTS_FEES = 5_000
SHORTFALL = 2
"""What it keeps for next turn's agents in a contest, and pays for each gold piece that it lacks."""
DOUBT = 200
"""By how much a change must better the plan."""

# Its rivals

FIRST_LEVEL = 3.1
LEVELS_A_TURN = 0.13
TOP_LEVEL = 7
"""The level of the agents who strike and guard for them. It rises faster where killing trains."""
ON_A_STEWARD = (0.3, 0.01)
ON_A_FIRST_CLAIMANT = (0.25, 0.45)
ON_A_CLAIMANT = (0.2, 0.6)
ON_A_BESIEGER = (0.05, 0.13)
"""The doses and the blows that each rival in a city aims at a noble there in a turn.

A claimant stands in a neutral city, and a besieger in one that another kingdom holds.
"""
KEENER = 0.04
"""The share that is added to those for each point that scouting gives an attack."""
STEWARDS_DEFENCES = ((0.17, False, False), (0.55, True, False), (0.28, True, True))
OTHERS_DEFENCES = ((0.45, False, False), (0.55, True, False))
"""How often a rival's noble in a city has or lacks a guard, and a counter-spy."""
BIDS = 0.92
"""How often he tries for a neutral city where he stands."""
BOLD = 0.8
"""The share of that which is left where the city is held, if he has any chance."""
STAYS = 0.88
"""How often he is still there a turn later."""
NEWCOMERS = 0.17
"""How often a strong noble whom it has not seen comes to a city, each turn."""
BESIEGED = 0.6
"""How often one is already in a city that it cannot see."""
RUSH = 0.9
"""The same, for each of three, while a city is neutral and nobody is seen there."""
SIEGES = 0.17
"""How often a legion comes to the gates, each turn."""

# Its own people, in later turns

OWN_BOLD = 0.85
"""How often a noble will think a rival's city worth the risk of a bid."""
SUPPORT = 0.5
FROM_INSIDE = 0.9
"""How often an agent who has a city in range will strike there, and one who lives in it."""
AT_HOME = 0.3
"""The share of that which is for a city of its own."""
SCOUTED = 0.6
WRECKING = 0.4
"""How often it will have scouted a city, and will try to sabotage a foreign one."""
BUSY = 1
"""Levels off a guard whom it has yet to post, since he may be wanted for something else."""
