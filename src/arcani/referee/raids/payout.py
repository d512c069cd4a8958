"""What a finished raid gives to the rosters (R14)."""

from collections.abc import Mapping

from arcani.raid.ending import Aftermath, aftermath
from arcani.raid.state import Phase, Raid, Side
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.referee.rosters.paying import Receipt, receipt_for, settle
from arcani.skirmish.figures import Figure, Wounds
from arcani.store import ledger, rosters
from arcani.store.ledger import Due
from arcani.store.payments import Fighter, Payment, payment_uid
from arcani.store.raids import Party, StoredRaid
from arcani.text.raids.events import history_line

PENDING = "It takes effect as the campaign's turn resolves."


def party_of(roster: OpenRoster, figures: Mapping[int, Figure]) -> Party:
    """Return the ids of these figures and their roster, for a raid to pay later."""
    uids = roster.members.uids()
    return Party(roster.uid, {figure.name: uids[number] for number, figure in figures.items()})


def payment_for(stored: StoredRaid, raid: Raid, side: Side, title: str = "") -> Payment | None:
    """Return what a side's roster gets, if it has one. By default the site gives it its title."""
    party, site = stored.parties.get(side), raid.setup.site
    ends = [one for one in aftermath(raid, stored.rules) if _is_paid(one, party)]
    if not (party and ends):
        return None
    hurt = {one.name: one.wounds for one in raid.hurt}
    fighters = tuple(
        Fighter(
            party.figures[one.name],
            one.name,
            hurt.get(one.name, Wounds.NONE),
            history_line(one, site),
        )
        for one in ends
    )
    result, name = ends[0].result, rosters.names_of(stored.connection, [party.roster])
    uid = payment_uid([stored.uid, side], party.roster, result, fighters)
    named = name.get(party.roster, "")
    return Payment(uid, party.roster, named, side, title or site.name, result, fighters)


def _is_paid(after: Aftermath, party: Party | None) -> bool:
    return party is not None and after.name in party.figures and after.took_part


def pay(stored: StoredRaid, raid: Raid) -> None:
    """Pay both sides' rosters for a raid that is no campaign's."""
    payments = list(filter(None, (payment_for(stored, raid, side) for side in Side)))
    ledger.put(stored, (Due(1, stored.name, payment) for payment in payments))
    settle(stored.connection, (payment.roster for payment in payments))


def receipt(stored: StoredRaid, raid: Raid, side: Side) -> Receipt:
    """Say which of a side's figures the raid pays, and once it is over what the roster has."""
    party, friendly = stored.parties.get(side), stored.friendly and not stored.in_campaign
    earners = tuple(party.figures) if party and not friendly else ()
    if raid.phase is not Phase.OVER:
        return Receipt(earners, "")
    if party and friendly:
        return Receipt((), "It was a friendly raid, so the roster is unchanged.")
    payment = payment_for(stored, raid, side)
    if party and not payment:
        return Receipt((), "Nobody went in, so the roster is unchanged.")
    if payment and (found := receipt_for(stored.connection, payment)):
        return found
    if stored.in_campaign:
        return Receipt(earners, PENDING)
    return Receipt(earners, "See the roster's log." if payment else "")  # paid before ids
