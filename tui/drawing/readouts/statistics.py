"""The table of how each method is doing."""

from collections.abc import Sequence

from rich.text import Text

from mbrl_core.styles import method_styles
from mbrl_core.text import printable
from mbrl_core.world import World
from tui.drawing.look import Look
from tui.drawing.readouts.standings import Standing, columns_of
from tui.drawing.typesetting.columns import Column, draw_table, rows_around
from tui.drawing.typesetting.fitting import Part, dim, most_needed
from tui.drawing.typesetting.labels import method_label, short_name
from tui.drawing.typesetting.numbers import figure, many

_USUAL_NAME = len("max-random 0.2")
_MARKER = len("x ")


def draw_statistics(
    rows: Sequence[Standing],
    world: World,
    shown: int,
    width: int,
    height: int,
    look: Look,
    whole: bool = False,
) -> list[Text]:
    """A row for each method; where they are too many, for those around the one that is shown.

    Unless the table must be `whole`, the least needed columns give way to the names.
    """
    places = rows_around(shown, len(rows), height)
    styles = method_styles(row.snapshot.method for row in rows)
    rows = [rows[place] for place in places]
    names = [printable(row.snapshot.method) for row in rows]
    least = min(max(len(short_name(name)) for name in names), _USUAL_NAME, width // 2 - _MARKER)
    wanted = columns_of(rows, world, whole)

    def room(columns: list[Column]) -> int:
        return width - _MARKER - sum(column.width for column in columns)

    columns = [column for column, _ in wanted]
    if not whole or 2 * (len(rows) + 1) > height:  # No second block of columns would fit.
        columns = most_needed(wanted, lambda columns: room(columns) >= least)
    name_width = max(room(columns), least)
    labels = [
        method_label(name, styles[place], place == shown, name_width, look)
        for place, name in zip(places, names, strict=True)
    ]
    return draw_table(labels, columns, width, height, shown - places.start)


def footnotes(row: Standing, optimal_value: float | None) -> list[Part]:
    """What `usual` means, and the figures behind the shown method's share."""
    seeds = many(len(row.others), "other seed") if row.others else "other seeds…"
    notes = [Part(dim(f"usual: mean of {seeds}"), 3)]
    if curve := row.snapshot.curve:
        now = curve[-1]
        figures = f"score {figure(now.score)}, optimal {figure(now.optimal)}"
        if now.value is not None and optimal_value is not None:
            figures = f"value {figure(now.value)}, optimal {figure(optimal_value)}"
        notes.append(Part(dim(figures), 2))
    return notes
