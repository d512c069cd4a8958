"""The rules in force as a book, which the terminal, the manual and the web page all print."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from arcani.chance.odds import Origin, in_percent
from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.intrigue_rules import usual_numbers
from arcani.formats.rulebook.numbers import RuleSet
from arcani.intrigue import rules as intrigue
from arcani.intrigue.orders.mission import row_word
from arcani.intrigue.theme import ROME, Theme
from arcani.raid import rules as raid
from arcani.skirmish import rules as skirmish
from arcani.text import layout
from arcani.text.document import Table
from arcani.text.own_missions import mission_paragraphs, mission_tables
from arcani.text.rule_conditions import Conditions, choose_parts, conditions_of, holds

NUMBER_SLOT = re.compile(r"\{(?!theme\.)([a-z.-]+)\}(%?)")
_LEVELS_ABREAST = 8
_ROWS_NEED = {"steal": "treasuries or dossiers or missions", "sabotage": "sabotage"}


class RuleNumber(NamedTuple):
    """A number in force. `key` is what a house rules file calls it."""

    key: str
    value: int
    origin: Origin
    default: int
    about: str


class Rule(NamedTuple):
    """One rule as it is in force. A clause of another origin says so in brackets."""

    id: str
    title: str
    origin: Origin
    paragraphs: Sequence[str]
    figures: Sequence[RuleNumber]
    tables: Sequence[Table]
    terms: Sequence[str]
    """What the calculator calls it, where the text has other words."""


class Chapter(NamedTuple):
    title: str
    rules: list[Rule]


class Rulebook(NamedTuple):
    key: RuleSet
    title: str
    about: str
    chapters: Sequence[Chapter]

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in self.chapters for rule in chapter.rules]


def intrigue_book(
    rules: intrigue.Rules, theme: Theme = ROME, *, listed: bool = False, with_optional: bool = False
) -> Rulebook:
    """Word the rules in force, for a map or a `listed` set of places.

    `with_optional` adds those that no edition has but a club can turn on, each marked so.
    """
    about = (
        f"The {theme.agents} of Fall of Rome (Enlightened Age Entertainment), "
        "after its Commands book. "
        "The game's troops, supplies, markets and artifacts are not here, nor are the "
        f"{theme.High_Priestess}'s own orders."
    )
    on = conditions_of(rules, listed=listed)
    idle = {row for row, needs in _ROWS_NEED.items() if not holds(needs, on)}
    tables = {"I15": chart_tables(rules.chart, theme, idle), "I67": mission_tables(rules)}
    more = {"I67": mission_paragraphs(rules, theme)}
    game = _Game(on, usual_numbers(rules), theme, _attackers(on), more, with_optional)
    kind = ", for a spies-only campaign" if rules.spies else ""
    about += f" This is edition {rules.edition}{kind}."
    if whole := rules.with_more_people:
        about += f" More rules come into force when {whole.fewest_people} people play."
    return Rulebook("intrigue", "Intrigue", about, _chapters("intrigue", rules, tables, game))


def _attackers(on: Conditions) -> dict[str, str]:
    """Return the slots that name the agents of whom a victim always hears."""
    kinds = {"poisoner": True, "thief": on["treasuries"], "saboteur": on["sabotage"]}
    names = layout.listed(["assassin", *(kind for kind, is_on in kinds.items() if is_on)], "or")
    return {"an_attacker": f"an {names}", "An_attacker": f"An {names}"}


def skirmish_book(rules: skirmish.Rules) -> Rulebook:
    about = (
        "Actions and skills for Flintloque, 3rd edition (Alternative Armies), after the article "
        "New Actions, version 2.1."
    )
    tables = {"S1": [_actions(rules)], "S3": [_skills(rules)], "S8": [_languages(rules)]}
    return Rulebook("skirmish", "Skirmish", about, _chapters("skirmish", rules, tables))


def raid_book(rules: raid.Rules) -> Rulebook:
    about = (
        "Sneaking scenarios with Arcani as a blind umpire. The checks, skills and experience are "
        "Skirmish's. All the rest is Arcani's own."
    )
    return Rulebook("raid", "Raids", about, _chapters("raid", rules, {}))


class _Game(NamedTuple):
    """What a game of Intrigue adds to the wording of its rules."""

    on: Conditions
    defaults: numbers.Numbers
    theme: Theme
    slots: Mapping[str, str]
    paragraphs: Mapping[str, Sequence[str]]
    """More to follow a rule's own, by its id."""
    with_optional: bool


def _chapters(
    rule_set: RuleSet,
    rules: object,
    tables: Mapping[str, Sequence[Table]],
    game: _Game | None = None,
) -> list[Chapter]:
    settings, in_force = numbers.settings(rule_set), numbers.numbers_in(rule_set, rules)
    game = game or _Game(in_force, numbers.default_numbers(rule_set), ROME, {}, {}, False)
    theme = game.theme
    figures = {
        key: RuleNumber(
            key, int(number), number.origin, game.defaults[key], theme.fill(settings[key].about)
        )
        for key, number in in_force.items()
    }
    awake = [key for key, n in in_force.items() if not numbers.is_dormant(rule_set, key, n)]
    chapters: list[Chapter] = []
    for name, entry in _words(rule_set).items():
        if "chapter" in entry:
            chapters.append(Chapter(theme.fill(choose_parts(entry["chapter"], game.on)), []))
        on, note = game.on, []
        if "needs" in entry and not holds(entry["needs"], on):
            if not (game.with_optional and "optional" in entry):
                continue
            on, note = {**on, "holding": True}, [entry["optional"]]
        title, text = choose_parts(entry["title"], on), choose_parts(entry["text"], on)
        unused = {
            key for key, _ in {*NUMBER_SLOT.findall(entry["text"])} - {*NUMBER_SLOT.findall(text)}
        }
        own = [figures[key] for key in awake if settings[key].rule == name and key not in unused]
        text = NUMBER_SLOT.sub(lambda key: _in_text(figures[key[1]], key[2]), text)
        paragraphs = [*note, *theme.fill(text, **game.slots).split("\n\n")]
        paragraphs += game.paragraphs.get(name, ())
        origin, terms = Origin(entry["origin"]), entry.get("terms", [])
        chapters[-1].rules.append(
            Rule(name, theme.fill(title), origin, paragraphs, own, tables.get(name, []), terms)
        )
    return [chapter for chapter in chapters if chapter.rules]


@cache
def _words(rule_set: RuleSet) -> Mapping[str, Any]:
    return tomllib.loads((numbers.DATA / f"{rule_set}-text.toml").read_text("utf-8"))


def _in_text(figure: RuleNumber, unit: str) -> str:
    """The number with its unit, marked if it is a club's so that it cannot pass for the book's."""
    return f"{figure.value:,}{unit}{' (club)' if figure.origin is Origin.CLUB else ''}"


def in_pair(cell: intrigue.ChartOdds) -> str:
    """A chart cell as `40/35`. A chance under 1% keeps its % sign, or 0.4 might be read as 40%."""
    halves = map(in_percent, (cell.success, cell.corner))
    return "/".join(half if half.startswith("0.") else half.rstrip("%") for half in halves)


def chart_tables(
    chart: intrigue.Chart, theme: Theme = ROME, without: Collection[str] = ()
) -> list[Table]:
    """The Agent Odds chart as two tables that fit a terminal. A missing cell is a dot."""
    origins = {cell.origin for cell in chart.values()}
    mixed = len(origins) > 1
    note = "Success, then cornered, in percent. " + (
        "A star marks the club's cells, and the others are house figures."
        if mixed
        else f"These are {'the club’s' if origins == {Origin.CLUB} else 'house'} figures."
    )

    def shown(cell: intrigue.ChartOdds | None) -> str:
        star = "*" if cell and mixed and cell.origin is Origin.CLUB else ""
        return in_pair(cell) + star if cell else "·"

    return [
        Table(
            f"{theme.Agent} Odds, levels {levels[0]} to {levels[-1]}",
            ["Target", *map(str, levels)],
            [
                [
                    row_word(row, theme).title(),
                    *(shown(chart.get((row, level))) for level in levels),
                ]
                for row in intrigue.rows_of(chart)
                if row not in without
            ],
            note if levels[-1] == intrigue.LEVELS[-1] else "",
        )
        for levels in (intrigue.LEVELS[:_LEVELS_ABREAST], intrigue.LEVELS[_LEVELS_ABREAST:])
    ]


def _actions(rules: skirmish.Rules) -> Table:
    rows = [
        [
            action.key,
            rules.skills[action.skill].name if action.skill else "any or none",
            f"{action.difficulty}+" if action.difficulty else "as agreed",
            str(action.origin),
            ", ".join(_traits(action)),
        ]
        for action in rules.actions.values()
    ]
    note = "The origin is that of the score needed. Which actions are physical is a reading (S2)."
    return Table("Actions", ["Action", "Skill", "Needs", "Origin", "Notes"], rows, note)


def _traits(action: skirmish.Action) -> Iterator[str]:
    traits = {
        "physical": action.physical,
        "Shaken if failed": action.shaken,
        "Speak check first": action.spoken,
        "can be blind": action.blind,
    }
    return (words for words, holds in traits.items() if holds)


def _skills(rules: skirmish.Rules) -> Table:
    rows = [[skill.name, skill.about, str(skill.origin)] for skill in rules.skills.values()]
    return Table("Skills", ["Skill", "Good for", "Origin"], rows)


def _languages(rules: skirmish.Rules) -> Table:
    rows = [[language, str(origin)] for language, origin in rules.local_languages.items()]
    note = f"Unless a roster says otherwise, its own language is {rules.own_language}."
    return Table("Local languages", ["Language", "Origin"], rows, note)
