"""Permanent ids, the effects of a roster's entries, the ledger of payments, and versions."""

import json
import zlib
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from arcani.declared import to_json
from arcani.names import fold
from arcani.skirmish.log import Entry, Kind
from arcani.store.ids import campaign_uid_before_ids, new_uid, uid_from
from arcani.store.migrations.rosters_0009 import OldEntry, OldPart, Upgraded, paid_by, upgraded
from arcani.store.migrations.versions_0009 import first_versions
from arcani.store.payments import Fighter, Payment
from arcani.store.roster_log import WholeEntry, dump_effect
from arcani.store.rosters import load_figure

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    _add_columns()
    _add_tables()
    tables = sa.MetaData()
    tables.reflect(op.get_bind())
    rows = _Rows(op.get_bind(), tables)
    rosters = {row.id: _upgrade_roster(rows, row) for row in rows.of("rosters")}
    _upgrade_raids(rows, rosters)
    by_name = {row.key: row.uid for row in rows.of("rosters")}
    for campaign in rows.of("campaigns"):
        _upgrade_campaign(rows, campaign, by_name)
    for row in rows.of("rosters"):
        for one in rosters[row.id].log:
            _enter_in_ledger(rows, row, rosters[row.id], one)

    op.drop_index("ix_raid_sides_roster", "raid_sides")
    with op.batch_alter_table("raid_sides") as sides:
        sides.drop_constraint("fk_raid_sides_roster", type_="foreignkey")
        sides.drop_column("roster")
    op.alter_column("raid_sides", "roster_uid", new_column_name="roster")
    op.alter_column("raid_sides", "numbers", new_column_name="figures")
    op.alter_column("roster_parts", "before", new_column_name="effect")
    op.create_index("ix_raid_sides_roster", "raid_sides", ["roster"])
    op.create_index("ix_campaigns_uid", "campaigns", ["uid"], unique=True)
    op.create_index("ix_rosters_uid", "rosters", ["uid"], unique=True)
    op.create_index("ix_roster_log_uid", "roster_log", ["uid", "roster"], unique=True)


def _add_columns() -> None:
    for table in ("campaigns", "rosters", "roster_log", "raids"):
        op.add_column(table, sa.Column("uid", sa.Text, nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("device", sa.Text, nullable=False, server_default="0"))
    op.add_column("rosters", sa.Column("restored", sa.Integer, nullable=False, server_default="0"))
    op.add_column("roster_log", sa.Column("at", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("roster_log", sa.Column("reversal", sa.Text))
    op.add_column("raid_sides", sa.Column("roster_uid", sa.Text))


def _add_tables() -> None:
    op.create_table(
        "roster_numbers",
        _owner("roster_numbers", "roster"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("uid", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("roster", "number", name="pk_roster_numbers"),
        sa.UniqueConstraint("roster", "uid", name="uq_roster_numbers_roster"),
    )
    op.create_table(
        "versions",
        _owner("versions", "campaign"),
        sa.Column("part", sa.Text, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("changes", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("campaign", "part", "device", name="pk_versions"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.Integer, nullable=False),
        _owner("ledger", "campaign", nullable=True),
        _owner("ledger", "raid", nullable=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("stands", sa.Boolean, nullable=False),
        sa.Column("uid", sa.Text, nullable=False),
        sa.Column("roster", sa.Text, nullable=False),
        sa.Column("payment", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_ledger"),
    )
    for column in ("campaign", "raid", "roster"):
        op.create_index(f"ix_ledger_{column}", "ledger", [column])


def _owner(table: str, column: str, *, nullable: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{column}s.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.Integer, owner, nullable=nullable)


class _Rows:
    """Reads and writes the tables as they are in the middle of this migration."""

    def __init__(self, connection: sa.Connection, metadata: sa.MetaData) -> None:
        self._connection, self._tables = connection, metadata.tables

    def of(self, table: str, **which: object) -> list[Any]:
        query = self._tables[table].select().filter_by(**which)
        return list(self._connection.execute(query.order_by(*self._tables[table].primary_key)))

    def add(self, table: str, **values: object) -> None:
        self._connection.execute(self._tables[table].insert(), values)

    def change(self, table: str, which: dict[str, object], **values: object) -> None:
        self._connection.execute(self._tables[table].update().filter_by(**which), values)

    def delete(self, table: str, **which: object) -> None:
        self._connection.execute(self._tables[table].delete().filter_by(**which))


def _upgrade_roster(rows: _Rows, roster: Any) -> Upgraded:
    ours = {"roster": roster.id}
    parts: dict[int, dict[int, OldPart]] = defaultdict(dict)
    for row in rows.of("roster_parts", **ours):
        before = load_figure(row.before) if row.before else None
        parts[row.entry][row.figure] = OldPart(before, row.milestone)
    old = [
        OldEntry(
            Entry(row.number, row.day, Kind(row.kind), row.text, row.undone, row.about),
            None,
            row.request,
            parts[row.number],
        )
        for row in rows.of("roster_log", **ours)
    ]
    figures = {row.number: load_figure(row.figure) for row in rows.of("roster_figures", **ours)}
    new = upgraded(roster.name, figures, old)

    highest = max((figure for own in parts.values() for figure in own), default=0)
    reserved = highest if highest not in new.uids else 0
    rows.change("rosters", {"id": roster.id}, uid=new.uid, restored=reserved)
    for number, uid in new.uids.items():
        rows.add("roster_numbers", **ours, number=number, uid=uid)
    rows.delete("roster_parts", **ours)
    for one in new.log:
        number = one.entry.number
        rows.change(
            "roster_log", ours | {"number": number}, uid=one.uid, at=one.at, reversal=one.reversal
        )
        for figure, part in one.parts.items():
            row = {"before": dump_effect(part.effect), "milestone": part.milestone}
            rows.add("roster_parts", **ours, entry=number, figure=figure, **row)
    return new


def _upgrade_raids(rows: _Rows, rosters: dict[int, Upgraded]) -> None:
    for raid in rows.of("raids"):
        rows.change("raids", {"id": raid.id}, uid=new_uid())
    for side in rows.of("raid_sides"):
        roster = rosters.get(side.roster, Upgraded("", {}, []))
        figures = {name: roster.uids[n] for name, n in side.numbers.items() if n in roster.uids}
        which = {"raid": side.raid, "side": side.side}
        rows.change("raid_sides", which, roster_uid=roster.uid or None, numbers=figures)


def _upgrade_campaign(rows: _Rows, campaign: Any, rosters: dict[str, str]) -> None:
    ours = {"campaign": campaign.id}
    uid = campaign_uid_before_ids(campaign.origin, campaign.name)
    rows.change("campaigns", {"id": campaign.id}, uid=uid, device=new_uid())
    seats = {seat.kingdom: seat._asdict() for seat in rows.of("seats", **ours)}
    tied, legions = {}, {}
    for club in rows.of("clubs", **ours):
        tied = {
            kingdom: [rosters[fold(name)] for name in names if fold(name) in rosters]
            for kingdom, names in club.rosters.items()
            if kingdom in seats
        }
        legions = {
            k: rosters[fold(name)] for k, name in club.legions.items() if fold(name) in rosters
        }
        rows.change("clubs", ours, rosters=tied, legions=legions)
    for part, version in first_versions(seats, campaign.claims, tied, legions).items():
        rows.add("versions", **ours, part=part, device=next(iter(version)), changes=1)
    for entry in rows.of("entries", **ours, act="handover"):
        try:
            act = json.loads(zlib.decompress(entry.body))
        except (TypeError, ValueError, zlib.error):
            continue  # one damaged entry must not shut every campaign; its readers are told
        if act["to"] == "newcomer":  # so that an older file's notes do not reach him
            part = f"holder {act['kingdom']}"
            rows.add("versions", **ours, part=part, device=uid_from(entry.digest), changes=1)


def _enter_in_ledger(rows: _Rows, row: Any, roster: Upgraded, one: WholeEntry) -> None:
    """Enter a payment that a campaign has made, so that a rewind still takes it back."""
    if one.entry.undone or not (paid := paid_by(one.key, one.entry.text)):
        return
    alike = [one for one in rows.of("campaigns") if one.origin.startswith(paid.origin)]
    named = [campaign for campaign in alike if campaign.name == paid.campaign]
    names = {
        n: p.effect.joins.name for e in roster.log for n, p in e.parts.items() if p.effect.joins
    }
    names |= {
        f.number: load_figure(f.figure).name for f in rows.of("roster_figures", roster=row.id)
    }
    fighters = [Fighter(roster.uids[n], names[n], p.effect.wound) for n, p in one.parts.items()]
    for campaign in (named or alike)[:1]:
        ties = (
            tie for club in rows.of("clubs", campaign=campaign.id) for tie in club.rosters.items()
        )
        side = next((kingdom for kingdom, own in ties if roster.uid in own), "")
        payment = Payment(
            one.uid, roster.uid, row.name, side, paid.title, paid.result, tuple(fighters)
        )
        due = {"turn": paid.turn, "game": paid.game, "stands": paid.turn < campaign.turn}
        copied = {"uid": one.uid, "roster": roster.uid, "payment": to_json(payment)}
        rows.add("ledger", campaign=campaign.id, **due, **copied)
