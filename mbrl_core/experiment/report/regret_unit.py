"""The unit in which regrets on different worlds are compared: the regret of acting at random.

Like regret itself, it does not depend on where the rewards have their zero. The best total does,
and is near 0 in a maze whose goal only just repays the way there.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt

import numpy as np

from mbrl_core.experiment.results import Problem, Results
from mbrl_core.mdp.mdp import MDP
from mbrl_core.mdp.score import Scorer

MOST_STEPS = 10_000
MOST_WORK = 50_000_000
"""Branches times steps for which a random walk is followed."""


def regret_units(results: Results, problems: Sequence[Problem]) -> dict[str, float]:
    """By label, of the worlds whose runs kept their regret.

    Where acting at random is as good as anything, regret is only luck. So the unit is at least
    the spread that luck gives a total.
    """
    best = {run.maze: run.reward + run.regret for run in results.runs if run.regret is not None}
    walks = {p.label: _random_total_and_luck(p) for p in problems if p.label in best}
    return {label: max(best[label] - total, luck) or 1 for label, (total, luck) in walks.items()}


@lru_cache(maxsize=1024)
def _random_total_and_luck(problem: Problem) -> tuple[float, float]:
    """Luck is the root of the sum of squared rewards. As in regret, each stage starts afresh."""
    world, budget = problem.world, problem.schedule.steps
    total = squares = 0.0
    for since, until in pairwise([0, *(s for s in world.change_steps if s < budget), budget]):
        walk = world.at(since).mdp.at_random()
        total += _expected_total(walk, until - since)
        squares += _expected_total(walk._replace(reward=walk.reward**2), until - since)
    return total, sqrt(max(squares, 0))


def _expected_total(walk: MDP, steps: int) -> float:
    """The steps that are not followed earn the mean of the later half of those that are."""
    followed = min(steps, MOST_STEPS, max(1, MOST_WORK // len(walk.successor)))
    policy = np.zeros(len(walk.terminal), np.int64)
    rewards = Scorer(walk, followed).rewards_by_step(policy, followed)
    return float(rewards.sum() + (steps - followed) * rewards[followed // 2 :].mean())
