"""What each thing that a player does comes to: the figures it changes, and its line in the log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arcani import limits
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.roster import read_roster
from arcani.formats.source import Source
from arcani.names import check_text, fold
from arcani.referee.rosters.desk import Desk, Who, today
from arcani.referee.rosters.whole_file import is_whole_roster
from arcani.skirmish import experience, rolling
from arcani.skirmish.attempts import Attempt, action_of, checks_for
from arcani.skirmish.checks import Check
from arcani.skirmish.effects import Effect, applied, balance, effect_between
from arcani.skirmish.experience import Levels, Result
from arcani.skirmish.figures import (
    Amendment,
    Figure,
    Wounds,
    amended,
    check_in_play,
    fresh_names,
    his_skill,
)
from arcani.skirmish.log import Change, Entry, Kind, Reversal
from arcani.skirmish.rolling import Rolls
from arcani.text import skirmish as words
from arcani.text.layout import counted

MOST_QUESTIONS = 20
NOT_WAITING = "That question is not waiting: it has been answered or withdrawn."


def adding(desk: Desk, model: Figure, count: int, *, numbered: bool) -> Change:
    """Add so many figures like the model, each with a number after his name if `numbered`."""
    if count < 1:
        raise Refused(f"Add one figure or more, not {count}.")
    desk.check_room(count)
    names = fresh_names(model.name, count, desk.muster.numbers()) if numbered else [model.name]
    recruits = desk.enlist([replace(model, name=name, debt=0) for name in names])
    abilities = words.abilities(model, desk.rules)
    joins = "joins with" if count == 1 else "join, each with"
    text = f"{words.names(recruits.values())} {joins} {abilities}."
    effects = {number: Effect(joins=figure) for number, figure in recruits.items()}
    return Change(Kind.ADD, text, effects, dict.fromkeys(recruits, f"Joined with {abilities}."))


def importing(desk: Desk, file: Source) -> Change:
    """Add a table's figures, and update those of the same name. Any that it lacks stay."""
    if is_whole_roster(file):
        raise file.refuse("This is a whole roster, not a table. Use: Bring in a whole roster.")
    before, numbers = desk.muster.everyone(), desk.muster.numbers()
    figures, ignored, notes = read_roster(file, desk.rules, before.values())
    known = {numbers[key]: f for f in figures if (key := fold(f.name)) in numbers}
    updated = {number: figure for number, figure in known.items() if figure != before[number]}
    new = desk.enlist([figure for figure in figures if fold(figure.name) not in numbers])
    milestones = {
        number: f"{verb} with {words.abilities(figure, desk.rules)}."
        for verb, group in [("Came in", new), ("Updated from a file,", updated)]
        for number, figure in group.items()
    }
    text = f"Imported {counted(len(figures), 'figure')}"
    text += f": {len(new):,} new, {len(updated):,} changed." if known else "."
    text = " ".join([text + words.left_out(ignored), *notes])
    effects = {n: effect_between(before.get(n), figure) for n, figure in (updated | new).items()}
    return Change(Kind.IMPORT, text, effects, milestones)


def amending(desk: Desk, who: Who, changes: Amendment) -> Change:
    """Set the things about a figure that are changed by hand, such as his name or wounds."""
    number, before = desk.figure(who)
    if not changes:
        raise Refused(f"Say what to change about {before.name}, such as his wounds.")
    after = amended(before, changes)
    if "points" in changes:
        after = replace(after, debt=0)
    if "name" in changes:
        desk.check_names({number: after})
    text = words.amendments(before, after, changes)
    notable = after.in_play != before.in_play or after.points != before.points
    effects = {number: effect_between(before, after)}
    return Change(Kind.SET, text, effects, {number: text} if notable else {})


def setting(number: int, figure: Figure, changes: Amendment) -> Change:
    """Change a figure for a join, which has not yet worked out the roster."""
    after = amended(figure, changes)
    text = words.amendments(figure, after, changes)
    return Change(Kind.SET, text, {number: effect_between(figure, after)})


def correcting(
    desk: Desk, who: Who, skills: Levels, points: int | None, language: str | None
) -> Change:
    """Choose a figure's skills afresh, as at his creation."""
    number, before = desk.figure(who)
    after = experience.corrected(before, skills, desk.rules, points, language)
    milestone = f"Corrected by hand to {words.abilities(after, desk.rules)}."
    text = words.correction(before, after, desk.rules)
    return Change(Kind.SET, text, {number: effect_between(before, after)}, {number: milestone})


def removing(desk: Desk, who: Who) -> Change:
    """Take a figure off the roster."""
    number, figure = desk.figure(who)
    if _questions_of(desk, number):
        raise Conflict(f"A question of {figure.name}'s is waiting. Have it answered, or undo it.")
    text = f"{figure.name} is removed from the roster."
    return Change(Kind.REMOVE, text, {number: Effect(leaves=True)})


def learning(desk: Desk, who: Who, spelled: str, level: int | None) -> Change:
    """Buy one level of a skill."""
    number, before = desk.figure(who)
    skill = his_skill(before, spelled, desk.rules)
    name = desk.rules.skill_name(skill)
    if level not in (None, before.level(skill) + 1):
        raise Conflict(f"{before.name} now has {name} {before.level(skill)}. Nothing was spent.")
    after = experience.learn(before, skill, desk.rules)
    learned = f"{name} {after.level(skill)}"
    text = f"{after.name} learns {learned}, and has {counted(after.points, 'point')} left."
    effects = {number: effect_between(before, after)}
    return Change(Kind.LEARN, text, effects, {number: f"Learned {learned}."})


def checking(desk: Desk, who: Who, attempt: Attempt, rolls: Rolls) -> Change:
    """Roll a figure's checks for an action."""
    number, figure = desk.figure(who)
    check_in_play(figure, "act")
    needed = checks_for(figure, attempt, desk.rules)
    made = rolling.roll_checks(needed, rolls, desk.roller(number), desk.rules)
    checks = tuple(map(words.check_made, made))
    effect = Effect(sets={"shaken": True}) if rolling.shakes(made) else Effect()
    text = words.checks_in_words(figure, checks)
    return Change(Kind.CHECK, text, {number: effect}, checks=checks)


def checking_blind(desk: Desk, who: Who, attempt: Attempt, present: bool, rolls: Rolls) -> Change:
    """Roll a blind check. Only what the figure believes is kept (S13)."""
    number, figure = desk.figure(who)
    checks = _blind_checks(desk, figure, attempt)
    made = rolling.roll_checks(checks, rolls, desk.blind_roller(number), desk.rules)
    belief = rolling.believe(made, present)
    text = f"{words.blind_attempt(figure, checks)} {words.BELIEFS[belief]}"
    return Change(Kind.BLIND, text, {number: Effect()}, belief=belief)


def asking(desk: Desk, who: Who, attempt: Attempt, again: bool) -> Change:
    """Leave a blind check for the opponent to answer."""
    number, figure = desk.figure(who)
    checks = _blind_checks(desk, figure, attempt)
    if len(desk.log.open_questions()) >= MOST_QUESTIONS:
        raise Conflict(f"{MOST_QUESTIONS} questions are waiting. Have one answered, or undo it.")
    text = f"{words.blind_attempt(figure, checks)} Is anyone there?"
    if not again and text in (question.text for question in _questions_of(desk, number)):
        raise Conflict(f"{figure.name} has asked that already, and is waiting for the answer.")
    return Change(Kind.QUESTION, text, {number: Effect()}, attempt=attempt)


def answering(desk: Desk, question: int, present: bool, rolls: Rolls) -> Change:
    """Roll the blind check that waits under an entry's number."""
    if question not in (entry.number for entry in desk.log.open_questions()):
        raise Conflict(NOT_WAITING)
    (number,) = desk.log.concerned(question)
    change = checking_blind(desk, number, desk.log.attempt_of(question), present, rolls)
    return replace(change, about=question)


def finishing(
    desk: Desk, result: Result, chosen: Iterable[Who] | None, scenario: str, heal: bool, again: bool
) -> Change:
    """Pay for a scenario that the player has entered."""
    if chosen is None:
        took_part = {n: figure for n, figure in desk.muster.everyone().items() if figure.in_play}
    else:
        took_part = desk.figures(chosen)
    if not took_part:
        raise Refused("No living figure took part, so there is nobody to earn points (S6).")
    title = check_text(scenario, "The scenario's name", limits.NAME_LENGTH) or words.UNNAMED
    if not again and (first := _recorded_before(desk, title)):
        raise Conflict(
            f"This scenario seems to have been paid for already, on {first.day}. "
            f"Entry {first.number}: {first.text}"
        )
    for figure in took_part.values():
        if figure.retired:
            check_in_play(figure, "take part")
    unhurt = dict.fromkeys(took_part, Wounds.NONE)
    return rewarding(desk, result, unhurt, title, heal=heal, dead_fell_here=True)


def rewarding(
    desk: Desk,
    result: Result,
    wounds: Mapping[int, Wounds],
    title: str,
    *,
    heal: bool = False,
    dead_fell_here: bool = False,
) -> Change:
    """Pay the figures who took part, with the new `wounds` of each. No wound heals a worse one.

    A figure who has died elsewhere, or left the roster, gets no line in his history. The entry
    still counts for him, in case that is undone.
    """
    before, award = desk.muster.numbered(wounds), experience.award(result, desk.rules)
    effects = {
        number: Effect(earns=0 if wound is Wounds.DEAD else award, wound=wound)
        for number, wound in wounds.items()
    }
    after, earned, milestones, hurt = {}, {}, {}, []
    for number, figure in before.items():
        if figure.wounds is Wounds.DEAD and not dead_fell_here:
            continue
        after[number] = left = applied(figure, effects[number], desk.rules)
        earned[number] = balance(left) - balance(figure)
        fate = "fell" if left.wounds is Wounds.DEAD else counted(earned[number], "point")
        if left.wounds not in (figure.wounds, Wounds.DEAD):
            fate += f", and {left.wounds} wounds"
            hurt.append(f"{figure.name} ({left.wounds})")
        milestones[number] = f"{title}, {result}: {fate}."
        if heal:
            healing = effect_between(left, experience.healed(left))
            effects[number] = replace(healing, earns=effects[number].earns)
    text = words.scenario_ended(title, result, after, earned, heal)
    text += f" Wounded: {', '.join(hurt)}." if hurt else ""
    if unpaid := len(wounds) - len(after):
        text += f" Nothing for {counted(unpaid, 'figure')} who had since died or been removed."
    return Change(Kind.FINISH, text, effects, milestones)


def healing(desk: Desk) -> Change:
    """Clear the wounds and Shaken of every figure in play."""
    unwell = {n: f for n, f in desk.muster.everyone().items() if f.in_play}
    unwell = {n: figure for n, figure in unwell.items() if experience.healed(figure) != figure}
    effects = {n: effect_between(figure, experience.healed(figure)) for n, figure in unwell.items()}
    text = f"Healed and steadied {words.names(unwell.values())}."
    return Change(Kind.HEAL, text if unwell else "Nobody needed healing.", effects)


def undo(desk: Desk, number: int | None, text: str | None) -> Change:
    """Take back an entry for the player, unless a later one rests on it."""
    entry = _to_undo(desk, number)
    if text not in (None, entry.text):  # a restore has given its number out again
        raise Conflict(f"The roster has gone back to a backup, and {number} is another entry.")
    if entry.kind is Kind.QUESTION:  # it changed nobody, so only its answer rests on it
        answer = desk.log.answer_to(entry.number)
        later = answer.number if answer else None
    else:
        later = None if entry.kind is Kind.REMOVE else desk.log.built_on(entry.number)
    if later:
        raise Conflict(f"Entry {later} came later and concerns the same figure. Undo that first.")
    return reversing(desk, entry.number, "undo")


def reversing(desk: Desk, number: int, how: Reversal) -> Change:
    """Undo, set aside or restore an entry, whatever rests on it."""
    entry = desk.log.numbered(number)
    assert entry
    return Change(Kind.UNDO, words.reversal_in_words(how, entry), about=number, reversal=how)


def _to_undo(desk: Desk, number: int | None) -> Entry:
    if number is None:
        if entry := desk.log.last_standing():
            return entry
        raise Conflict(f"{desk.name} has nothing to undo.")
    entry = desk.log.numbered(number) if 0 < number <= desk.log.length() else None
    if entry is None:
        raise NotFound(f"The log of {desk.name} has no entry {number}.")
    if entry.undone:
        raise Conflict(f"Entry {number} has been undone already.")
    if entry.kind is Kind.UNDO:
        raise Conflict(f"Entry {number} is itself an undo. Do the thing again instead.")
    return entry


def _recorded_before(desk: Desk, title: str) -> Entry | None:
    """Find an entry with that title. If either has none, today's counts until a check follows."""
    if title != words.UNNAMED:
        for entry in desk.log.standing(Kind.FINISH):
            if words.scenario_of(entry) == fold(title):
                return entry
    for last in desk.log.standing(Kind.FINISH, Kind.CHECK, Kind.BLIND, most=1):
        unnamed = title == words.UNNAMED or words.scenario_of(last) == fold(words.UNNAMED)
        if last.kind is Kind.FINISH and unnamed and last.day == today():
            return last
    return None


def _questions_of(desk: Desk, figure: int) -> list[Entry]:
    return [q for q in desk.log.open_questions() if figure in desk.log.concerned(q.number)]


def _blind_checks(desk: Desk, figure: Figure, attempt: Attempt) -> Sequence[Check]:
    check_in_play(figure, "act")
    rolling.check_blind(action_of(attempt, desk.rules))
    return checks_for(figure, attempt, desk.rules)
