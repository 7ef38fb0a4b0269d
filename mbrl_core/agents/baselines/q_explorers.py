"""Three ways for Q-learning to explore, in the notation of `model_free.py`.

*Undirected* exploration follows Q, with some randomness.

*Directed* exploration (section 1) learns a second table by (Q1), from exploration rewards in place
of the world's, and follows it greedily. Those rewards are costs, so an end that was worth 0 would
be the best place to go. For this table an end leads to where the last episode began.

Kaelbling's *Interval Estimation* (1993) follows the highest upper bound on Q. Q is a mean of
targets in which older ones fade by the learning rate, so their number and spread fade likewise:

    n        <- (1 - rate) * n + 1                                                      (Q3)
    variance <- variance + (error^2 - variance) / n                                     (Q4)
    upper     = Q + z * sqrt(variance / n)                                              (Q5)
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.baselines.model_free import QTable
from mbrl_core.agents.parts.action_rules import ActionRule, greedy
from mbrl_core.agents.parts.exploration_rewards import ExplorationReward
from mbrl_core.agents.protocol import Insight
from mbrl_core.arrays import Flags, Floats, Ints
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
class UndirectedQ(NamedTuple):
    rule: ActionRule

    def choose(self, exploit: QTable, state: int, rng: Rng) -> int:
        return self.rule.choose(exploit.q, state, exploit.actions, rng)

    def learn(
        self, exploit: QTable, state: int, action: int, error: float, next_state: int, ended: bool
    ) -> None:
        pass

    def show(self, exploit: QTable) -> Insight:
        return Insight(exploit.q)


@jitable
class DirectedQ(NamedTuple):
    table: QTable
    reward: ExplorationReward
    latest: Floats
    """Each pair's newest exploration reward."""
    clock: Ints
    start: Ints
    """Where the latest episode began."""
    has_ended: Flags

    @classmethod
    def of(cls, table: QTable, reward: ExplorationReward) -> "DirectedQ":
        clock, start = np.zeros((2, 1), np.int64)
        return cls(table, reward, np.zeros_like(table.q), clock, start, np.ones(1, np.bool_))

    def choose(self, exploit: QTable, state: int, rng: Rng) -> int:
        return greedy(self.table.q, state, exploit.actions, rng)

    def learn(
        self, exploit: QTable, state: int, action: int, error: float, next_state: int, ended: bool
    ) -> None:
        self.clock[0] += 1
        reward = self.reward.replacing(self.latest[state, action], self.clock[0])
        self.latest[state, action] = reward
        if self.has_ended[0]:
            self.start[0] = state
        self.has_ended[0] = ended
        self.table.td_update(state, action, reward, self.start[0] if ended else next_state, False)

    def show(self, exploit: QTable) -> Insight:
        return Insight(self.table.q, "exploration value", exploration=self.table.q)


@jitable
class IntervalQ(NamedTuple):
    z: float
    upper: Floats
    n: Floats
    variance: Floats
    untried_first: bool
    """Or else an untried pair keeps the upper bound that it was given."""

    @classmethod
    def of(cls, exploit: QTable, z: float, v_max: float | None) -> "IntervalQ":
        zeros = np.zeros_like(exploit.q)
        upper = exploit.q.copy() if v_max is None else zeros + v_max
        return cls(z, upper, zeros, zeros.copy(), untried_first=v_max is None)

    def choose(self, exploit: QTable, state: int, rng: Rng) -> int:
        choice, untried = 0, 0
        if self.untried_first:  # A pair without a try has an interval without an end.
            for action in range(len(exploit.actions)):
                if self.n[state, action] == 0:
                    untried += 1
                    choice = action if rng.below(untried) == 0 else choice
        return choice if untried else greedy(self.upper, state, exploit.actions, rng)

    def learn(
        self, exploit: QTable, state: int, action: int, error: float, next_state: int, ended: bool
    ) -> None:
        """(Q3) to (Q5)."""
        n = (1 - exploit.learning_rate(state, action)) * self.n[state, action] + 1
        variance = self.variance[state, action]
        variance += (error * error - variance) / n
        self.n[state, action], self.variance[state, action] = n, variance
        self.upper[state, action] = exploit.q[state, action] + self.z * math.sqrt(variance / n)

    def show(self, exploit: QTable) -> Insight:
        return Insight(self.upper, "upper bound", upper=self.upper)
