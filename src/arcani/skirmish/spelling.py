"""Actions, skills and difficulties, however the players spell them."""

import re
from collections.abc import Iterable, Mapping

from arcani import limits
from arcani.chance.odds import Number
from arcani.errors import Refused
from arcani.names import choose, hint, keyword, quote, tidy
from arcani.skirmish.everyday import action_hinted, action_meant
from arcani.skirmish.languages import parse_language
from arcani.skirmish.rules import DIFFICULTIES, ROLLED, Action, Difficulty, Rules, Skill

# speak:Ferach, as it is stored; Speak Ferach, as a card shows it; Speak Language (Ferach).
_BY_LANGUAGE = re.compile(
    r"(read|speak)(?:[ -]language)?(?: ?[:(] ?|[ -]|$)(.*?)\)?", re.IGNORECASE
)


def parse_action(text: str, rules: Rules) -> Action:
    """Return the action that `text` names: by its key, its name, or an everyday word for it."""
    actions = rules.actions
    if found := actions.get(text) or actions.get(_spelled(text, actions) or action_meant(text)):
        return found
    if hinted := action_hinted(text):
        raise Refused(f"{quote(text)} is not an action. Did you mean {hinted}?")
    return actions[choose(text, actions, "an action")]


def parse_skill(text: str, rules: Rules, languages: Iterable[str] = ()) -> str:
    """A skill as a figure holds it: `Speak: ferach` is `speak:Ferach`."""
    word, language = _split_skill(text, rules)
    skill = rules.skills[_spelled(word, rules.skills) or choose(word, rules.skills, "a skill")]
    if skill.by_language and not language.strip():
        raise Refused(f"{skill.name} is a skill for each language: write {skill.key}:Ferach.")
    if not language:
        return skill.key
    if not skill.by_language:
        raise Refused(f"{skill.name} takes no language: write {skill.key}.")
    return f"{skill.key}:{parse_language(language, (*languages, *rules.languages))}"


def parse_difficulty(given: int | str, rules: Rules) -> Difficulty:
    """What the players chose: a score, a named step, or `random` (S10)."""
    word = keyword(given).removesuffix("+") if isinstance(given, str) else str(int(given))
    if word in (ROLLED, "rolled"):
        return ROLLED
    if named := rules.named_difficulties.get(word):
        return named
    digits = str(given).strip().removesuffix("+")
    if len(digits) < limits.NAME_LENGTH and digits.isdecimal() and int(digits) in DIFFICULTIES:
        return Number(int(digits))
    raise Refused(
        f"{quote(str(given))} is not a difficulty. Give a number from {DIFFICULTIES[0]} to "
        f"{DIFFICULTIES[-1]}, or a word.{hint(word, [*rules.named_difficulties, ROLLED])}"
    )


def _split_skill(text: str, rules: Rules) -> tuple[str, str]:
    if keyword(text) not in rules.skills and (spelled := _BY_LANGUAGE.fullmatch(tidy(text))):
        return spelled[1], spelled[2]
    word, _, language = text.partition(":")
    return word, language


def _spelled(text: str, entries: Mapping[str, Action | Skill]) -> str | None:
    """The entry that `text` spells, by its key or by the name that is shown for it."""
    wanted = keyword(text)
    if wanted in entries:
        return wanted
    named = (key for key, entry in entries.items() if keyword(entry.name) == wanted)
    return next(named, None)
