"""The corridor: the cells through which the best route may still run.

It is drawn on an optimistic map without noise, on which a move is possible unless it seems blocked.
The *hope* H(c) is the return on that map from entering cell c. With r* the best reward of any cell
that is not an end, a step that gets nowhere wastes

    waste(H) = (1 - discount) * H - r*                                                  (S7)

A cell that has never been entered is hoped to pay r*, less a toll of so many wasted steps. From
the ends backwards,

    H(c) = reward(c) + discount * max of H over the cells ahead of c                    (S8)

A move into c, from a cell whose best move has the hope H*, wastes (H* - H(c)) / waste(H*) steps.
A route's *slack* is the sum of those. The corridor holds the cells that can be reached from the
start with less slack than its width. Dijkstra's algorithm finds both the hope and the slack.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.queue import PriorityQueue
from mbrl_core.agents.surveyor.survey import Survey
from mbrl_core.arrays import Floats, signed
from mbrl_core.jit import jitable


@jitable
class Corridor(NamedTuple):
    hope: Floats
    """H, by cell."""
    slack: Floats
    """By cell. It is infinite outside the corridor."""
    queue: PriorityQueue
    discount: float
    width: float
    toll: float

    @classmethod
    def of(cls, n_cells: int, discount: float, width: float, toll: float) -> "Corridor":
        hope, slack = np.full(n_cells, -np.inf), np.full(n_cells, np.inf)
        return cls(hope, slack, PriorityQueue.empty(n_cells), discount, width, toll)

    def holds(self, cell: int) -> bool:
        return bool(self.slack[cell] < self.width)

    def redraw(self, survey: Survey, start: int) -> bool:
        """Returns whether there is a corridor: an end is known that is worth going to."""
        best_reward = -np.inf
        for cell in range(survey.outside):
            self.hope[cell], self.slack[cell] = -np.inf, np.inf
            if survey.entered[cell] and not survey.terminal[cell]:
                best_reward = max(best_reward, survey.reward[cell])
        if best_reward == -np.inf:
            return False
        self.spread_hope(survey, best_reward)
        if self.hope[start] == -np.inf:
            return False
        self.spread_slack(survey, best_reward, start)
        return True

    def waste(self, hope: float, best_reward: float) -> float:
        """(S7). Where it is not positive, wandering for ever is as good as going on."""
        return (1 - self.discount) * hope - best_reward

    def spread_hope(self, survey: Survey, best_reward: float) -> None:
        """(S8), the highest hope first."""
        for cell in range(survey.outside):
            if survey.terminal[cell]:
                self.hope[cell] = survey.reward[cell]
                self.queue.promote(cell, self.hope[cell])
        while not self.queue.is_empty():
            cell = signed(self.queue.pop())
            waste = self.waste(self.hope[cell], best_reward)
            for move in range(survey.behind.shape[1]):
                before = signed(survey.behind[cell, move])
                if waste > 0 and survey.seems_open(before, move) and self.hope[before] == -np.inf:
                    known = survey.entered[before]
                    reward = survey.reward[before] if known else best_reward - self.toll * waste
                    self.hope[before] = reward + self.discount * self.hope[cell]
                    self.queue.promote(before, self.hope[before])

    def spread_slack(self, survey: Survey, best_reward: float, start: int) -> None:
        """From the start forwards, the least slack first."""
        self.slack[start] = 0.0
        self.queue.promote(start, -self.slack[start])
        while not self.queue.is_empty():
            cell, best = signed(self.queue.pop()), -np.inf
            for move in range(survey.ahead.shape[1]):
                if survey.seems_open(cell, move):
                    best = max(best, self.hope[survey.ahead[cell, move]])
            waste = self.waste(best, best_reward)
            if survey.terminal[cell] or waste <= 0:
                continue
            for move in range(survey.ahead.shape[1]):
                if survey.seems_open(cell, move):
                    after = signed(survey.ahead[cell, move])
                    slack = self.slack[cell] + (best - self.hope[after]) / waste
                    if slack < min(self.slack[after], self.width):
                        self.slack[after] = slack
                        self.queue.promote(after, -slack)
