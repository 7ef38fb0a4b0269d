"""Slow and obvious ways to the answers, which share no code with the core."""

import numpy as np
from hypothesis import strategies as st

from mbrl_core import TableWorld
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Maze

STEPS = {0: (-1, 0), 1: (0, 1), 2: (1, 0), 3: (0, -1)}


def dense_world(maze):
    """P[a, s, t] and R[a, s] from the rules of section 5, and which states end an episode."""
    rows = maze.grid.rows
    height, width, pay = len(rows), len(rows[0]), maze.rewards
    entering = {"~": pay.penalty, "G": pay.goal, "F": pay.lesser_goal, "H": pay.pit}
    p, r = np.zeros((4, height * width, height * width)), np.zeros((4, height * width))
    for (row, column), action, move in (
        (cell, a, m) for cell in np.ndindex(height, width) for a in STEPS for m in STEPS
    ):
        if rows[row][column] in "#GFH":
            continue
        chance = maze.noise / 4 + (1 - maze.noise) * (action == move)
        y, x = row + STEPS[move][0], column + STEPS[move][1]
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#":
            reward = entering.get(rows[y][x], pay.step)
        else:
            y, x, reward = row, column, pay.bump
        p[action, row * width + column, y * width + x] += chance
        r[action, row * width + column] += chance * reward
    return p, r, np.array([symbol in "GFH" for symbol in "".join(rows)])


def policy_iteration(p, r, discount):
    states, policy = np.arange(p.shape[1]), np.zeros(p.shape[1], int)
    while True:
        v = np.linalg.solve(np.eye(len(states)) - discount * p[policy, states], r[policy, states])
        q = r + discount * p @ v
        better = q.max(axis=0) > q[policy, states] + 1e-9
        if not better.any():
            return v
        policy = np.where(better, q.argmax(axis=0), policy)


def score_by_backward_induction(maze, policy):
    p, r, ends = dense_world(maze)
    states, start = np.arange(len(ends)), "".join(maze.grid.rows).index("S")
    p, r, to_go = p[policy, states], r[policy, states], np.zeros(len(ends))
    for _ in range(maze.test_steps):
        to_go = r + p @ np.where(ends, to_go[start], to_go)
    return to_go[start]


def random_maze(seed, height, width, **settings):
    random = np.random.default_rng(seed)
    cells = random.choice(list(".~#HF"), height * width, p=[0.64, 0.15, 0.15, 0.03, 0.03])
    cells[random.choice(height * width, 2, replace=False)] = ["S", "G"]
    return Maze(Grid(tuple(map("".join, cells.reshape(height, width)))), **settings)


small_mazes = st.builds(
    random_maze,
    st.integers(0, 10**6),
    st.integers(1, 7),
    st.integers(2, 9),
    noise=st.sampled_from([0.0, 0.1, 0.4, 1.0]),
    discount=st.sampled_from([0.5, 0.9, 0.99]),
    test_steps=st.sampled_from([1, 7, 200]),
)


def as_table(maze):
    mdp = maze.mdp
    ends, start = np.flatnonzero(mdp.terminal), int(mdp.starts.states[0])
    settings = {"discount": maze.discount, "test_steps": maze.test_steps}
    return TableWorld.from_transitions(mdp.transitions(), start=start, terminal=ends, **settings)


def dense_table(world):
    """P[a, s, t], R[a, s] and the start's distribution, from a world's transitions."""
    rows, n = world.mdp.transitions(), world.n_states
    p, r, start = np.zeros((world.n_actions, n, n)), np.zeros((world.n_actions, n)), np.zeros(n)
    np.add.at(p, (rows.action, rows.state, rows.next_state), rows.probability)
    np.add.at(r, (rows.action, rows.state), rows.probability * rows.reward)
    start[world.mdp.starts.states] = world.mdp.starts.odds
    return p, r, start


def start_value(world, chances):
    """Of the policy that takes action a in state s with `chances[s, a]`, by a linear system."""
    p, r, start = dense_table(world)
    chain = np.einsum("sa,ast->st", chances, p)
    return start @ np.linalg.solve(
        np.eye(len(start)) - world.discount * chain, (chances * r.T).sum(1)
    )


def total_reward(world, steps, policy=None):
    """Of the policy or else the best, restarting at each end, by backward induction."""
    (p, r, start), ends = dense_table(world), world.mdp.terminal
    to_go = np.zeros(len(start))
    for _ in range(steps):
        q = r + p @ np.where(ends, start @ to_go, to_go)
        to_go = q.max(axis=0) if policy is None else q[policy, np.arange(len(start))]
    return start @ to_go


def random_table(seed, n_states, n_actions, ends, **settings):
    """Two outcomes a pair, two starts, and perhaps a last state that ends the episode."""
    random = np.random.default_rng(seed)
    state, action, _ = np.indices((n_states, n_actions, 2)).reshape(3, -1)
    following = random.integers(n_states + ends, size=len(state))
    chances = random.dirichlet([1, 1], n_states * n_actions).ravel()
    start = np.bincount(random.integers(n_states, size=2), [0.3, 0.7], n_states + ends)
    columns = state, action, following, chances, random.normal(size=len(state))
    return TableWorld.from_transitions(
        columns, n_states=n_states + ends, start=start, terminal=[n_states] * ends, **settings
    )


small_tables = st.builds(
    random_table,
    st.integers(0, 10**6),
    st.integers(1, 9),
    st.integers(1, 4),
    st.booleans(),
    discount=st.sampled_from([0.0, 0.5, 0.95, 0.999, 0.999999]),
    test_steps=st.sampled_from([1, 7, 200]),
)
