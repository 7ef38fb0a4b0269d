"""What is known of each cell: whether it can be entered, what that pays, and whether it ends.

B(s, m) is the belief that move m from cell s is blocked. Making the move sets it to 0. A step that
stays put may have been any blocked move, so by Bayes' rule, with L from (S1),

    stay    = sum over moves m of L(m | a) * B(s, m)                                    (S2)
    B(s, m) <- B(s, m) * (stay + L(m | a) * (1 - B(s, m))) / stay                       (S3)

and move m counts as made L(m | a) * B(s, m) / stay times. A wall fills a cell, so all the ways
into a cell share one belief until it has been entered. From then on each has its own, which
suits thin walls and one-way doors. No belief comes nearer to 0 or 1 than CHANGE, so a few bumps
close a door that has been open for any length of time.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.surveyor.slips import Slips
from mbrl_core.arrays import Flags, Floats, Indices, signed
from mbrl_core.jit import jitable
from mbrl_core.mdp.mdp import Geometry

FIRST_BELIEF = 1 / 3
"""Under one half, so that a move counts as possible until a bump speaks against it."""
CHANGE = 1e-4
"""The chance that a wall or an opening is no longer what it was."""
FICKLE = 2
"""One new reward is a change of the world. Two in a row show that the cell has no fixed reward."""


@jitable
class Survey(NamedTuple):
    """Arrays by cell have one more entry, for all that lies outside the grid."""

    ahead: Indices
    """The cell that each move points at, by cell and move. A stall points outside."""
    behind: Indices
    """The cell from which each move points here."""
    blocked: Floats
    """B, by cell and move."""
    entered: Flags
    has_bumped: Flags
    terminal: Flags
    reward: Floats
    """What entering each cell paid last. The entry for the outside is what a bump paid last."""
    reward_changes: Indices
    """How many entries in a row have paid something new. The count stops at FICKLE."""
    slips: Slips
    outside: int

    @classmethod
    def blank(cls, geometry: Geometry) -> "Survey":
        outside = geometry.rows * geometry.columns
        ahead = _neighbours(geometry, 1)
        return cls(
            ahead=ahead,
            behind=_neighbours(geometry, -1),
            blocked=np.where(ahead == outside, 1.0, FIRST_BELIEF),
            entered=np.zeros(outside + 1, np.bool_),
            has_bumped=np.zeros(1, np.bool_),
            terminal=np.zeros(outside + 1, np.bool_),
            reward=np.zeros(outside + 1),
            reward_changes=np.zeros(outside + 1, np.uint32),
            slips=Slips.of(geometry),
            outside=outside,
        )

    def seems_open(self, state: int, move: int) -> bool:
        return bool(self.blocked[state, move] < 0.5)

    def is_open(self, state: int, move: int) -> bool:
        """Whether a plan may rely on this move: the cell ahead has also been entered."""
        return bool(self.entered[self.ahead[state, move]]) and self.seems_open(state, move)

    def chance_of(self, state: int, action: int, next_state: int) -> float:
        """The chance of this outcome, doubts included. For staying put it is (S2)."""
        chance = 0.0
        for move in range(self.ahead.shape[1]):
            if next_state == state:
                chance += self.slips.law[action, move] * self.blocked[state, move]
            elif next_state == self.ahead[state, move]:
                chance += self.slips.law[action, move] * (1 - self.blocked[state, move])
        return chance

    def note_bump(self, state: int, action: int, reward: float, weight: float) -> bool:
        """Learn from staying put (S3). Returns whether a move has closed.

        The step counts `weight` times towards the slips, here and in `note_entry`.
        """
        stay, closed = self.chance_of(state, action, state), False
        self.note_cell_reward(self.outside, reward, self.has_bumped[0])
        self.has_bumped[0] = True
        for move in range(self.ahead.shape[1]):
            law, before = self.slips.law[action, move], self.blocked[state, move]
            self.slips.count_move(action, move, weight * law * before / stay)
            cell = signed(self.ahead[state, move])
            if cell != self.outside:
                after = min(before * (stay + law * (1 - before)) / stay, 1 - CHANGE)
                self.blocked[state, move] = after
                if self.entered[cell]:
                    closed |= before < 0.5 <= after
                else:
                    self.believe_all_ways_into(cell, after)
        return closed

    def note_entry(
        self, state: int, action: int, reward: float, cell: int, terminated: bool, weight: float
    ) -> bool:
        """Learn from a step into another cell. Returns whether that was news."""
        news = False
        for move in range(self.ahead.shape[1]):
            if self.ahead[state, move] == cell:
                news = not self.is_open(state, move)
                news |= reward != self.reward[cell] or terminated != self.terminal[cell]
                self.note_cell_reward(cell, reward, self.entered[cell])
                if not self.entered[cell]:
                    self.believe_all_ways_into(cell, CHANGE)
                self.blocked[state, move] = CHANGE
                self.entered[cell], self.terminal[cell] = True, terminated
                self.slips.count_move(action, move, weight)
        return news

    def note_cell_reward(self, cell: int, reward: float, has_paid: bool) -> None:
        """Keep the cell's latest reward, and count towards FICKLE if it is another than before."""
        if has_paid and self.reward_changes[cell] < FICKLE:
            if reward != self.reward[cell]:
                self.reward_changes[cell] += 1
            elif cell != self.outside:  # Bumps in one place may all pay alike, unlike the rest.
                self.reward_changes[cell] = 0
        self.reward[cell] = reward

    def believe_all_ways_into(self, cell: int, blocked: float) -> None:
        for move in range(self.behind.shape[1]):
            if self.behind[cell, move] != self.outside:
                self.blocked[self.behind[cell, move], move] = blocked


def _neighbours(geometry: Geometry, sign: int) -> Indices:
    """By cell and move, the cell one move on (or back, if `sign` is -1), or else the outside."""
    rows, columns, moves = geometry
    outside = rows * columns
    row, column = np.divmod(np.arange(outside), columns)
    cells = np.full((outside + 1, len(moves) + 1), outside, np.uint32)
    for move, (down, right) in enumerate(moves):
        to_row, to_column = row + sign * down, column + sign * right
        inside = (to_row >= 0) & (to_row < rows) & (to_column >= 0) & (to_column < columns)
        if down or right:
            cells[:-1, move] = np.where(inside, to_row * columns + to_column, outside)
    return cells
