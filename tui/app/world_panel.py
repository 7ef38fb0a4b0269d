"""The panel that shows the world, or several side by side."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from rich.text import Text
from textual.geometry import Size

from mbrl_core.maze.maze import Maze
from mbrl_core.world import Cell, World
from tui.app.frame import Frame
from tui.app.panel import Panel
from tui.app.view import View
from tui.drawing.colours.palette import palette_for
from tui.drawing.look import Look
from tui.drawing.painting.canvas import Row
from tui.drawing.painting.legend import draw_key, draw_scale
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.pixels import ARROWS_FROM, BORDERS_FROM
from tui.drawing.painting.tiles import Tiling, in_bands, tile
from tui.drawing.painting.viewport import Viewport
from tui.drawing.readouts.standings import score_now
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.scene import Scene
from tui.drawing.scenes.staging import scenes_of
from tui.drawing.typesetting.fitting import Part, dim, fitted, flow
from tui.drawing.typesetting.labels import method_label

_TOO_SMALL = Fraction(1, 2)
"""Below this scale a whole world shows too little, so the view closes in on what is known."""


class WorldPanel(Panel):
    def __init__(self, look: Look, view: View) -> None:
        super().__init__(look)
        self.view, self.palette = view, palette_for(look)
        self.viewport = Viewport.whole((1, 1), (2, 2))
        self.methods = range(1)
        """The methods on screen."""
        self.key: list[Text] = []
        """The entries of the key to the symbols, for whoever has room for them."""
        self._tiling: Tiling | None = None

    def fit(self, shape: tuple[int, int], methods: int, size: Size) -> None:
        """Make ready for a world and its methods, in `size` characters."""
        shown = self.view.shown
        self._tiling = tile(shape, methods, *size) if self.view.race else None
        count = min(self._tiling.tiles, methods) if self._tiling else 1
        first = min(shown - shown % count, methods - count)
        self.methods = range(first, first + count)
        pixels = self._tiling.picture if self._tiling else (2 * size.height, size.width)
        self.viewport = viewport = self.viewport.resized(shape, pixels)
        if self.view.zoom is not None:
            self.viewport = viewport.scaled(self.view.zoom, viewport.centre)

    def draw(self, frame: Frame, key_lines: int) -> None:
        view, snapshots = self.view, [frame.snapshots[index] for index in self.methods]
        scenes = scenes_of(
            snapshots,
            view.overlay,
            close=self.viewport.cell_size >= ARROWS_FROM,
            routes=view.routes,
            solution=frame.solution,
        )
        scenes = [replace(scene, cursor=view.cursor) for scene in scenes]
        self._follow(scenes, frame)
        pictures = [draw_picture(scene, self.viewport, self.palette) for scene in scenes]
        self.key = draw_key(scenes[0], self.viewport, self.palette)
        width = self._tiling.across * self._tiling.width if self._tiling else self.viewport.size[1]
        rows = self._side_by_side(frame, pictures, self._tiling) if self._tiling else pictures[0]
        self.show([*rows, *flow(self.key, width)[:key_lines]])
        self._entitle(frame, scenes[0], width)

    def _follow(self, scenes: list[Scene], frame: Frame) -> None:
        view, viewport = self.view, self.viewport
        whole = Viewport.whole(viewport.shape, viewport.size)
        agent = scenes[self.methods.index(view.shown)].agent
        if view.zoom is None and whole.scale >= _TOO_SMALL:
            self.viewport = whole
        elif view.zoom is None:
            self.viewport = viewport.framing(*_known_part(scenes))
        # At full speed the agent is somewhere else in every frame.
        elif view.following and (cell := view.cursor or (frame.status.mode != "fast" and agent)):
            self.viewport = viewport.following(cell)

    def _entitle(self, frame: Frame, scene: Scene, width: int) -> None:
        overlay, world = self.view.overlay, frame.setup.world
        if overlay is None and self._tiling:
            self.entitle("race", f"{len(self.methods)} of {len(frame.snapshots)} methods")
        elif overlay is None:
            kind = "maze" if isinstance(world, Maze) else "world"
            hint = Text() if self.viewport.is_whole else dim(f"0: the whole {kind}")
            if board_of(world.at(0)).is_numbered and self.viewport.cell_size < BORDERS_FROM:
                hint = dim(f"{self.viewport.shape[1]} states a row · z: their numbers")
            self.entitle(kind, _settings(world, width - len(kind) - 7), hint)
        elif scene.scale is None:
            self.entitle(overlay.name, overlay.meaning, Text(overlay.lacking))
        else:
            scale = draw_scale(scene.scale, self.palette, width - 4)
            self.entitle(overlay.name, overlay.meaning, scale)

    def _side_by_side(self, frame: Frame, pictures: list[list[Row]], tiling: Tiling) -> list[Row]:
        gap, tiles = self.segments(Text(" ")), []
        for index, picture in zip(self.methods, pictures, strict=True):
            snapshot = frame.snapshots[index]
            score = f"  {score_now(snapshot)}%" if snapshot.curve and not snapshot.failure else ""
            mark = " steered" * snapshot.steered
            room = tiling.width - len(f"x   100.0%{mark}") - 1
            heading = method_label(
                snapshot.method, frame.styles[index], index == self.view.shown, room, self.look
            )
            heading.append(mark + score)
            heading.align("center", tiling.width)
            tiles.append([self.segments(heading), *(row + gap for row in picture)])
        return [gap] * tiling.top + in_bands(tiles, tiling.across)

    def method_and_cell_at(self, x: int, y: int) -> tuple[int, Cell] | None:
        """What a character of the panel shows."""
        place = 0
        if self._tiling:
            across, x = divmod(x, self._tiling.width)
            down, y = divmod(y - self._tiling.top, self._tiling.height)
            place, y = down * self._tiling.across + across, y - 1  # less the tile's heading
        cell = self.viewport.cell_at(2 * y, x)
        return (self.methods[place], cell) if cell and 0 <= place < len(self.methods) else None


def _known_part(scenes: list[Scene]) -> tuple[Cell, Cell]:
    """The corners of the smallest box that holds the agents and all that they have visited."""
    seen = np.zeros(scenes[0].grid.shape, np.bool_)
    for scene in scenes:
        seen[scene.agent or (0, 0)] = True
        if scene.tried is not None:
            seen |= scene.tried > 0
    rows, columns = (np.flatnonzero(seen.any(axis)).tolist() for axis in (1, 0))
    return (rows[0], columns[0]), (rows[-1], columns[-1])


def _settings(world: World, width: int) -> str:
    parts = {f"{world.n_states:,} states": 4, f"{world.n_actions} actions": 2}
    if isinstance(world, Maze):
        parts = {"{}x{}".format(*world.grid.shape): 4, f"noise {100 * world.noise:g}%": 2}
    parts |= {f"discount {world.discount:g}": 3, "E: rewards" if isinstance(world, Maze) else "": 1}
    return fitted([Part(Text(text), need) for text, need in parts.items()], width, " · ").plain
