"""The table of how each method is doing."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from mbrl_core.styles import MethodStyle, method_styles
from mbrl_core.text import printable
from mbrl_core.world import World
from tui.drawing.look import Look
from tui.drawing.readouts.standings import Standing, columns_of
from tui.drawing.typesetting.columns import Column, draw_table
from tui.drawing.typesetting.fitting import Part, dim, most_needed
from tui.drawing.typesetting.numbers import figure, many

_USUAL_NAME = len("max-random 0.2")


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
    count = max(1, min(len(rows), height - 1))
    first = min(max(shown - count // 2, 0), len(rows) - count)
    styles = method_styles(row.snapshot.method for row in rows)
    rows = rows[first : first + count]
    names = [printable(row.snapshot.method) for row in rows]
    least = min(max(len(short_name(name)) for name in names), _USUAL_NAME, width // 2 - len("x "))
    wanted = columns_of(rows, world, whole)

    def room(columns: list[Column]) -> int:
        return width - len("x ") - sum(column.width for column in columns)

    columns = [column for column, _ in wanted]
    if not whole or 2 * (count + 1) > height:
        columns = most_needed(wanted, lambda columns: room(columns) >= least)
    labels = [
        method_label(
            row.snapshot.method, styles[index], index == shown, max(room(columns), least), look
        )
        for index, row in enumerate(rows, first)
    ]
    return draw_table(labels, columns, width, height, shown - first)


def footnotes(row: Standing, optimal_value: float | None) -> list[Part]:
    """What `usual` means, and the figures behind the shown method's share."""
    seeds = many(len(row.others), "other seed") if row.others else "other seeds…"
    notes = {f"usual: mean of {seeds}": 3}
    if curve := row.snapshot.curve:
        now = curve[-1]
        if now.value is None or optimal_value is None:
            notes[f"score {figure(now.score)}, optimal {figure(now.optimal)}"] = 2
        else:
            notes[f"value {figure(now.value)}, optimal {figure(optimal_value)}"] = 2
    return [Part(dim(text), need) for text, need in notes.items()]


def method_label(method: str, style: MethodStyle, shown: bool, room: int, look: Look) -> Text:
    """A method's marker and name. The end of a long name is kept, as its parameters are there."""
    name = printable(method)
    if len(name) > room:
        name = short_name(name)
    if len(name) > room:
        name = f"{name[: max(room - 5, 1)]}…{name[-4:]}"
    colour, marker = look.series(style)
    # The terminal's own sixteen colours may stand on a light background, where some cannot be read.
    ink = Style() if look.colours == "16" else colour
    return Text.assemble((marker, colour), " ", (name, ink + Style(reverse=shown or None)))


def short_name(method: str) -> str:
    """A lone parameter goes by its value, as in the paper's "Max-Random 0.2"."""
    if method.count("=") != 1:
        return method
    return f"{method.rpartition(':')[0]} {method.rpartition('=')[2]}"
