"""Watkins's Q-learning (1989), which learns without a model.

A step from s with action a pays r and leads to s'. It moves Q(s, a) towards a target:

    Q(s, a) += rate * error,    error = r + discount * max of Q(s', .) - Q(s, a)        (Q1)

Nothing follows the end of an episode, so there the target is r alone. A pair's nth update has

    rate = alpha / (1 + decay * (n - 1))                                                (Q2)

The target does not depend on the next action, so any way of exploring will do: see
`q_explorers.py`. The greedy policy of Q is what gets evaluated.
"""

from typing import NamedTuple, Protocol

import numpy as np

from mbrl_core.agents.protocol import Insight, Task
from mbrl_core.arrays import Floats, Ints, Span, span
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
class QTable(NamedTuple):
    actions: Span
    q: Floats
    updates: Ints
    alpha: float
    decay: float
    discount: float

    @classmethod
    def filled(cls, task: Task, q: float, alpha: float, decay: float = 0.0) -> "QTable":
        pairs = task.n_states, task.n_actions
        updates = np.zeros(pairs, np.int64)
        return cls(
            span(task.n_actions), np.full(pairs, float(q)), updates, alpha, decay, task.discount
        )

    def learning_rate(self, state: int, action: int) -> float:
        """(Q2), for the pair's latest update."""
        return float(self.alpha / (1 + self.decay * (self.updates[state, action] - 1)))

    def td_update(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> float:
        """(Q1). Returns the error."""
        best = self.q[next_state, 0]
        for following in range(1, len(self.actions)):
            best = max(best, self.q[next_state, following])
        target = reward + (0.0 if terminated else self.discount * best)
        error: float = target - self.q[state, action]
        self.updates[state, action] += 1
        self.q[state, action] += self.learning_rate(state, action) * error
        return error


class QExplorer(Protocol):
    """Picks the actions. `exploit` learns from the world's own rewards."""

    def choose(self, exploit: QTable, state: int, rng: Rng) -> int: ...

    def learn(
        self, exploit: QTable, state: int, action: int, error: float, next_state: int, ended: bool
    ) -> None:
        """Catch up with a step whose exploitation target was off by `error`."""

    def show(self, exploit: QTable) -> Insight: ...


@jitable
class ModelFree(NamedTuple):
    exploit: QTable
    explorer: QExplorer
    rng: Rng
    model: None = None

    def act(self, state: int) -> int:
        return self.explorer.choose(self.exploit, state, self.rng)

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        error = self.exploit.td_update(state, action, reward, next_state, terminated)
        self.explorer.learn(self.exploit, state, action, error, next_state, terminated)

    def q_values(self) -> Floats:
        return self.exploit.q

    def insight(self) -> Insight:
        return self.explorer.show(self.exploit)
