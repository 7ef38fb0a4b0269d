"""From snapshots of runs, on any world, to the scenes that are drawn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mbrl_core.run.snapshot import Snapshot
from mbrl_core.text import printable
from mbrl_core.world import Cell, Solution
from tui.drawing.colours.scale import Scale
from tui.drawing.scenes.board import Board, board_of
from tui.drawing.scenes.overlays import VALUE, Knowledge, Overlay
from tui.drawing.scenes.scene import Scene


def scenes_of(
    snapshots: Sequence[Snapshot],
    overlay: Overlay | None = None,
    *,
    close: bool = False,
    routes: bool = False,
    solution: Solution | None = None,
) -> list[Scene]:
    """One for each snapshot, all on one scale. Seen from `close`, cells show policy and value.

    Snapshots need their maps. The error overlay and the optimal route need the `solution`.
    """
    scenes = [_scene(snapshot, overlay, close, routes, solution) for snapshot in snapshots]
    layers = [scene.numbers for scene in scenes if scene.numbers is not None]
    if overlay is None or not layers:
        return scenes
    scale = Scale.fit(*layers, ramp=overlay.ramp)
    return [replace(scene, scale=scale) for scene in scenes]


def _scene(
    snapshot: Snapshot,
    overlay: Overlay | None,
    close: bool,
    routes: bool,
    solution: Solution | None,
) -> Scene:
    board = board_of(snapshot.world)
    scene = Scene(
        board.grid,
        board.cell(snapshot.agent),
        trail=() if routes else board.cells(snapshot.trail),
        optimal_route=board.route(solution.policy) if routes and solution else (),
        label=None if board.is_maze else lambda cell: _label(board, cell),
        names=board.names,
    )
    if snapshot.maps is None:
        return scene
    knowledge = Knowledge(snapshot.maps, snapshot.step, solution and solution.values)
    numbers = knowledge.layer(overlay or VALUE) if overlay or close else None
    scene = replace(
        scene,
        numbers=None if numbers is None else board.spread(numbers, np.nan),
        tried=board.spread(knowledge.tried, 0),
        greedy_route=board.route(knowledge.greedy) if routes else (),
    )
    return _with_policy(scene, board, knowledge) if close or routes else scene


def _with_policy(scene: Scene, board: Board, knowledge: Knowledge) -> Scene:
    """The greedy actions of the states where the learner has acted: as arrows, or else by name."""
    acted, greedy = knowledge.acted, knowledge.greedy

    def choice(cell: Cell) -> str:
        state = board.state(cell)
        return board.action_name(greedy[state]) if state is not None and acted[state] else ""

    if not board.has_arrows:
        return replace(scene, choice=choice)
    ways = np.take_along_axis(board.directions, greedy[:, None], axis=1)[:, 0]
    ties = np.zeros(len(ways), np.int64)
    for q, directions in zip(knowledge.maps.q.T, board.directions.T, strict=True):
        ties |= (acted & (q == knowledge.values) & (directions >= 0)) << directions.clip(min=0)
    return replace(
        scene, policy=board.spread(np.where(acted, ways, -1), -1), ties=board.spread(ties, 0)
    )


def _label(board: Board, cell: Cell) -> str:
    state = board.state(cell)
    return "" if state is None else printable(board.world.state_name(state))
