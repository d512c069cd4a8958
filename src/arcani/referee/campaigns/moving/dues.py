"""Joining a file's payments to the ledger, so that it pays for the results that now stand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving.branches import Branch
from arcani.referee.campaigns.moving.history import History
from arcani.referee.campaigns.resolving import open_dues
from arcani.referee.clashes import Clashes
from arcani.store import ledger
from arcani.store.ledger import Due
from arcani.store.payments import outcome_of
from arcani.text.layout import counted, listed


def join_ledger(
    game: Game, joined: History, here: Branch, there: Branch, clashes: Clashes
) -> set[str]:
    """Store both sides' payments, and return the uids of the rosters that are newly owed one."""
    ours, theirs = _still_earned(here, joined), _still_earned(there, joined)
    standing = []
    for key in sorted({*ours, *theirs}):
        turn, which, _ = key
        if here.result_of(turn, which) == there.result_of(turn, which):
            standing += _chosen(here, there, ours[key], theirs[key], clashes)
        else:
            standing += ours[key] or theirs[key]
    standing += open_dues(game) if game.row.over else ()
    stored = {due.payment.uid: due for due in here.ledger}
    closed = (due for due in (*there.coming, *here.coming) if joined.played(due.turn))
    known = (*closed, *there.ledger, *here.ledger)
    rows = {due.payment.uid: replace(due, stands=False) for due in known}
    rows |= {due.payment.uid: due for due in standing}
    changed = [due for uid, due in rows.items() if due != stored.get(uid)]
    ledger.put(game, changed)
    return {due.payment.roster for due in changed if due.stands}


def _still_earned(branch: Branch, joined: History) -> dict[tuple[int, str, str], list[Due]]:
    """Return a copy's payments for games that went the same way in the joined record.

    They are grouped by the turn, the game and the side that fought.
    """
    found = defaultdict(list)
    for due in branch.dues:
        result = due.stands and joined.result_of(due.turn, due.game)
        if result and result == branch.result_of(due.turn, due.game):
            found[due.turn, due.game, due.payment.side].append(due)
    return found


def _chosen(
    here: Branch, there: Branch, ours: list[Due], theirs: list[Due], clashes: Clashes
) -> list[Due]:
    """Return one side's payments for a game, where the two copies agree on its result."""
    if _who_fought(ours) == _who_fought(theirs):
        return ours
    seen_here, seen_there = here.has_dues(theirs), there.has_dues(ours)
    if seen_here and seen_there:  # one of them has played the turn again since
        seen_here = there.history.rulings <= here.history.known
        seen_there = here.history.rulings <= there.history.known and not seen_here
    if seen_here != seen_there:
        return ours if seen_here else theirs
    if not (ours and theirs):
        return ours or theirs
    about = f"A result of turn {ours[0].turn} was entered on both sides, with different figures."
    return theirs if clashes.file_wins(about, _in_words(ours), _in_words(theirs)) else ours


def _who_fought(dues: Iterable[Due]) -> set[tuple[str, str]]:
    return {(due.payment.roster, outcome_of(due.payment.uid)) for due in dues}


def _in_words(dues: Iterable[Due]) -> str:
    payments = (due.payment for due in dues)
    forces = (f"{counted(len(one.fighters), 'figure')} of {one.roster_name}" for one in payments)
    return f"the pay for {listed(forces)}"
