"""The exact solution and the exact score."""

from dataclasses import replace
from functools import partial
from importlib.util import find_spec

import numpy as np

from mbrl_core import PAPER_METHODS, Schedule, load_maze, load_world, solve
from mbrl_core.maze.maze import Rewards
from mbrl_core.mdp.value_iteration import optimal_policy, value_iteration
from mbrl_core.run.warm_up import warm_up
from mbrl_core.world import scorer
from tests.benchmarks.figure import Figure
from tests.benchmarks.timing import SIDES, fresh_maze, learned, seconds
from tests.core.oracles import as_table


def discrete_dp(mdp):
    """The same problem for QuantEcon, in its sparse form. A terminal state loops for nothing."""
    from quantecon.markov import DiscreteDP
    from scipy.sparse import csr_matrix

    n = len(mdp.terminal)
    states, actions = np.divmod(np.arange(4 * n), 4)
    ends, odds = mdp.terminal[states], mdp.odds[actions]
    targets = np.where(ends[:, None], states[:, None], mdp.successor.reshape(-1, 4)[states])
    p = csr_matrix((odds.ravel(), (np.repeat(np.arange(4 * n), 4), targets.ravel())), (4 * n, n))
    r = np.where(ends, 0, (odds * mdp.reward.reshape(-1, 4)[states]).sum(axis=1))
    return DiscreteDP(r, p, mdp.discount, states, actions)


def against_quantecon(name, maze):
    mdp = maze.mdp
    problem = discrete_dp(mdp)
    # Policy iteration can swap tied actions for ever. Stopping it early only favours it.
    ways = [partial(problem.solve, "vi", max_iter=10**4), partial(problem.solve, "pi", max_iter=20)]
    ways += [partial(problem.solve, "mpi", max_iter=10**4, k=k) for k in (5, 10, 20, 50)]
    ours = seconds(lambda: optimal_policy(mdp, value_iteration(mdp)))
    yield Figure(f"solve {name}", ours * 1e3, "ms")
    theirs = min(seconds(way, repeat=2) for way in ways)
    yield Figure(f"solve {name}, against DiscreteDP's best", theirs / ours, "x", at_least=2)
    error = np.abs(ways[-1](epsilon=1e-7).v - value_iteration(mdp)).max()
    yield Figure(f"solve {name}, largest difference in value", error, "", at_most=1e-5)


def scoring_and_learning(maze, method, tests):
    """The mean seconds that an evaluation takes, and the learning before it."""
    run, every = learned(maze, method, 0), Schedule.for_world(maze).every
    learn = partial(run.advance, every)
    times = [(seconds(learn, repeat=1), seconds(run.score, repeat=1)) for _ in range(tests)]
    return np.mean(times, axis=0)[::-1]


def stencil_against_table(side):
    """What the special form of a maze's MDP is worth."""
    maze = fresh_maze(side)
    table, policy = as_table(maze), solve(maze).policy
    ours, general = (
        seconds(partial(scorer(world).score, policy.copy())) for world in (maze, table)
    )
    return Figure(f"score {side}x{side}: the stencil against a table", general / ours, "x")


def large_tables():
    for states in (10_000, 100_000):
        world = load_world(f"garnet:states={states},actions=5,branches=2")
        took = seconds(partial(solve.__wrapped__, world), repeat=2)
        yield Figure(f"solve and score a table of {states:,} states", took, "s")


def measure():
    warm_up(PAPER_METHODS)
    paper = load_maze("paper")
    if find_spec("quantecon"):
        yield from against_quantecon("50x50", paper)
        unscaled = replace(fresh_maze(200), discount=0.99, rewards=Rewards())
        yield from against_quantecon("200x200", unscaled)
    for side in SIDES:
        took = seconds(partial(solve.__wrapped__, fresh_maze(side)))
        yield Figure(f"solve and score {side}x{side}", took * 1e3, "ms")
    for method in PAPER_METHODS:
        scoring, _ = scoring_and_learning(paper, method, 50)
        yield Figure(f"score, {method}, paper", scoring * 1e3, "ms")
    yield from map(stencil_against_table, SIDES[1:3])
    yield from large_tables()
