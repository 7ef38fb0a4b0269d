"""The counted model, tilted towards what may yet turn out to be true.

An outcome is worth its reward plus g times its state's value. Let `mean` be the average of that for
a pair, and `best` the highest among the k outcomes that the actions of its state have had. Alpha
is from (R2), and the prize from (R3).

An untried pair is worth the prize. A pair that has been tried n times moves a share u of its
probability, at most 1, to the best outcome:

    u = m / (n + m)  +  z * standard error / (best - mean),    m = unseen * alpha / k   (R5)

The second term adds z standard errors to its mean. An unseen outcome may also lead somewhere new,
above all in a state that has shown few outcomes. The odds of the prize are

    h = hope * alpha / (n + alpha) / k^3  +  door  +  slip  +  changed                  (R6)

`door` is (R4). `slip` is slips * alpha if the pair's only try did what another action usually does.
`changed` is for a pair that has not been tried since the last change: the detector's odds (C2),
times its chance of staying put. With e a bonus for a reward that varies by itself,

    Q = ((1 - u) * mean + u * best + e + h * prize) / (1 + h)                           (R7)

This is a Bellman equation with other probabilities and rewards, so plain sweeping solves it.
"""

import math
from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.change import STALE, ChangeDetector
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.rewards_seen import RewardsSeen
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.prospector.outlook import Outlook
from mbrl_core.agents.prospector.patrol import Patrol
from mbrl_core.agents.prospector.territory import chance_of_staying, may_have_slipped
from mbrl_core.agents.prospector.variety import Variety
from mbrl_core.arrays import Floats, signed
from mbrl_core.jit import jitable

REWARD_ERRORS = 2.5
"""e in (R7) is this many times z standard errors of a reward, given its outcome."""
OPEN_GROUND = 0.03
"""After a change, walls are searched first. Any pair counts as staying put at least this often."""


class BestOutcome(NamedTuple):
    link: int
    reward: float
    worth: float
    """The reward plus g times the value of where it leads."""
    n_outcomes: int
    """Of the whole state."""


@jitable
class HopefulModel(NamedTuple):
    counted: Model
    tilted: Model
    """The very same arrays, but for the probabilities of (R7), which add up to less than 1."""
    variety: Variety
    outlook: Outlook
    detector: ChangeDetector
    patrol: Patrol

    @classmethod
    def empty(
        cls, n_states: int, n_actions: int, outlook: Outlook, patrol: Patrol
    ) -> "HopefulModel":
        counted = Model.empty(n_states, n_actions)
        # Its plans count on the bound being paid, and the planner's threshold must know that.
        hoped_for = RewardsSeen.none()
        if not math.isnan(outlook.told_bound):
            hoped_for.note_reward(outlook.told_bound)
        tilted = counted.with_probability(counted.links.probability)._replace(seen=hoped_for)
        detector = ChangeDetector.of(n_states, n_actions)
        return cls(counted, tilted, Variety.prior(), outlook, detector, patrol)

    def tilt(self, values: Values, state: int) -> None:
        """Bring the state's probabilities, and its rewards in `values`, up to date."""
        best = self.best_outcome(values.propagated, state)
        for action in range(len(self.counted.actions)):
            if self.counted.counts[state, action] > 0 and not self.patrol.due[state, action]:
                self.tilt_pair(values, state, action, best)
            else:
                values.reward[state, action] = self.outlook.prize[0]
                for link in self.counted.links_from(state):
                    self.tilted.links.probability[link, action] = 0.0

    def tilt_pair(self, values: Values, state: int, action: int, best: BestOutcome) -> None:
        """(R7)."""
        counted, links, outlook = self.counted, self.counted.links, self.outlook
        moved = self.moved_share(values.propagated, state, action, best)
        odds = self.prize_odds(state, action, best.n_outcomes)

        error = self.variety.reward_deviation() / math.sqrt(counted.counts[state, action])
        reward = moved * best.reward + REWARD_ERRORS * outlook.constants.z * error
        for link in counted.links_from(state):
            kept = (1 - moved) * links.probability[link, action]
            reward += kept * links.reward[link, action]
            kept += moved if link == best.link else 0.0
            self.tilted.links.probability[link, action] = kept / (1 + odds)
        values.reward[state, action] = (reward + odds * outlook.prize[0]) / (1 + odds)

    def best_outcome(self, v: Floats, state: int) -> BestOutcome:
        counted, links = self.counted, self.counted.links
        best_link, best_reward, best_gain, n_outcomes = 0, 0.0, -np.inf, 0
        for link in counted.links_from(state):
            is_seen = False
            for action in range(len(counted.actions)):
                if links.probability[link, action] > 0:
                    gain = counted.gain(v, self.outlook.constants.discount, link, action)
                    is_seen = True
                    if gain > best_gain:
                        best_link, best_gain = signed(link), gain
                        best_reward = links.reward[link, action]
            n_outcomes += 1 if is_seen else 0
        return BestOutcome(best_link, best_reward, best_gain, n_outcomes)

    def moved_share(self, v: Floats, state: int, action: int, best: BestOutcome) -> float:
        """u (R5)."""
        counted, constants = self.counted, self.outlook.constants
        shortfall, square = 0.0, 0.0  # The mean of best - worth, and of its square.
        for link in counted.links_from(state):
            probability = counted.links.probability[link, action]
            gap = best.worth - counted.gain(v, constants.discount, link, action)
            shortfall += probability * gap
            square += probability * gap * gap
        tries = counted.counts[state, action]
        pseudo_count = constants.unseen * self.variety.concentration() / best.n_outcomes
        share = pseudo_count / (tries + pseudo_count)
        if shortfall > 0:
            variance = max(square - shortfall * shortfall, 0.0)
            share += constants.z * math.sqrt(variance / tries) / shortfall
        return float(min(share, 1.0))

    def prize_odds(self, state: int, action: int, n_outcomes: int) -> float:
        """h (R6)."""
        counted, outlook, alpha = self.counted, self.outlook, self.variety.concentration()
        tries, staying = counted.counts[state, action], chance_of_staying(counted, state, action)
        odds = outlook.constants.hope * alpha / (tries + alpha) / n_outcomes**3
        odds += outlook.door_odds(staying, tries)
        if outlook.highest_ends[0] and may_have_slipped(counted, state, action):
            odds += outlook.constants.slips * alpha
        if self.patrol.checked[state, action] < self.detector.changed_at[0]:
            odds += STALE * max(staying, OPEN_GROUND)
        return float(odds)

    def is_full(self) -> bool:
        return self.counted.is_full()

    def grown(self) -> "HopefulModel":
        counted = self.counted.grown()
        tilted = counted.with_probability(self.tilted.links.probability)
        return self._replace(counted=counted, tilted=tilted._replace(seen=self.tilted.seen))
