"""What rule I67 says of the club's own missions, and what each effect does."""

from arcani.intrigue.rules import Effect, Rules
from arcani.intrigue.theme import Theme
from arcani.text.document import Table

_EFFECTS: dict[Effect, str] = {
    "kill": "The target dies, as by Assassinate, but the {theme.agent} gains no level.",
    "wound": "The target is wounded as by a dose (I20), which never kills. His order stands.",
    "hold": "The target is made a captive, and loses an order that comes after the missions.",
    "reveal": (
        "All of the victim's people who are there, {theme.agents} too, are targets next turn."
    ),
    "take-gold": "{loot}",
    "referee": "The referee says what comes of it.",
}
_LOOT = (
    "The victim's treasury loses up to {most:,} {theme.gold} for each of the {theme.agent}'s "
    "levels. Several who want more than there is divide it by their levels."
)
_NO_LOOT = "Nothing, until the referee gives out {theme.gold}."


def mission_tables(rules: Rules) -> list[Table]:
    rows = [
        [own.title, _name(own.effect), own.target, _points(own.success), _points(own.cornered)]
        for own in rules.missions.values()
    ]
    header = ["Mission", "Effect", "Target", "Success", "Cornered"]
    note = "Success and Cornered are the points that the club adds to those chances."
    return [Table("The missions", header, rows, note)] if rows else []


def mission_paragraphs(rules: Rules, theme: Theme) -> list[str]:
    """Say what each effect in use does, or every effect if none is, and what each mission is."""
    used = {own.effect for own in rules.missions.values()} or _EFFECTS
    loot = theme.fill(_LOOT if rules.treasuries else _NO_LOOT, most=rules.theft_per_level)
    return [
        *(
            f"The effect “{_name(effect)}”: {theme.fill(does, loot=loot)}"
            for effect, does in _EFFECTS.items()
            if effect in used
        ),
        *(f"{own.title} (club): {own.about}" for own in rules.missions.values()),
    ]


def _name(effect: Effect) -> str:
    return effect.replace("-", " ")


def _points(points: int) -> str:
    return f"{points:+}" if points else "0"
