"""A simulation's findings on one sheet of plots."""

import io
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import PurePath
from typing import TYPE_CHECKING

from arcani.analysis.lab.findings import SHARES, Figure
from arcani.errors import Failure, Refused
from arcani.names import quote
from arcani.text.layout import counted
from arcani.text.simulation import Study

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = ("png", "svg", "pdf")
_COLOURS = ("#2b6a9e", "#d9822b")  # told apart with any kind of colour blindness
_INCHES_A_ROW = 0.27


def plot_format(file: str) -> str:
    """Return a plot file's format, or refuse its name before any game is played."""
    if (ending := PurePath(file).suffix.lower().lstrip(".")) not in _FORMATS:
        raise Refused(f"{quote(file)} is no name for a plot. End it in .png, .svg or .pdf.")
    if find_spec("matplotlib") is None:
        raise Failure("Plots need matplotlib. Install the extra: arcani[plots].")
    return ending


def plot_study(study: Study, file: str) -> bytes:
    ending = plot_format(file)
    import matplotlib
    from matplotlib.figure import Figure as Sheet

    bots, kingdoms = sorted(study.seats), study.seats.total()
    orders = study.on("order")
    verbs = len({figure.subject for figure in orders})
    heights = [max(kingdoms + len(bots) + 5, 12), *[verbs + 3] * len(bots)]
    # A bot's or a kingdom's name is text, whatever dollar signs it holds.
    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        sheet = Sheet(figsize=(11, 1 + _INCHES_A_ROW * sum(heights)), layout="constrained")
        (wins, lengths), *by_bot = sheet.subplots(len(heights), 2, height_ratios=heights)
        _bars(
            wins, study, "Wins by bot and by seat (| marks a fair share)", study.on("bot", "seat")
        )
        fair = [study.seats[bot] / kingdoms for bot in bots] + [1 / kingdoms] * kingdoms
        wins.plot([100 * share for share in fair], range(len(fair)), "k|", markersize=16)
        _lengths(lengths, study)
        for bot, (uses, yields) in zip(bots, by_bot, strict=True):
            own = [figure for figure in orders if figure.bot == bot]
            _bars(uses, study, f"{bot}: uses a game", [f for f in own if f.measure == "uses"])
            _bars(
                yields,
                study,
                f"{bot}: orders that worked",
                [f for f in own if f.measure == "worked"],
            )
        games = counted(len(study.results), "game")
        sheet.suptitle(f"{games} of {kingdoms} kingdoms, with 95% confidence intervals")
        image = io.BytesIO()
        sheet.savefig(image, format=ending, dpi=110)
    return image.getvalue()


def _bars(axes: "Axes", study: Study, title: str, figures: Sequence[Figure]) -> None:
    shares = figures[0].measure in SHARES
    scale = 100 if shares else 1
    for side in range(len(study.labels)):
        for row, figure in enumerate(figures):
            if estimate := figure.values[side]:
                at, thickness = _beside(row, side, study)
                axes.barh(at, scale * estimate.value, thickness, color=_COLOURS[side])
                if estimate.low is not None and estimate.high is not None:
                    axes.hlines(
                        at, scale * estimate.low, scale * estimate.high, "#222", linewidth=1
                    )
    axes.set_yticks(range(len(figures)), [figure.subject or figure.bot for figure in figures])
    axes.set_ylim(len(figures) - 0.4, -0.6)
    axes.set_xlim(left=0)
    _label(axes, title, "%" if shares else "orders by one kingdom")


def _lengths(axes: "Axes", study: Study) -> None:
    bars = []
    for side in range(len(study.labels)):
        games = Counter(results[side].turns for results in study.results)
        places, widths = zip(*(_beside(turns, side, study) for turns in games), strict=True)
        bars.append(axes.bar(places, list(games.values()), widths, color=_COLOURS[side]))
    axes.legend(bars, study.labels, title="Rules", frameon=False)
    axes.locator_params(integer=True)
    axes.set_ylabel("games")
    _label(axes, "Length", "turns")


def _beside(at: int, side: int, study: Study) -> tuple[float, float]:
    """Return the middle and the thickness of one side's bar."""
    thickness = 0.8 / len(study.labels)
    return at - 0.4 + thickness * (side + 0.5), thickness


def _label(axes: "Axes", title: str, unit: str) -> None:
    axes.set_title(title, loc="left", fontsize=11)
    axes.set_xlabel(unit)
    axes.spines[["top", "right"]].set_visible(False)
