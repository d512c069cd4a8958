"""Figures, checks and a roster's log in words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from arcani.chance.odds import Origin
from arcani.names import excerpt, fold
from arcani.skirmish.checks import Check
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Figure, Wounds
from arcani.skirmish.log import CheckMade, Entry, Reversal
from arcani.skirmish.profiles import Profile, profile_changes
from arcani.skirmish.rolling import Belief, Roll
from arcani.skirmish.rules import ROLLED, Rules
from arcani.text.layout import columns, counted, listed

WOUNDS = {
    Wounds.NONE: "unhurt",
    Wounds.LIGHT: "Lightly Wounded",
    Wounds.HEAVY: "Heavily Wounded",
    Wounds.DEAD: "dead",
}
BELIEFS = {Belief.SOMEONE: "Someone is there.", Belief.NOBODY: "Nobody seems to be there."}

UNNAMED = "A scenario"

_REVERSALS = {
    "undo": "Undid",
    "set-aside": "Set aside",
    "take-back": "Its result no longer stands, so Arcani took back",
    "restore": "Restored",
}
_MOST_NAMED = 6
_LETTERS_LOGGED = 60


def names(figures: Iterable[Figure]) -> str:
    """List a few figures by name, or say how many there are."""
    all_names = [figure.name for figure in figures]
    return listed(all_names) if len(all_names) <= _MOST_NAMED else counted(len(all_names), "figure")


def skill_levels(figure: Figure, rules: Rules) -> list[str]:
    return [f"{rules.skill_name(skill)} {level}" for skill, level in figure.skills.items()]


def abilities(figure: Figure, rules: Rules) -> str:
    """Write a figure's skills and unspent points: `Agility 2 and 1 point to spend`."""
    unspent = [f"{counted(figure.points, 'point')} to spend"] if figure.points else []
    return listed([*skill_levels(figure, rules), *unspent]) or "no skills"


def condition(figure: Figure) -> list[str]:
    marks = {
        WOUNDS[figure.wounds]: figure.wounds is not Wounds.NONE,
        "Shaken": figure.shaken,
        "retired": figure.retired,
        f"owes {counted(figure.debt, 'point')}": figure.debt > 0,
    }
    return [mark for mark, holds in marks.items() if holds]


def amendments(before: Figure, after: Figure, changed: Iterable[str]) -> str:
    return f"{before.name} {listed(_amendment(before, after, what) for what in changed)}."


def _amendment(before: Figure, after: Figure, what: str) -> str:
    match what:
        case "name":
            return f"is now called {after.name}"
        case "points":
            return f"has {counted(after.points, 'point')}, set by hand from {before.points:,}"
        case "wounds":
            return f"is {WOUNDS[after.wounds]}"
        case "shaken":
            return "is Shaken" if after.shaken else "is steady"
        case "retired":
            return "retires" if after.retired else "is back in the ranks"
        case "profile":
            changed = profile_changes(before.profile, after.profile)
            return f"has {_columns_in_words(changed) or 'the same profile'}"
        case "notes":
            return "has new notes" if after.notes else "has no notes"
    return f"has the {what} {text}" if (text := getattr(after, what)) else f"has no {what}"


def _columns_in_words(columns: Profile) -> str:
    """Write some columns of a profile: `cost 42 and no traits`."""
    return listed(
        f"{heading} {excerpt(text, _LETTERS_LOGGED)}" if text else f"no {heading}"
        for heading, text in columns.items()
    )


def overtaken(figure: Figure, changed: Iterable[str], rules: Rules) -> str:
    """Say how a figure now is, to someone whose page was out of date."""
    facts = listed(_fact(figure, what, rules) for what in changed)
    return (
        f"Meanwhile {figure.name} has been changed: he {facts}. Look again before you repeat this."
    )


def _fact(figure: Figure, what: str, rules: Rules) -> str:
    match what:
        case "skills":
            return f"has {', '.join(skill_levels(figure, rules)) or 'no skills'}"
        case "points":
            return f"has {counted(figure.points, 'point')}"
        case "profile":
            return f"has {_columns_in_words(figure.profile) or 'no profile'}"
        case "notes" if figure.notes:
            return f'has the notes "{figure.notes}"'
    return _amendment(figure, figure, what)


def correction(before: Figure, after: Figure, rules: Rules) -> str:
    text = f"{after.name} is corrected by hand to {abilities(after, rules)}"
    text += f". He had {abilities(before, rules)}."
    if after.language != before.language:
        text += f" His own language is {after.language}, not {before.language}."
    return text


def needs(check: Check) -> str:
    """Write what the die itself must show: `3+`."""
    if check.lowest is None:
        return "?"
    return f"{check.lowest}+" if check.lowest <= check.rules.die else "–"


def all_needs(checks: Sequence[Check]) -> str:
    return " then ".join(map(needs, checks)) or "no roll"


def check_made(roll: Roll) -> CheckMade:
    action = roll.check.action
    consequence = action.success if roll.success else action.failure
    return CheckMade(
        action.key,
        roll.check.name,
        roll.face,
        roll.total,
        roll.difficulty,
        roll.success,
        roll.real,
        _working(roll),
        consequence,
    )


def _working(roll: Roll) -> str:
    """Write a roll's sum: `8 + 3 (Agility 3) = 11 against 6+`."""
    check = roll.check
    terms = "".join(f" {m.signed[0]} {abs(m.amount)} ({m.reason})" for m in check.modifiers)
    total = f" = {roll.total}".replace("-", "−") if terms else ""
    working = f"{roll.face}{terms}{total} against {roll.difficulty}+{_difficulty_note(check)}"
    if roll.total >= roll.difficulty and not roll.success:
        return f"{working}, but a natural {roll.face} always fails"
    return working


def _difficulty_note(check: Check) -> str:
    """Return a note if the check's difficulty is not the article's."""
    if check.difficulty == ROLLED:
        return " (rolled)"
    origin = check.difficulty.origin
    if check.difficulty is not check.action.difficulty and origin is Origin.CLUB:
        return " (chosen)"
    return "" if origin is Origin.BOOK else f" ({origin})"


def checks_in_words(figure: Figure, checks: Sequence[CheckMade]) -> str:
    if not checks:
        return f"{figure.name} speaks his own language, which takes no check."
    told = (
        f"{check.name}: {'a real' if check.real else 'rolled'} {check.working}. "
        f"{'Success' if check.success else 'Failure'}. {check.consequence}"
        for check in checks
    )
    return f"{figure.name}, {' Then '.join(told)}"


def blind_attempt(figure: Figure, checks: Sequence[Check]) -> str:
    """Describe a blind check with only what the players know before it."""
    check = checks[-1]
    against = "a difficulty" if check.difficulty == ROLLED else f"{check.difficulty}+"
    return f"{figure.name}, {check.name}: blind, against {against}{_difficulty_note(check)}."


def scenario_ended(
    title: str, result: Result, figures: Mapping[int, Figure], earned: Mapping[int, int], heal: bool
) -> str:
    living = [figure for figure in figures.values() if figure.wounds is not Wounds.DEAD]
    fallen = [figure for figure in figures.values() if figure.wounds is Wounds.DEAD]
    points = counted(max(earned.values(), default=0), "point") + (
        " each" if len(living) > 1 else ""
    )
    sentences = {
        f"{title}, {result}.": True,
        f"{points} to {names(living)}.": living,
        f"Fallen: {names(fallen)}.": fallen,
        "The survivors are healed.": heal and living,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def scenario_of(entry: Entry) -> str:
    """Return the folded title under which `scenario_ended` wrote this entry."""
    return re.split(rf", (?:{'|'.join(Result)})\.(?: |$)", fold(entry.text))[0]


def reversal_in_words(how: Reversal, entry: Entry) -> str:
    return f"{_REVERSALS[how]} {entry.number}: {entry.text}"


def roster_heading(name: str, rules: Rules) -> str:
    local = ", ".join(rules.local_languages) or "none"
    points = f"{counted(rules.starting_points, 'point')} ({rules.starting_points.origin})"
    return (
        f"{name}. A new figure speaks {rules.own_language} and has {points}.\n"
        f"Local languages: {local}."
    )


def figure_table(figures: Iterable[Figure], rules: Rules) -> str:
    rows = [
        (
            figure.name,
            figure.language,
            figure.points,
            ", ".join(skill_levels(figure, rules)),
            ", ".join(condition(figure)),
        )
        for figure in figures
    ]
    return columns([("Figure", "Language", "Points", "Skills", "Condition"), *rows])


def log_table(entries: Iterable[Entry]) -> str:
    return columns((e.number, e.day, f"{'[undone] ' if e.undone else ''}{e.text}") for e in entries)


def figure_json(figure: Figure) -> dict[str, Any]:
    return asdict(figure)


def entry_json(entry: Entry) -> dict[str, Any]:
    return asdict(entry) | {"day": entry.day.isoformat(), "success": entry.success}
