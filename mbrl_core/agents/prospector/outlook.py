"""What the unknown may be worth, judged from the whole model.

With R the bound on rewards and g the discount, no state is worth more than R / (1 - g). Most are
worth far less, since the best reward cannot be had at every step. So the *prize* is the best state
known, as it would be if the highest reward seen, r, were the bound:

    prize = min(R / (1 - g),  V_best * (R / r) * (1 + margin / pairs tried))            (R3)

V_best is the highest exploitation value, or r if that is more. Unless r ends an episode, it can be
earned again and again, so the value is first stretched from the task's horizon to that of g.

While R has not been seen and some state has not been reached, a pair that has stayed put in all of
its n tries may be a door that seldom opens. The more such walls there are, the less likely that is:

    door = doors / (n * walls^2)                                                        (R4)
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.rewards_seen import RewardsSeen
from mbrl_core.agents.prospector.constants import Constants
from mbrl_core.agents.prospector.territory import Territory, chance_of_staying
from mbrl_core.arrays import Flags, Floats, signed
from mbrl_core.jit import jitable

GUESSED_BOUND = 10.0
"""Told no bound, it takes this many times the highest reward seen."""


@jitable
class Outlook(NamedTuple):
    """The figures stand still between two calls of `take_stock`."""

    constants: Constants
    territory: Territory
    told_bound: float
    """NaN if it was told none."""
    horizon_ratio: float
    """How many times longer its horizon is than the task's."""
    highest_ends: Flags
    """Whether the highest reward seen ended its episode, as a maze's goal does."""
    prize: Floats
    door_weight: Floats
    """(R4) for n = 1."""

    @classmethod
    def of(
        cls, constants: Constants, n_states: int, discount: float, bound: float | None
    ) -> "Outlook":
        outlook = cls(
            constants,
            Territory.empty(n_states),
            np.nan if bound is None else float(bound),
            (1 - discount) / (1 - constants.discount),
            highest_ends=np.zeros(1, np.bool_),
            prize=np.zeros(1),
            door_weight=np.zeros(1),
        )
        outlook.prize[0] = outlook.highest_value(RewardsSeen.none())
        return outlook

    def bound_given(self, seen: RewardsSeen) -> float:
        """R. Until a reward other than 0 gives the world's unit, any guess leads the same way."""
        highest = seen.highest_reward()
        if np.isnan(self.told_bound):
            size = abs(highest) if highest != 0 else seen.largest_size()
            return GUESSED_BOUND * size if size > 0 else 1.0
        return max(self.told_bound, highest) if seen.any_seen[0] else self.told_bound

    def highest_value(self, seen: RewardsSeen) -> float:
        """R for ever, or only once if it is a cost, since the episode may end."""
        bound = self.bound_given(seen)
        return max(bound, bound / (1 - self.constants.discount))

    def take_stock(self, model: Model, exploit: Floats) -> float:
        """Work out the figures afresh from the exploitation values, and return the highest."""
        territory, bound = self.territory, self.bound_given(model.seen)
        best, tried, walls = -np.inf, 0, 0
        for k in range(territory.n_reached[0]):
            state = signed(territory.reached[k])
            best = max(best, exploit[state])
            for action in range(len(model.actions)):
                tried += 1 if model.counts[state, action] > 0 else 0
                walls += 1 if chance_of_staying(model, state, action) == 1 else 0
        self.prize[0] = self.prize_for(model.seen, best, tried)
        may_hide_more = model.seen.highest_reward() < bound and not territory.is_whole()
        self.door_weight[0] = self.constants.doors / max(walls, 1) ** 2 if may_hide_more else 0.0
        return float(best)

    def prize_for(self, seen: RewardsSeen, best_value: float, tried: int) -> float:
        """(R3). Until something has paid, there is nothing to go by but the bound."""
        highest = seen.highest_reward()
        if highest <= 0 or best_value <= 0:
            return self.highest_value(seen)
        stretch = 1.0 if self.highest_ends[0] else self.horizon_ratio
        best_value = max(highest, best_value * stretch)
        raised = self.bound_given(seen) / highest * (1 + self.constants.margin / tried)
        return min(best_value * raised, self.highest_value(seen))

    def door_odds(self, staying: float, tries: float) -> float:
        """(R4)."""
        return float(self.door_weight[0] / tries) if staying == 1 else 0.0
