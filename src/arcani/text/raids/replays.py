"""A finished raid, with both sides and every secret."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from arcani.raid.events import NearMiss, Played, as_told, witnessed
from arcani.raid.site import Site
from arcani.raid.state import Side
from arcani.raid.view import Stand, stands_of
from arcani.text.layout import counted, section
from arcani.text.raids.events import die_in_words, news_in_words
from arcani.text.raids.sites import place


@dataclass(frozen=True, slots=True)
class RaidProof:
    """What playing a record again has shown to be true."""

    commitment: str
    secret: str
    practice: bool
    turns: int
    secret_rolls: int
    real_dice: int
    """Thrown by the players, and so taken on trust."""


@dataclass(frozen=True, slots=True)
class ReplayFrame:
    """One turn, or the fight."""

    title: str
    raiders: list[str]
    sentries: list[str]
    secrets: list[str]
    near_misses: list[str]
    stands: list[Stand]
    """Where everyone is at its end."""


def frames(record: Iterable[Played]) -> list[ReplayFrame]:
    told: list[ReplayFrame] = []
    for played in record:
        site, missed = played.raid.setup.site, [miss.die for miss in played.near_misses]
        secrets = (die for die in played.dice if die.secret and die not in missed)
        raiders, sentries = (
            [text for _, text in news_in_words(witnessed(as_told(played), side), site)]
            for side in Side
        )
        frame = ReplayFrame(
            "The fight" if played.turn == len(told) else f"Turn {played.turn}",
            raiders,
            sentries,
            [f"{die.figure}: {die_in_words(die)}." for die in secrets],
            [_near_miss(miss, site) for miss in played.near_misses],
            list(stands_of(played.raid)),
        )
        told.append(frame)
    return told


def _near_miss(miss: NearMiss, site: Site) -> str:
    close = " One more would have done it." if miss.die.face + 1 == miss.die.needs else ""
    missed = f"{miss.die.figure} missed {miss.raider} in {place(site, miss.zone)}"
    return f"{missed} ({die_in_words(miss.die)}).{close}"


def replay_in_words(told: Iterable[ReplayFrame]) -> str:
    return "\n\n".join(filter(None, (part for frame in told for part in _sections(frame))))


def _sections(frame: ReplayFrame) -> Iterator[str]:
    yield section(f"{frame.title}: the raiders", frame.raiders)
    yield section(f"{frame.title}: the sentries", frame.sentries)
    yield section("Secret checks", frame.secrets)
    yield section("Near misses", frame.near_misses)


def proof_in_words(proof: RaidProof) -> str:
    said = [
        f"Verified: {counted(proof.turns, 'turn')} and {counted(proof.secret_rolls, 'secret roll')}"
        " follow from the orders and the secret."
    ]
    if proof.real_dice:
        said.append(f"Taken on trust: {counted(proof.real_dice, 'real die', 'real dice')}.")
    if proof.practice:
        said.append("It was started from a seed, so whoever knew that could foresee the dice.")
    return " ".join(said)
