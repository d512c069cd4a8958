"""Writing and reading letters, for a player or as the referee."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.campaign_options import CampaignName, KingdomName, open_campaign
from arcani.cli.options import AsJson, Db
from arcani.cli.output import say, say_json, show
from arcani.errors import Refused
from arcani.names import fold

if TYPE_CHECKING:
    from arcani.referee.campaigns.campaign import Campaign
    from arcani.referee.campaigns.post.mailbox import Mailbox
    from arcani.referee.campaigns.post.opened import OpenedLetter

app = typer.Typer()

PANEL = "Letters"
Holder = Annotated[str, typer.Argument(metavar="KINGDOM", help="A kingdom, or referee.")]


def _mailbox(campaign: "Campaign", holder: str) -> "Mailbox":
    """A kingdom that is called Referee is told from the referee by its capital."""
    from arcani.intrigue.letters import REFEREE

    taken = REFEREE in map(fold, campaign.status().kingdoms)
    is_referee = holder == REFEREE or (fold(holder) == REFEREE and not taken)
    return campaign.post if is_referee else campaign.seat(holder).post


@app.command(rich_help_panel=PANEL)
def write(
    ctx: typer.Context,
    name: CampaignName,
    writer: Holder,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Or - for standard input.")],
    to: Annotated[
        list[str] | None, typer.Option(metavar="KINGDOM", help="Or all, or referee. Repeatable.")
    ] = None,
    unsigned: Annotated[bool, typer.Option("--unsigned", help="Do not say who wrote.")] = False,
    seal: Annotated[
        str | None, typer.Option("--as", metavar="KINGDOM", help="Under its forged seal.")
    ] = None,
    answer: Annotated[
        int | None, typer.Option(metavar="N", help="To whoever sent that letter, known or not.")
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="As the referee, answer his Task.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="Of the Task. Default: the last resolved.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Send a letter. It is delivered at once."""
    from arcani.declared import to_json
    from arcani.formats.source import load
    from arcani.referee.campaigns.post.inboxes import ShownLetter
    from arcani.text.letters import envelope

    campaign = open_campaign(ctx, name)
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


@app.command(rich_help_panel=PANEL)
def letters(
    ctx: typer.Context, name: CampaignName, holder: Holder, as_json: AsJson = False, db: Db = None
) -> None:
    """All that a kingdom, or the referee, has sent, got or intercepted."""
    from arcani.declared import to_json
    from arcani.referee.campaigns.post.inboxes import ShownLetter
    from arcani.text.letters import letters_in_words

    mailbox = _mailbox(open_campaign(ctx, name), holder)
    held, muted = mailbox.letters(), mailbox.muted()
    answer = {"letters": to_json(held, list[ShownLetter])}
    show(answer, lambda _: letters_in_words(held, muted), as_json)


@app.command(rich_help_panel=PANEL)
def mute(
    ctx: typer.Context,
    name: CampaignName,
    kingdom: KingdomName,
    sender: Annotated[
        str | None, typer.Option("--from", metavar="KINGDOM", help="Whose letters to hide.")
    ] = None,
    unsigned: Annotated[bool, typer.Option("--unsigned", help="Hide unsigned post.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Show them again.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Hide a correspondent's letters from a kingdom. The writer is not told."""
    from arcani.text.letters import muted_in_words

    if unsigned == (sender is not None):
        raise Refused("Say what to mute: either --from KINGDOM or --unsigned.")
    mailbox = open_campaign(ctx, name).seat(kingdom).post
    mailbox.mute(sender, not undo)
    muted = mailbox.muted()
    show({"muted": muted}, lambda _: muted_in_words(muted), as_json)


@app.command(rich_help_panel=PANEL)
def post(
    ctx: typer.Context,
    name: CampaignName,
    allow: Annotated[
        str | None, typer.Option(metavar="all|signed|off", help="Which letters may be sent.")
    ] = None,
    read: Annotated[
        bool, typer.Option("--read", help="Read everyone's letters. The players are told.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Choose which letters are allowed, or read them all as the referee."""
    from arcani.declared import to_json
    from arcani.referee.campaigns.post.opened import ShownOpened
    from arcani.text.letters import rules_in_words

    office = open_campaign(ctx, name).post
    if read and allow is not None:
        raise Refused("Give either --allow or --read.")
    if read:
        opened = office.open_all()
        words = "\n\n".join(map(_with_its_secrets, opened)) or "No letters."
        return show({"letters": to_json(opened, list[ShownOpened])}, lambda _: words, as_json)
    if allow is not None:
        office.allow(allow)
    rules = office.rules()
    return show(rules, lambda _: rules_in_words(**vars(rules)), as_json)


def _with_its_secrets(letter: "OpenedLetter") -> str:
    from arcani.text.letters import called, envelope, quoted

    writer = f" Written by {called([letter.writer])}." * (letter.writer != letter.sender)
    readers = f" Intercepted by {called(letter.intercepted_by)}." * bool(letter.intercepted_by)
    heading = f"Turn {letter.turn}, {envelope(letter.sender, letter.to)}.{writer}{readers}"
    return f"{heading}\n{quoted(letter.text)}"
