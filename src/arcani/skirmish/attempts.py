"""What a figure tries, and the checks that it takes (S9, S10)."""

from dataclasses import KW_ONLY, dataclass
from functools import partial

from arcani.errors import Refused
from arcani.names import keyword, quote
from arcani.skirmish.checks import Check, make_check
from arcani.skirmish.figures import (
    Figure,
    Wounds,
    his_language,
    his_skill,
    is_native,
)
from arcani.skirmish.rules import SPEAK, Action, Rules
from arcani.skirmish.spelling import parse_action


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action as the players describe it. `read:Ferach` is short for giving the language."""

    action: str
    _: KW_ONLY
    difficulty: int | str | None = None
    """In place of the action's own: a score, a named step, or `random`."""
    language: str | None = None
    skill: str | None = None
    """The skill that applies, for an action that has none of its own."""
    physical: bool = False
    waive_speak: bool = False
    modifier: int = 0
    """For darkness, cover or the like. A Speak check that comes first does not take it."""


def action_of(attempt: Attempt, rules: Rules) -> Action:
    return parse_action(attempt.action.partition(":")[0], rules)


def skills_used(figure: Figure, attempt: Attempt, rules: Rules) -> list[str]:
    """Each skill that bears on the attempt, whether or not the figure has it."""
    action = action_of(attempt, rules)
    language = _language(figure, attempt, action, rules)
    speak = f"{SPEAK}:{language}" if _is_foreign(figure, action, language) else None
    return list(filter(None, [speak, _skill(figure, attempt, action, language, rules)]))


def is_barred(figure: Figure, attempt: Attempt, rules: Rules) -> bool:
    """S9: he cannot bluff in a language that he does not speak."""
    action = action_of(attempt, rules)
    language = _language(figure, attempt, action, rules)
    return _is_foreign(figure, action, language) and not figure.level(f"{SPEAK}:{language}")


def checks_for(figure: Figure, attempt: Attempt, rules: Rules) -> tuple[Check, ...]:
    """The checks that must all succeed, in order. Speaking his own language takes none."""
    action = action_of(attempt, rules)
    language = _language(figure, attempt, action, rules)
    skill = _skill(figure, attempt, action, language, rules)
    if is_barred(figure, attempt, rules):
        raise Refused(
            f"{figure.name} cannot {action.name.lower()} in {language} "
            f"without the skill {SPEAK}:{language} (S9)."
        )
    make = partial(
        make_check, rules, heavily_wounded=figure.wounds is Wounds.HEAVY, language=language
    )
    main = make(
        action,
        level=figure.level(skill) if skill else 0,
        skill=skill,
        difficulty=attempt.difficulty,
        physical=attempt.physical,
        modifier=attempt.modifier,
    )
    if action.key == SPEAK and is_native(figure, language):
        return ()
    if _is_foreign(figure, action, language) and not attempt.waive_speak:
        speak = f"{SPEAK}:{language}"
        return make(rules.actions[SPEAK], level=figure.level(speak), skill=speak), main
    return (main,)


def _is_foreign(figure: Figure, action: Action, language: str) -> bool:
    return action.spoken and bool(language) and not is_native(figure, language)


def _language(figure: Figure, attempt: Attempt, action: Action, rules: Rules) -> str:
    short = attempt.action.partition(":")[2]
    given = attempt.language or short
    if short and keyword(short) != keyword(given):
        raise Refused(f"Both {quote(short)} and {quote(given)} are given. Name one language.")
    if action.needs_language and not given:
        raise Refused(f"Say which language, as in {action.key}:Ferach (S7).")
    if given and not (action.needs_language or action.spoken):
        raise Refused(f"{action.name} takes no language.")
    return his_language(figure, given, rules) if given else ""


def _skill(
    figure: Figure, attempt: Attempt, action: Action, language: str, rules: Rules
) -> str | None:
    own = f"{action.skill}:{language}" if action.needs_language else action.skill
    named = his_skill(figure, attempt.skill, rules) if attempt.skill else None
    if own and named not in (own, None):
        raise Refused(
            f"{action.name} always uses {rules.skill_name(own)}. "
            "To name the skill yourself, take the action other (S10)."
        )
    return own or named
