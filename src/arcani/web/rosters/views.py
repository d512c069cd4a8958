"""What the roster's routes answer. Every number and every reason is worked out before here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from arcani.chance.odds import Origin, in_percent
from arcani.names import keyword
from arcani.referee.opponent import OpponentSheet
from arcani.referee.rosters.roster import RosterSheet
from arcani.skirmish.attempts import Attempt, checks_for
from arcani.skirmish.choices import Purchase
from arcani.skirmish.experience import Result, award
from arcani.skirmish.figures import Figure, Wounds
from arcani.skirmish.log import Entry
from arcani.skirmish.odds import odds_of, origin_of
from arcani.skirmish.rules import Rules
from arcani.text import skirmish as words


@dataclass
class SkillHeld:
    skill: str
    name: str
    level: int


@dataclass
class FigureView:
    id: int
    name: str
    language: str
    points: int
    skills: list[SkillHeld]
    wounds: Wounds
    shaken: bool
    retired: bool
    in_play: bool
    condition: list[str]
    race: str
    weapon: str
    grade: str
    notes: str
    profile: dict[str, str]

    @classmethod
    def of(cls, number: int, figure: Figure, rules: Rules) -> Self:
        return cls(
            number,
            figure.name,
            figure.language,
            figure.points,
            [SkillHeld(s, rules.skill_name(s), level) for s, level in figure.skills.items()],
            figure.wounds,
            figure.shaken,
            figure.retired,
            figure.in_play,
            words.condition(figure),
            figure.race,
            figure.weapon,
            figure.grade,
            figure.notes,
            dict(figure.profile),
        )


@dataclass
class ActionView:
    key: str
    name: str
    difficulty: int | None
    skill: str | None
    physical: bool
    needs_language: bool
    spoken: bool
    blind: bool


@dataclass
class RulesView:
    die: int
    language: str
    starting_points: int
    starting_points_origin: Origin
    level_cost: int
    top_level: int
    actions: list[ActionView]
    difficulties: dict[str, int]
    awards: dict[Result, int]

    @classmethod
    def of(cls, rules: Rules) -> Self:
        actions = [
            ActionView(
                a.key,
                a.name,
                a.difficulty,
                a.skill,
                a.physical,
                a.needs_language,
                a.spoken,
                a.blind,
            )
            for a in rules.actions.values()
        ]
        return cls(
            rules.die,
            rules.own_language,
            rules.starting_points,
            rules.starting_points.origin,
            rules.level_cost,
            rules.top_level,
            actions,
            dict(rules.named_difficulties),
            {result: award(result, rules) for result in Result},
        )


@dataclass
class RosterView:
    name: str
    revision: int
    read_only: bool
    """Whether the link is an opponent's."""
    rules: RulesView
    languages: list[str]
    figures: list[FigureView]
    log: list[Entry]
    questions: list[Entry]
    restored: int = 0
    """Rises whenever a backup is restored, after which `revision` may be lower than it was."""

    @classmethod
    def of(cls, sheet: RosterSheet) -> Self:
        rules = sheet.rules
        known = [language for figure in sheet.figures.values() for language in figure.languages]
        return cls(
            sheet.name,
            sheet.revision,
            False,
            RulesView.of(rules),
            _each_once([rules.own_language, *rules.local_languages, *known]),
            [FigureView.of(number, figure, rules) for number, figure in sheet.figures.items()],
            sheet.recent,
            sheet.questions,
            sheet.restored,
        )

    @classmethod
    def for_opponent(cls, sheet: OpponentSheet) -> Self:
        """Give the name and the questions, and leave every other key empty."""
        no_rules = RulesView(0, "", 0, Origin.HOUSE, 0, 0, [], {}, {})
        return cls(sheet.name, sheet.revision, True, no_rules, [], [], [], sheet.questions)


@dataclass
class StepView:
    text: str
    chance: str
    origin: Origin


@dataclass
class DieNeeded:
    name: str
    needs: str
    lowest: int | None
    steps: list[StepView]
    success: str
    failure: str


@dataclass
class ActionOdds:
    attempt: Attempt
    title: str
    needs: str
    chance: str
    exact: str
    origin: Origin
    checks: list[DieNeeded]

    @classmethod
    def of(cls, figure: Figure, attempt: Attempt, rules: Rules) -> Self:
        checks = checks_for(figure, attempt, rules)
        odds = odds_of(checks)
        dice = [
            DieNeeded(
                check.name,
                words.needs(check),
                check.lowest,
                [StepView(s.text, in_percent(s.value), s.origin) for s in check.chance.steps],
                check.action.success,
                check.action.failure,
            )
            for check in checks
        ]
        value, needs = odds["success"].value, words.all_needs(checks)
        return cls(attempt, odds.title, needs, in_percent(value), str(value), origin_of(odds), dice)


@dataclass
class GainView:
    action: str
    before: str
    after: str


@dataclass
class PurchaseView:
    skill: str
    name: str
    level: int
    cost: int
    gains: list[GainView]
    forbidden: str | None

    @classmethod
    def of(cls, purchase: Purchase, rules: Rules) -> Self:
        skill, level, gains, forbidden = purchase
        shown = [GainView(g.action, in_percent(g.before), in_percent(g.after)) for g in gains]
        return cls(skill, rules.skill_name(skill), level, rules.level_cost, shown, forbidden)


def _each_once(languages: Iterable[str]) -> list[str]:
    spelled: dict[str, str] = {}
    for language in dict.fromkeys(languages):
        spelled.setdefault(keyword(language), language)
    return list(spelled.values())
