"""Rounds in which old walls are tried again, since a shortcut that opens gives no other sign.

A pair that is *due* counts as untried. A shortcut gains most far from the goal, so a wall is due if

    age * lag^4 >= DUE,    lag = min(1, (V(best) - V(state)) / (V(best) - V(start)))    (R8)

V are the exploitation values. Its age is the time since it was tried, over the time since the
last round.

One round is cheaper than many detours. It begins once the share `recheck` of the steps since the
last one pays for it. Where rounds turn out dear, as on ice, the next one also waits until all that
was wasted since is under twice that share.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.prospector.territory import Territory, is_wall
from mbrl_core.arrays import Flags, Floats, Ints, signed
from mbrl_core.jit import jitable

DUE = 0.3


@jitable
class Patrol(NamedTuple):
    recheck: float
    discount: float
    due: Flags
    """By state and action."""
    checked: Ints
    """The step at which each pair was last tried. For a wall, only staying put counts."""
    last_round: Ints
    """The step at which it began, or 0."""
    wasted: Floats
    """The value given up since the last round or new state, in steps."""

    @classmethod
    def of(cls, n_states: int, n_actions: int, recheck: float, discount: float) -> "Patrol":
        pairs = n_states, n_actions
        due, checked = np.zeros(pairs, np.bool_), np.zeros(pairs, np.int64)
        return cls(recheck, discount, due, checked, np.zeros(1, np.int64), np.zeros(1))

    def note_check(
        self, model: Model, exploit: Values, state: int, action: int, stayed: bool
    ) -> None:
        """After any step. A wall that lets the agent move stays due, until it is no wall."""
        if stayed or not is_wall(model, state, action):
            self.checked[state, action], self.due[state, action] = model.clock[0], False
        if self.last_round[0] > 0:
            self.wasted[0] += self.steps_lost(model, exploit, state, action)

    def steps_lost(self, model: Model, exploit: Values, state: int, action: int) -> float:
        """The value that the action gives up, in units of what one idle step loses."""
        one_step = (1 - self.discount) * abs(exploit.v[state]) + model.seen.smallest_size()
        lost = exploit.v[state] - exploit.q[state, action]
        return float(lost / one_step) if one_step > 0 else 0.0

    def consider_round(
        self, model: Model, territory: Territory, exploit: Values, best: float
    ) -> None:
        """Begin a round if it is paid for. `best` is the highest exploitation value."""
        v = exploit.v
        interval, start = model.clock[0] - self.last_round[0], v[model.episode_start()]
        allowance, n_reached = self.recheck * interval, territory.n_reached[0]
        if best <= start or self.wasted[0] >= 2 * allowance:
            return
        walk = np.sqrt(np.sqrt(n_reached)) - 1  # Steps to the next wall, as measured in mazes.
        for is_paid_for in (False, True):  # Add up the cost first, and then mark the pairs.
            cost = 0.0
            for k in range(n_reached):
                state = signed(territory.reached[k])
                lag = min((best - v[state]) / (best - start), 1.0)
                for action in range(len(model.actions)):
                    age = (model.clock[0] - self.checked[state, action]) / interval
                    is_old = age * (lag * lag) * (lag * lag) >= DUE  # (R8)
                    if is_old and is_wall(model, state, action):
                        cost += walk + self.steps_lost(model, exploit, state, action)
                        self.due[state, action] |= is_paid_for
            if not 0 < cost <= allowance:
                return
        self.last_round[0], self.wasted[0] = model.clock[0], 0.0
