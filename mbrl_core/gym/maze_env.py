"""A maze, or any other world, as a Gymnasium environment."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from mbrl_core.arrays import Floats
from mbrl_core.checks import whole_number
from mbrl_core.errors import InputError
from mbrl_core.maze.grid import WALL
from mbrl_core.world import NOTHING, World
from mbrl_core.worlds.opening import as_world
from mbrl_core.worlds.p_table import Transition

AGENT = "@"


class MazeEnv(gymnasium.Env[int, int]):
    """In a maze the state is `row * columns + column`, and actions 0 to 3 go north to west.

    Later grids come into force by the steps made in all episodes together, as in a `Run`, and a
    reset with a seed goes back to the first. Walling the agent in truncates its episode.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 10}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(self, maze: World | str | Path = "paper", render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"the only render mode is 'ansi', not {render_mode!r}")
        self.maze = as_world(maze)
        self.render_mode = render_mode
        self._changes = set(self.maze.change_steps)
        self._last_action = self.maze.n_actions - 1
        self._enter_stage(0)
        self.state = int(self._starts.states[0])
        self.observation_space = Discrete(self.maze.n_states)  # type: ignore[assignment]
        self.action_space = Discrete(self.maze.n_actions)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._enter_stage(0)
        self.state = self._draw_start()
        return self.state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        action = whole_number("the action", action, 0, self._last_action)
        mdp, state = self._mdp, self.state
        if mdp.terminal[state]:  # Stepping on without a reset begins the next episode.
            state = self._draw_start()
        branch = mdp.draw_branch(state, action, self.np_random.random())
        self.state = mdp.successor[branch]
        terminated, truncated = mdp.terminal[self.state], False
        self.steps += 1
        if self.steps in self._changes:
            self._enter_stage(self.steps)
            truncated = not terminated and self._mdp.terminal[self.state]
        return self.state, mdp.reward[branch], terminated, truncated, {}

    def render(self) -> Any:
        """The grid in force, as text, with @ for the agent. A world with no shape is one row."""
        if self.render_mode is None:
            return None
        marks, layout = self._stage.symbols.copy(), self._stage.layout
        marks[self.state] = ord(AGENT)
        cells = np.arange(len(marks))[None] if layout is None else layout.states
        codes = np.where(cells == NOTHING, np.uint8(ord(WALL)), marks[cells])
        return "".join(row.tobytes().decode() + "\n" for row in codes)

    @property
    def P(self) -> dict[int, dict[int, list[Transition]]]:  # noqa: N802 (Gymnasium's own name)
        """The transitions of the grid in force, as FrozenLake has them. It is built each time."""
        mdp = self._stage.mdp

        def transitions(state: int, action: int) -> list[Transition]:
            if mdp.terminal[state]:
                return [(1.0, state, 0.0, True)]
            return [(p, j, r, bool(mdp.terminal[j])) for j, p, r in mdp.outcomes(state, action)]

        states = range(len(mdp.terminal))
        return {s: {a: transitions(s, a) for a in range(self.maze.n_actions)} for s in states}

    @property
    def initial_state_distrib(self) -> Floats:
        return np.bincount(*self._starts, minlength=self.maze.n_states).astype(np.float64)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_mdp"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Memory views cannot be copied or pickled, so they are made anew."""
        vars(self).update(state)
        self._enter_stage(self.steps)

    def _draw_start(self) -> int:
        """Gymnasium's generator has the `uniform` that is asked of an `Rng`."""
        return int(self._starts.draw_start(self.np_random))  # type: ignore[arg-type]

    def _enter_stage(self, step: int) -> None:
        self.steps, self._stage = step, self.maze.at(step)
        mdp = self._stage.mdp
        # A memory view hands out plain Python numbers, several times faster than its array.
        views: dict[str, Any] = {
            name: field.data if field.ndim == 1 else field.tolist()
            for name, field in mdp._asdict().items()  # type: ignore[attr-defined]
            if type(field) is np.ndarray
        }
        self._mdp, self._starts = mdp._replace(**views), mdp.starts
