"""I20 and I40. How wounds add up, and how they mend."""

from typing import TYPE_CHECKING

from arcani.intrigue.terms import Health

if TYPE_CHECKING:
    from arcani.intrigue.turn import Turn

SEVERITY = {
    Health.GOOD: 0,
    Health.WEARY: 1,
    Health.LIGHT: 1,
    Health.EXHAUSTED: 2,
    Health.SERIOUS: 2,
    Health.CRITICAL: 3,
    Health.DEAD: 4,
}

MENDS_TO = {
    Health.CRITICAL: Health.SERIOUS,
    Health.SERIOUS: Health.LIGHT,
    Health.LIGHT: Health.GOOD,
    Health.EXHAUSTED: Health.WEARY,
    Health.WEARY: Health.GOOD,
}


def heal(turn: "Turn") -> None:
    """Whoever was not poisoned or wounded this turn heals one step."""
    for name, character in turn.characters.items():
        if character.health in MENDS_TO and name not in turn.hurt:
            health = MENDS_TO[character.health]
            turn.change(name, health=health)
            turn.tell(name.kingdom, "healed", character=name.name, health=health.value)
    turn.end_step()
