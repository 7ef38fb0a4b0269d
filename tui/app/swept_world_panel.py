"""The world while a step is open, with the sweep drawn on it."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from mbrl_core.run.recording import EXPLOITATION, EXPLORATION
from mbrl_core.world import Cell
from tui.app.frame import Frame
from tui.app.sweep_panel import page_of
from tui.app.world_panel import WorldPanel
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.pixels import BORDERS_FROM, NUMBERS_FROM
from tui.drawing.painting.viewport import Viewport, fitting_scale
from tui.drawing.scenes import overlays
from tui.drawing.scenes.board import Board, board_of
from tui.drawing.scenes.staging import scenes_of
from tui.drawing.sweeps.badges import badge_key, badges_of, newest_badges, with_badges
from tui.drawing.sweeps.page import Page
from tui.drawing.typesetting.fitting import dim, flow

_OVERLAY_OF = {EXPLOITATION: overlays.VALUE, EXPLORATION: overlays.EXPLORATION}


class SweptWorldPanel(WorldPanel):
    """While a step is open it closes in on the sweep, and shows the values as they then were."""

    _framed: object = None

    def draw(self, frame: Frame, key_lines: int) -> None:
        view, page = self.view, page_of(frame, self.view)
        if view.update is not None and self._framed and not frame.recording:
            return  # Another step is on its way, and the whole world would flash by.
        if page is None:
            self._framed = None
            super().draw(frame, key_lines)
            return
        snapshot = frame.of(view.shown)
        board, badges = board_of(snapshot.world), badges_of(page)
        self._close_in(page, board)
        [scene] = scenes_of([snapshot], view.overlay, routes=view.routes, solution=frame.solution)
        scene = replace(scene, trail=(), policy=None, choice=None, cursor=view.cursor)
        has_values = view.overlay in (None, _OVERLAY_OF.get(page.trace.name))
        if has_values and scene.tried is not None:
            values = board.spread(page.trace.values_after(page.number), np.nan)
            scene = replace(scene, numbers=np.where(scene.tried > 0, values, np.nan))
        picture = draw_picture(scene, self.viewport, self.palette)
        rows = with_badges(picture, badges, board, self.viewport, self.palette)
        self.key, width = badge_key(badges, self.palette), self.viewport.size[1]
        self.show([*rows, *flow(self.key, width)[:key_lines]])
        if view.overlay:
            self._entitle(frame, scene, width)
        else:
            has_room = self.viewport.cell_size >= NUMBERS_FROM
            hint = "cells show V as it is at this update" if has_room else "z: V in each cell"
            self.entitle(f"{page.trace.name} values", subtitle=dim(hint))

    def _close_in(self, page: Page, board: Board) -> None:
        """Scrolling redraws everything, so frame the whole sweep, and then move only if need be."""
        view, viewport, decision = self.view, self.viewport, page.recording.decision
        subject = page.recording.step, page.which, view.shown, viewport.size
        if view.zoom is None and subject != self._framed:
            swept = [state for update in page.trace.updates for state in newest_badges(update)]
            viewport = _framing(viewport, board.cells([decision.state, *swept]))
        self._framed = subject
        newest = list(newest_badges(page.update)) if page.update else [decision.state]
        cells = [view.cursor] if view.cursor else board.cells(newest[::-1])[:1]
        if view.following and cells and not _is_clear_of_edges(viewport, cells[0]):
            viewport = viewport.centred(cells[0])
        self.viewport = viewport


def _framing(viewport: Viewport, cells: list[Cell]) -> Viewport:
    """Close enough for numbers, and for values too if all of these cells then fit."""
    whole = Viewport.whole(viewport.shape, viewport.size)
    if whole.scale >= BORDERS_FROM or not cells:
        return whole
    first, last = np.min(cells, axis=0).tolist(), np.max(cells, axis=0).tolist()
    span = last[0] - first[0] + 3, last[1] - first[1] + 3
    fits = fitting_scale(span, viewport.size) >= NUMBERS_FROM
    closer = replace(viewport, scale=Fraction(NUMBERS_FROM if fits else BORDERS_FROM))
    return closer.centred(((first[0] + last[0]) // 2, (first[1] + last[1]) // 2))


def _is_clear_of_edges(viewport: Viewport, cell: Cell) -> bool:
    """Whether a cell is in sight with its neighbours, which are its usual predecessors."""
    row, column = cell
    rows, columns = viewport.shape
    corners = (
        (max(row - 1, 0), max(column - 1, 0)),
        (min(row + 1, rows - 1), min(column + 1, columns - 1)),
    )
    return all(
        0 <= pixel <= size - min(viewport.cell_size, NUMBERS_FROM) + 1
        for corner in corners
        for pixel, size in zip(viewport.corner(corner), viewport.size, strict=True)
    )
