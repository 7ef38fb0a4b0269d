"""Compiling ahead of need, on a tiny world of the same kind as the real one."""

from collections.abc import Iterable
from contextlib import suppress

from mbrl_core.agents.methods import Method, MethodLike, parse_method
from mbrl_core.errors import AgentError
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Maze
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.run.run import Run
from mbrl_core.world import World, best_total, solve
from mbrl_core.worlds.table import TableWorld

Piece = Method | None
"""What is compiled in one go: a method's learning, or with None the evaluating of policies."""


def warm_up(methods: Iterable[MethodLike], world: World | None = None) -> None:
    """Compile all that these methods and evaluating need, or load it. By default, for mazes."""
    for piece in [None, *map(parse_method, methods)]:
        warm_up_piece(piece, miniature(world))


def warm_up_piece(piece: Piece, small: World) -> None:
    if piece is None:
        solve.__wrapped__(small)
        best_total.__wrapped__(small)(1)
    elif piece.is_compiled:
        with suppress(AgentError):  # A user's parts are at fault. Their own run will say so.
            Run(small, piece).advance()


def miniature(world: World | None) -> World:
    """Compiled code depends on the MDP's form and its number of actions, not on its size."""
    if world is None or isinstance(world, Maze):
        return Maze(Grid(("SG",)))
    rows = [(0, action, 1, 1, 1) for action in range(world.n_actions)]
    grid = world.geometry and Geometry(1, 2, world.geometry.moves)
    return TableWorld.from_transitions(list(zip(*rows, strict=True)), terminal=[1], grid=grid)
