"""One roll of an order in words: the whole outcome for the umpire, and each side's part apart."""

from collections.abc import Iterator

from arcani.chance.table_dice import DiceGiven
from arcani.intrigue.one_roll.questions import (
    AgainstCharacter,
    AgainstPlace,
    Question,
    Relocation,
    SpyHunt,
    Unrest,
)
from arcani.intrigue.one_roll.rolling import MissionRoll, roll_mission
from arcani.intrigue.orders.unrest import ENDINGS
from arcani.intrigue.rules import LEVELS, ChartOdds
from arcani.intrigue.terms import Health, PlaceKind
from arcani.text.events import health_in_words
from arcani.text.layout import counted, listed
from arcani.text.nameless import told_without_names
from arcani.text.odds import health_as_the_book_has_it
from arcani.text.one_roll import Facts, RollReport, Told, spare

_NOTHING = "Nothing. They do not learn of it."
_STOPPED = "His order for this turn is stopped."
_EFFECTS = {
    "hold": "The target is carried off, and is held until he is released.",
    "reveal": "Whoever serves the other side there is revealed.",
    "referee": "The umpire says what comes of it.",
}
"""A club's effects that the target's health and the gold do not already tell."""


def mission_report(question: Question, dice: DiceGiven) -> RollReport:
    """Roll an order, and put it into words."""
    roll = roll_mission(question, dice)
    facts = Facts(
        success=roll.success,
        cornered=roll.cornered,
        escaped=roll.escaped,
        dose=roll.dose,
        health=roll.health,
        stopped=roll.stopped,
        held=roll.held,
    )
    if isinstance(question, Relocation):
        facts["discovered"] = not roll.success
    notes = [*_assumptions(roll), *spare(dice, roll.dice)]
    return RollReport(
        roll.odds, roll.dice, facts, _verdict(roll), list(_outcome(roll)), _told(roll), notes
    )


def _verdict(roll: MissionRoll) -> str:
    if isinstance(roll.question, Relocation):
        return "Not discovered" if roll.success else "Discovered"
    if roll.cornered:
        return "Success, but cornered" if roll.success else "Failure, and cornered"
    return "Success" if roll.success else "Failure"


def _outcome(roll: MissionRoll) -> Iterator[str]:
    theme = roll.question.theme
    match roll.question:
        case AgainstCharacter() as question:
            yield from _gains(roll)
            yield from _targets_fate(roll, question)
            yield from _agents_fate(roll)
        case AgainstPlace():
            yield from _gains(roll)
            yield from _agents_fate(roll)
        case Relocation():
            yield "He arrives unnoticed." if roll.success else "He arrives, but the owner knows it."
        case SpyHunt():
            found = "is uncovered" if roll.success else "stays hidden"
            yield f"The foreign {theme.agent} {found}."
        case Unrest():
            yield f"The noble {ENDINGS[str(roll.facts['result'])].lower()}."


def _gains(roll: MissionRoll) -> Iterator[str]:
    if gold := roll.facts.get("gold"):
        yield f"He takes {gold:,} {roll.question.theme.gold}."
    if "text" in roll.facts:
        yield "He brings back the dossier."
    if roll.success and (effect := _EFFECTS.get(str(roll.facts.get("effect")))):
        yield effect


def _targets_fate(roll: MissionRoll, question: AgainstCharacter) -> Iterator[str]:
    if roll.health is None or roll.health is Health.DEAD:
        yield "The target is killed."
        return
    if roll.dose:
        yield f"The dose is {roll.dose}."
    if not question.own or question.own.effect in ("kill", "wound"):
        before, after = map(health_as_the_book_has_it, (question.health, roll.health))
        change = f"stays at {after}" if before == after else f"goes from {before} to {after}"
        yield f"The target's health {change}."
    yield _STOPPED if roll.stopped else "The target's order is not stopped."


def _agents_fate(roll: MissionRoll) -> Iterator[str]:
    agent = f"The {roll.question.theme.agent}"
    if not roll.cornered:
        yield f"{agent} is not cornered."
    elif roll.escaped:
        yield f"{agent} is cornered and recognised, but escapes."
    else:
        yield f"{agent} is cornered and killed."
    if roll.levels_gained and roll.escaped is not False:
        yield f"He gains {counted(roll.levels_gained, 'level')}."


def _told(roll: MissionRoll) -> list[Told]:
    question, theme = roll.question, roll.question.theme
    actor = theme.titled(question.rank) if isinstance(question, Unrest) else theme.agent
    target = "character"
    if isinstance(question, AgainstCharacter) and not isinstance(question.target, ChartOdds):
        target = theme.titled(question.target)
    ours = told_without_names(roll.told_actor, actor, target, theme)
    theirs = told_without_names(roll.told_rival, actor, target, theme)
    if roll.dose and roll.health:  # in a campaign his own side reads this in its list of people
        theirs.append(f"Your {target} is now {health_in_words(roll.health)}.")
        theirs += [_STOPPED] if roll.stopped else []
    return [
        Told("attacker", f"Tell the {actor}'s side", " ".join(ours)),
        Told("victim", "Tell the other side", " ".join(theirs) or _NOTHING),
    ]


def _assumptions(roll: MissionRoll) -> Iterator[str]:
    """Yield a note on each fact that mattered and that the question did not give."""
    question, theme = roll.question, roll.question.theme
    if isinstance(question, AgainstCharacter):
        if question.level is None and roll.cornered:
            yield f"No level was given, so his chance to escape is that of level {LEVELS[0]}."
        if isinstance(question.target, ChartOdds) and roll.dose and roll.stopped:
            yield f"The target is taken to be a noble or leader. {theme.An_agent} would carry on."
    if question.verb == "steal" and roll.facts.get("gold"):
        yields = question.rules.yields
        most = listed(f"{yields[kind]:,} from {theme.a(kind)}" for kind in PlaceKind)
        yield f"That is for {theme.a_city} with a full treasury. A thief takes at most {most}."
    elif roll.facts.get("gold"):
        yield "That is from a full treasury. He takes no more than it holds."
