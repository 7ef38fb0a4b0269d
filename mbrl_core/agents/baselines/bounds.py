"""The scale of an optimist: v_max, what an untried pair is worth, and the *unit* of its bonuses.

Both follow from the bound V on values that it is told:

    unit = (1 - discount) * V,    v_max = optimism * V

In a world that never ends, V = R / (1 - discount) for the bound R on rewards, so the unit is the R
of the literature. A reward that ends the episode comes only once, and counts as the reward per step
that is worth as much.

A bound that is missing, 0 or negative gives no unit. The unit is then the largest gain seen so far,
or the smallest cost if that is more. The largest cost would not do: one deep pit would drown the
rest. With H = unit / (1 - discount), v_max is V + optimism * H, or HEADROOM * optimism * H if there
is no V. That leaves room for bonuses, without which an untried pair would look the worst.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.protocol import Task
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable

HEADROOM = 4.0
"""With no bound, something unseen may be this many times as good as a unit on every step."""
SLACK = 1.5
"""All values change with the unit, so it waits until it is off by this factor."""

UNIT, GAIN, COST = range(3)


def value_bound(task: Task) -> float | None:
    """As told, or else what the bound on rewards allows: for ever, or once if it is a cost."""
    if task.value_bound is not None or task.reward_bound is None:
        return task.value_bound
    return max(task.reward_bound, task.reward_bound / (1 - task.discount))


@jitable
class Bounds(NamedTuple):
    discount: float
    is_told: bool
    """Whether the unit was known in advance."""
    sizes: Floats
    """The unit, the largest gain and the smallest cost. Each is 0 until there is one."""
    fixed: float
    per_unit: float
    """v_max = fixed + per_unit * unit."""

    @classmethod
    def of(cls, task: Task, v_max: float | None = None, optimism: float = 1.0) -> "Bounds":
        """A `v_max` that is given stays as it is."""
        bound, horizon = value_bound(task), 1 / (1 - task.discount)
        if v_max is not None:
            fixed, per_unit = v_max, 0.0
        elif bound is None:
            fixed, per_unit = 0.0, HEADROOM * optimism * horizon
        elif bound > 0:
            fixed, per_unit = optimism * bound, 0.0
        else:
            fixed, per_unit = bound, optimism * horizon
        unit = (1 - task.discount) * max(bound or 0.0, 0.0)
        return cls(task.discount, bool(unit > 0), np.array([unit, 0, 0]), float(fixed), per_unit)

    def unit(self) -> float:
        """While every reward has been 0, any unit gives the same actions."""
        return float(self.sizes[UNIT]) if self.sizes[UNIT] > 0 else 1.0

    def value_unit(self) -> float:
        """H: what a unit on every step is worth."""
        return self.unit() / (1 - self.discount)

    def v_max(self) -> float:
        return self.fixed + self.per_unit * self.unit()

    def adapt_to_reward(self, reward: float, terminated: bool) -> bool:
        """Learn the unit, unless it was told. Returns whether it has changed."""
        if self.is_told or reward == 0:
            return False
        sizes, per_step = self.sizes, reward * (1 - self.discount if terminated else 1.0)
        sizes[GAIN] = max(sizes[GAIN], per_step)
        if per_step < 0 and (sizes[COST] == 0 or -per_step < sizes[COST]):
            sizes[COST] = -per_step
        unit = max(sizes[GAIN], sizes[COST])
        if sizes[UNIT] / SLACK <= unit <= sizes[UNIT] * SLACK:
            return False
        sizes[UNIT] = unit
        return True

    def adapt_to_pair(self, model: Model, state: int, action: int) -> bool:
        """The same, for the mean reward of each of the pair's outcomes."""
        links, changed = model.links, False
        if not self.is_told:
            for link in model.links_from(state):
                changed |= self.adapt_to_reward(links.reward[link, action], links.terminal[link])
        return changed
