"""The chronicle's parts, in the order in which they are read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arcani.chance.odds import in_percent
from arcani.drawing.race import Race
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World
from arcani.text.chronicle.deeds import Mission, Record, Tally
from arcani.text.chronicle.opening import styled, summary, turning_points
from arcani.text.layout import counted, listed
from arcani.text.letters import called
from arcani.text.news import verdict
from arcani.text.theming import Glossary, glossary, glossary_of

_DEEDS = {
    "assassinate": ("killing", "killings"),
    "poison": ("poisoning", "poisonings"),
    "steal": ("theft", "thefts"),
    "sabotage": ("fire", "fires"),
    "intercept": ("letter bag read", "letter bags read"),
    "forge": ("seal copied", "seals copied"),
}


class Part(NamedTuple):
    heading: str
    note: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, kw_only=True)
class Chronicle:
    name: str
    title: str
    verdict: str
    summary: list[str]
    turning_points: list[str]
    race: Race
    parts: list[Part]
    words: Glossary


def chronicle_of(
    name: str, world: World, record: Record, race: Race, players: Mapping[str, str]
) -> Chronicle:
    parts = [
        _victims("Who really killed whom", "Killer", record.killings()),
        _victims("Who poisoned whom", "Poisoner", record.blows("poison")),
        _lies(record),
        _careers(world, record),
        _luck(record),
        Part("Awards", "", ["Award", "To", "For"], list(_awards(record))),
    ]
    quotations = [one.text for one in record.forgeries if one.text]
    own_words = [name, *players.values(), *map(_quoted, quotations)]
    return Chronicle(
        name=name,
        title=world.title,
        verdict=verdict(world, None) or "",
        summary=summary(world, record, race, players),
        turning_points=turning_points(world, record),
        race=race,
        parts=[part for part in parts if part.rows],
        words=glossary_of(world) | glossary(world.theme, own_words),
    )


def _victims(heading: str, doer: str, victims: Iterable[list[Mission]]) -> Part:
    rows = [
        [
            str(first.turn),
            f"{styled(first.victim)}, at {first.where}",
            listed(f"{one.agent.name} of {one.agent.kingdom}" for one in blows),
            listed(_percent(one.chance) for one in blows),
            listed(dict.fromkeys(filter(None, map(_suspicion, blows)))) or "nothing",
        ]
        for blows in victims
        if (first := blows[0]).victim
    ]
    header = ["Turn", "Victim", doer, "Chance", "The court learned"]
    return Part(heading, "", header, rows)


def _suspicion(one: Mission) -> str:
    if one.fate != "unseen":
        return "his name" if one.fate == "escaped" else "his name, and killed him"
    if one.blamed is None:
        return ""
    return "a true clue" if one.blamed == one.agent.kingdom else f"a false clue, to {one.blamed}"


def _lies(record: Record) -> Part:
    told = [
        (
            one.turn,
            one.writer,
            f"Wrote to {called(one.to)} under the forged seal of {one.seal}"
            + (f": {_quoted(one.text)}" if one.text else "."),
        )
        for one in record.forgeries
    ]
    words = {
        "frame": "Planted clues that pointed to {kingdom}.",
        "intercept": "Had {agent} read the post of {kingdom}.",
        "give": "Sent {gold:,} gold to {kingdom}.",
        "bounty": "Put {gold:,} gold on the head of {target} of {kingdom}.",
        "blood-money": "Took {gold:,} gold for the head of {target} of {kingdom}.",
    }
    told += [(t, str(e.witness), words[e.kind].format_map(e.facts)) for t, e in record.dealings]
    rows = [[str(turn), who, what] for turn, who, what in sorted(told, key=lambda one: one[0])]
    return Part("The lies, and the secret dealings", "", ["Turn", "Who", "What"], rows)


def _quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def _by_agent(record: Record) -> dict[Name, list[Mission]]:
    careers: dict[Name, list[Mission]] = defaultdict(list)
    for one in record.missions:
        careers[one.agent.id].append(one)
    return careers


def _careers(world: World, record: Record) -> Part:
    murdered = {blows[0].victim.id: blows[0] for blows in record.killings() if blows[0].victim}
    rows = []
    for name, missions in sorted(_by_agent(record).items(), key=_by_fame):
        done, last = Counter(one.verb for one in missions if one.success), missions[-1]
        now = world.characters.get(name)
        if last.fate == "killed":
            end = f"cornered at {last.where}, turn {last.turn}"
        elif killer := murdered.get(name):
            end = f"killed by {killer.agent.name}, turn {killer.turn}"
        else:
            end = "left the game" if now is None else "lived" if now.alive else "died"
        deeds = ", ".join(counted(done[verb], *_DEEDS[verb]) for verb in _DEEDS if done[verb])
        level = (now or last.agent).level or last.agent.level
        rows.append([name.name, name.kingdom, str(level), str(len(missions)), deeds or "none", end])
    header = ["Agent", "Of", "Level", "Missions", "Successes", "End"]
    return Part("The agents' careers", "Every agent who went on a mission.", header, rows)


def _by_fame(career: tuple[Name, list[Mission]]) -> tuple[str, int, str]:
    (kingdom, name), missions = career
    return kingdom, -sum(one.success for one in missions), name


def _luck(record: Record) -> Part:
    def against(tally: Tally) -> str:
        return f"{tally.got} ({float(tally.due):.1f})"

    rows = [
        [kingdom, *map(against, (one.missions, one.cornered, one.battles)), _signed(one.net)]
        for kingdom, one in sorted(record.luck.items(), key=lambda item: -item[1].net)
    ]
    note = (
        "What the dice gave, and in brackets what the exact odds promised. Luck is the sum of the "
        "differences. Raids, battles on the table and battles of three sides are left out."
    )
    return Part("Luck", note, ["Kingdom", "Missions won", "Cornered", "Battles won", "Luck"], rows)


def _awards(record: Record) -> Iterator[list[str]]:
    missions = record.missions
    agents = {
        ("The deadliest hand", "killing"): (
            m for m in missions if m.success and m.verb == "assassinate"
        ),
        ("The busiest cook", "poisoning"): (
            m for m in missions if m.success and m.verb == "poison"
        ),
        ("Nine lives", "escape"): (m for m in missions if m.fate == "escaped"),
    }
    for (award, deed), done in agents.items():
        yield from _most(award, Counter(f"{m.agent.name} of {m.agent.kingdom}" for m in done), deed)
    nobles = (one.noble for one in record.captures if one.noble)
    taken = Counter(f"{noble.name} of {noble.kingdom}" for noble in nobles)
    yield from _most("The silver tongue", taken, "city turned", "cities turned")
    liars = Counter(one.writer for one in record.forgeries)
    liars.update(str(event.witness) for _, event in record.dealings if event.kind == "frame")
    yield from _most("The boldest liar", liars, "forgery", "forgeries")
    if shots := [(one.chance, n) for n, one in enumerate(missions) if one.success and one.chance]:
        one = missions[min(shots)[1]]
        shot = f"a {_DEEDS[one.verb][0]} at {_percent(one.chance)}, on turn {one.turn}"
        yield ["The longest shot", f"{one.agent.name} of {one.agent.kingdom}", shot]
    if lucks := sorted((luck.net, kingdom) for kingdom, luck in record.luck.items()):
        for award, (net, kingdom), sign in (
            ("Fortune's", lucks[-1], 1),
            ("Misfortune's", lucks[0], -1),
        ):
            if net * sign >= 1:
                yield [f"{award} favourite", kingdom, f"luck of {_signed(net)}"]


def _most(award: str, counts: Counter[str], *deed: str) -> Iterator[list[str]]:
    """One that more than three would share is not given."""
    most = max(counts.values(), default=0)
    if 0 < len(best := [who for who, count in counts.items() if count == most]) <= 3:
        yield [award, listed(best), counted(most, *deed)]


def _percent(chance: Fraction | None) -> str:
    return "a raid" if chance is None else in_percent(chance)


def _signed(luck: Fraction) -> str:
    return f"{float(luck):+.1f}".replace("-", "−")
