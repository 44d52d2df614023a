"""The invariance heatmap as a PNG: a row for each name, and a column for each context."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch

from ..core.han import HAN_CHAR
from ..evaluation import Invariance
from .heatmap_font import Font, font_for
from .heatmap_layout import LEGEND, Panel, lay_out, legend_for
from .table import percent

#: With more names or contexts than this, their text could not be read.
_LIMIT = 40

# Sizes in inches. A map is never given less room than its title needs.
_CELL = 0.15
_TITLE_WIDTH = 4.0
_AXIS_TEXT = 2.3
_GAP = 0.35


def heatmap_png(results: Sequence[Invariance]) -> bytes:
    """A band for each label, with the models side by side."""
    panels = lay_out(results, _LIMIT)
    font = font_for(results[0].cases)
    step = max(_TITLE_WIDTH, _CELL * max(len(panel.contexts) for panel in panels)) + _GAP
    width = step * len(results)
    height = sum(_CELL * len(panel.names) + _AXIS_TEXT + _GAP for panel in panels) + 2 * _GAP
    figure = Figure(figsize=(width, height))
    top = height - 2 * _GAP
    for panel in panels:
        across, down = _CELL * len(panel.contexts), _CELL * len(panel.names)
        for index, result in enumerate(results):
            box = (index * step / width, (top - down) / height, across / width, down / height)
            _draw(figure.add_axes(box), panel, index, result, font)
        top -= down + _AXIS_TEXT + _GAP
    keys = [Patch(fc=colour, ec="gray", label=name) for name, colour in legend_for(results)]
    figure.legend(handles=keys, loc="upper left", ncols=len(keys), frameon=False, fontsize=8)
    picture = BytesIO()
    # Matplotlib refuses a picture with a side of more than 65,536 pixels.
    dpi = min(130, 30_000 / max(width, height))
    figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight")
    return picture.getvalue()


def _draw(axes: Axes, panel: Panel, index: int, result: Invariance, font: Font) -> None:
    def style(size: float) -> dict[str, Any]:
        return {"fontproperties": FontProperties(fname=font.path, size=size), "parse_math": False}

    colours = ListedColormap([colour for _, colour in LEGEND.values()])
    grid = panel.outcomes[index]
    axes.pcolormesh(grid, cmap=colours, vmin=-0.5, vmax=len(LEGEND) - 0.5, ec="white", lw=0.6)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    contexts = [c.excerpt(6 if HAN_CHAR.search(c.record.text) else 14) for c in panel.contexts]
    names = [_clip(name, 18 if HAN_CHAR.search(name) else 36) for name in panel.names if index == 0]
    for axis, texts, angle in ((axes.xaxis, contexts, 90), (axes.yaxis, names, 0)):
        places = [place + 0.5 for place in range(len(texts))]
        axis.set_ticks(places, list(map(font.drawable, texts)), rotation=angle, **style(7.5))
    rate = percent(result.labels[panel.label].failure_rate, 2)
    model = result.name if len(result.name) <= 45 else "…" + result.name[-44:]
    lines = [model, f"{panel.label} fails {rate}%. Shown: {panel.caption}"]
    axes.set_title("\n".join(map(font.drawable, lines)), loc="left", **style(8.5))


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
