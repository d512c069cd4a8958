"""The rolls that a game's last report lists, each with what it needed."""

from arcani.chance.proofs import ExplainedRoll, ShownRoll


def bare_roll(roll: ShownRoll) -> str:
    """Tell a roll from what is stored of it, which has a need only if a low face passes."""
    needs = f", needing {roll.needs} or less" if roll.needs is not None else ""
    return f"Turn {roll.turn}, {roll.actor}, {roll.purpose}: {roll.face} on a d{roll.sides}{needs}"


def roll_in_words(roll: ExplainedRoll) -> str:
    if roll.needs is not None:
        return f"{bare_roll(roll)}. {roll.reason}" if roll.reason else bare_roll(roll)
    if roll.at_least is None:
        return f"{bare_roll(roll)}, to choose by lot"
    needs = f"{bare_roll(roll)}, needing {max(1, roll.at_least)} or more"
    if roll.purpose != "battle":
        return needs
    tie = ". It was a tie, which another die settled" if roll.face == roll.at_least - 1 else ""
    return f"{needs} to beat the enemy's roll{tie}"
