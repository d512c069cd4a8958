"""The rules in force. Their defaults and meanings are in rulebook/data/raid.toml."""

from dataclasses import dataclass

from arcani.chance.odds import Number
from arcani.skirmish import rules as skirmish


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Made by `arcani.formats.rulebook.raid_rules`."""

    skirmish: skirmish.Rules
    darkness: Number
    cover: Number
    shaken: Number
    costume: Number
    forewarned: Number
    trail_turns: Number
    dawdle: Number
    search_range: Number
    attention: Number
    exposed: Number
    distance: Number
    wary: Number
    get_out: Number
    get_out_step: Number
    agent_levels: Number
    second_try: Number
    quality: Number
    asleep: Number
    must_enter: Number
    teamwork: Number
    file: Number
    leg_up: Number
    lookout: Number
    knock_outs: Number
    knock_out: Number
    holding: Number
    wakes: Number
    missed: Number
    burden: Number
