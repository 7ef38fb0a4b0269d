"""The lines of one grid to a rectangle in our symbols, each cell traceable to its place."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from mbrl_core.errors import InputError
from mbrl_core.maze.grid import FREE, WALL, Grid
from mbrl_core.maze.limits import check_size
from mbrl_core.maze.reading.cells import Layout, find_layout
from mbrl_core.maze.reading.kinds import FileKind
from mbrl_core.maze.reading.meanings import Legend
from mbrl_core.maze.reading.refusals import unknown_symbols
from mbrl_core.maze.reading.splitting import Lines
from mbrl_core.world import Cell

_UNKNOWN = "?"


class Draft(NamedTuple):
    """A grid as its file has it, perhaps still without a start or a goal."""

    grid: Grid
    error_at: Callable[[Cell, str], InputError]
    symbols: set[str]  # the file's own
    remarks: list[str]


class CutGrid(NamedTuple):
    """The lines of a grid, cut into cells."""

    lines: Lines
    layout: Layout
    cells: list[Sequence[str]]
    symbols: set[str]


def cut_grid(lines: Lines, kind: FileKind, legend: Legend) -> CutGrid:
    layout = find_layout(lines.texts, kind, legend)
    cells = [layout.cut(text) for text in lines.texts]
    return CutGrid(lines, layout, cells, set().union(*cells))


def read_grid(cut: CutGrid, legend: Legend) -> Draft:
    lines, layout, cells, symbols = cut
    rows = _translate(cells, {symbol: legend.get(symbol, _UNKNOWN) for symbol in symbols - {" "}})
    remarks = [*layout.remarks]
    kept, indent = list(range(len(rows))), 0
    if empty := [i for i, row in enumerate(rows) if lines.texts[i].strip() and not row.strip()]:
        reading = "read as cells"
        if " " not in legend or _has_other_floor(rows):
            reading, kept = "left out", sorted(set(kept) - set(empty))
            rows = [rows[index] for index in kept]
        remarks.append(f"empty rows are {reading} ({_tally(lines, empty)})")
    if " " not in legend:
        indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
        rows = [row[indent:].rstrip() for row in rows]
    rows = _without_stray_spaces(rows)

    def error_at(cell: Cell, cause: str) -> InputError:
        index = kept[cell[0]]
        return lines.error(cause, index, layout.column(lines.texts[index], indent + cell[1]) + 1)

    unknown = re.compile(f"[{_UNKNOWN}]" if " " in legend else f"[{_UNKNOWN} ]")
    for index, row in enumerate(rows):
        if not row:
            raise lines.error("a blank line inside the grid", kept[index])
        if fault := unknown.search(row):
            inside = (cells[i][indent : indent + len(r)] for i, r in zip(kept, rows, strict=True))
            counts = Counter(filterfalse(legend.__contains__, chain.from_iterable(inside)))
            raise error_at((index, fault.start()), unknown_symbols(counts, symbols))
    if not any(" " in row for row in rows):
        symbols = symbols - {" "}
    width, blank = max(map(len, rows)), legend.get(" ", FREE)
    check_size(len(rows), width)
    for edge, column in (("starts with", 0), ("ends in", -1)):
        if all(row[column] == " " for row in rows):
            remarks.append(f"every row {edge} a space, and those are cells")
    if short := [index for index, row in zip(kept, rows, strict=True) if len(row) < width]:
        remarks.append(f"short rows are padded with wall ({_tally(lines, short)})")
    grid = Grid(tuple(row.replace(" ", blank).ljust(width, WALL) for row in rows))
    return Draft(grid, error_at, symbols, remarks)


def _has_other_floor(rows: list[str]) -> bool:
    """Whether the floor has a symbol, and no row that holds something has an empty cell in it."""
    return any(FREE in row for row in rows) and not any(" " in row.rstrip() for row in rows)


def _tally(lines: Lines, indices: list[int]) -> str:
    return f"{len(indices):,}, from line {lines.numbers[indices[0]]}"


def _translate(cells: list[Sequence[str]], ours: Legend) -> list[str]:
    """Each row in our symbols. Spaces stay, as it is not yet known which of them are cells."""
    table = {ord(symbol): meaning for symbol, meaning in ours.items() if len(symbol) == 1}
    return [
        row.translate(table) if isinstance(row, str) else "".join(map(ours.get, row, row))
        for row in cells
    ]


def _without_stray_spaces(rows: list[str]) -> list[str]:
    """Spaces that all the full rows end in are stray, and so are any beyond the last column."""
    width = max(len(row.rstrip()) for row in rows)
    stray = min(len(row) - width for row in rows if len(row.rstrip()) == width)
    if stray and _is_borderless(rows, width):
        return rows
    return [row.removesuffix(" " * stray)[:width] for row in rows]


def _is_borderless(rows: Sequence[str], width: int) -> bool:
    """Whether spaces are the floor, fill every row to one length, and meet no wall on the right."""
    if len(set(map(len, rows))) > 1 or any(FREE in row for row in rows):
        return False
    gaps = sum(row[width - 1] != WALL for row in rows)
    has_floor = any(" " in row[:width] for row in rows)
    return has_floor and (gaps > 2 or 2 * gaps > len(rows))
