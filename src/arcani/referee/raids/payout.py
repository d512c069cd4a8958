"""What a finished raid gives to the rosters (R14)."""

from collections.abc import Mapping
from dataclasses import replace

from arcani.raid.ending import Aftermath, aftermath
from arcani.raid.rules import Rules
from arcani.raid.state import Raid, Side
from arcani.referee.rosters.desk import Desk
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Change, Kind
from arcani.skirmish.rules import MOST_POINTS
from arcani.store.database import Connection
from arcani.store.raids import Party
from arcani.text.raids.events import aftermath_in_words, history_line


def pay_rosters(
    connection: Connection, raid: Raid, rules: Rules, parties: Mapping[Side, Party]
) -> None:
    """An entry in each roster's log, which can be undone there like any other."""
    site, everyone = raid.setup.site, aftermath(raid, rules)
    for party in sorted(parties.values(), key=lambda one: one.roster):  # locks in one order
        desk = Desk(connection, party.roster, lock=True)
        ends = {party.numbers[one.name]: one for one in everyone if one.name in party.numbers}
        figures = {n: f for n, f in desk.muster.numbered(ends).items() if f.in_play}
        if not figures:
            continue
        after = {n: _paid(f, raid.setup.figure(ends[n].name), ends[n]) for n, f in figures.items()}
        told = [aftermath_in_words(ends[number]) for number in figures]
        text = " ".join([f"{site.name}, {ends[min(figures)].result}.", *told])
        milestones = {number: history_line(ends[number], site) for number in figures}
        desk.record(Change(Kind.FINISH, text, after, milestones))


def _paid(now: Figure, then: Figure, end: Aftermath) -> Figure:
    """Whatever has changed on his card since he set out stays, unless the raid changed it too."""
    wounds = now.wounds if end.wounds is then.wounds else end.wounds
    return replace(now, points=min(now.points + end.points, MOST_POINTS), wounds=wounds)
