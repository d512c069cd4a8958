"""Joining a file's raids and rosters to those here."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count

from arcani import limits
from arcani.raid.state import Side
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving.branches import Branch, goes_on_from, raid_work
from arcani.referee.campaigns.record.exported_club import ExportedRaid
from arcani.referee.clashes import Clashes
from arcani.referee.rosters.joining import is_news, join
from arcani.referee.rosters.open_roster import open_rosters
from arcani.referee.rosters.paying import settle
from arcani.referee.rosters.travel import open_or_start
from arcani.referee.rosters.whole_file import WholeRoster
from arcani.store import ledger, raids, rosters
from arcani.store.entries import Aside
from arcani.text.layout import listed


def store_raid(game: Game, raid: ExportedRaid) -> None:
    """Store a mission's raid, in place of any that has its name."""
    key, parties = (
        raids.key_of(raid.name, game.row.id),
        {Side.RAIDERS: raid.party} if raid.party else {},
    )
    if stored := raids.find(game.connection, key, lock=True):
        stored.delete()
    raids.create(
        game.connection,
        raid.name,
        raid.uid,
        raid.origin,
        parties,
        friendly=True,
        campaign=game.row.id,
        kingdom=raid.kingdom,
    )
    stored = raids.find(game.connection, key)
    assert stored
    for step in raid.steps():
        stored.append(step)


def join_raids(
    game: Game, here: Branch, there: Branch, clashes: Clashes
) -> tuple[bool, list[Aside]]:
    """Take each raid that the file has played further. Say if any was, and return the losers."""
    taken, aside = False, []
    for name, theirs in there.raids.items():
        if (ours := here.raids.get(name)) and not _takes_over(ours, theirs):
            if goes_on_from(ours.played, theirs.played) or here.has_set_aside(theirs.played):
                continue
            if not there.has_set_aside(ours.played):
                about = f"A raid in turn {ours.turn} was played in two ways."
                file_wins = clashes.file_wins(
                    about, "the way it went here", "the way it went there"
                )
                aside.append(raid_work(ours if file_wins else theirs).aside)
                if not file_wins:
                    continue
        store_raid(game, theirs)
        taken = True
    return taken, aside


def _takes_over(ours: ExportedRaid, theirs: ExportedRaid) -> bool:
    return len(theirs.acts) > len(ours.acts) and goes_on_from(theirs.played, ours.played)


def join_rosters(
    game: Game, files: Iterable[WholeRoster], wanted: Collection[str], clashes: Clashes | None
) -> Iterator[str]:
    """Join each roster that is here, and start each other one that is `wanted`. Say what changed.

    With no `clashes`, those that are here are left as they are.
    """
    for file in files:
        if roster := next(open_rosters(game.connection, [file.uid], lock=True), None):
            if clashes and is_news(roster, file):
                yield f"{roster.name}: {join(roster, file, clashes).text}"
        elif file.uid in wanted:
            roster = open_or_start(game.connection, _free_name(game, file.name), file)
            join(roster, file, Clashes())
            renamed = (
                f" as {roster.name}, since another has its name" if roster.name != file.name else ""
            )
            yield f"The roster {file.name} came with it{renamed}."


def settle_rosters(game: Game, more: Iterable[str]) -> Iterator[str]:
    """Pay and take back what the ledger says, for the campaign's rosters and for these."""
    uids = {*more, *(due.payment.roster for due in ledger.dues_of(game))}
    if changed := settle(game.connection, uids):
        yield f"Brought the pay of {listed(sorted(changed))} into line with the results."


def _free_name(game: Game, name: str) -> str:
    numbered = (f"{name[: limits.NAME_LENGTH - 5]} {number}" for number in count(2))
    taken = rosters.find(game.connection, name)
    return (
        next(one for one in numbered if not rosters.find(game.connection, one)) if taken else name
    )
