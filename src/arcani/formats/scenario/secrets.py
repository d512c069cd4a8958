"""Apply what only the referee knows to a world: dossiers, and his word on Tasks (I66, I68)."""

from collections.abc import Sequence
from dataclasses import replace

from arcani import limits
from arcani.errors import Refused
from arcani.formats.scenario import shape
from arcani.formats.toml import TomlFile
from arcani.intrigue.events import Event
from arcani.intrigue.orders.dossiers import check_dossier
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Dossier, TaskRuling, World
from arcani.names import NameFinder, check_text


def with_dossiers(
    world: World, entries: Sequence[shape.DossierEntry], document: TomlFile, rules: Rules
) -> World:
    """Write, replace or remove dossiers. A subject has at most a true one and a false one."""
    dossiers = {dossier.key: dossier for dossier in world.dossiers}
    subjects, given = NameFinder(world.owners if entries else ()), set()
    for index, entry in enumerate(entries):
        with document.at("dossiers", index):
            if not rules.dossiers:
                raise Refused("These rules have no dossiers. Set dossiers = 1 under [intrigue].")
            about = subjects.find(entry.about, f"place, {world.theme.legion} or character")
            key, what = (about, entry.false), "false dossier" if entry.false else "dossier"
            if key in given:
                raise Refused(f"The {what} on {about} is given twice. Join the two texts.")
            given.add(key)
            if entry.remove:
                dossiers.pop(key, None)
            elif entry.false and world.owners[about] is None:
                raise Refused(f"{about} has no owner who could plant a false dossier.")
            else:
                dossiers[key] = Dossier(about, check_dossier(entry.text or ""), entry.false)
            if len(dossiers) > limits.DOSSIERS:
                raise Refused(f"The limit is {limits.DOSSIERS:,} dossiers.")
    return replace(world, dossiers=tuple(sorted(dossiers.values()))) if entries else world


def with_rulings(
    world: World, entries: Sequence[shape.RulingEntry], document: TomlFile, rules: Rules
) -> World:
    """Set the chances of this turn's Tasks. A character's last ruling replaces any before it."""
    rulings = {ruling.actor: ruling for ruling in world.rulings}
    living = NameFinder(
        str(name) for name, one in world.characters.items() if entries and one.alive
    )
    for index, entry in enumerate(entries):
        with document.at("rulings", index):
            if not rules.tasks:
                raise Refused(
                    "Under these rules a Task is not rolled. Set tasks = 1 to rule on one."
                )
            actor = Name.parse(living.find(entry.character, "living character"))
            rulings[actor] = _ruling(world, actor, entry)
    return replace(world, rulings=tuple(rulings[actor] for actor in sorted(rulings)))


def _ruling(world: World, actor: Name, entry: shape.RulingEntry) -> TaskRuling:
    if entry.corner and world.characters[actor].rank is not Rank.AGENT:
        raise Refused(f"Only {world.theme.an_agent} can be cornered, and {actor.name} is not one.")
    rivals = NameFinder(name for name in world.kingdoms if name != actor.kingdom)
    against = rivals.find(entry.against, f"other {world.theme.kingdom}") if entry.against else None
    task, answer = check_text(entry.task, "A task"), check_text(entry.answer, "The answer")
    return TaskRuling(actor, task, entry.success, entry.corner, answer, against)


def with_answers(
    world: World, entries: Sequence[shape.AnswerEntry], document: TomlFile
) -> tuple[World, list[Event]]:
    """Give the referee's word on what awaits it. An empty answer closes the matter in silence."""
    awaited, events = list(world.awaited), []
    for index, entry in enumerate(entries):
        with document.at("answers", index):
            waiting = [one for one in awaited if entry.turn in (None, one.turn)]
            actors = NameFinder(str(one.actor) for one in waiting)
            actor = actors.find(entry.character, "character who awaits an answer and is")
            awaited.remove(one := next(one for one in waiting if str(one.actor) == actor))
            if text := check_text(entry.text, "The answer"):
                facts = {"character": one.actor.name, "order": one.order, "answer": text}
                events.append(Event("answer", one.actor.kingdom, facts))
    return replace(world, awaited=tuple(awaited)), events
