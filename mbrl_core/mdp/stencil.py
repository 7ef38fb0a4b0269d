"""Where a policy takes the agent in one episode of a maze, as a probability for each cell.

A cell's next probability is a weighted sum over itself and its four neighbours. That is the same
sum at every cell, so the processor does it for a *block* of eight cells of a row at once.

Only the blocks *in play* are worked out: those that are *live*, because the agent may be there,
and their neighbours. So an episode costs what the agent can reach, not what the maze holds.
"""

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mbrl_core.arrays import Floats, Indices, Ints, signed
from mbrl_core.jit import Kernel, jitable
from mbrl_core.jit.lanes import (
    LANES,
    aligned_zeros,
    any_above,
    read_lanes,
    sum_of,
    write_lanes,
    zero_lanes,
)
from mbrl_core.mdp.mdp import Episode

if TYPE_CHECKING:
    from mbrl_core.mdp.grid_mdp import GridMDP

NORTH, EAST, SOUTH, WEST, STAY, PAY = range(6)
WEIGHTS = PAY + 1
UNSEEN, IDLE, IN_PLAY = range(3)

NEGLIGIBLE, USUAL_CELLS = 0.1, 5000
"""A block is live above this share of the chance at which an episode is over. In a larger maze the
share is less, as more blocks can lose that much at once."""
PRUNE_EVERY = 16


@jitable
class Spread(NamedTuple):
    """Cell (r, c) is at index `(r + 1) * width + c`: an empty row lies above and below."""

    width: int
    """The maze's columns, rounded up to whole blocks."""
    negligible: float
    mass: Floats
    """The distribution at even steps, and then at odd ones."""
    weights: Floats
    """The chance of entering a cell by each move and of staying in it, and its expected reward."""
    status: Indices
    """By block: UNSEEN until it has been weighed, and then IDLE or IN_PLAY."""
    wakes_at: Floats
    """The mass that makes a block live. It is infinite for one that is live."""
    in_play: Indices
    n_in_play: Ints
    waking: Indices
    """Room to list the blocks that become live in a step."""

    def push(self, mdp: "GridMDP", policy: Ints, t: int) -> tuple[float, float]:
        """Take step t. Returns its expected reward, and the chance that the episode goes on."""
        mass, weights, half = self.mass, self.weights, len(self.mass) // 2
        reward, going, n_waking = zero_lanes(), zero_lanes(), 0
        for k in range(self.n_in_play[0]):
            block = self.in_play[k]
            old, w = t % 2 * half + LANES * block, WEIGHTS * LANES * block
            here = read_lanes(mass, old)
            new = (
                read_lanes(weights, w + LANES * NORTH) * read_lanes(mass, old + self.width)
                + read_lanes(weights, w + LANES * EAST) * read_lanes(mass, old - 1)
                + read_lanes(weights, w + LANES * SOUTH) * read_lanes(mass, old - self.width)
                + read_lanes(weights, w + LANES * WEST) * read_lanes(mass, old + 1)
                + read_lanes(weights, w + LANES * STAY) * here
            )
            write_lanes(mass, (1 - t % 2) * half + LANES * block, new)
            reward, going = reward + read_lanes(weights, w + LANES * PAY) * here, going + new
            self.waking[n_waking] = block
            n_waking += any_above(new, self.wakes_at[block])
        for k in range(n_waking):
            self.wake(mdp, policy, signed(self.waking[k]))
        return sum_of(reward), sum_of(going)

    def around(self, block: int) -> tuple[int, int, int, int, int]:
        """The block and its four neighbours."""
        row = self.width // LANES
        return signed(block), block - 1, block + 1, block - row, block + row

    def wake(self, mdp: "GridMDP", policy: Ints, block: int) -> None:
        """Make a block live."""
        self.wakes_at[block] = np.inf
        for near in self.around(block):
            if self.status[near] != IN_PLAY:
                if self.status[near] == UNSEEN:
                    self.weigh(mdp, policy, near)
                self.status[near] = IN_PLAY
                self.in_play[self.n_in_play[0]] = near
                self.n_in_play[0] += 1

    def weigh(self, mdp: "GridMDP", policy: Ints, block: int) -> None:
        """Add the moves out of this block's cells to the weights."""
        row, first = divmod(LANES * block - self.width, self.width)
        for column in range(first, min(first + LANES, mdp.columns)):
            state, cell = row * mdp.columns + column, (row + 1) * self.width + column
            if not mdp.terminal[state]:
                beside = cell - self.width, cell + 1, cell + self.width, cell - 1
                for move in range(STAY):
                    p, target = mdp.odds[policy[state], move], mdp.successor[STAY * state + move]
                    self.weights[_slot(cell, PAY)] += p * mdp.reward[STAY * state + move]
                    slot = _slot(cell, STAY) if target == state else _slot(beside[move], move)
                    self.weights[slot] += 0.0 if mdp.terminal[target] else p

    def prune(self) -> None:
        """At an even step, take the blocks out of play that the agent has left behind."""
        blocks, kept = range(self.n_in_play[0]), 0
        for k in blocks:
            block = self.in_play[k]
            is_live = any_above(read_lanes(self.mass, LANES * block), self.negligible)
            self.wakes_at[block] = np.inf if is_live else self.negligible
        for k in blocks:
            block, is_needed = self.in_play[k], False
            for near in self.around(block):
                is_needed |= self.wakes_at[near] == np.inf
            if is_needed:
                self.in_play[kept] = block
                kept += 1
            else:
                self.status[block] = IDLE
                write_lanes(self.mass, LANES * block, zero_lanes())
                write_lanes(self.mass, LANES * block + len(self.mass) // 2, zero_lanes())
        self.n_in_play[0] = kept


@jitable
def _slot(cell: int, weight: int) -> int:
    """A block's weights lie together, which takes fewer lines of the processor's cache."""
    return (cell // LANES * WEIGHTS + weight) * LANES + cell % LANES


def spread_episode(mdp: "GridMDP", policy: Ints, horizon: int, over: float) -> Episode:
    row = ceil(mdp.columns / LANES)
    blocks = row * (len(policy) // mdp.columns + 2)
    negligible = over * NEGLIGIBLE * min(1, USUAL_CELLS / len(policy))
    spread = Spread(
        width=LANES * row,
        negligible=negligible,
        mass=aligned_zeros(2 * LANES * blocks),
        weights=aligned_zeros(WEIGHTS * LANES * blocks),
        status=np.zeros(blocks, np.uint32),
        wakes_at=np.full(blocks, negligible),
        in_play=np.zeros(blocks, np.uint32),
        waking=np.zeros(blocks, np.uint32),
        n_in_play=np.zeros(1, np.int64),
    )
    spread.status[:row] = spread.status[-row:] = IN_PLAY  # So the empty rows never come into it.
    episode = Episode(np.zeros(horizon), np.ones(horizon + 1))
    steps = _follow(spread, mdp, policy, over, episode)
    return episode._replace(going=episode.going[: steps + 1])


@Kernel
def _follow(spread: Spread, mdp: "GridMDP", policy: Ints, over: float, episode: Episode) -> int:
    for k in range(len(mdp.starts.states)):
        row, column = divmod(mdp.starts.states[k], mdp.columns)
        cell = (row + 1) * spread.width + column
        spread.mass[cell] = mdp.starts.odds[k]
        spread.wake(mdp, policy, cell // LANES)
    for t in range(len(episode.rewards)):
        if t % PRUNE_EVERY == 0:
            spread.prune()
        episode.rewards[t], episode.going[t + 1] = spread.push(mdp, policy, t)
        if episode.going[t + 1] < over:
            return t + 1
    return len(episode.rewards)
