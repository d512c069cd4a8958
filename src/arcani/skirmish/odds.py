"""The exact odds of an action."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from arcani.chance.odds import Chance, Odds, Origin
from arcani.errors import Refused
from arcani.skirmish.attempts import Attempt, checks_for, is_barred
from arcani.skirmish.checks import Check, make_check
from arcani.skirmish.figures import Figure
from arcani.skirmish.languages import parse_language
from arcani.skirmish.rules import SPEAK, Rules, check_level
from arcani.skirmish.spelling import parse_action

NATIVE_SPEECH = "He speaks his own language without a check"


@dataclass(frozen=True)
class ActionQuestion:
    """An action by anyone at that skill level. `speak` is his level for a foreign bluff."""

    rules: Rules
    action: str
    skill: int = 0
    difficulty: int | str | None = None
    heavily_wounded: bool = False
    physical: bool = False
    speak: int | None = None
    modifier: int = 0

    def checks(self) -> list[Check]:
        """Return the checks that must all succeed, in order."""
        rules, speak = self.rules, self.speak
        word, _, language = self.action.partition(":")
        chosen = parse_action(word, rules)
        if language and not chosen.needs_language:
            raise Refused(f"{chosen.name} takes no language here: write {chosen.key}.")
        make = partial(make_check, rules, heavily_wounded=self.heavily_wounded)
        main = make(
            chosen,
            level=check_level(self.skill, rules, least=0),
            difficulty=self.difficulty,
            physical=self.physical,
            modifier=self.modifier,
            language=language and parse_language(language, rules.languages),
        )
        if speak is None:
            return [main]
        if not chosen.spoken:
            raise Refused(f"{chosen.name} takes no Speak check; a foreign bluff does (S9).")
        if speak == 0:
            raise Refused(
                f"{chosen.name} in a foreign language takes Speak at level 1 or more (S9)."
            )
        return [make(rules.actions[SPEAK], level=check_level(speak, rules, "Speak")), main]

    def odds(self) -> Odds:
        return odds_of(self.checks())


def action_odds(
    rules: Rules,
    action: str,
    *,
    skill: int = 0,
    difficulty: int | str | None = None,
    heavily_wounded: bool = False,
    physical: bool = False,
    speak: int | None = None,
    modifier: int = 0,
) -> Odds:
    """The odds for anyone at that skill level. `speak` is his level for a foreign bluff."""
    facts = skill, difficulty, heavily_wounded, physical, speak, modifier
    return ActionQuestion(rules, action, *facts).odds()


def figure_odds(figure: Figure, attempt: Attempt, rules: Rules) -> Odds:
    return odds_of(checks_for(figure, attempt, rules))


def figure_chance(figure: Figure, attempt: Attempt, rules: Rules) -> Fraction:
    """His chance of success, which is 0 where he may not try."""
    if is_barred(figure, attempt, rules):
        return Fraction(0)
    return figure_odds(figure, attempt, rules)["success"].value


def best_for(figures: Iterable[Figure], attempt: Attempt, rules: Rules) -> list[Figure]:
    """Those who may try, the likeliest first. Among equals the steady come before the Shaken."""
    able = [f for f in figures if f.in_play and not is_barred(f, attempt, rules)]
    return sorted(able, key=lambda figure: (-figure_chance(figure, attempt, rules), figure.shaken))


def odds_of(checks: Sequence[Check]) -> Odds:
    if not checks:
        certain = Chance.of(Fraction(1), NATIVE_SPEECH, Origin.READING, "S9")
        return Odds("Speak", {"success": certain})
    if len(checks) > 1:
        return _after_speaking(*checks)
    (check,) = checks
    chance = check.chance
    return Odds(check.name, {"success": chance}, _outcomes(check, chance.value, 1 - chance.value))


def _after_speaking(speech: Check, main: Check) -> Odds:
    """S9: he must be understood first."""
    understood, then = speech.chance, main.chance
    both = understood.value * then.value
    first = Chance.of(understood.value, "The Speak check comes first", _origin(understood), "S9")
    text = f"The {main.action.name} check must succeed too"
    success = first.then(both, text, _origin(then), "S9")
    outcomes = _outcomes(main, both, understood.value - both)
    outcomes[f"Speak fails. {speech.action.failure}"] = 1 - understood.value
    title = main.name if main.language else f"{main.name} in a foreign language"
    return Odds(title, {"success": success, SPEAK: understood, main.action.key: then}, outcomes)


def _outcomes(check: Check, success: Fraction, failure: Fraction) -> dict[str, Fraction]:
    action = check.action
    return {f"Success. {action.success}": success, f"Failure. {action.failure}": failure}


def origin_of(odds: Odds) -> Origin:
    """The least official of all the numbers that went into these odds."""
    return Origin.weakest(*(s.origin for chance in odds.chances.values() for s in chance.steps))


def _origin(chance: Chance) -> Origin:
    return Origin.weakest(Origin.READING, *(step.origin for step in chance.steps))
