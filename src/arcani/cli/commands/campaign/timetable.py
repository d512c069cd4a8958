"""Deadlines, absent players and notice addresses, in words for the host."""

from collections.abc import Iterable

from arcani.intrigue.theme import article
from arcani.referee.campaigns.deadlines.timetable import Timing
from arcani.referee.campaigns.notices.channels import Channel
from arcani.text.layout import columns, counted, listed


def timing_in_words(timing: Timing, kingdom: str) -> str:
    """Describe the deadlines. `kingdom` is the game's word for one."""
    if timing.over:
        return "The game is over, so it has no deadline."
    lines = [f"Turn {timing.turn} has no deadline."]
    if timing.deadline:
        hours = timing.remind_hours
        lines = [
            f"Turn {timing.turn}. {timing.deadline}",
            f"Schedule: {timing.deadline.schedule}",
            f"Reminder: up to {counted(hours, 'hour')} ahead." if hours else "Reminder: none.",
        ]
    after = counted(timing.bot_after, "missed turn")
    steps_in = f" After {after} in a row, a bot stands in." if timing.bot_after else ""
    lines.append(f"{article(kingdom).capitalize()} {kingdom} with no orders rests.{steps_in}")
    lines += [f"{name}: {counted(n, 'turn')} missed." for name, n in timing.missed.items()]
    if timing.stand_ins:
        lines.append(f"A bot stands in for {listed(timing.stand_ins)}.")
    if timing.trouble:
        lines.append(f"The turn could not be resolved. {timing.trouble}")
    return "\n".join(lines)


def channels_in_words(channels: Iterable[Channel]) -> str:
    rows = [[c.number, c.kingdom or "the group", f"{c.service}://…", _state(c)] for c in channels]
    return columns(rows) or "No addresses yet. Add one with --add ADDRESS."


def _state(channel: Channel) -> str:
    sent = f"last sent {channel.sent:%Y-%m-%dT%H:%M:%SZ}" if channel.sent else "nothing sent yet"
    waiting = f", {channel.waiting} waiting" if channel.waiting else ""
    failing = f", failing: {channel.trouble}" if channel.trouble else ""
    return sent + waiting + failing
