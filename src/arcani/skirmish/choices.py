"""What one figure can try and buy, as a card lays it out."""

from collections.abc import Iterable
from typing import NamedTuple

from arcani.skirmish.attempts import Attempt, is_barred
from arcani.skirmish.experience import Gain, gains, skills_to_offer, why_not
from arcani.skirmish.figures import Figure, is_native
from arcani.skirmish.rules import Rules


class Purchase(NamedTuple):
    """The next level of one skill."""

    skill: str
    level: int
    gains: list[Gain]
    forbidden: str | None
    """Why he may not buy it, with the rule."""


def attempts_to_offer(figure: Figure, rules: Rules) -> list[Attempt]:
    """Each action that has a difficulty, once for each language in which he has the skill."""
    attempts = []
    for action in rules.actions.values():
        if action.difficulty is None:
            continue
        if not action.needs_language:
            attempts.append(Attempt(action.key))
        for language in figure.languages:
            attempt = Attempt(action.key, language=language)
            skilled = action.needs_language and figure.level(f"{action.skill}:{language}")
            foreign = action.spoken and not is_native(figure, language)
            if (skilled or foreign) and not is_barred(figure, attempt, rules):
                attempts.append(attempt)
    return attempts


def purchases(
    figure: Figure, rules: Rules, languages: Iterable[str] = (), *, new: bool = False
) -> list[Purchase]:
    """`new` says that he is still being created."""
    return [
        Purchase(
            skill,
            figure.level(skill) + 1,
            gains(figure, skill, rules) if figure.level(skill) < rules.top_level else [],
            why_not(figure, skill, rules, new=new),
        )
        for skill in skills_to_offer(figure, rules, languages)
    ]
