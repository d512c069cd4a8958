"""The events of one roll in the dispatch's own sentences, with no made-up name or hex in them."""

from collections.abc import Iterable, Iterator

from arcani.intrigue.events import Event
from arcani.intrigue.one_roll.staging import ACTOR, DOSSIER, OURS, SCENE, TARGET, THEIRS
from arcani.intrigue.theme import Theme
from arcani.text.events import phrases_for, templates_for


def told_without_names(events: Iterable[Event], actor: str, target: str, theme: Theme) -> list[str]:
    """Tell one side's events. `actor` and `target` are what each is, such as `agent` or `Baron`.

    Where a side learns a rival's name, a blank in square brackets is left for the umpire to fill.
    """
    sentences = []
    for event in events:
        stand_ins = _stand_ins(event, actor, target, theme)
        facts = {slot: stand_ins.get(str(fact), fact) for slot, fact in event.facts.items()}
        slots = {**facts, **phrases_for(event.facts, {}, theme), "where": stand_ins[SCENE]}
        for template in templates_for(event):
            for slot in _left_out(event):
                template = template.replace(slot, "")
            sentence = theme.fill(template, **slots)
            sentences.append(sentence[0].upper() + sentence[1:])
    return sentences


def _left_out(event: Event) -> Iterator[str]:
    """Yield the parts of a template that would say nothing with no map and no names."""
    yield from ("{label}", "{Rank} ")
    if "target" in event.facts:
        yield " at {where}"
    if event.witness == OURS:  # a side knows whom it attacked
        yield " ({kingdom})"


def _stand_ins(event: Event, actor: str, target: str, theme: Theme) -> dict[str, str]:
    """Map each made-up name to what the event's witness calls it."""
    if event.witness == OURS:
        him = "[his name]" if event.kind == "uncovered" else f"the {target}"
        people = {ACTOR.name: f"your {actor}", TARGET.name: him}
    else:
        people = {ACTOR.name: f"[the {actor}'s name]", TARGET.name: f"your {target}"}
    sides = {OURS: f"[his {theme.kingdom}]", THEIRS: "the enemy"}
    return {**people, **sides, SCENE: "the place", DOSSIER: "[what it says]"}
