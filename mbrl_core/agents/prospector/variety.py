"""How varied the world is, learned from all pairs together.

In a Chinese restaurant process, a pair that has been tried n times shows a new outcome with chance

    alpha / (n + alpha)                                                                 (R1)

Setting the number of new outcomes on all retries equal to its expectation gives

    alpha = (1 + new outcomes) / (1 + sum over retries of 1 / (n + alpha))              (R2)

Without noise alpha falls towards 0, and one try of each pair is enough.
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable


@jitable
class Variety(NamedTuple):
    new_outcomes: Floats
    """The numerator of (R2)."""
    exposure: Floats
    """Its denominator."""
    squared_errors: Floats
    """Of rewards, about the mean of the same outcome of the same pair."""
    repeats: Floats
    """One more than the number of those errors."""

    @classmethod
    def prior(cls) -> "Variety":
        return cls(np.ones(1), np.ones(1), np.zeros(1), np.ones(1))

    def concentration(self) -> float:
        """alpha."""
        return float(self.new_outcomes[0] / self.exposure[0])

    def reward_deviation(self) -> float:
        """The standard deviation of a reward, given its outcome. In most worlds it is 0."""
        return math.sqrt(self.squared_errors[0] / self.repeats[0])

    def link_chance(self, model: Model, link: int, action: int) -> float:
        """The chance that the action takes this link. An unseen outcome gets half of (R1)."""
        tries, alpha = model.counts[model.links.source[link], action], self.concentration()
        taken = tries * model.links.probability[link, action]
        return float((taken if taken > 0 else alpha / 2) / (tries + alpha))

    def note_retry(self, model: Model, link: int, action: int, reward: float) -> None:
        """(R2), for a step that the model has yet to count."""
        tries = model.counts[model.links.source[link], action]
        if tries == 0:
            return
        self.exposure[0] += 1 / (tries + self.concentration())
        taken = tries * model.links.probability[link, action]
        if taken == 0:
            self.new_outcomes[0] += 1
        else:
            error = reward - model.links.reward[link, action]
            self.squared_errors[0] += error * error * taken / (taken + 1)
            self.repeats[0] += 1
