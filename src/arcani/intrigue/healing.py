"""I20, I40 and I59. How wounds add up, what tires, and how both mend."""

from typing import TYPE_CHECKING

from arcani.intrigue.terms import Health, Rank

if TYPE_CHECKING:
    from arcani.hexes import Hex
    from arcani.intrigue.knowledge import Sighting
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.world import Character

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

WOUNDS = (Health.LIGHT, Health.SERIOUS, Health.CRITICAL)
_TIRES_TO = {Health.GOOD: Health.WEARY, Health.WEARY: Health.EXHAUSTED}


def wounded(health: Health, degrees: int) -> Health:
    """The health that results from so many more degrees of wounds, up to Critical (I20)."""
    if health is Health.DEAD:
        return health
    return WOUNDS[min(SEVERITY[health] + degrees, len(WOUNDS)) - 1]


def is_tiring(rules: "Rules", rank: Rank, hexes: int) -> bool:
    """Whether a journey of that many hexes tires someone of that rank (I59)."""
    return 0 < rules.tiring <= hexes and rank not in (Rank.AGENT, Rank.HIGH_PRIESTESS)


def on_arrival(rules: "Rules", traveller: "Character | Sighting", hexes: int) -> Health:
    """A traveller's health on the turn after a journey of that length."""
    health = traveller.health
    return (_TIRES_TO if is_tiring(rules, traveller.rank, hexes) else MENDS_TO).get(health, health)


def tire(turn: "Turn", traveller: "Character", to: "Hex") -> None:
    if is_tiring(turn.rules, traveller.rank, hexes := turn.map.distance(traveller.at, to)):
        turn.hurt.add(traveller.id)
        if (health := on_arrival(turn.rules, traveller, hexes)) is not traveller.health:
            turn.change(traveller.id, health=health)
            turn.tell(traveller.kingdom, "tired", character=traveller.name, health=health.value)


def heal(turn: "Turn") -> None:
    """Improve by one step everyone who was not poisoned, wounded or tired this turn (I40)."""
    for name, character in turn.characters.items():
        if character.health in MENDS_TO and name not in turn.hurt:
            health = Health.GOOD if _is_tended(turn, character) else MENDS_TO[character.health]
            turn.change(name, health=health)
            turn.tell(name.kingdom, "healed", character=name.name, health=health.value)
    turn.end_step()


def _is_tended(turn: "Turn", patient: "Character") -> bool:
    """Whether he shares a base with his kingdom's High Priestess, who is fit to heal him."""
    return bool(turn.rules.tending) and any(
        one.rank is Rank.HIGH_PRIESTESS and one.base == patient.base and one.health is Health.GOOD
        for one in turn.living(patient.kingdom)
    )
