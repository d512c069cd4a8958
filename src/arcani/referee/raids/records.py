"""A finished raid as a file, and checking one by playing it again."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from arcani.chance.dice import KeyedDice
from arcani.chance.proofs import commitment_to
from arcani.declared import DAMAGE, from_json, to_json
from arcani.formats.pictures import picture_from_text
from arcani.raid.acts import perform
from arcani.raid.checking import within_limits
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Setup, begin
from arcani.raid.turn import ENGINE
from arcani.referee.envelope import Unverified, altered, is_commitment, require
from arcani.store.raids import RaidEntry, RaidStart, StoredRaid
from arcani.store.rules import dump_raid, load_raid
from arcani.store.seasons import load_picture
from arcani.text.raids.replays import RaidProof


@dataclass(frozen=True, slots=True)
class _Record:
    format: Literal["arcani-raid-1"]
    name: str
    origin: RaidStart
    steps: list[Any]
    picture: str = ""
    """The site's photograph in base64."""


def sealed(setup: Setup, rules: Rules, secret: str, *, practice: bool) -> RaidStart:
    """Return a raid's start with its commitment. Players get the secret when it is over."""
    stored, in_force = to_json(setup), dump_raid(rules)
    return RaidStart(
        secret, _commitment(secret, in_force, stored), practice, ENGINE, in_force, stored
    )


def _commitment(secret: str, rules: object, setup: Any) -> str:
    """Commit to the dice, rules and site. The figures are left out, so it gives none away."""
    return commitment_to(secret, [rules, setup["site"]])


def export(raid: StoredRaid) -> bytes:
    """Return a raid's file."""
    digest, steps = raid.setup.site.picture, list(map(to_json, raid.steps))
    picture = load_picture(raid.connection, digest).text if digest else ""
    record = _Record("arcani-raid-1", raid.name, raid.origin, steps, picture)
    return json.dumps(to_json(record), ensure_ascii=False, separators=(",", ":")).encode()


def verified(text: str, commitment: str | None = None) -> RaidProof:
    """Play a raid's file again. Raises Unverified, naming the first turn that differs."""
    try:
        record: _Record = from_json(_Record, json.loads(text))
    except DAMAGE:
        raise Unverified("This is not a raid's record, or it is cut short.") from None
    origin = record.origin
    if commitment is not None and not is_commitment(commitment, origin.commitment):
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


def _replayed(record: _Record) -> list[RaidEntry]:
    origin, steps = record.origin, list[RaidEntry]()
    with altered("The record has been altered before turn 1"):
        promised = _commitment(origin.secret, origin.rules, origin.setup) == origin.commitment
        require(promised, "its secret, rules and site are not those of its commitment")
        setup, rules = within_limits(from_json(Setup, origin.setup)), load_raid(origin.rules)
        digest = record.picture and picture_from_text(record.picture).digest
        require(digest == setup.site.picture, "its picture is not its site's")
        raid, dice = begin(setup), KeyedDice(bytes.fromhex(origin.secret))
    for stored in record.steps:
        with altered(f"The record has been altered at turn {raid.turn}"):
            steps.append(step := from_json(RaidEntry, stored, setup=setup))
            same = perform(raid, step.act, rules, dice) == step.played
            require(same, "the orders and the dice lead to something else")
        raid = step.played.raid
    if raid.phase is not Phase.OVER:
        raise Unverified(f"The record has been altered at turn {raid.turn}: its end is missing.")
    return steps
