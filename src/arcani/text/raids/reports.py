"""One side's report on a raid: what the page draws, and what `raid show --json` prints."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from arcani.chance.odds import Origin, in_percent
from arcani.chance.proofs import Commitment
from arcani.raid.acts import Fight
from arcani.raid.alarm import Alarm
from arcani.raid.ending import Aftermath, FightResult
from arcani.raid.events import Event
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Phase, Raider, Sentry, Side, Sighting
from arcani.raid.table import Tabletop
from arcani.raid.view import CheckOdds, Choice, Round, View
from arcani.skirmish.figures import Figure, Wounds
from arcani.skirmish.rules import Rules
from arcani.text.layout import listed, section
from arcani.text.raids.events import aftermath_in_words, fight_in_words, news_in_words
from arcani.text.raids.sites import place
from arcani.text.raids.table import changes_in_words, pieces_in_words
from arcani.text.raids.tips import RaidTip, tip_for
from arcani.text.raids.views import (
    about,
    caption,
    check_in_brief,
    danger,
    dawn_in_brief,
    expected_in_words,
    hint_for,
    lying,
    lying_in_words,
    raider_in_words,
    roughly,
    sentries_in_words,
    sentry_in_words,
    stand_in_words,
    time_warning,
    view_in_words,
)


@dataclass(frozen=True, slots=True)
class Known:
    """All that one side knows of a stored raid."""

    name: str
    view: View
    rules: Rules
    events: tuple[Event, ...]
    orders: tuple[Order, ...]
    """Its own, for the open turn."""
    waiting: tuple[Side, ...]
    """The sides that have not yet ended the turn."""
    proposals: Mapping[Side, Fight]
    seal: Commitment
    """The secret is empty until the raid is over."""
    aftermath: tuple[Aftermath, ...]
    earners: tuple[str, ...]
    """The figures whose roster has their experience, or will."""
    receipt: str
    """What the roster has of it, in words."""
    in_campaign: bool
    table: Tabletop


@dataclass(frozen=True, slots=True)
class RaidStep:
    text: str
    chance: str
    origin: Origin


@dataclass(frozen=True, slots=True)
class RaidCheck:
    name: str
    needs: int
    chance: str
    """An exact fraction."""
    percent: str
    secret: bool
    steps: list[RaidStep]


@dataclass(frozen=True, slots=True)
class RaidRisk:
    """A risk as exact fractions, and the same to a whole percent."""

    noticed: str
    raised: str
    noticed_percent: str
    raised_percent: str


@dataclass(frozen=True, slots=True)
class RaidChoice:
    verb: Verb
    target: str
    zone: str
    """Where it leads if it is a move, or where a stone falls."""
    through: str
    caption: str
    about: str
    checks: list[RaidCheck]
    odds: str
    danger: str
    risk: RaidRisk | None


@dataclass(frozen=True, slots=True)
class RaidFigure:
    name: str
    zone: str
    state: str
    skills: str
    hint: str
    choices: list[RaidChoice]
    """The first is what he does without an order."""
    load: str
    """The name of what he carries."""
    tip: RaidTip | None


@dataclass(frozen=True, slots=True)
class RaidNews:
    turn: int
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class RaidStand:
    name: str
    side: Side
    zone: str
    place: str
    has_goal: bool
    house_roll: str
    load: str
    down: bool
    state: str


@dataclass(frozen=True, slots=True)
class RaidLying:
    """A load on the ground, or a sentry who lies senseless."""

    name: str
    zone: str
    sentry: bool
    text: str


@dataclass(frozen=True, slots=True)
class RaidTabletop:
    """What to do with the miniatures. It is the same for both sides."""

    title: str
    changes: list[str]
    pieces: list[str]


@dataclass(frozen=True, slots=True)
class RaidDue:
    """Where an automatic sentry may end this turn."""

    sentry: str
    zone: str
    likely: bool


@dataclass(frozen=True, slots=True)
class RaidProposal:
    by: Side
    result: FightResult | None
    text: str


@dataclass(frozen=True, slots=True)
class RaidReport:
    name: str
    site: str
    side: Side
    automatic: bool
    turn: int
    dawn: int
    earliest_dawn: int
    dawn_in_brief: str
    time_warning: str
    alarm: Alarm
    phase: Phase
    winner: Side | None
    figures: list[RaidFigure]
    orders: tuple[Order, ...]
    waiting: tuple[Side, ...]
    news: list[RaidNews]
    sightings: tuple[Sighting, ...]
    rounds: tuple[Round, ...]
    sentries: list[str]
    """What sets each apart, and where he may end the turn."""
    down: tuple[str, ...]
    """The sentries whom this side knows to be knocked out."""
    lying: list[RaidLying]
    ropes: list[list[str]]
    """The zones at each one's ends."""
    table: RaidTabletop
    expected: list[str]
    due: list[RaidDue]
    done: list[str]
    stands: list[RaidStand]
    proposals: list[RaidProposal]
    aftermath: list[str]
    paid: bool
    receipt: str
    in_campaign: bool
    commitment: str
    practice: bool
    secret: str


def report_of(known: Known) -> RaidReport:
    view, site = known.view, known.view.site
    opened = view.progress.opened if view.progress else ()
    return RaidReport(
        name=known.name,
        site=site.name,
        side=view.side,
        automatic=view.automatic,
        turn=view.turn,
        dawn=site.dawn,
        earliest_dawn=site.earliest_dawn or site.dawn,
        dawn_in_brief=dawn_in_brief(site),
        time_warning=time_warning(view),
        alarm=view.alarm,
        phase=view.phase,
        winner=view.winner,
        figures=list(_figures(view, known.rules)),
        orders=known.orders,
        waiting=known.waiting,
        news=[
            RaidNews(one.turn, one.kind, text) for one, text in news_in_words(known.events, site)
        ],
        sightings=view.sightings,
        rounds=view.rounds,
        sentries=list(sentries_in_words(view)),
        down=view.progress.down if view.progress else (),
        lying=[
            RaidLying(one.name, one.zone, one.sentry, lying_in_words(one, site))
            for one in lying(view)
        ],
        ropes=[[way.start, way.end] for way in site.ropes(opened)],
        table=_tabletop(known),
        expected=list(expected_in_words(view)),
        due=[RaidDue(one.sentry, one.zone, 2 * one.chance >= 1) for one in view.expected],
        done=[site.task(task).name for task in view.progress.done] if view.progress else [],
        stands=list(_stands(view)),
        proposals=[
            RaidProposal(side, fight.result, fight_in_words(fight.result))
            for side, fight in known.proposals.items()
        ],
        aftermath=_aftermath(known),
        paid=bool(known.earners),
        receipt=known.receipt,
        in_campaign=known.in_campaign,
        **known.seal._asdict(),
    )


def report_in_words(known: Known, *, plan: bool = True) -> str:
    view, seal, table = known.view, known.seal, _tabletop(known)
    tips = {tip.text: one.name for one in reversed(view.raiders) if (tip := tip_for(one, view))}
    given = (f"{one.figure}: {one.notation}" for one in known.orders)
    said = (f"The {side}: {fight_in_words(one.result)}" for side, one in known.proposals.items())
    blocks = [
        view_in_words(
            view, known.events, known.rules, plan=plan, table=section(table.title, table.changes)
        ),
        section("Tips", (f"{name}: {text}" for text, name in tips.items())),
        section("Your orders", given),
        section("Said of the fight", said),
        section("Afterwards", filter(None, [*_aftermath(known), known.receipt])),
        "" if view.automatic or not known.waiting else f"Waiting for the {listed(known.waiting)}.",
        f"Commitment to the dice: {seal.commitment}" if plan or seal.secret else "",
        f"The secret of the dice: {seal.secret}" if seal.secret else "",
    ]
    return "\n\n".join(filter(None, blocks))


def _tabletop(known: Known) -> RaidTabletop:
    view, table = known.view, known.table
    title = "On the table" if known.events else "Set up the table"
    return RaidTabletop(
        "Set the table for the fight" if view.phase is Phase.FIGHT else title,
        changes_in_words(table, view.site),
        pieces_in_words(table, view.site),
    )


def _aftermath(known: Known) -> list[str]:
    ours = (one for one in known.aftermath if one.side is known.view.side)
    return [aftermath_in_words(one, earns=one.name in known.earners) for one in ours]


def _figures(view: View, rules: Rules) -> Iterator[RaidFigure]:
    site = view.site
    choices = {name: list(own) for name, own in groupby(view.choices, lambda c: c.order.figure)}
    ours: tuple[Raider | Sentry, ...] = (*view.raiders, *view.sentries)
    for figure, one in zip(view.figures, ours, strict=True):
        own = [_choice(choice, one.zone, view) for choice in choices.get(one.name, [])]
        skills = skills_in_words(figure, rules)
        if isinstance(one, Raider):
            state, hint = raider_in_words(one, site), hint_for(one, site) if own else ""
            load = one.load.name if one.load else ""
            yield RaidFigure(one.name, one.zone, state, skills, hint, own, load, tip_for(one, view))
        else:
            zone = "" if one.missed else one.zone
            yield RaidFigure(one.name, zone, sentry_in_words(one, view), skills, "", own, "", None)


def skills_in_words(figure: Figure, rules: Rules) -> str:
    skills = [f"{rules.skill_name(skill)} {level}" for skill, level in figure.skills.items()]
    states = {"Heavily Wounded": figure.wounds is Wounds.HEAVY, "Shaken": figure.shaken}
    return ", ".join(skills + [state for state, holds in states.items() if holds]) or "No skills"


def _choice(choice: Choice, at: str, view: View) -> RaidChoice:
    order, risk = choice.order, choice.risk
    chances: tuple[Fraction, ...] = (risk.noticed, risk.raised) if risk else ()
    return RaidChoice(
        order.verb,
        order.target,
        order.target if order.verb in (Verb.GO, Verb.RUN, Verb.DISTRACT) else "",
        choice.outcome.through if choice.outcome else "",
        caption(order, view.site, at, view.progress.opened)
        if view.progress
        else caption(order, view.site),
        about(choice, view),
        list(map(_check, choice.checks)),
        "; ".join(map(check_in_brief, choice.checks)),
        danger(choice),
        RaidRisk(*map(str, chances), *map(roughly, chances)) if risk else None,
    )


def _check(check: CheckOdds) -> RaidCheck:
    value = check.chance.value
    steps = [RaidStep(one.text, in_percent(one.value), one.origin) for one in check.chance.steps]
    return RaidCheck(check.name, check.needs, str(value), in_percent(value), check.secret, steps)


def _stands(view: View) -> Iterator[RaidStand]:
    rolls = iter(view.get_out)
    for one in view.stands:
        roll = check_in_brief(next(rolls)) if one.side is Side.RAIDERS else ""
        where, state = place(view.site, one.zone), stand_in_words(one, view.site)
        yield RaidStand(
            one.name, one.side, one.zone, where, one.has_goal, roll, one.load, one.down, state
        )
