"""The chronicle's parts, in the order in which they are read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from arcani.chance.odds import in_percent
from arcani.drawing.race import Race, race_chart
from arcani.intrigue.rules import Rules, mission_title
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import World
from arcani.text.chronicle.deeds import Luck, MissionDeed, Record, Tally
from arcani.text.chronicle.opening import side_of, styled, summary, turning_points
from arcani.text.document import Document, Drawing, Section, Table
from arcani.text.layout import counted, listed
from arcani.text.letters import called
from arcani.text.news import verdict

_DEEDS = {
    "assassinate": ("killing", "killings"),
    "poison": ("poisoning", "poisonings"),
    "steal": ("theft", "thefts"),
    "sabotage": ("fire", "fires"),
    "intercept": ("letter bag read", "letter bags read"),
    "forge": ("seal copied", "seals copied"),
    "investigate": ("investigation", "investigations"),
    "task": ("task", "tasks"),
}
_FATES = {"unseen": "", "escaped": ", and escaped when cornered", "killed": ", and was killed"}
_DEALINGS = {
    "frame": "Planted clues that pointed to {kingdom}.",
    "intercept": "Had {agent} read the post of {kingdom}.",
    "give": "Sent {gold:,} {theme.gold} to {kingdom}.",
    "bounty": "Put {gold:,} {theme.gold} on the head of {target} of {kingdom}.",
    "blood-money": "Took {gold:,} {theme.gold} for the head of {target} of {kingdom}.",
}


def chronicle_of(
    name: str, world: World, rules: Rules, record: Record, race: Race, players: Mapping[str, str]
) -> Document:
    """Build the chronicle of the campaign `name`. `players` says who played each kingdom."""
    theme = world.theme
    learned = f"The {side_of(rules, theme)} learned"
    return Document(
        f"{world.title}: the chronicle",
        [
            verdict(world, rules, None) or "",
            *summary(world, rules, record, race, players),
            Section("Turning points", turning_points(world, rules, record)),
            _race(race, theme) if rules.victory else "",
            _victims("Who really killed whom", "Killer", learned, record.killings(), theme),
            _victims("Who poisoned whom", "Poisoner", learned, record.poisonings(), theme),
            *_own_missions(record, theme),
            *record.secrets.tables(),
            _lies(record, theme),
            _careers(world, record),
            _luck(record, rules, theme),
            Table("Awards", ["Award", "To", "For"], list(_awards(record, theme))),
        ],
        campaign=name,
    )


def _race(race: Race, theme: Theme) -> Drawing:
    cities = [[kingdom, *held] for kingdom, held in race.cities.items()]
    return Drawing(race_chart(race), f"{theme.Cities}, turn by turn", cities)


def _victims(
    heading: str, doer: str, learned: str, victims: Iterable[list[MissionDeed]], theme: Theme
) -> Table:
    rows = [
        [
            str(first.turn),
            f"{styled(first.victim, theme)}, at {first.where}",
            listed(f"{one.agent.name} of {one.agent.kingdom}" for one in blows),
            listed(_percent(one.chance) for one in blows),
            listed(dict.fromkeys(filter(None, map(_suspicion, blows)))) or "nothing",
        ]
        for blows in victims
        if (first := blows[0]).victim
    ]
    header = ["Turn", "Victim", doer, "Chance", learned]
    return Table(heading, header, rows)


def _suspicion(one: MissionDeed) -> str:
    if one.fate != "unseen":
        return "his name" if one.fate == "escaped" else "his name, and killed him"
    if one.trailed:
        return "his name, from the guard"
    if one.blamed is None:
        return ""
    return "a true clue" if one.blamed == one.agent.kingdom else f"a false clue, to {one.blamed}"


def _own_missions(record: Record, theme: Theme) -> Iterator[Table]:
    """Yield a table of the attempts at each of the club's own missions."""
    own = [one for one in record.missions if one.effect]
    for verb in sorted({one.verb for one in own}):
        rows = [
            [
                str(one.turn),
                f"{one.agent.name} of {one.agent.kingdom}",
                f"{styled(one.victim, theme)}, at {one.where}" if one.victim else one.where,
                _percent(one.chance),
                ("succeeded" if one.success else "failed") + _FATES[one.fate],
            ]
            for one in own
            if one.verb == verb
        ]
        header = ["Turn", theme.Agent, "Target", "Chance", "Result"]
        yield Table(f"The mission “{mission_title(verb)}”", header, rows)


def _deed(verb: str) -> tuple[str, str]:
    """Return what one success at a mission is called, and several."""
    title = f"“{mission_title(verb)}”"
    return _DEEDS.get(verb, (f"{title} mission", f"{title} missions"))


def _lies(record: Record, theme: Theme) -> Table:
    told = [
        (
            one.turn,
            one.writer,
            f"Wrote to {called(one.to)} under the forged seal of {one.seal}"
            + (f": {_quoted(one.text)}" if one.text else "."),
        )
        for one in record.forgeries
    ]
    for turn, event in record.dealings:
        told.append((turn, str(event.witness), theme.fill(_DEALINGS[event.kind], **event.facts)))
    rows = [[str(turn), who, what] for turn, who, what in sorted(told, key=lambda one: one[0])]
    return Table("The lies, and the secret dealings", ["Turn", "Who", "What"], rows)


def _quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def _by_agent(record: Record) -> dict[Name, list[MissionDeed]]:
    careers: dict[Name, list[MissionDeed]] = defaultdict(list)
    for one in record.missions:
        if one.agent.rank is Rank.AGENT:  # anyone can take a Task
            careers[one.agent.id].append(one)
    return careers


def _careers(world: World, record: Record) -> Table:
    murdered = {blows[0].victim.id: blows[0] for blows in record.killings() if blows[0].victim}
    captives = {one.id: one for one in world.captives}
    rows = []
    for name, missions in sorted(_by_agent(record).items(), key=_by_fame):
        done, last = Counter(one.verb for one in missions if one.success), missions[-1]
        now = captives[name].character if name in captives else world.characters.get(name)
        if killer := murdered.get(name):
            end = f"killed by {killer.agent.name}, turn {killer.turn}"
        elif fatal := next((one for one in missions if one.fate == "killed"), None):
            end = f"cornered {_scene(fatal)}, turn {fatal.turn}"
        elif name in captives:
            end = f"held by {captives[name].captor}"
        else:
            end = "left the game" if now is None else "lived" if now.alive else "died"
        verbs = [*_DEEDS, *sorted(done.keys() - _DEEDS.keys())]
        deeds = ", ".join(counted(done[verb], *_deed(verb)) for verb in verbs if done[verb])
        level = (now or last.agent).level or last.agent.level
        rows.append([name.name, name.kingdom, str(level), str(len(missions)), deeds or "none", end])
    theme = world.theme
    header = [theme.Agent, "Of", "Level", "Missions", "Successes", "End"]
    note = f"Every {theme.agent} who went on a mission."
    return Table(f"The {theme.agents}' careers", header, rows, note)


def _scene(one: MissionDeed) -> str:
    scenes = {"task": "on a task", "investigate": f"prying into {one.where}"}
    return scenes.get(one.verb, f"at {one.where}")


def _by_fame(career: tuple[Name, list[MissionDeed]]) -> tuple[str, int, str]:
    (kingdom, name), missions = career
    return kingdom, -sum(one.success for one in missions), name


def _luck(record: Record, rules: Rules, theme: Theme) -> Table:
    def against(tally: Tally) -> str:
        return f"{tally.got} ({float(tally.due):.1f})"

    def tallies(luck: Luck) -> list[Tally]:
        return [luck.missions, luck.cornered, *([luck.battles] if battles else [])]

    battles = rules.battles or any(one.battles.due for one in record.luck.values())
    rows = [
        [kingdom, *map(against, tallies(one)), _signed(one.net)]
        for kingdom, one in sorted(record.luck.items(), key=lambda item: -item[1].net)
    ]
    note = (
        "What the dice gave, and in brackets what the exact odds promised. Luck is the sum of the "
        "differences."
    )
    header = [theme.Kingdom, "Missions won", "Cornered"]
    if battles:
        header.append("Battles won")
        first = "Battles" if rules.raids_at_once else "Raids, battles"
        note += f" {first} on the table and battles of three sides are left out."
    elif rules.raids and not rules.raids_at_once:
        note += " Raids are left out."
    return Table("Luck", [*header, "Luck"], rows, note)


def _awards(record: Record, theme: Theme) -> Iterator[list[str]]:
    missions = record.missions
    agents = {
        ("The deadliest hand", "killing"): (m for m in missions if m.killed),
        ("The busiest cook", "poisoning"): (
            m for m in missions if m.success and m.verb == "poison"
        ),
        ("Nine lives", "escape"): (m for m in missions if m.fate == "escaped"),
    }
    for (award, deed), done in agents.items():
        yield from _most(award, Counter(f"{m.agent.name} of {m.agent.kingdom}" for m in done), deed)
    nobles = (one.noble for one in record.captures if one.noble)
    taken = Counter(f"{noble.name} of {noble.kingdom}" for noble in nobles)
    yield from _most("The silver tongue", taken, f"{theme.city} turned", f"{theme.cities} turned")
    liars = Counter(one.writer for one in record.forgeries)
    liars.update(str(event.witness) for _, event in record.dealings if event.kind == "frame")
    yield from _most("The boldest liar", liars, "forgery", "forgeries")
    if shots := [(one.chance, n) for n, one in enumerate(missions) if one.success and one.chance]:
        one = missions[min(shots)[1]]
        article = "an" if one.verb == "investigate" else "a" if one.verb in _DEEDS else "the"
        shot = f"{article} {_deed(one.verb)[0]} at {_percent(one.chance)}, on turn {one.turn}"
        yield ["The longest shot", f"{one.agent.name} of {one.agent.kingdom}", shot]
    if lucks := sorted((luck.net, kingdom) for kingdom, luck in record.luck.items()):
        for award, (net, kingdom), sign in (
            ("Fortune's", lucks[-1], 1),
            ("Misfortune's", lucks[0], -1),
        ):
            if net * sign >= 1:
                yield [f"{award} favourite", kingdom, f"luck of {_signed(net)}"]


def _most(award: str, counts: Counter[str], *deed: str) -> Iterator[list[str]]:
    """Give the award to the top scorers, unless more than three tie."""
    most = max(counts.values(), default=0)
    if 0 < len(best := [who for who, count in counts.items() if count == most]) <= 3:
        yield [award, listed(best), counted(most, *deed)]


def _percent(chance: Fraction | None) -> str:
    return "a raid" if chance is None else in_percent(chance)


def _signed(luck: Fraction) -> str:
    return f"{float(luck):+.1f}".replace("-", "−")
