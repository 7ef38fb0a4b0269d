"""UCRL2 (Jaksch, Ortner and Auer, 2010): the most reward per step, in the best plausible world.

With rewards scaled to 0..1, n the count of the pair (i, a), and S states and A actions at step t:

    bonus    = scale * sqrt(7 ln(2 S A t / delta) / 2n)                                 (U1)
    distance = radius * sqrt(14 S ln(2 A t / delta) / n)                                (U2)
    Q(i, a)  = min(R(i, a) + bonus, 1) + max of P' . V                                  (U3)

The maximum is over all P' within that L1 distance of the learned P: see `l1_ball.py`. Iterating
(U3) is their *extended value iteration*. The published rule has a scale and a radius of 1.

Nothing is discounted, so V grows without end, and only its differences are kept. Iteration stops
when all states gain the same, to within 1 / sqrt(t). A new plan is due when a count has doubled.
An end leads back to the start.

The best state is the best of those visited. A state that cannot be reached, such as a wall, would
stay the best for ever, and the agent would never stop looking for a way there.
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.baselines.l1_ball import best_in_ball
from mbrl_core.agents.parts.model import END, Model
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight, Task
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng

STEP_SIZE = 0.8
"""Values move only this share of the way in a pass. Otherwise they would circle a loop for ever."""


@jitable
class Ucrl2(NamedTuple):
    values: Values
    """A pass works `v` out from `propagated`, in which the best state is worth 0."""
    distances: Floats
    """(U2), by pair. No two distributions are more than 2 apart."""
    tries_left: Floats
    """Until the pair's count has doubled."""
    scale: float
    radius: float
    delta: float
    reward_bound: float
    """Or -inf, if it was not told."""

    @classmethod
    def of(cls, task: Task, scale: float, radius: float, delta: float) -> "Ucrl2":
        pairs = task.n_states, task.n_actions
        values = Values.initial(*pairs)
        values.reward[:] = values.q[:] = 1
        bound = -np.inf if task.reward_bound is None else float(task.reward_bound)
        distances, tries_left = np.full(pairs, 2.0), np.ones(pairs)
        return cls(values, distances, tries_left, scale, radius, delta, bound)

    def is_due(
        self, model: Model, state: int, action: int, reward: float, terminated: bool, rng: Rng
    ) -> bool:
        self.tries_left[state, action] -= 1
        return bool(self.tries_left[state, action] <= 0)

    def mend_state(self, model: Model, exploit: Values, state: int, action: int, rng: Rng) -> None:
        """Until a plan that is late gets here, the agent would repeat its action."""
        if self.tries_left[state, action] <= 0:
            self.prepare(model, exploit, state, rng)
            self.back_up_state(model, state)

    def prepare(self, model: Model, exploit: Values, state: int, rng: Rng) -> None:
        """(U1) and (U2)."""
        n_states, n_actions = model.counts.shape
        confidence = 2 * n_actions * model.clock[0] / self.delta
        bonus = self.scale * math.sqrt(3.5 * math.log(n_states * confidence))
        distance = self.radius * math.sqrt(14 * n_states * math.log(confidence))
        for action in range(len(model.actions)):
            count = model.counts[state, action]
            self.tries_left[state, action] = count
            if count > 0:
                reward = self.scaled(model, exploit.reward[state, action])
                self.values.reward[state, action] = min(reward + bonus / math.sqrt(count), 1.0)
                self.distances[state, action] = distance / math.sqrt(count)

    def scaled(self, model: Model, reward: float) -> float:
        """From 0, at no reward or the lowest seen, to 1 at the bound.

        Without a bound, the highest reward seen is taken to be half way.
        """
        low, high = min(model.seen.lowest_reward(), 0.0), model.seen.highest_reward()
        high = 2 * high - low if self.reward_bound == -np.inf else max(high, self.reward_bound)
        if high <= low:  # Every step so far has paid the same. Its end may be worth more.
            return 0.0
        return (reward - low) / (high - low)

    def back_up_state(self, model: Model, state: int) -> None:
        """(U3)."""
        values, v = self.values, self.values.propagated
        restart = v[model.episode_start()]
        for action in range(len(model.actions)):
            distance, future = self.distances[state, action], 0.0
            if distance < 2:  # Or else the pair may lead straight to the best state.
                future = best_in_ball(model, v, state, action, distance, 0.0, restart)
            values.q[state, action] = values.reward[state, action] + future
        values.maximise(model, state)

    def finish_pass(self, model: Model) -> bool:
        """Move the visited states towards their new values, and shift them so the best is 0."""
        v, before = self.values.v, self.values.propagated
        least, most, best = np.inf, -np.inf, -np.inf
        for state in range(len(v)):
            if model.first_out[state] != END:
                gain = v[state] - before[state]
                before[state] += STEP_SIZE * gain
                least, most, best = min(least, gain), max(most, gain), max(best, before[state])
        for state in range(len(v)):
            if model.first_out[state] != END:
                before[state] -= best
        return most - least < 1 / math.sqrt(model.clock[0])

    def show(self, exploit: Values) -> Insight:
        return Insight(self.values.q, "relative value", exploration=self.values.q)
