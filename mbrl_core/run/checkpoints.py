"""Copies of runs at earlier steps, within a budget of memory."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mbrl_core.run.memory import leaves, memory_limit
from mbrl_core.run.run import Run

USUAL_BYTES = 128 << 20
"""Two checkpoints may take more, but never more than a share of the memory."""
SHARE_OF_MEMORY = 1 / 8
MOST = 24
BLOCK, SAMPLES = 256, 15
FEWEST_TO_PACK = 1 << 15
"""A smaller array is quicker to copy than to search."""


class Packed:
    """An array without the copies of its commonest block, which are all that is yet unvisited."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.shape, self.dtype = array.shape, array.dtype
        blocks, rest = _in_blocks(array)
        samples = Counter(block.tobytes() for block in blocks[:: len(blocks) // SAMPLES])
        self.fill = np.frombuffer(samples.most_common(1)[0][0], np.uint64)
        differs = blocks != self.fill if self.fill.any() else blocks
        self.kept = np.flatnonzero(np.bitwise_or.reduce(differs, axis=1))
        self.blocks, self.rest = blocks[self.kept], rest.copy()

    def unpacked(self) -> NDArray[Any]:
        array = np.zeros(self.shape, self.dtype)  # Zeros cost nothing until they are touched.
        blocks, rest = _in_blocks(array)
        if self.fill.any():
            blocks[:] = self.fill
        blocks[self.kept], rest[:] = self.blocks, self.rest
        return array


def _in_blocks(array: NDArray[Any]) -> tuple[NDArray[np.uint64], NDArray[Any]]:
    """The bits of each whole block, and the items that are left over."""
    items, count = array.reshape(-1), array.size // BLOCK
    return items[: count * BLOCK].view(np.uint64).reshape(count, -1), items[count * BLOCK :]


class Checkpoints:
    """They lie close together near the present, and ever further apart in the past."""

    def __init__(self) -> None:
        self._saved: dict[int, list[Run | None]] = {}
        self._sizes: dict[int, int] = {}
        self._most_bytes = SHARE_OF_MEMORY * memory_limit()

    def __len__(self) -> int:
        return len(self._saved)

    @property
    def nbytes(self) -> int:
        return sum(self._sizes[step] for step in self._saved)

    def latest(self, step: int) -> int:
        """The last checkpoint up to `step`. Step 0 is always one: it needs no copy."""
        return max((saved for saved in self._saved if saved <= step), default=0)

    def save(self, step: int, runs: Sequence[Run]) -> None:
        """Runs that are too large for the budget are not kept."""
        self._saved.pop(step, None)
        # First, as memory that was just freed can be many times as quick to fill as fresh memory.
        self._make_room(step, max((self._sizes[saved] for saved in self._saved), default=0))
        copies, size = list[Run | None](), 0
        for run in runs:
            copies.append(_packed(run))
            size += _size(copies[-1])
            if size > self._most_bytes:
                return
        self._make_room(step, size)
        self._sizes = {saved: self._sizes[saved] for saved in self._saved} | {step: size}
        self._saved[step] = copies

    def load(self, step: int) -> list[Run | None]:
        """Fresh copies of the runs saved at `step`, with None for one that must start over."""
        return [run and _unpacked(run) for run in self._saved.get(step, ())]

    def drop_after(self, step: int) -> None:
        self._saved = {saved: runs for saved, runs in self._saved.items() if saved <= step}

    def _make_room(self, step: int, size: int) -> None:
        budget = min(max(USUAL_BYTES, 2 * size), self._most_bytes)
        while self._saved and (len(self) >= MOST or self.nbytes + size > budget):
            del self._saved[self._least_missed(step)]

    def _least_missed(self, now: int) -> int:
        """The checkpoint that leaves the smallest hole, for its distance from the present."""
        steps = sorted({0, now, *self._saved})

        def hole(step: int) -> float:
            at = steps.index(step)
            after = steps[min(at + 1, len(steps) - 1)]
            return (after - steps[at - 1]) / (abs(now - step) + 1)

        return min(self._saved, key=hole)


def _packed(run: Run) -> Run | None:
    large = {id(a): a for a in leaves(run.state, np.ndarray) if a.size >= FEWEST_TO_PACK}
    packs = {key: Packed(array) for key, array in large.items()}
    try:
        return run.copy(packs)
    except Exception:  # A user's agent may hold a file or a lock, which cannot be copied.
        return None


def _unpacked(run: Run) -> Run:
    packs = {id(packed): packed for packed in leaves(run.state, Packed)}
    return run.copy({key: packed.unpacked() for key, packed in packs.items()})


def _size(run: Run | None) -> int:
    """A user's class is taken to keep ten numbers for each pair."""
    if run is None:
        return 0
    arrays = [*leaves(run.state, np.ndarray), *(p.blocks for p in leaves(run.state, Packed))]
    unknown = 0 if isinstance(run.learner, tuple) else 80 * run.world.n_states * run.world.n_actions
    return unknown + sum({id(array): array.nbytes for array in arrays}.values())
