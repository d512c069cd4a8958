"""A finished raid as a file, and checking one by playing it again."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from arcani.chance.dice import KeyedDice
from arcani.declared import DAMAGE, from_json, to_json
from arcani.errors import Refused
from arcani.raid.acts import perform
from arcani.raid.checking import within_limits
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Setup, begin
from arcani.raid.turn import ENGINE
from arcani.referee.campaigns.record.exports import Unverified
from arcani.store.entries import commitment_to
from arcani.store.raids import Origin, Step, StoredRaid
from arcani.store.rules import dump_raid, load_raid
from arcani.text.raids.replays import RaidProof

_DAMAGE = (*DAMAGE, StopIteration)


@dataclass(frozen=True, slots=True)
class _Record:
    format: Literal["arcani-raid-1"]
    name: str
    origin: Origin
    steps: list[Any]


def sealed(setup: Setup, rules: Rules, secret: str, *, practice: bool) -> Origin:
    """`secret` is hexadecimal, and is shown to the players when the raid is over."""
    stored, in_force = to_json(setup), dump_raid(rules)
    return Origin(secret, _commitment(secret, in_force, stored), practice, ENGINE, in_force, stored)


def _commitment(secret: str, rules: object, setup: Any) -> str:
    """Not to the figures, since it must look the same whoever the other side has brought."""
    return commitment_to(secret, [rules, setup["site"]])


def export(raid: StoredRaid) -> bytes:
    record = _Record("arcani-raid-1", raid.name, raid.origin, list(map(to_json, raid.steps)))
    return json.dumps(to_json(record), ensure_ascii=False, separators=(",", ":")).encode()


def verified(text: str, commitment: str | None = None) -> RaidProof:
    """Raises Unverified, naming the first turn that differs, unless all is as it should be."""
    try:
        record: _Record = from_json(_Record, json.loads(text))
    except _DAMAGE:
        raise Unverified("This is not a raid's record, or it is cut short.") from None
    origin = record.origin
    if commitment is not None and "".join(commitment.split()).lower() != origin.commitment:
        raise Unverified(f"That is not this raid's commitment, which is {origin.commitment}.")
    if origin.engine != ENGINE:
        raise Unverified("Another release of Arcani played this raid. Check it with that one.")
    steps = _replayed(record)
    dice = [die for step in steps for die in step.played.dice]
    return RaidProof(
        origin.commitment,
        origin.secret,
        origin.practice,
        turns=steps[-1].played.turn,
        secret_rolls=sum(die.secret for die in dice),
        real_dice=sum(die.real for die in dice),
    )


def _replayed(record: _Record) -> list[Step]:
    origin, where, steps = record.origin, "before turn 1", list[Step]()
    try:
        if _commitment(origin.secret, origin.rules, origin.setup) != origin.commitment:
            raise Refused("its secret, rules and site are not those of its commitment")
        setup, rules = within_limits(from_json(Setup, origin.setup)), load_raid(origin.rules)
        raid, dice = begin(setup), KeyedDice(bytes.fromhex(origin.secret))
        for stored in record.steps:
            where = f"at turn {raid.turn}"
            steps.append(step := from_json(Step, stored, setup=setup))
            if perform(raid, step.act, rules, dice) != step.played:
                raise Refused("the orders and the dice lead to something else")
            raid = step.played.raid
        if raid.phase is not Phase.OVER:
            raise Refused("its end is missing")
    except (Refused, *_DAMAGE) as error:
        cause = error if isinstance(error, Refused) else "a part of it is misshapen"
        raise Unverified(f"The record has been altered {where}: {cause}.") from None
    return steps
