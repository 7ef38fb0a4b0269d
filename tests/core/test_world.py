import numpy as np
import pytest
from hypothesis import given, settings

from mbrl_core import (
    InputError,
    Run,
    generate_maze,
    jit,
    load_maze,
    policy_rows,
    read_maze,
    score_policy,
    solve,
)
from mbrl_core.maze.dynamics import maze_mdp, route
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Maze
from mbrl_core.run.curve import NO_EVALUATIONS
from tests.core.oracles import (
    as_table,
    dense_world,
    policy_iteration,
    random_maze,
    score_by_backward_induction,
    small_mazes,
)


def test_the_papers_maze_has_the_known_value_and_score():
    solution = solve(load_maze("paper"))
    assert solution.start_value == pytest.approx(254.291, abs=5e-4)
    assert solution.score == pytest.approx(7587.75, abs=5e-3)


def test_a_corridor_without_noise_has_its_closed_form():
    maze = Maze(Grid(("S.~G",)), noise=0.0, discount=0.5, test_steps=10)
    solution = solve(maze)
    assert solution.start_value == pytest.approx(-1 - 10 / 2 + 1000 / 4)
    assert solution.score == 3 * 989 - 1
    assert policy_rows(maze.grid, solution.policy) == [">>>G"]
    assert route(maze, solution.policy) == [(0, 0), (0, 1), (0, 2), (0, 3)]


def test_sealed_cells_take_no_part_but_those_behind_a_goal_do():
    maze = Maze(Grid(("SG..#..",)))
    assert maze_mdp(maze).terminal.tolist() == [0, 1, 0, 0, 1, 1, 1]
    assert policy_rows(maze.grid, solve(maze).policy)[0].startswith(">G<<#")


def test_a_route_stops_where_it_would_loop():
    assert route(read_maze("S..G"), np.array([1, 3, 1, 1])) == [(0, 0), (0, 1)]


def test_the_intended_move_happens_92_5_percent_of_the_time():
    outcomes = maze_mdp(read_maze("S~\n.G")).outcomes(0, 1)
    assert np.allclose(outcomes, [(1, 0.925, -10), (0, 0.05, -2), (2, 0.025, -1)])


@settings(max_examples=60)
@given(small_mazes)
def test_value_iteration_agrees_with_policy_iteration(maze):
    p, r, _ = dense_world(maze)
    expected, solution = policy_iteration(p, r, maze.discount), solve(maze)
    solved = ~maze_mdp(maze).terminal
    assert solution.start_value == pytest.approx(expected[maze.mdp.starts.states[0]], abs=1e-6)
    assert solution.values[solved] == pytest.approx(expected[solved], abs=1e-6)
    chosen = (r + maze.discount * p @ expected)[solution.policy, np.arange(len(expected))]
    assert chosen[solved] == pytest.approx(expected[solved], abs=1e-6)


@settings(max_examples=60)
@given(small_mazes)
def test_the_score_of_any_policy_agrees_with_backward_induction(maze):
    policy = np.random.default_rng(0).integers(4, size=maze.grid.codes.size)
    for tested in policy, solve(maze).policy:
        expected = score_by_backward_induction(maze, tested)
        assert score_policy(maze, tested) == pytest.approx(expected, rel=1e-7, abs=1e-4)


@pytest.mark.parametrize("shape", [(6, 170), (170, 6), (30, 31)])
def test_the_score_holds_where_only_part_of_the_maze_is_in_play(shape):
    maze = random_maze(1, *shape, test_steps=300)
    policy = solve(maze).policy.copy()
    policy[::7] = 2
    expected = score_by_backward_induction(maze, policy)
    assert score_policy(maze, policy) == pytest.approx(expected, rel=1e-7)


def test_the_scores_of_a_learning_agent_agree_with_those_of_the_maze_as_a_table():
    maze = generate_maze(70, 70, seed=3)
    table, run = as_table(maze), Run(maze, "frequency", schedule=NO_EVALUATIONS)
    for _ in range(6):  # Its policies are trapped at first, and then reach a goal.
        run.advance(12_000)
        expected = score_policy(table, run.policy())
        assert run.score() == pytest.approx(expected, abs=1e-7 * solve(maze).score)


def test_an_episode_is_the_same_to_the_bit_in_plain_python():
    maze = random_maze(2, 9, 19)
    compiled = maze.mdp.follow_episode(solve(maze).policy.copy(), 40, 1e-9)
    with jit.interpreted():
        plain = maze.mdp.follow_episode(solve(maze).policy.copy(), 40, 1e-9)
    assert all(map(np.array_equal, compiled, plain))


def test_the_exact_score_agrees_with_sampling():
    maze = load_maze("paper")
    mdp, solution, random = maze_mdp(maze), solve(maze), np.random.default_rng(0)
    states, totals = np.full(2000, mdp.starts.states[0]), np.zeros(2000)
    for _ in range(maze.test_steps):
        slips = random.random(2000) < maze.noise
        moves = np.where(slips, random.integers(4, size=2000), solution.policy[states])
        totals += mdp.reward[4 * states + moves]
        states = mdp.successor[4 * states + moves]
        states = np.where(mdp.terminal[states], mdp.starts.states[0], states)
    assert abs(totals.mean() - solution.score) < 4 * totals.std() / np.sqrt(2000)


@pytest.mark.parametrize("policy", [[0], [0, 1, 4], [0, -1, 0], [0, 0.5, 1]])
def test_a_policy_that_does_not_fit_is_refused(policy):
    with pytest.raises(InputError, match="each of 3 states"):
        score_policy(read_maze("S.G"), policy)
