"""A form whose every choice lies in the page's address."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from starlette.datastructures import QueryParams

from arcani.errors import Problem, Refused, located
from arcani.intrigue.rules import LEVELS
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.theme import Theme
from arcani.names import fold, hint, quote


class FormField(NamedTuple):
    name: str
    label: str
    default: str
    options: Mapping[str, str]
    """What each value is shown as."""
    kind: Literal["list", "tick", "text"] = "list"
    otherwise: Callable[[str], str] | None = None
    """Finds the value that other words mean, or refuses them."""
    marked: Collection[str] = ()
    """The options whose choice makes the style sheet hide other fields."""

    def read(self, text: str) -> str:
        if self.kind == "text" or text in self.options:
            return text.strip()
        if not text.strip():
            return self.default
        for value, shown in self.options.items():
            if fold(text).replace(" ", "-") == value or fold(text) == fold(shown):
                return value
        if self.otherwise:
            with located(self.label):
                return self.otherwise(text)
        choices = hint(text, filter(None, self.options))
        raise Refused(Problem(f"{quote(text)} is not one of the choices.{choices}", self.label))


@dataclass(frozen=True)
class Form:
    """The fields with their values. A bad value stays at its default, and is in `problems`."""

    fields: Sequence[FormField]
    values: Mapping[str, str]
    problems: Sequence[Problem]

    def __getitem__(self, name: str) -> str:
        return self.values[name]

    @property
    def given(self) -> list[tuple[str, str]]:
        """The values that are not blank, as an address holds them."""
        return [(name, str(value)) for name, value in self.values.items() if value]

    def number(self, name: str) -> int:
        return int(self.values[name] or 0)


def read_form(fields: Sequence[FormField], query: QueryParams) -> Form:
    values, problems = {field.name: field.default for field in fields}, list[Problem]()
    for field in fields:
        try:
            values[field.name] = field.read(query.get(field.name, field.default))
        except Refused as refusal:
            problems += refusal.problems
    return Form(fields, values, problems)


def numbered(numbers: Iterable[int], shown: str = "Level {}") -> dict[str, str]:
    return {str(number): shown.format(number) for number in numbers}


def named(words: Iterable[str]) -> dict[str, str]:
    return {str(word): word.replace("-", " ").title() for word in words}


def tick(name: str, label: str) -> FormField:
    return FormField(name, label, "", {"": "no", "yes": "yes"}, "tick")


def titled(keys: Iterable[str], theme: Theme) -> dict[str, str]:
    """Make options of ranks or kinds of place, in the theme's words."""
    return {str(key): theme.titled(key) for key in keys}


def level_field(theme: Theme) -> FormField:
    return FormField("level", theme.Agent, "5", numbered(LEVELS))


def target_field(theme: Theme, default: Rank = Rank.BARON) -> FormField:
    return FormField("target", "Target", default, titled(Rank, theme))


HEALTH = FormField(
    "health", "His health", Health.GOOD, named(h for h in Health if h is not Health.DEAD)
)
GUARD = FormField("guard", "Guard", "0", {"0": "None", **numbered(LEVELS)})
COUNTER = FormField("counter", "Counter-spy", "0", GUARD.options)
