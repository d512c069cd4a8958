"""A check: one throw of the die against a difficulty (S1 to S3)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arcani.chance.odds import Chance, Origin
from arcani.errors import Refused
from arcani.skirmish.rules import MODIFIERS, ROLLED, Action, Difficulty, Rules
from arcani.skirmish.spelling import parse_difficulty


class Modifier(NamedTuple):
    reason: str
    amount: int
    origin: Origin
    rule: str = ""

    @property
    def signed(self) -> str:
        return f"{self.amount:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Check:
    """The odds and the roll both come from `needs`, so they cannot disagree."""

    rules: Rules
    action: Action
    difficulty: Difficulty
    modifiers: tuple[Modifier, ...] = ()
    language: str = ""

    @property
    def name(self) -> str:
        joint = " in " if self.action.spoken else " "
        return f"{self.action.name}{joint}{self.language}" if self.language else self.action.name

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    def needs(self, difficulty: int) -> int:
        """S1: the lowest face that succeeds. It may be one that the die does not have."""
        return max(difficulty - self.bonus, self.rules.always_fails + 1)

    @property
    def lowest(self) -> int | None:
        """What the die needs, unless the difficulty has yet to be rolled."""
        return None if self.difficulty == ROLLED else self.needs(self.difficulty)

    @property
    def chance(self) -> Chance:
        rules = self.rules
        scores = range(1, rules.die + 1) if self.difficulty == ROLLED else [self.difficulty]
        opening = self._opening(), self._difficulty_origin()
        rule = "S10" if self.difficulty == ROLLED else "S1"
        chance = Chance.of(self._share(list(scores)), *opening, rule)
        bonus = 0
        for modifier in self.modifiers:
            bonus += modifier.amount
            value = self._share([score - bonus for score in scores])
            text = f"{modifier.reason}: {modifier.signed}"
            chance = chance.then(value, text, modifier.origin, modifier.rule)
        value = self._share([self.needs(score) for score in scores])
        if value != chance.value:
            low = "1" if rules.always_fails == 1 else f"{rules.always_fails} or less"
            text = f"A natural {low} always fails"
            return chance.then(value, text, rules.always_fails.origin, "S1")
        if not value:
            text = f"A natural {rules.die} is nothing special"
            return chance.then(value, text, Origin.READING, "S1")
        return chance

    def _ways(self, lowest_face: int) -> int:
        return len(range(max(1, lowest_face), self.rules.die + 1))

    def _share(self, lowest_faces: list[int]) -> Fraction:
        """The chance of throwing at least one of these equally likely faces."""
        return Fraction(sum(map(self._ways, lowest_faces)), self.rules.die * len(lowest_faces))

    def _opening(self) -> str:
        if self.difficulty == ROLLED:
            return f"{self.name} needs a difficulty rolled on a D{self.rules.die}"
        return f"{self.name} needs {self.difficulty}+ on a D{self.rules.die}"

    def _difficulty_origin(self) -> Origin:
        if self.difficulty == ROLLED:
            return self.rules.die.origin
        return Origin.weakest(self.difficulty.origin, self.rules.die.origin)


def make_check(
    rules: Rules,
    action: Action,
    *,
    level: int = 0,
    skill: str | None = None,
    difficulty: int | str | None = None,
    heavily_wounded: bool = False,
    physical: bool = False,
    language: str = "",
    modifier: int = 0,
) -> Check:
    """The check for `action` at that level of `skill`, which by default is the action's own."""
    modifiers = []
    if level:
        modifiers.append(_skill_bonus(rules, skill or action.skill, level))
    if heavily_wounded and (action.physical or physical):
        modifiers.append(_wound_penalty(rules, action))
    if modifier:
        modifiers.append(_circumstances(modifier))
    return Check(rules, action, _difficulty(rules, action, difficulty), tuple(modifiers), language)


def _skill_bonus(rules: Rules, skill: str | None, level: int) -> Modifier:
    """S3: a skill adds its level."""
    if skill is None:
        return Modifier(f"Skill {level}", level, Origin.BOOK, "S3")
    origin = rules.skills[skill.partition(":")[0]].origin
    return Modifier(f"{rules.skill_name(skill)} {level}", level, origin, "S3")


def _wound_penalty(rules: Rules, action: Action) -> Modifier:
    """S2: the article gives the penalty, but not which actions are physical."""
    shipped = action.physical and action.origin is not Origin.CLUB
    origin = Origin.weakest(rules.heavy_wound.origin, Origin.READING if shipped else Origin.CLUB)
    return Modifier("Heavily Wounded", -rules.heavy_wound, origin, "S2")


def _circumstances(modifier: int) -> Modifier:
    """S11: the players' own."""
    if modifier not in MODIFIERS:
        raise Refused(f"A modifier is from {MODIFIERS[0]} to {MODIFIERS[-1]}, not {modifier}.")
    return Modifier("Darkness, cover or the like", modifier, Origin.CLUB, "S11")


def _difficulty(rules: Rules, action: Action, chosen: int | str | None) -> Difficulty:
    """S11: any check may be given another difficulty. S10: some have none of their own."""
    if chosen is not None:
        return parse_difficulty(chosen, rules)
    if action.difficulty is None:
        raise Refused(
            f"{action.name} has no difficulty of its own (S10). Give a number, "
            f"one of {', '.join(rules.named_difficulties)}, or {ROLLED}."
        )
    return action.difficulty
