"""A plan in a player's words, and in JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from arcani.analysis.planner.advice import advice_from
from arcani.analysis.planner.course import Course, Decision
from arcani.analysis.planner.model import Move
from arcani.analysis.planner.plan import PLAIN_ATTACK, Plan
from arcani.analysis.planner.question import Goal, Question
from arcani.chance.odds import Origin, in_percent
from arcani.intrigue.orders.mission import chart_row
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health
from arcani.intrigue.theme import ROME, Theme
from arcani.text.layout import columns, counted, listed

_LONGEST_FRACTION = 24
_TIRED = (Health.WEARY, Health.EXHAUSTED)


class Stage(NamedTuple):
    """Some turns on which the advice is the same: `Turns 2 to 4`, and who does what."""

    when: str
    orders: Sequence[tuple[str, str]]


class Figures(NamedTuple):
    """One row of the comparison."""

    name: str
    chance: str
    gold: str
    losses: str


def plan_title(question: Question, theme: Theme = ROME) -> str:
    target = theme.a(question.target, titled=True)
    if question.health is not Health.GOOD:
        target += f" ({question.health.title()})"
    turns = counted(question.turns, "turn")
    if question.goal is Goal.KILL:
        return f"Kill {target} within {turns}"
    return f"Keep {target} from acting for {turns}"


def agent_names(levels: Sequence[int]) -> list[str]:
    """Name agents by the level that each starts with: `Level 5`, `Level 3a`, `Level 3b`."""
    all_told = Counter(levels)
    return [
        f"Level {level}" + (chr(ord("a") + levels[:i].count(level)) if all_told[level] > 1 else "")
        for i, level in enumerate(levels)
    ]


def plan_percent(chance: Fraction) -> str:
    """Write a chance in percent, without rounding a near certainty up to 100%."""
    shown = in_percent(chance)
    return {"≈100%": ">99.99%", "≈0%": "<0.01%"}.get(shown, shown)


def stages(plan: Plan, names: Sequence[str]) -> list[Stage]:
    spans: list[tuple[int, int, list[dict[Health, Move]]]] = []
    for turn, rules in enumerate(advice_from(plan.best.decisions), 1):
        if spans and all(map(_agree, spans[-1][2], rules)):
            first, _, earlier = spans.pop()
            spans.append((first, turn, [{**a, **b} for a, b in zip(earlier, rules, strict=True)]))
        else:
            spans.append((turn, turn, [dict(rule) for rule in rules]))
    return [Stage(_turns(first, last), _orders(rules, names)) for first, last, rules in spans]


def _turns(first: int, last: int) -> str:
    if first == last:
        return f"Turn {first}"
    return f"Turns {first} {'and' if last == first + 1 else 'to'} {last}"


def _agree(a: Mapping[Health, Move], b: Mapping[Health, Move]) -> bool:
    """Whether one rule covers both. They must meet on some health, or it would read oddly."""
    shared = a.keys() & b.keys()
    same = all(a[health] is b[health] for health in shared)
    return same and (bool(shared) or {*a.values()} == {*b.values()})


def _orders(rules: Sequence[Mapping[Health, Move]], names: Sequence[str]) -> list[tuple[str, str]]:
    who: dict[str, list[str]] = {}
    for name, rule in zip(names, rules, strict=True):
        if rule:
            who.setdefault(_in_words(rule), []).append(name)
    return [
        ("Everyone" if len(alike) == len(names) > 1 else listed(alike), what)
        for what, alike in who.items()
    ]


def _in_words(rule: Mapping[Health, Move]) -> str:
    healths = sorted(rule, key=list(Health).index)
    runs = [(move, [h.title() for h in run]) for move, run in groupby(healths, rule.__getitem__)]
    if len(runs) == 1:
        return str(runs[0][0])
    if len(runs) == 2 and runs[1][0] is Move.ASSASSINATE and {*rule}.isdisjoint(_TIRED):
        return f"{runs[0][0]} until he is {runs[1][1][0]}, then assassinate"
    return "; ".join(f"{move} if he is {listed(healths, 'or')}" for move, healths in runs)


def comparison(plan: Plan) -> list[Figures]:
    """Compare the best plan with plain attacking, and with its summary if that does worse."""
    courses = {"The best plan": plan.best}
    if _figures(plan.words_alone) != _figures(plan.best):
        courses["The words alone"] = plan.words_alone
    courses[f"{PLAIN_ATTACK[plan.question.goal].title()} every turn"] = plan.attacking
    return [Figures(name, *_figures(course)) for name, course in courses.items()]


def _figures(course: Course) -> tuple[str, str, str]:
    whole, hundredths = divmod(round(course.losses * 100), 100)
    return plan_percent(course.chance), f"{round(course.gold):,}", f"{whole}.{hundredths:02}"


def plan_notes(plan: Plan, theme: Theme = ROME) -> list[str]:
    """List what the plan takes for granted."""
    asked = plan.question
    supposed = [
        f"a level {asked.guard} guard" if asked.guard else "",
        f"level {asked.counter} counter-espionage" if asked.counter else "",
    ]
    origin = Origin.weakest(
        *(asked.rules.chart[chart_row(asked.target), level].origin for level in asked.agents)
    )
    whose = "Arcani's own, not published" if origin is Origin.HOUSE else "your club's"
    training = "train only before their first attack" if asked.training else "do not train"
    stopping = (
        "A dose, Critical Wounds or death keeps him from acting. The plan ends if he acts once."
    )
    return [
        *([stopping] if asked.goal is Goal.STOP else []),
        "The target is taken to stay known and in range, so you see his health every turn. "
        "He heals a step on any turn that he is not poisoned.",
        f"It supposes {listed(filter(None, supposed))} on every turn."
        if any(supposed)
        else "It supposes no guard and no counter-espionage. Hidden defences would worsen it.",
        f"{theme.Agents} {training}, nobody attacks them at home, and there is {theme.gold} for "
        f"every fee. {theme.Gold} and losses are averages.",
        *_left_out(asked.rules, theme),
        f"The chart's figures are {whose} [{origin}]. Doses, healing, escapes and the fees for "
        "attacks are not from the book either.",
    ]


def _left_out(rules: Rules, theme: Theme) -> list[str]:
    later = {
        "scouting the target's hex": rules.casing,
        "living in his place": rules.inside,
        f"his healing by {theme.a_High_Priestess}": rules.tending,
        "his tiring on a journey": rules.tiring,
        f"{theme.agents} being seen as they train": rules.open_training,
        f"{theme.agents} being followed when they escape": rules.sight_escapers,
    }
    left_out = [what for what, setting in later.items() if setting]
    return [f"It leaves out {listed(left_out)}."] if left_out else []


def plan_in_full(plan: Plan, every_position: bool = False) -> str:
    names = agent_names(plan.question.agents)
    chance = plan.best.chance
    exactly = f" ({chance})" if len(str(chance)) <= _LONGEST_FRACTION else ""
    rows = [
        ("" if i else stage.when, f"{who}: {what}")
        for stage in stages(plan, names)
        for i, (who, what) in enumerate(stage.orders)
    ]
    figures = comparison(plan)
    parts = [
        f"{plan_title(plan.question)}\nBest chance: {plan_percent(chance)}{exactly}",
        columns(rows),
        columns([("", "Chance", "Gold", "Agents lost"), *figures]),
    ]
    if every_position:
        header = ("Turn", "Target", "Likelihood", *names)
        parts.append(columns([header, *map(_position, _in_order(plan.best.decisions))]))
    elif len(figures) > 2:
        parts.append("The best plan adapts to what happens. Ask again each turn, or see --full.")
    return "\n\n".join([*parts, "\n".join(plan_notes(plan))])


def _in_order(decisions: Sequence[Decision]) -> list[Decision]:
    """Sort the decisions in which anyone is left to act, the likeliest of each turn first."""
    return sorted((d for d in decisions if any(d.agents)), key=lambda d: (d.turn, -d.chance))


def _position(decision: Decision) -> list[object]:
    moves = zip(decision.agents, decision.moves, strict=True)
    orders = [f"{move} ({agent.level})" if agent else "lost" for agent, move in moves]
    return [decision.turn, decision.health.title(), plan_percent(decision.chance), *orders]


def plan_json(plan: Plan) -> dict[str, Any]:
    asked = plan.question
    return {
        "title": plan_title(asked),
        **_course_json(plan.best),
        "words": [
            f"{stage.when}: {who}: {what}"
            for stage in stages(plan, agent_names(asked.agents))
            for who, what in stage.orders
        ],
        "words_alone": _course_json(plan.words_alone),
        "attacking": _course_json(plan.attacking),
        "notes": plan_notes(plan),
        "plan": list(map(_decision_json, _in_order(plan.best.decisions))),
    }


def _decision_json(decision: Decision) -> dict[str, Any]:
    return {
        "turn": decision.turn,
        "health": decision.health,
        "likelihood": str(decision.chance),
        "agents": [
            agent and {"level": agent.level, "may_train": agent.may_train, "order": move}
            for agent, move in zip(decision.agents, decision.moves, strict=True)
        ],
    }


def _course_json(course: Course) -> dict[str, Any]:
    return {
        "chances": {"success": str(course.chance)},
        "gold": str(course.gold),
        "losses": str(course.losses),
    }
