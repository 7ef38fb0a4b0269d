"""The priority queue of prioritized sweeping."""

from typing import NamedTuple

import numpy as np

from mbrl_core.arrays import Floats, Indices
from mbrl_core.jit import jitable


@jitable
class PriorityQueue(NamedTuple):
    """A binary max-heap of states. Slots count from 1, so slot k's children are 2k and 2k + 1."""

    states: Indices
    priorities: Floats
    slot_of: Indices
    """Where each state is, or 0."""
    size: Indices
    entering: Indices
    """Room for a planner to list the states that it is about to queue."""

    @classmethod
    def empty(cls, n_states: int) -> "PriorityQueue":
        priorities = np.zeros(n_states + 1)
        priorities[0] = np.inf  # Nothing rises past slot 1.
        return cls(
            states=np.zeros(n_states + 1, np.uint32),
            priorities=priorities,
            slot_of=np.zeros(n_states, np.uint32),
            size=np.zeros(1, np.uint32),
            entering=np.zeros(n_states, np.uint32),
        )

    def is_empty(self) -> bool:
        return bool(self.size[0] == 0)

    def peek(self) -> tuple[int, float]:
        """The state of highest priority, and that priority."""
        return self.states[1], self.priorities[1]

    def promote(self, state: int, priority: float) -> None:
        """Queue the state, or raise its priority if it is queued with a lower one."""
        slot = self.slot_of[state]
        if slot == 0:
            self.size[0] += 1
            slot = self.size[0]
        elif self.priorities[slot] >= priority:
            return
        while self.priorities[slot >> 1] < priority:
            self.put(slot, self.states[slot >> 1], self.priorities[slot >> 1])
            slot >>= 1
        self.put(slot, state, priority)

    def pop(self) -> int:
        """Remove and return the state of highest priority."""
        head: int = self.states[1]
        end = self.size[0]
        last, priority = self.states[end], self.priorities[end]
        self.size[0] = end - 1
        slot = 1
        while 2 * slot < end:
            child = 2 * slot
            child += 1 if self.priorities[child + 1] > self.priorities[child] else 0
            if self.priorities[child] <= priority:
                break
            self.put(slot, self.states[child], self.priorities[child])
            slot = child
        self.put(slot, last, priority)
        self.slot_of[head] = 0
        return head

    def clear(self) -> None:
        for slot in range(1, self.size[0] + 1):
            self.slot_of[self.states[slot]] = 0
        self.size[0] = 0

    def put(self, slot: int, state: int, priority: float) -> None:
        self.states[slot], self.priorities[slot], self.slot_of[state] = state, priority, slot
