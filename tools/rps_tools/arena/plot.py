"""This module plots learning curves, which show how a brain's winnings change during a game."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from rps_tools.arena.scores import FieldResult
from rps_tools.common import outputs
from rps_tools.common.errors import import_extra
from rps_tools.common.user_text import shown

_POINTS = 20  # Single rounds are too noisy to read, so each point is the mean of a stretch.
_MAKER = "Drawn by rps arena"

PLOT = outputs.Kind(
    "a plot from `rps arena`",
    outputs.matching(rb"(\x89PNG|<\?xml|%PDF).*" + _MAKER.encode()),
    (".png", ".svg", ".pdf"),
)


def _new_figure(panels: int) -> Any:
    module = import_extra("matplotlib.figure", "plot")
    return module.Figure(figsize=(8, 3.4 * panels), layout="constrained")


def require_library() -> None:
    """Fail now, not after the games have been played."""
    _new_figure(1)


def write(path: Path, results: Sequence[FieldResult]) -> None:
    figure = _new_figure(len(results))
    names = list(dict.fromkeys(name for result in results for name in result.scores))
    for number, result in enumerate(results, 1):
        axes = figure.add_subplot(len(results), 1, number)
        axes.axhline(0, color="grey", linewidth=0.5)
        lines = []
        for name, scores in result.scores.items():
            rounds = _smooth(range(1, len(scores.curve) + 1))
            lines += axes.plot(rounds, _smooth(scores.curve), ".-", c=f"C{names.index(name)}")
        axes.set_title(shown(result.title), parse_math=False)
        axes.set(xlabel="round", ylabel="net wins per 100 rounds")
        if result.scores:
            # The labels are set afterwards, or a name that starts with _ would be left out.
            legend = axes.legend(
                lines, ["."] * len(lines), loc="center left", bbox_to_anchor=(1, 0.5), frameon=False
            )
            for label, name in zip(legend.get_texts(), result.scores, strict=True):
                label.set(text=shown(name), parse_math=False)
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # It draws a box, as is plain to see.
        figure.savefig(picture, format=path.suffix[1:].lower(), metadata={"Creator": _MAKER})
    outputs.write(path, picture.getvalue())


def _smooth(values: Sequence[float]) -> list[float]:
    width = -(-len(values) // _POINTS)
    return [fmean(values[start : start + width]) for start in range(0, len(values), width)]
