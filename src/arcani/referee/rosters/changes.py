"""What each thing that a player does comes to: the figures it changes, and its line in the log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arcani import limits
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.roster import read_roster
from arcani.formats.roster_columns import PointsAre, check_headings
from arcani.formats.source import Source
from arcani.names import check_text, fold
from arcani.referee.rosters.open_roster import OpenRoster, Who, today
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
from arcani.skirmish.profiles import changed_profile
from arcani.skirmish.rolling import Rolls
from arcani.text import skirmish as words
from arcani.text.layout import counted

MOST_QUESTIONS = 20
NOT_WAITING = "That question is not waiting: it has been answered or withdrawn."


def adding(roster: OpenRoster, model: Figure, count: int, *, numbered: bool) -> Change:
    """Add so many figures like the model, each with a number after his name if `numbered`."""
    if count < 1:
        raise Refused(f"Add one figure or more, not {count}.")
    roster.check_room(count)
    check_headings(changed_profile({}, model.profile), roster.rules)
    names = fresh_names(model.name, count, roster.members.numbers()) if numbered else [model.name]
    recruits = roster.enlist([replace(model, name=name, debt=0) for name in names])
    abilities = words.abilities(model, roster.rules)
    joins = "joins with" if count == 1 else "join, each with"
    text = f"{words.names(recruits.values())} {joins} {abilities}."
    effects = {number: Effect(joins=figure) for number, figure in recruits.items()}
    return Change(Kind.ADD, text, effects, dict.fromkeys(recruits, f"Joined with {abilities}."))


def importing(roster: OpenRoster, file: Source, points_are: PointsAre | None) -> Change:
    """Add a table's figures, and update those of the same name. Any that it lacks stay."""
    if is_whole_roster(file):
        raise file.refuse("This is a whole roster, not a table. Use: Bring in a whole roster.")
    before, numbers = roster.members.everyone(), roster.members.numbers()
    figures, notes = read_roster(file, roster.rules, before.values(), points_are)
    known = {numbers[key]: f for f in figures if (key := fold(f.name)) in numbers}
    updated = {number: figure for number, figure in known.items() if figure != before[number]}
    new = roster.enlist([figure for figure in figures if fold(figure.name) not in numbers])
    milestones = {
        number: f"{verb} with {words.abilities(figure, roster.rules)}."
        for verb, group in [("Came in", new), ("Updated from a file,", updated)]
        for number, figure in group.items()
    }
    text = f"Imported {counted(len(figures), 'figure')}"
    text += f": {len(new):,} new, {len(updated):,} changed." if known else "."
    text = " ".join([text, *notes])
    effects = {n: effect_between(before.get(n), figure) for n, figure in (updated | new).items()}
    return Change(Kind.IMPORT, text, effects, milestones)


def amending(roster: OpenRoster, who: Who, changes: Amendment) -> Change:
    """Set the things about a figure that are changed by hand, such as his name or wounds."""
    number, before = roster.figure(who)
    if not changes:
        raise Refused(f"Say what to change about {before.name}, such as his wounds.")
    after = amended(before, changes)
    check_headings((one for one in after.profile if one not in before.profile), roster.rules)
    if "points" in changes:
        after = replace(after, debt=0)
    if "name" in changes:
        roster.check_names({number: after})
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
    roster: OpenRoster, who: Who, skills: Levels, points: int | None, language: str | None
) -> Change:
    """Choose a figure's skills afresh, as at his creation."""
    number, before = roster.figure(who)
    after = experience.corrected(before, skills, roster.rules, points, language)
    milestone = f"Corrected by hand to {words.abilities(after, roster.rules)}."
    text = words.correction(before, after, roster.rules)
    return Change(Kind.SET, text, {number: effect_between(before, after)}, {number: milestone})


def removing(roster: OpenRoster, who: Who) -> Change:
    """Take a figure off the roster."""
    number, figure = roster.figure(who)
    if _questions_of(roster, number):
        raise Conflict(f"A question of {figure.name}'s is waiting. Have it answered, or undo it.")
    text = f"{figure.name} is removed from the roster."
    return Change(Kind.REMOVE, text, {number: Effect(leaves=True)})


def learning(roster: OpenRoster, who: Who, spelled: str, level: int | None) -> Change:
    """Buy one level of a skill."""
    number, before = roster.figure(who)
    skill = his_skill(before, spelled, roster.rules)
    name = roster.rules.skill_name(skill)
    if level not in (None, before.level(skill) + 1):
        raise Conflict(f"{before.name} now has {name} {before.level(skill)}. Nothing was spent.")
    after = experience.learn(before, skill, roster.rules)
    learned = f"{name} {after.level(skill)}"
    text = f"{after.name} learns {learned}, and has {counted(after.points, 'point')} left."
    effects = {number: effect_between(before, after)}
    return Change(Kind.LEARN, text, effects, {number: f"Learned {learned}."})


def checking(roster: OpenRoster, who: Who, attempt: Attempt, rolls: Rolls) -> Change:
    """Roll a figure's checks for an action."""
    number, figure = roster.figure(who)
    check_in_play(figure, "act")
    needed = checks_for(figure, attempt, roster.rules)
    made = rolling.roll_checks(needed, rolls, roster.roller(number), roster.rules)
    checks = tuple(map(words.check_made, made))
    effect = Effect(sets={"shaken": True}) if rolling.shakes(made) else Effect()
    text = words.checks_in_words(figure, checks)
    return Change(Kind.CHECK, text, {number: effect}, checks=checks)


def checking_blind(
    roster: OpenRoster, who: Who, attempt: Attempt, present: bool, rolls: Rolls
) -> Change:
    """Roll a blind check. Only what the figure believes is kept (S13)."""
    number, figure = roster.figure(who)
    checks = _blind_checks(roster, figure, attempt)
    made = rolling.roll_checks(checks, rolls, roster.blind_roller(number), roster.rules)
    belief = rolling.believe(made, present)
    text = f"{words.blind_attempt(figure, checks)} {words.BELIEFS[belief]}"
    return Change(Kind.BLIND, text, {number: Effect()}, belief=belief)


def asking(roster: OpenRoster, who: Who, attempt: Attempt, again: bool) -> Change:
    """Leave a blind check for the opponent to answer."""
    number, figure = roster.figure(who)
    checks = _blind_checks(roster, figure, attempt)
    if len(roster.log.open_questions()) >= MOST_QUESTIONS:
        raise Conflict(f"{MOST_QUESTIONS} questions are waiting. Have one answered, or undo it.")
    text = f"{words.blind_attempt(figure, checks)} Is anyone there?"
    if not again and text in (question.text for question in _questions_of(roster, number)):
        raise Conflict(f"{figure.name} has asked that already, and is waiting for the answer.")
    return Change(Kind.QUESTION, text, {number: Effect()}, attempt=attempt)


def answering(roster: OpenRoster, question: int, present: bool, rolls: Rolls) -> Change:
    """Roll the blind check that waits under an entry's number."""
    if question not in (entry.number for entry in roster.log.open_questions()):
        raise Conflict(NOT_WAITING)
    (number,) = roster.log.concerned(question)
    change = checking_blind(roster, number, roster.log.attempt_of(question), present, rolls)
    return replace(change, about=question)


def finishing(
    roster: OpenRoster,
    result: Result,
    chosen: Iterable[Who] | None,
    scenario: str,
    heal: bool,
    again: bool,
) -> Change:
    """Pay for a scenario that the player has entered."""
    if chosen is None:
        took_part = {n: figure for n, figure in roster.members.everyone().items() if figure.in_play}
    else:
        took_part = roster.figures(chosen)
    if not took_part:
        raise Refused("No living figure took part, so there is nobody to earn points (S6).")
    title = check_text(scenario, "The scenario's name", limits.NAME_LENGTH) or words.UNNAMED
    if not again and (first := _recorded_before(roster, title)):
        raise Conflict(
            f"This scenario seems to have been paid for already, on {first.day}. "
            f"Entry {first.number}: {first.text}"
        )
    for figure in took_part.values():
        if figure.retired:
            check_in_play(figure, "take part")
    unhurt = dict.fromkeys(took_part, Wounds.NONE)
    return rewarding(roster, result, unhurt, title, heal=heal, dead_fell_here=True)


def rewarding(
    roster: OpenRoster,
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
    before, award = roster.members.numbered(wounds), experience.award(result, roster.rules)
    effects = {
        number: Effect(earns=0 if wound is Wounds.DEAD else award, wound=wound)
        for number, wound in wounds.items()
    }
    after, earned, milestones, hurt = {}, {}, {}, []
    for number, figure in before.items():
        if figure.wounds is Wounds.DEAD and not dead_fell_here:
            continue
        after[number] = left = applied(figure, effects[number], roster.rules)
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


def healing(roster: OpenRoster) -> Change:
    """Clear the wounds and Shaken of every figure in play."""
    unwell = {n: f for n, f in roster.members.everyone().items() if f.in_play}
    unwell = {n: figure for n, figure in unwell.items() if experience.healed(figure) != figure}
    effects = {n: effect_between(figure, experience.healed(figure)) for n, figure in unwell.items()}
    text = f"Healed and steadied {words.names(unwell.values())}."
    return Change(Kind.HEAL, text if unwell else "Nobody needed healing.", effects)


def undo(roster: OpenRoster, number: int | None, text: str | None) -> Change:
    """Take back an entry for the player, unless a later one rests on it."""
    entry = _to_undo(roster, number)
    if text not in (None, entry.text):  # a restore has given its number out again
        raise Conflict(f"The roster has gone back to a backup, and {number} is another entry.")
    if entry.kind is Kind.QUESTION:  # it changed nobody, so only its answer rests on it
        answer = roster.log.answer_to(entry.number)
        later = answer.number if answer else None
    else:
        later = None if entry.kind is Kind.REMOVE else roster.log.built_on(entry.number)
    if later:
        raise Conflict(f"Entry {later} came later and concerns the same figure. Undo that first.")
    return reversing(roster, entry.number, "undo")


def reversing(roster: OpenRoster, number: int, how: Reversal) -> Change:
    """Undo, set aside or restore an entry, whatever rests on it."""
    entry = roster.log.numbered(number)
    assert entry
    return Change(Kind.UNDO, words.reversal_in_words(how, entry), about=number, reversal=how)


def _to_undo(roster: OpenRoster, number: int | None) -> Entry:
    if number is None:
        if entry := roster.log.last_standing():
            return entry
        raise Conflict(f"{roster.name} has nothing to undo.")
    entry = roster.log.numbered(number) if 0 < number <= roster.log.length() else None
    if entry is None:
        raise NotFound(f"The log of {roster.name} has no entry {number}.")
    if entry.undone:
        raise Conflict(f"Entry {number} has been undone already.")
    if entry.kind is Kind.UNDO:
        raise Conflict(f"Entry {number} is itself an undo. Do the thing again instead.")
    return entry


def _recorded_before(roster: OpenRoster, title: str) -> Entry | None:
    """Find an entry with that title. If either has none, today's counts until a check follows."""
    if title != words.UNNAMED:
        for entry in roster.log.standing(Kind.FINISH):
            if words.scenario_of(entry) == fold(title):
                return entry
    for last in roster.log.standing(Kind.FINISH, Kind.CHECK, Kind.BLIND, most=1):
        unnamed = title == words.UNNAMED or words.scenario_of(last) == fold(words.UNNAMED)
        if last.kind is Kind.FINISH and unnamed and last.day == today():
            return last
    return None


def _questions_of(roster: OpenRoster, figure: int) -> list[Entry]:
    return [q for q in roster.log.open_questions() if figure in roster.log.concerned(q.number)]


def _blind_checks(roster: OpenRoster, figure: Figure, attempt: Attempt) -> Sequence[Check]:
    check_in_play(figure, "act")
    rolling.check_blind(action_of(attempt, roster.rules))
    return checks_for(figure, attempt, roster.rules)
