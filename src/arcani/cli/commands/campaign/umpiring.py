"""The referee's word: dossiers, rulings on Tasks, and answers."""

from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import OpenCampaign
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import show
from arcani.errors import Refused
from arcani.intrigue.world import TaskRuling
from arcani.names import quote
from arcani.referee.campaigns.waiting import OpenTask, Unanswered
from arcani.text.desk import dossier_in_words
from arcani.text.gazette import told
from arcani.text.layout import section

app = Commands()


def _percent(text: str | int) -> int:
    try:
        return int(str(text).strip().removesuffix("%"))
    except ValueError:
        raise typer.BadParameter(f"{quote(str(text))} is not a whole percentage.") from None


@app.command()
def dossier(
    campaign: OpenCampaign,
    subject: Annotated[
        str | None,
        typer.Argument(metavar="[SUBJECT]", help="A place, force or person. With none, list all."),
    ] = None,
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="With none, show those on the subject.")
    ] = None,
    false: Annotated[
        bool, typer.Option("--false", help="The false one, which the subject's owner has planted.")
    ] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the dossier.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write, list or remove the secret facts that Investigate brings back."""
    umpire = campaign.umpire
    if remove:
        if subject is None or text is not None:
            raise Refused("To remove a dossier, give its subject and no text.")
        gone = umpire.remove_dossier(subject, false=false)
        show({"removed": gone}, f"Removed. {dossier_in_words(gone)}", as_json)
    elif subject is not None and text is not None:
        written = umpire.write_dossier(subject, text, false=false)
        show(written, f"Saved. {dossier_in_words(written)}", as_json)
    else:
        found = [one for one in umpire.dossiers(subject) if one.false or not false]
        words = "\n".join(map(dossier_in_words, found)) or "No dossiers."
        show({"dossiers": found}, words, as_json)


@app.command()
def task(
    campaign: OpenCampaign,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="Whoever has the Task.")],
    success: Annotated[
        int, typer.Option(metavar="PERCENT", parser=_percent, help="Its chance of success.")
    ],
    corner: Annotated[
        int, typer.Option(metavar="PERCENT", parser=_percent, help="The risk of being cornered.")
    ] = 0,
    answer: Annotated[
        str, typer.Option(metavar="TEXT", help="What the player is told if it succeeds.")
    ] = "",
    against: Annotated[
        str | None, typer.Option(metavar="KINGDOM", help="Who hears of him if he is cornered.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Set the chances of a Task of the open turn, in the words that it has now."""
    ruling = campaign.umpire.rule(agent, success, corner=corner, answer=answer, against=against)
    show(ruling, f"{ruling.actor}: {ruling.task}\nRuled: {_ruling_in_words(ruling)}", as_json)


@app.command()
def answer(
    campaign: OpenCampaign,
    character: Annotated[str, typer.Argument(metavar="CHARACTER", help="Whose order it was.")],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="An empty one tells nobody.")],
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The order's turn, if several wait.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say what came of an earlier turn's order that waits for your word."""
    order = campaign.umpire.answer(character, text, turn=turn)
    result = f"The answer is in the report of {order.actor.kingdom}."
    words = f"{order.actor}, turn {order.turn}: {order.order}"
    show(order, f"{words}\n{result if text.strip() else 'Closed. Nobody is told.'}", as_json)


@app.command()
def waiting(campaign: OpenCampaign, as_json: AsJson = False) -> None:
    """List the Tasks to rule on, the orders to answer, and how last turn's Tasks went."""
    found = campaign.umpire.waiting()
    ruled = [f"{task_in_words(t)}\n  {_ruling_in_words(t.ruling)}" for t in found.tasks if t.ruling]
    sections = [
        "" if found.unruled or found.unanswered else "Nothing waits for your word.",
        section("Tasks to rule on", map(task_in_words, found.unruled)),
        section("Orders to answer", map(_unanswered_in_words, found.unanswered)),
        section("Tasks that have a ruling", ruled),
        section("Last turn's Tasks", map(told, found.last_turn)),
    ]
    show(found, "\n\n".join(filter(None, sections)), as_json)


def task_in_words(one: OpenTask) -> str:
    changed = " (changed since your ruling)" if one.outdated else ""
    return f"{one.actor}: {one.text}{changed}"


def _ruling_in_words(ruling: TaskRuling) -> str:
    against = f" by {ruling.against}" if ruling.against else ""
    chances = f"{ruling.success}% to succeed, {ruling.corner}% to be cornered{against}."
    if ruling.answer:
        return f"{chances} A success is told: {ruling.answer}"
    return f"{chances} A success will wait for your answer."


def _unanswered_in_words(one: Unanswered) -> str:
    how = "it succeeded" if one.rolled else "not rolled, as it had no ruling"
    return f"{one.kingdom}/{one.character}, turn {one.turn}: {one.order} ({how})"
