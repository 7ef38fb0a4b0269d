"""Gymnasium's environments that publish their transitions, as worlds."""

import ast
import re
import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from mbrl_core.errors import InputError
from mbrl_core.maze.grid import FREE, GOAL, MOVES, PIT, START
from mbrl_core.maze.maze import to_one_digit
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.world import Floorplan
from mbrl_core.worlds.p_table import world_from_table
from mbrl_core.worlds.table import TableWorld

PREFIX = "gym:"
DISCOUNT = 0.99
TRIES_ON_ICE = 500
"""Of each pair. A slippery lake's one reward is found far more slowly than most worlds' are."""

_DIRECTIONS = ("up", "right", "down", "left")
_ACTIONS = {
    "FrozenLakeEnv": ("left", "down", "right", "up"),
    "CliffWalkingEnv": _DIRECTIONS,
    "TaxiEnv": ("south", "north", "east", "west", "pick up", "drop off"),
}
_HARMLESS = {"TimeLimit", "OrderEnforcing", "PassiveEnvChecker", "RecordEpisodeStatistics"}


def world_from_env(env: Any, discount: float = DISCOUNT) -> TableWorld:
    """The world of an environment's `P` and `initial_state_distrib`. It has no time limit."""
    if (bare := getattr(env, "unwrapped", None)) is None:
        raise InputError(f"expected an environment, from gymnasium.make, not {env!r:.60}")
    table, start = (getattr(bare, name, None) for name in ("P", "initial_state_distrib"))
    if table is None or start is None:
        lacking = "P" if table is None else "initial_state_distrib"
        raise InputError(f"{bare} has no {lacking}, so its values cannot be computed")
    name = PREFIX + (env.spec.id if env.spec else type(bare).__name__)
    world = _shaped(world_from_table(table, start=start, discount=discount, name=name), bare)
    untold = _untold(env)
    notices = [f"its table leaves out {what}, so no value or run here is exact" for what in untold]
    if limit := env.spec and env.spec.max_episode_steps:
        notices.append(f"episodes are not cut off at Gymnasium's time limit of {limit:,} steps")
    return replace(world, is_exact=not untold, notices=tuple(notices))


def gym_world(text: str, discount: float | None, imports: bool) -> TableWorld:
    """The world that a text such as `gym:FrozenLake-v1:is_slippery=False` names."""
    head, equals, tail = text.removeprefix(PREFIX).partition("=")
    name, _, key = head.rpartition(":") if equals else (head, "", "")
    if ":" in name and not imports:
        raise InputError("this would import a module: type it in a command, or pass imports=True")
    arguments = _arguments(key + equals + tail)
    try:
        import gymnasium
    except ImportError:
        raise InputError("needs Gymnasium: install mbrl-maze with its `gym` extra") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            env = gymnasium.make(name, **arguments)
    except Exception as error:  # Each environment refuses its arguments in its own way.
        raise InputError(f"Gymnasium cannot make it: {error!s:.300}") from None
    with env:
        world = world_from_env(env, DISCOUNT if discount is None else discount)
    return replace(world, name=text)


def _arguments(text: str) -> dict[str, Any]:
    """A value is a Python literal, or else text."""
    parts = re.split(r"(?:^|,)\s*(\w+)\s*=", text)[1:]
    return {key: _value(value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)}


def _value(text: str) -> Any:
    try:
        return ast.literal_eval(text.title() if text.lower() in ("true", "false") else text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def _untold(env: Any) -> list[str]:
    """What happens in the environment and is not in its table."""
    untold = ["the fickle passenger"] if getattr(env.unwrapped, "fickle_passenger", False) else []
    if getattr(getattr(env.unwrapped, "maze", None), "change_steps", ()):
        untold.append("the changes of the maze")
    while env is not env.unwrapped:
        if type(env).__name__ not in _HARMLESS:
            untold.append(f"what {type(env).__name__} does")
        env = env.env
    return untold


def _shaped(world: TableWorld, env: Any) -> TableWorld:
    """With names for the actions, and a grid, where the environment is one that we know."""
    kind = type(env).__name__
    actions = _ACTIONS.get(kind, ())
    if len(actions) != world.n_actions:
        return world
    world = replace(world, actions=actions)
    if kind == "FrozenLakeEnv":
        marks = np.char.replace(env.desc.astype(str), "F", FREE)
        world = replace(world, steps=to_one_digit(TRIES_ON_ICE * world.acting_pairs))
    elif kind == "CliffWalkingEnv":
        marks = np.full(env.shape, FREE)
        marks[-1, 0], marks[-1, 1:], marks[-1, -1] = START, PIT, GOAL
    else:
        return world
    directions = [_DIRECTIONS.index(action) for action in actions]
    cells = np.arange(marks.size).reshape(marks.shape)
    return replace(
        world,
        marks="".join(marks.ravel()),
        floorplan=Floorplan(cells, np.tile(directions, (marks.size, 1))),
        grid=Geometry(marks.shape[0], marks.shape[1], tuple(MOVES[way] for way in directions)),
    )
