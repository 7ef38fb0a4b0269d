"""The noisy world of section 5, built from a maze, and a policy's way through it."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mbrl_core.arrays import Ints, span
from mbrl_core.maze.grid import GOAL, LESSER_GOAL, MOVES, PENALTY, PIT, START, TERMINALS, WALL
from mbrl_core.maze.paths import sealed_off
from mbrl_core.mdp.grid_mdp import N_MOVES, GridMDP
from mbrl_core.mdp.mdp import Starts, paid_rewards
from mbrl_core.mdp.value_iteration import optimal_policy, value_iteration
from mbrl_core.world import Cell, scorer, solve

if TYPE_CHECKING:
    from mbrl_core.maze.maze import Maze

AGREEMENT = 0.02
"""The score suits a maze if no policy beats the optimal one's by more than this share."""


@lru_cache(maxsize=4)
def maze_mdp(maze: "Maze") -> GridMDP:
    """The MDP of the maze's first grid.

    Every cell is a state, so that the numbers stay the same when walls change. Walls and the
    cells they seal off count as terminal: no move enters one, solving spends no time on them, and
    an agent that a change leaves in one starts again.
    """
    grid, rewards = maze.grid, maze.rewards
    rows, columns = grid.shape
    entering = np.full(rows * columns, float(rewards.step))
    special = {PENALTY: rewards.penalty, GOAL: rewards.goal, LESSER_GOAL: rewards.lesser_goal}
    for symbol, reward in {**special, PIT: rewards.pit}.items():
        entering[grid.mask(symbol).ravel()] = reward

    states = np.arange(rows * columns)[:, None]
    walls = np.pad(grid.mask(WALL), 1, constant_values=True)
    ahead = [walls[1 + down :, 1 + right :][:rows, :columns].ravel() for down, right in MOVES]
    bumps = np.stack(ahead, axis=1)
    successor = np.where(bumps, states, states + [grid.state(move) for move in MOVES])
    return GridMDP(
        actions=span(N_MOVES),
        columns=columns,
        successor=successor.astype(np.uint32).ravel(),
        reward=np.where(bumps, float(rewards.bump), entering[successor]).ravel(),
        # With probability `noise`, a move drawn from all four replaces the chosen one.
        odds=(1 - maze.noise) * np.eye(N_MOVES) + maze.noise / N_MOVES,
        terminal=(grid.mask(WALL + TERMINALS) | sealed_off(grid)).ravel(),
        starts=Starts.of(grid.mask(START).ravel().astype(np.float64)),
        discount=float(maze.discount),
    )


@lru_cache(maxsize=64)
def score_agrees_with_value(maze: "Maze") -> bool:
    """Whether a share of the paper's score tells how near a policy is to the optimum.

    Getting nowhere must earn nothing. The optimum must earn more than wandering costs, or shares
    of it run to thousands of percent below 0. And it must earn the most. To see that, charge each
    step the optimum's reward per step: a policy that earns faster then has the highest total.
    """
    mdp, optimal = maze.mdp, solve(maze).score
    wandering = abs(maze.rewards.step) * maze.test_steps
    if optimal <= wandering or paid_rewards(mdp, ending=False).max() > 0:
        return False
    hardly_discounted = max(maze.discount, 1 - 1 / (10 * maze.n_states + 1000))
    charged = mdp._replace(
        reward=mdp.reward - optimal / maze.test_steps, discount=hardly_discounted
    )
    quickest = optimal_policy(charged, value_iteration(charged))
    return scorer(maze).score(quickest) <= (1 + AGREEMENT) * optimal


def route(maze: "Maze", policy: Ints) -> list[Cell]:
    """Where the policy leads without noise: from the start to a terminal cell, or into a loop."""
    mdp = maze.mdp
    visited: dict[int, None] = {}
    state = int(mdp.starts.states[0])
    while state not in visited:
        visited[state] = None
        if not mdp.terminal[state]:
            state = int(mdp.successor[N_MOVES * state + policy[state]])
    return [maze.grid.cell(state) for state in visited]
