"""A value function over the learned model."""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable


@jitable
class Values(NamedTuple):
    reward: Floats
    """The expected immediate reward of each pair: the world's, or an exploration reward."""
    q: Floats
    v: Floats
    propagated: Floats
    """Each state's value when it was last passed on."""

    @classmethod
    def initial(cls, n_states: int, n_actions: int, q: float = 0.0) -> "Values":
        """Untried pairs are worth `q`. The paper's 0 is optimistic while steps cost something."""
        pairs, q = (n_states, n_actions), float(q)
        v = np.full(n_states, q)
        return cls(np.zeros(pairs), np.full(pairs, q), v, v.copy())

    def average_in(self, model: Model, state: int, action: int, reward: float) -> None:
        """Keep R(i, a) at the mean of its rewards, the last of which the model has just counted."""
        error = reward - self.reward[state, action]
        self.reward[state, action] += error / model.counts[state, action]

    def pending(self, state: int) -> float:
        """The size of the change that the state's predecessors have yet to see."""
        return float(abs(self.v[state] - self.propagated[state]))

    def maximise(self, model: Model, state: int) -> None:
        """V(i) = max over a of Q(i, a)."""
        best = self.q[state, 0]
        for action in range(1, len(model.actions)):
            best = max(best, self.q[state, action])
        self.v[state] = best
