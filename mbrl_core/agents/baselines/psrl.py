"""Posterior or Thompson sampling (Strens, 2000; Osband, Russo and Van Roy, 2013).

It draws a world from its posterior, solves that, and follows the solution. It draws again when an
episode ends, and with probability 1 - discount after any other step. With S states, each pair has

    P ~ Dirichlet(prior / S + counts)                                                   (T1)
    precision ~ Gamma(1 + n / 2) / (sigma^2 + (squares + n * mean^2 / (n + 1)) / 2)     (T2)
    R ~ Normal(n * mean / (n + 1), 1 / ((n + 1) * precision))                           (T3)

where `squares` sums the squared deviations of its n rewards from their mean. That is a normal-gamma
posterior whose prior is one reward of 0, with a spread of sigma.

A plan that takes a wall for a door repeats that bump until the next draw. With `mend=yes`, which
is our addition, a state is drawn again whenever the count of one of its actions has doubled.

A drawn P is dense, but nearly all of the prior's part falls on a few states. So it is drawn by
stick breaking: a Gamma(prior) weight is broken into `JUMPS` pieces, each for a random state. The
last piece takes what further breaks would have spread. Memory then grows with the links seen.
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.baselines.bounds import Bounds
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight, Task
from mbrl_core.arrays import Floats, Indices
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng

JUMPS = 3
TOLERANCE = 0.1
"""Solving stops when no value moves by this share of what discounting takes from it in a step."""

CHANGE, VALUE = range(2)


@jitable
class DrawnWorld(NamedTuple):
    """The transitions of one draw."""

    probability: Floats
    """By link and action."""
    jump_targets: Indices
    """By state, action and piece."""
    jump_probability: Floats

    def draw_pair(self, model: Model, state: int, action: int, prior: float, rng: Rng) -> None:
        """(T1). Independent Gamma draws, divided by their sum, are a Dirichlet draw."""
        count = model.counts[state, action]
        total = left = rng.gamma(prior) if count > 0 else 1.0
        for link in model.links_from(state):
            seen = count * model.links.probability[link, action]
            self.probability[link, action] = rng.gamma(seen) if seen > 0 else 0.0
            total += self.probability[link, action]
        for link in model.links_from(state):
            self.probability[link, action] /= total
        left /= total
        for piece in range(JUMPS):
            kept = 0.0 if piece == JUMPS - 1 else left * stick_kept(prior, rng)
            self.jump_targets[state, action, piece] = rng.below(len(model.counts))
            self.jump_probability[state, action, piece], left = left - kept, kept

    def drawn_mean(self, model: Model, v: Floats, state: int, action: int) -> float:
        """The sum of P * v."""
        links, total = model.links, 0.0
        for piece in range(JUMPS):
            target = self.jump_targets[state, action, piece]
            total += self.jump_probability[state, action, piece] * v[target]
        for link in model.links_from(state):
            if not links.terminal[link]:
                total += self.probability[link, action] * v[links.target[link]]
        return total


@jitable
def stick_kept(prior: float, rng: Rng) -> float:
    """The share of the stick that a break leaves: a Beta(prior, 1) draw."""
    return rng.uniform() if prior == 1 else math.exp(-rng.exponential() / prior)


@jitable
class Psrl(NamedTuple):
    values: Values
    world: DrawnWorld
    bounds: Bounds
    prior: float
    spread: float
    """Sigma, in the bounds' units."""
    mends: bool
    mean_squares: Floats
    """Of each pair's rewards."""
    largest: Floats
    """The largest change in this pass, and the largest value."""

    @classmethod
    def of(cls, task: Task, model: Model, prior: float, spread: float, mends: bool) -> "Psrl":
        pairs = task.n_states, task.n_actions
        jumps = (*pairs, JUMPS)
        probability = np.zeros_like(model.links.probability)
        world = DrawnWorld(probability, np.zeros(jumps, np.uint32), np.zeros(jumps))
        values, bounds = Values.initial(*pairs), Bounds.of(task)
        return cls(values, world, bounds, prior, spread, mends, np.zeros(pairs), np.zeros(2))

    def is_due(
        self, model: Model, state: int, action: int, reward: float, terminated: bool, rng: Rng
    ) -> bool:
        error = reward * reward - self.mean_squares[state, action]
        self.mean_squares[state, action] += error / model.counts[state, action]
        if self.bounds.adapt_to_reward(reward, terminated):  # The last draw was in the old unit.
            self.values.reward[:] = self.values.v[:] = self.largest[:] = 0.0
            return True
        return terminated or model.clock[0] == 1 or rng.uniform() >= self.bounds.discount

    def mend_state(self, model: Model, exploit: Values, state: int, action: int, rng: Rng) -> None:
        if self.mends:
            count = int(model.counts[state, action])
            if count & (count - 1) == 0:  # A power of two.
                self.prepare(model, exploit, state, rng)
            self.back_up_state(model, state)

    def prepare(self, model: Model, exploit: Values, state: int, rng: Rng) -> None:
        """Draw the state's P, and its R by (T2) and (T3)."""
        sigma = self.spread * self.bounds.unit()
        for action in range(len(model.actions)):
            self.world.draw_pair(model, state, action, self.prior, rng)
            n, mean = model.counts[state, action], exploit.reward[state, action]
            squares = n * max(self.mean_squares[state, action] - mean * mean, 0.0)
            rate = sigma * sigma + (squares + n * mean * mean / (n + 1)) / 2
            deviation = math.sqrt(rate / ((n + 1) * max(rng.gamma(1 + n / 2), 1e-9)))
            self.values.reward[state, action] = n * mean / (n + 1) + deviation * rng.normal()

    def back_up_state(self, model: Model, state: int) -> None:
        values, before = self.values, self.values.v[state]
        for action in range(len(model.actions)):
            future = self.world.drawn_mean(model, values.v, state, action)
            values.q[state, action] = values.reward[state, action] + self.bounds.discount * future
        values.maximise(model, state)
        self.largest[CHANGE] = max(self.largest[CHANGE], abs(values.v[state] - before))
        self.largest[VALUE] = max(self.largest[VALUE], abs(values.v[state]))

    def finish_pass(self, model: Model) -> bool:
        change, value = self.largest[CHANGE], self.largest[VALUE]
        self.largest[CHANGE] = self.largest[VALUE] = 0
        return bool(change <= TOLERANCE * (1 - self.bounds.discount) * value)

    def fitted_to(self, model: Model) -> "Psrl":
        """The same plan, with room for the links of a model that has grown."""
        padded = model.with_probability(self.world.probability).links.probability
        return self._replace(world=self.world._replace(probability=padded))

    def show(self, exploit: Values) -> Insight:
        return Insight(self.values.q, "drawn value", exploration=self.values.q)
