"""Maze text to a maze. One reader serves every kind of file:

sections -> settings, captions -> kind and legend -> cells -> grids -> markers -> scaling
"""

import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from mbrl_core.checks import of_type
from mbrl_core.errors import InputError
from mbrl_core.maze.grid import LESSER_GOAL, START, Grid
from mbrl_core.maze.limits import check_size
from mbrl_core.maze.maze import Change, Maze, check_change
from mbrl_core.maze.reading import kinds
from mbrl_core.maze.reading.captions import MAP_HEADER, Caption, split_captions
from mbrl_core.maze.reading.kinds import Evidence, FileKind
from mbrl_core.maze.reading.markers import parse_cell, place_markers
from mbrl_core.maze.reading.meanings import Legend, parse_legend
from mbrl_core.maze.reading.parsing import CutGrid, Draft, cut_grid, read_grid
from mbrl_core.maze.reading.refusals import refuse_lists
from mbrl_core.maze.reading.splitting import GridText, Lines, split_sections
from mbrl_core.maze.scaling import scale_settings
from mbrl_core.maze.settings import read_settings, with_settings
from mbrl_core.world import Cell

MOST_NOTICES = 8


def read_maze(
    text: str,
    *,
    name: str = "maze",
    format: str | None = None,
    legend: str | None = None,
    start: str | Cell | None = None,
    goal: str | Cell | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Maze:
    """Read a maze of any kind. Whatever had to be assumed is in its `notices`.

    `format` names the kind and `legend` gives symbols a meaning, as in "0=wall,1=free". `start`
    and `goal`, each a cell or "R,C", replace those in the text. `name` is used if it has none.
    `settings`, from `checked_overrides`, count as if the text stated them in place of its own.
    """
    of_type(text, str, "a maze's text")
    of_type(format or "", str, "a format's name")
    overrides = parse_legend(of_type(legend or "", str, "a legend such as '0=wall,1=free'"))
    start, goal = parse_cell("start", start), parse_cell("goal", goal)
    header, sections = split_sections(text)
    stated = read_settings(header or "") | dict(settings or {})
    if format is None:
        refuse_lists(sections[0].lines)
    parts = [split_captions(section, overrides) for section in sections]
    bodies = [lines for lines, _ in parts]
    captions = [caption for _, some in parts for caption in some]

    if format is None and "version" in stated:
        format = kinds.OURS.name
    has_settings = header is not None or len(sections) > 1
    kind, meanings = _choose_reading(bodies, captions, has_settings, format, overrides)
    is_plain = kind is kinds.OURS and not overrides
    cuts = [cut_grid(lines, kind, meanings) for lines in bodies]
    try:
        drafts = _read_grids(sections, cuts, meanings)
        grids, marker_notices = place_markers(drafts, start, goal)
    except InputError as error:
        if is_plain or error.line is None:
            raise
        present = set().union(*(cut.symbols for cut in cuts)) - {" "}
        cause = f"{error.cause}; {kinds.describe(kind, meanings, present)}"
        raise InputError(cause, line=error.line, column=error.column) from None

    symbols = set().union(*(draft.symbols for draft in drafts))
    notices = [] if is_plain else [kinds.describe(kind, meanings, symbols)]
    if not has_settings:
        notices += _surprises(grids[0], is_plain)
    notices += _caption_notices(captions, kind, grids[0])
    notices += dict.fromkeys(remark for draft in drafts for remark in draft.remarks)
    notices = [*notices[:MOST_NOTICES], *marker_notices[:MOST_NOTICES]]
    changes = [Change(section.step, grid) for section, grid in zip(sections, grids, strict=True)]
    maze = Maze(grids[0], name, changes=tuple(changes[1:]), notices=tuple(notices))
    maze = scale_settings(with_settings(maze, stated), stated)
    return replace(maze, notices=(*maze.notices, *_override_notices(maze, settings or {})))


def _surprises(grid: Grid, is_plain: bool) -> Iterator[str]:
    """What the author of a bare grid may not have meant."""
    if is_plain and grid.mask(LESSER_GOAL).any():
        yield "F is a lesser goal, which ends the episode; for floor give --legend F=free"
    if (starts := int(grid.mask(START).sum())) > 1:
        yield f"there are {starts:,} starts, and each episode begins at a random one"


def _override_notices(maze: Maze, settings: Mapping[str, Any]) -> list[str]:
    """A small reward given for the goal is easily outbid by the one left for a lesser goal."""
    goal, lesser = maze.rewards.goal, maze.rewards.lesser_goal
    is_left = "rewards.goal" in settings and "rewards.lesser_goal" not in settings
    if is_left and lesser >= goal and maze.grid.mask(LESSER_GOAL).any():
        return [f"F still pays {lesser:g}, and G only {goal:g}; --rewards can set lesser_goal too"]
    return []


def _choose_reading(
    bodies: list[Lines],
    captions: list[Caption],
    has_settings: bool,
    format: str | None,
    overrides: Legend,
) -> tuple[FileKind, Legend]:
    """The kind of the file, and its legend."""
    text = "".join(line.strip() for lines in bodies for line in lines.texts)
    counts = kinds.count_symbols(text)
    said = " ".join(caption.text for caption in captions)
    evidence = Evidence(counts, bodies[0].texts[0], said, has_settings)
    kind = kinds.recognise(evidence) if format is None else kinds.named_kind(format)
    return kind, kind.legend_for(text, len(bodies), overrides)


def _read_grids(sections: list[GridText], cuts: list[CutGrid], legend: Legend) -> list[Draft]:
    drafts = [read_grid(cuts[0], legend)]
    check_size(*drafts[0].grid.shape, grids=len(cuts))
    for (before, section), cut in zip(pairwise(sections), cuts[1:], strict=True):
        drafts.append(read_grid(cut, legend))
        old, new = drafts[-2].grid, drafts[-1].grid
        try:
            check_change(Change(before.step, old), Change(section.step, new))
        except InputError as error:
            raise InputError(error.cause, line=section.line) from None
    return drafts


def _caption_notices(captions: list[Caption], kind: FileKind, grid: Grid) -> list[str]:
    """Name the lines that were left out. A Moving AI header is checked instead."""
    ignored = []
    for caption in captions:
        header = MAP_HEADER.fullmatch(caption.text) if kind is kinds.MOVING_AI else None
        if header is None:
            ignored.append(caption)
        elif header[2]:
            found = grid.shape[header[2].lower() == "width"]
            if int(header[3]) != found:
                cause = f"the header says {caption.text}, but the map's is {found}"
                raise InputError(cause, line=caption.line)
    if not ignored:
        return []
    lines = ", ".join(f"line {line} {reprlib.repr(text)}" for line, text in ignored[:3])
    more = f" and {len(ignored) - 3:,} more" if len(ignored) > 3 else ""
    return [f"not part of the grid, so left out: {lines}{more}"]
