"""Learning curves as text. Each has its method's colour, and its marker at the tip."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from rich.style import Style
from rich.text import Text

from mbrl_core.arrays import Floats
from mbrl_core.run.scales import GAP, CurveScale
from mbrl_core.styles import MethodStyle
from mbrl_core.text import compact, printable
from tui.drawing.charts.axes import GUTTER, FigureAxis, step_axis
from tui.drawing.charts.strokes import Stroke, in_dots, in_lines
from tui.drawing.look import Look
from tui.drawing.typesetting.fitting import flow

Numbers = Sequence[float] | Floats

_FAINT, _PLAIN, _BOLD = Style(dim=True), Style(), Style(bold=True)
# Round corners suit a curve better than the `+` of a box.
_ASCII_CORNERS = str.maketrans("┌┐└┘", "..''")
_GREY = Style(color="grey30")
_BLANK, _EMPTY = (" ", _PLAIN), " ·"


class Series(NamedTuple):
    """One curve: shares of optimal, or regrets. A band is their low and high at each step."""

    label: str
    style: MethodStyle
    steps: Numbers
    figures: Numbers
    band: tuple[Numbers, Numbers] | None = None


class Mark(NamedTuple):
    """An event, named on the step axis. A change of the world is also a line across the chart."""

    step: int
    text: str
    is_change: bool = False


_Cells = list[tuple[str, Style]]


def draw_chart(
    series: Sequence[Series],
    width: int,
    height: int,
    look: Look,
    *,
    last_step: int,
    scale: CurveScale = GAP,
    marks: Sequence[Mark] = (),
    highlight: int | None = None,
) -> list[Text]:
    """`height` lines of `width` cells. The series at `highlight` is thicker, and on top.

    Bands would bury each other, so only those of one or two curves, or the highlight's, are drawn.
    """
    columns, rows = width - GUTTER, height - 2
    if columns < 2 or rows < 2:
        return [Text(" " * width) for _ in range(height)]
    last_step = max(last_step, 1)
    per_step = (columns - 1) / last_step
    shown = {i: one for i, one in enumerate(series) if len(one.steps) and one.steps[0] <= last_step}
    low = min((min(one.figures) for one in shown.values()), default=0)
    high = max((max(one.figures) for one in shown.values()), default=1)
    axis = FigureAxis.fit(scale, rows, low, high)

    marks = [mark for mark in marks if mark.step <= last_step]
    changes = [round(mark.step * per_step) for mark in marks if mark.is_change]
    canvas = _backdrop(columns, rows, axis, changes, look)

    def places(one: Series, figures: Numbers) -> tuple[Floats, Floats]:
        inside = np.asarray(one.steps) <= last_step
        return np.asarray(one.steps)[inside] * per_step, axis.place(figures)[inside]

    strokes: dict[int, Stroke] = {}
    others = _FAINT if highlight is not None and look.colours != "16" else _PLAIN
    for index in sorted(shown, key=lambda index: index == highlight):
        one, on_top = shown[index], index == highlight
        colour = look.series(one.style)[0]
        if one.band and look.dots and (on_top or len(shown) <= 2):
            for edge in one.band:
                _paint(canvas, in_dots(*places(one, edge), spacing=3), colour + _FAINT, over=False)
        line_places = places(one, one.figures)
        strokes[index] = in_dots(*line_places, 1 + on_top) if look.dots else in_lines(*line_places)
        _paint(canvas, strokes[index], colour + (_BOLD if on_top else others))
    _draw_markers(canvas, strokes, series, look)
    _write_notes(canvas, list(_overlap_notes(list(shown.values()), look)))

    for row, line in enumerate(canvas):
        label = f"{axis.labels[row]}┤" if row in axis.labels else "│"
        line.insert(0, (label.rjust(GUTTER)[-GUTTER:], _FAINT))
    rule, labels = step_axis(columns, last_step)
    canvas += [_marked([(char, _FAINT) for char in rule], marks, per_step), [(labels, _FAINT)]]
    return [_join(line, look) for line in canvas]


def draw_legend(series: Sequence[Series], width: int, look: Look) -> list[Text]:
    """Each series' marker and label, on as few lines of `width` cells as will hold them."""
    entries = [
        Text.assemble(look.series(one.style)[::-1], " ", printable(one.label)) for one in series
    ]
    return flow(entries, width, "left")


def _backdrop(
    columns: int, rows: int, axis: FigureAxis, changes: list[int], look: Look
) -> list[_Cells]:
    """A dotted guide along each labelled row, and a line down each column in `changes`."""
    canvas = [[_BLANK] * columns for _ in range(rows)]
    if not look.ascii:  # There the guides would pass for curves.
        for row, column in product(axis.labels, range(3, columns, 4)):
            canvas[row][column] = "·", _GREY if look.dots else _FAINT
    for line, column in product(canvas, changes):
        line[column] = "¦", _FAINT
    return canvas


def _paint(canvas: list[_Cells], stroke: Stroke, style: Style, over: bool = True) -> None:
    for (row, column), char in stroke.items():
        if over or canvas[row][column][0] in _EMPTY:
            canvas[row][column] = char, style


def _draw_markers(
    canvas: list[_Cells], strokes: dict[int, Stroke], series: Sequence[Series], look: Look
) -> None:
    """At the tip, or as near it as is free. Without dots they recur, each in its own columns."""
    taken: set[tuple[int, int]] = set()
    period = max(4, len(series) * (1 if look.colours == "none" and len(series) > 2 else 2))
    for index, stroke in reversed(strokes.items()):
        style, marker = look.series(series[index].style)
        by_column = {column: (row, column) for row, column in stroke}
        free = [cell for cell in by_column.values() if cell not in taken]
        own = index * period // len(series)
        recurring = [] if look.dots else [cell for cell in free if cell[1] % period == own]
        for row, column in recurring or free[-1:]:
            canvas[row][column] = marker, style
            taken.add((row, column))


def _overlap_notes(series: Sequence[Series], look: Look) -> Iterator[_Cells]:
    """Where one curve hides another, say so: `▲=♦ up to 38K`."""
    told: set[int] = set()
    for (i, one), (j, other) in combinations(enumerate(series), 2):
        both = min(len(one.figures), len(other.figures))
        differs = np.asarray(one.figures[:both]) != np.asarray(other.figures[:both])
        alike = int(differs.argmax()) if differs.any() else both
        if j not in told and alike >= 3 and (alike == both or len({*one.figures[:alike]}) > 2):
            told |= {i, j}
            until = " same curve" if alike == both else f" up to {compact(one.steps[alike - 1])}"
            first, second = (look.series(s.style)[::-1] for s in (one, other))
            yield [first, ("=", _FAINT), second, *((char, _FAINT) for char in until)]


def _write_notes(canvas: list[_Cells], notes: list[_Cells]) -> None:
    """Each in the first free place down the left edge, or else up the right one."""
    for note in notes:
        left, right = slice(1, 1 + len(note)), slice(-len(note), None)
        places = [*((line, left) for line in canvas), *((line, right) for line in canvas[::-1])]
        for line, place in places:
            if len(note) < len(line) and all(char in _EMPTY for char, _ in line[place]):
                line[place] = note
                break


def _marked(rule: _Cells, marks: Sequence[Mark], per_step: float) -> _Cells:
    """A later mark writes over an earlier one's name, but not over the mark itself."""
    for mark in sorted(marks):
        column = GUTTER + round(mark.step * per_step)
        text = f"┴{mark.text}"[: len(rule) - column]
        rule[column : column + len(text)] = [(char, _PLAIN) for char in text]
    return rule


def _join(cells: _Cells, look: Look) -> Text:
    """One line of text, with a span for each run of cells in the same style."""
    line = Text(no_wrap=True, overflow="crop")
    for style, run in groupby(cells, key=itemgetter(1)):
        text = "".join(char for char, _ in run)
        line.append(look.spell(text.translate(_ASCII_CORNERS)) if look.ascii else text, style)
    return line
