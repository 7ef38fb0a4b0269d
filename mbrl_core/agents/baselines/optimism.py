"""Optimism in the face of uncertainty: R-max, MBIE-EB, OIM and UCBVI.

Each plans on the learned model as if what is little known were good, and follows that plan. Let n
be the count of the pair (i, a), and v_max as in `bounds.py`. An untried pair is worth v_max. With
the plain backup B = R(i, a) + discount * sum over j of P(j | i, a) * V(j), any other is worth

    Q = v_max until n = m, and then B             R-max: Brafman and Tennenholtz, 2002  (O1)
    Q = B + beta / sqrt(n)                        MBIE-EB: Strehl and Littman, 2008     (O2)
    Q = (n * B + visits * v_max) / (n + visits)   OIM: Szita and Lorincz, 2008          (O3)
    Q = min(B + bonus, v_max)                     UCBVI: Azar, Osband and Munos, 2017   (O4)

UCBVI's bonus is scale * (deviation / sqrt(n) + unit / (1 - discount) / n). The deviation is the
unit, or in Bernstein's form the standard deviation of R + discount * V under P.

Prioritized sweeping keeps Q at the solution after every step. On a small world that is full
planning, and on a large one it bounds the work of a step.
"""

import math
from typing import NamedTuple

from mbrl_core.agents.baselines.bounds import Bounds
from mbrl_core.agents.parts.action_rules import greedy
from mbrl_core.agents.parts.backups import Bellman, recomputed
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.sweeping import Planner
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
class Bonus(NamedTuple):
    """beta / sqrt(n). Beta is given as it is or in the bounds' units, and the other field is 0."""

    beta: float
    units: float

    def after(self, count: float, bounds: Bounds) -> float:
        return (self.beta + self.units * bounds.unit()) / math.sqrt(count)


@jitable
class OptimisticBackup(NamedTuple):
    """(O1), (O2) and (O3) in one rule. The defaults switch each one's term off."""

    bellman: Bellman
    bounds: Bounds
    m: int = 1
    bonus: Bonus = Bonus(0.0, 0.0)
    visits: float = 0.0

    def q_value(self, model: Model, values: Values, state: int, action: int) -> float:
        count, v_max = model.counts[state, action], self.bounds.v_max()
        if count < self.m:
            return v_max
        q = self.bellman.q_value(model, values, state, action)
        q += self.bonus.after(count, self.bounds)
        return q + (v_max - q) * float(self.visits / (count + self.visits))

    def q_after_change(
        self, model: Model, values: Values, link: int, action: int, change: float
    ) -> float:
        count = model.counts[model.links.source[link], action]
        weight = 0.0 if count < self.m else count / (count + self.visits)  # That of B in Q.
        return self.bellman.q_after_change(model, values, link, action, weight * change)


@jitable
class UcbviBackup(NamedTuple):
    """(O4)."""

    bellman: Bellman
    bounds: Bounds
    scale: float
    is_bernstein: bool

    def q_value(self, model: Model, values: Values, state: int, action: int) -> float:
        count, bounds = float(model.counts[state, action]), self.bounds
        if count == 0:
            return bounds.v_max()
        mean, deviation = self.bellman.q_value(model, values, state, action), bounds.unit()
        if self.is_bernstein:
            variance = 0.0
            for link in model.links_from(state):
                error = model.gain(values.propagated, bounds.discount, link, action) - mean
                variance += model.links.probability[link, action] * error * error
            deviation = math.sqrt(variance)
        bonus = deviation / math.sqrt(count) + bounds.value_unit() / count
        return min(mean + self.scale * bonus, bounds.v_max())

    def q_after_change(
        self, model: Model, values: Values, link: int, action: int, change: float
    ) -> float:
        return recomputed(self, model, values, link, action)


@jitable
class Optimist(NamedTuple):
    """Plans with the world's own rewards and an optimistic backup, and follows that greedily."""

    planner: Planner
    bounds: Bounds
    """The backup's own."""

    def choose(self, model: Model, exploit: Values, state: int, rng: Rng) -> int:
        return greedy(self.planner.values.q, state, model.actions, rng)

    def learn(self, model: Model, exploit: Values, state: int, action: int, change: float) -> None:
        self.planner.values.reward[state, action] = exploit.reward[state, action]
        if self.bounds.adapt_to_pair(model, state, action):
            self.start_over(model)
        self.planner.update(model, state, action)

    def start_over(self, model: Model) -> None:
        """Drop all values, which were in the old unit."""
        values = self.planner.values
        values.v[:] = values.propagated[:] = self.bounds.v_max()
        self.planner.drop_queue()
        self.plan_afresh(model)

    def plan_afresh(self, model: Model) -> None:
        """Sweep from every state, as something has changed that all backups depend on."""
        for state in range(len(self.planner.values.v)):
            self.planner.mark_stale(model, state)

    def show(self, exploit: Values) -> Insight:
        q = self.planner.values.q
        return Insight(q, "optimistic value", upper=q)
