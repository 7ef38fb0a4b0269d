"""Small tables that adapt to their panel: columns that do not fit go on below, if there is room."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    least_width: int = 0
    """Keeps a column from jumping about as its numbers change."""

    @property
    def width(self) -> int:
        return 1 + max(self.least_width, len(self.heading), *map(len, self.cells))


def draw_table(
    labels: Sequence[Text],
    columns: Sequence[Column],
    width: int,
    height: int,
    highlight: int | None = None,
) -> list[Text]:
    """At most `height` lines, so put the columns that matter most first."""
    label_width = max(label.cell_len for label in labels)
    blocks = _blocks(columns, width - label_width)[: max(1, height // (len(labels) + 1))]
    lines = []
    for block in blocks:
        spare = width - label_width - sum(column.width for column in block)
        widths = [column.width + min(max(spare, 0) // len(block), 3) for column in block]
        headings = (column.heading.rjust(n) for column, n in zip(block, widths, strict=True))
        lines.append(Text.assemble(" " * label_width, ("".join(headings), "dim")))
        for row, label in enumerate(labels):
            cells = (column.cells[row].rjust(n) for column, n in zip(block, widths, strict=True))
            padding = " " * (label_width - label.cell_len)
            style = "bold" if row == highlight else ""
            lines.append(Text.assemble(label, padding, ("".join(cells), style)))
    return lines


def rows_around(chosen: int, count: int, height: int) -> range:
    """Of `count` rows, those around `chosen` that fit under a heading in `height` lines."""
    shown = max(min(count, height - 1), 1)
    first = min(max(chosen - shown // 2, 0), count - shown)
    return range(first, first + shown)


def beside(left: list[Text], right: list[Text], column: int, rule: Text | str = "") -> list[Text]:
    """Two blocks of lines as one. The rule, and then the right block, begin at `column`."""
    pairs = zip_longest(left, right, fillvalue=Text())
    return [one + " " * (column - one.cell_len) + rule + other for one, other in pairs]


def _blocks(columns: Sequence[Column], room: int) -> list[list[Column]]:
    blocks: list[list[Column]] = []
    for column in columns:
        if blocks and sum(one.width for one in blocks[-1]) + column.width <= room:
            blocks[-1].append(column)
        else:
            blocks.append([column])
    return blocks
