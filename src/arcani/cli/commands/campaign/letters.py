"""Writing and reading letters, for a player or as the referee."""

from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    OpenCampaign,
    OpenSeat,
)
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json, show
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.formats.source import load
from arcani.intrigue.letters import REFEREE
from arcani.names import fold
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.post.inboxes import ShownLetter
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.post.opened import OpenedLetter, ShownOpened
from arcani.text.letters import (
    called,
    envelope,
    letters_in_words,
    muted_in_words,
    quoted,
    rules_in_words,
)

app = Commands()

Holder = Annotated[str, typer.Argument(metavar="KINGDOM", help="A kingdom, or referee.")]


def _mailbox(campaign: Campaign, holder: str) -> Mailbox:
    """The mailbox of a kingdom or the referee. If a kingdom is called Referee, case decides."""
    taken = REFEREE in map(fold, campaign.status().kingdoms)
    is_referee = holder == REFEREE or (fold(holder) == REFEREE and not taken)
    return campaign.post if is_referee else campaign.seat(holder).post


@app.command()
def write(
    campaign: OpenCampaign,
    writer: Holder,
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="Or - for standard input."), READS_TEXT
    ],
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="KINGDOM", help="A kingdom, all or referee. Repeatable."),
    ] = None,
    unsigned: Annotated[bool, typer.Option("--unsigned", help="Do not say who wrote.")] = False,
    seal: Annotated[
        str | None, typer.Option("--as", metavar="KINGDOM", help="Use its forged seal.")
    ] = None,
    answer: Annotated[
        int | None,
        typer.Option(metavar="N", help="Reply to that letter. Its writer need not be known."),
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="As the referee, answer his Task.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The Task's turn. Default: the last resolved.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Send a letter. It is delivered at once."""
    mailbox = _mailbox(campaign, writer)
    text = load("-").text() if text == "-" else text
    if task is None and turn is None:
        letter, notes = mailbox.write(text, to or (), unsigned=unsigned, seal=seal, answers=answer)
    elif task is None or mailbox is not campaign.post or to or unsigned or seal or answer:
        raise Refused("To answer a Task, write as referee with --task, and perhaps --turn, alone.")
    else:
        letter, notes = campaign.post.answer_task(task, text, turn=turn)
    if as_json:
        say_json({"letter": to_json(letter, ShownLetter), "notes": notes})
    else:
        say("\n".join([f"Sent, {envelope(letter.sender, letter.to)}.", *notes]))


@app.command()
def letters(campaign: OpenCampaign, holder: Holder, as_json: AsJson = False) -> None:
    """Show the letters of a kingdom, or of `referee`. Those sent or intercepted count too."""
    mailbox = _mailbox(campaign, holder)
    held, muted = mailbox.letters(), mailbox.muted()
    answer = {"letters": to_json(held, list[ShownLetter])}
    show(answer, letters_in_words(held, muted), as_json)


@app.command()
def mute(
    seat: OpenSeat,
    sender: Annotated[
        str | None, typer.Option("--from", metavar="KINGDOM", help="Whose letters to hide.")
    ] = None,
    unsigned: Annotated[bool, typer.Option("--unsigned", help="Hide unsigned post.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Show those letters again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Hide a correspondent's letters from a kingdom. The writer is not told."""
    if unsigned == (sender is not None):
        raise Refused("Say what to mute: either --from KINGDOM or --unsigned.")
    mailbox = seat.post
    mailbox.mute(sender, not undo)
    muted = mailbox.muted()
    show({"muted": muted}, muted_in_words(muted), as_json)


@app.command()
def post(
    campaign: OpenCampaign,
    allow: Annotated[
        str | None, typer.Option(metavar="all|signed|off", help="Which letters may be sent.")
    ] = None,
    read: Annotated[
        bool, typer.Option("--read", help="Read everyone's letters. The players are told.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Choose which letters are allowed, or read them all as the referee."""
    office = campaign.post
    if read and allow is not None:
        raise Refused("Give either --allow or --read.")
    if read:
        opened = office.open_all()
        words = "\n\n".join(map(_with_its_secrets, opened)) or "No letters."
        return show({"letters": to_json(opened, list[ShownOpened])}, words, as_json)
    if allow is not None:
        office.allow(allow)
    rules = office.rules()
    return show(rules, rules_in_words(**vars(rules)), as_json)


def _with_its_secrets(letter: OpenedLetter) -> str:

    writer = f" Written by {called([letter.writer])}." if letter.writer != letter.sender else ""
    readers = f" Intercepted by {called(letter.intercepted_by)}." if letter.intercepted_by else ""
    heading = f"Turn {letter.turn}, {envelope(letter.sender, letter.to)}.{writer}{readers}"
    return f"{heading}\n{quoted(letter.text)}"
