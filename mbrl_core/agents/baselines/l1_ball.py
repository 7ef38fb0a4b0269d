"""Optimism about where a pair leads, and Strehl and Littman's MBIE (2008), which rests on it.

With n the count of the pair (i, a), and P' . V the sum over j of P'(j) * V(j),

    Q(i, a) = R(i, a) + beta / sqrt(n) + discount * max of P' . V                       (O5)

The maximum is over all P' within an L1 distance b / sqrt(n) of the learned P. It is reached by
moving half of that distance to the best state, from the worst outcomes first.

This is another method than the paper's `mbie`, which is Wiering's: that one only ever favours
outcomes that it has seen.
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.baselines.bounds import Bounds
from mbrl_core.agents.baselines.optimism import Bonus, Optimist
from mbrl_core.agents.parts.backups import recomputed
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
def best_in_ball(
    model: Model, v: Floats, state: int, action: int, distance: float, best: float, end: float
) -> float:
    """The highest P' . v within an L1 distance of P.

    The best state is worth `best`, and an outcome that ends the episode is worth `end`. Compiled
    code has no room to sort the outcomes, so each round looks for the worst of those that are left.
    """
    links, to_move, total = model.links, distance / 2, 0.0
    emptied = -np.inf  # The outcomes that are worth this or less have lost all their probability.
    while True:
        worst, mass, mean = best, 0.0, 0.0  # The mass is that of the worst.
        for link in model.links_from(state):
            p = links.probability[link, action]
            value = end if links.terminal[link] else v[links.target[link]]
            if p > 0 and value > emptied:
                mean += p * value
                if value < worst:
                    worst, mass = value, p
                elif value == worst:
                    mass += p
        if mass >= to_move or worst == best:
            return total + mean + min(mass, to_move) * (best - worst)
        total += mass * best
        to_move, emptied = to_move - mass, worst


@jitable
class L1Backup(NamedTuple):
    """(O5)."""

    bounds: Bounds
    bonus: Bonus
    b: float
    best: Floats
    """The best state's value less v_max, in the bounds' units, so that it follows a new unit."""

    def best_value(self) -> float:
        return self.bounds.v_max() + float(self.best[0]) * self.bounds.unit()

    def q_value(self, model: Model, values: Values, state: int, action: int) -> float:
        count, bounds = model.counts[state, action], self.bounds
        if count == 0:
            return bounds.v_max()
        distance, best = self.b / math.sqrt(count), self.best_value()
        future = best_in_ball(model, values.propagated, state, action, distance, best, 0.0)
        reward: float = values.reward[state, action]
        return reward + self.bonus.after(count, bounds) + bounds.discount * future

    def q_after_change(
        self, model: Model, values: Values, link: int, action: int, change: float
    ) -> float:
        return recomputed(self, model, values, link, action)


@jitable
class L1Optimist(NamedTuple):
    """An optimist that also keeps track of the best state, which every backup depends on."""

    optimist: Optimist
    backup: L1Backup
    period: int
    """The steps between two looks at all states."""

    def choose(self, model: Model, exploit: Values, state: int, rng: Rng) -> int:
        return self.optimist.choose(model, exploit, state, rng)

    def learn(self, model: Model, exploit: Values, state: int, action: int, change: float) -> None:
        optimist, backup = self.optimist, self.backup
        optimist.learn(model, exploit, state, action, change)
        if backup.b > 0 and model.clock[0] % self.period == 0:
            best = max(optimist.planner.values.v)
            threshold = optimist.planner.threshold.in_force(model.seen)
            if threshold.is_exceeded(abs(best - backup.best_value()), best):
                backup.best[0] = (best - backup.bounds.v_max()) / backup.bounds.unit()
                optimist.plan_afresh(model)

    def show(self, exploit: Values) -> Insight:
        return self.optimist.show(exploit)
