"""The page of one roll. Its address holds the seed and any real dice, so a reload rolls nothing."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from arcani.chance.odds import Odds
from arcani.chance.table_dice import DiceGiven, DieMissing
from arcani.errors import Problem, Refused
from arcani.intrigue.one_roll.questions import Question
from arcani.names import choose, quote
from arcani.skirmish.odds import ActionQuestion
from arcani.text.mission_roll import mission_report
from arcani.text.one_roll import RollReport, action_report
from arcani.text.table_dice import DieJson, die_json, how_to_throw

_SEED_BYTES = 8
_LONGEST_FACE = 8


class Wanted(NamedTuple):
    """The real die to throw next."""

    die: DieJson
    how: str
    pairs: list[tuple[str, int]]
    """The dice that go in front of it in the address."""


class Rolled(NamedTuple):
    """A roll as far as its dice go: it has either a `report` or a die that is `wanted`."""

    order: str
    odds: Odds
    given: DiceGiven
    dice: Sequence[DieJson]
    report: RollReport | None = None
    wanted: Wanted | None = None
    problems: Sequence[Problem] = ()


def with_new_seed(query: QueryParams) -> str:
    """Return the relative address of the same roll with dice of its own."""
    kept = [(name, value) for name, value in query.multi_items() if name != "seed"]
    return f"?{urlencode([*kept, ('seed', secrets.token_hex(_SEED_BYTES))])}"


def rolled(asked: Mapping[str, Question | ActionQuestion], query: QueryParams) -> Rolled:
    """Roll the order that the address names. If its last die is refused, that is asked again."""
    order = choose(query.get("order") or next(iter(asked)), asked, "an order that can be rolled")
    typed = [text for text in query.getlist("roll") if text.strip()]
    given = DiceGiven((), query["seed"], query.get("dice") == "real")

    def with_faces(texts: Sequence[str]) -> Rolled:
        return _rolled(order, asked[order], replace(given, faces=list(map(_face, texts))))

    try:
        return with_faces(typed)
    except Refused as refusal:
        if not (typed and given.asks):
            raise
        return with_faces(typed[:-1])._replace(problems=refusal.problems)


def _rolled(order: str, question: Question | ActionQuestion, given: DiceGiven) -> Rolled:
    try:
        if isinstance(question, ActionQuestion):
            report = action_report(question, given)
        else:
            report = mission_report(question, given)
    except DieMissing as missing:
        pairs = [("roll", face) for face in missing.faces]
        wanted = Wanted(die_json(missing.wanted), how_to_throw(missing.wanted), pairs)
        thrown = list(map(die_json, missing.thrown))
        return Rolled(order, question.odds(), given, thrown, wanted=wanted)
    return Rolled(order, report.odds, given, list(map(die_json, report.dice)), report)


def _face(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > _LONGEST_FACE:
        raise Refused(f"{quote(text)} is not a face of a die. Give the number that it shows.")
    return int(text)
