"""How large a change of a value must be for a planner to pass it on.

A change matters if it can alter the choice of an action, so the yardstick is what one wasted step
loses. That is the step's own cost, or the discounting of all that follows, (1 - discount) * |V|.
The largest reward is no yardstick: one deep pit would drown every other difference.
"""

import math
from typing import NamedTuple

from mbrl_core.agents.parts.rewards_seen import RewardsSeen
from mbrl_core.jit import jitable

OF_STEP_COST = 0.1
OF_DISCOUNTING = 0.01
OF_RANGE = 0.02
"""Where all rewards are large and nearly equal, only their differences tell actions apart."""


@jitable
class Threshold(NamedTuple):
    """For a state of value V it is `per_value * |V|`, kept between `floor` and `ceiling`."""

    floor: float
    ceiling: float
    per_value: float
    follows_rewards: bool

    @classmethod
    def fixed(cls, size: float) -> "Threshold":
        return cls(float(size), float(size), 0.0, False)

    @classmethod
    def following_rewards(cls, discount: float, coarser: float = 1.0) -> "Threshold":
        """For values that are in the world's unit of reward. On the paper's maze it is 0.1."""
        return cls(0.0, math.inf, coarser * OF_DISCOUNTING * (1 - discount), True)

    def in_force(self, seen: RewardsSeen) -> "Threshold":
        """The threshold with the floor and ceiling that the rewards seen so far call for."""
        if not self.follows_rewards:
            return self
        ceiling = OF_RANGE * seen.reward_range() if seen.reward_range() > 0 else math.inf
        floor = min(OF_STEP_COST * seen.smallest_size(), ceiling)
        return Threshold(floor, ceiling, self.per_value, True)

    def size_at(self, value: float) -> float:
        return max(self.floor, min(self.per_value * abs(value), self.ceiling))

    def is_exceeded(self, change: float, value: float) -> bool:
        return change > self.size_at(value)
