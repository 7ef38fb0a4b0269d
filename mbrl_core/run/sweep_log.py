"""Stand-ins for the planners, which run the planners' own code and note what it does."""

from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.moore_atkeson import MooreAtkeson
from mbrl_core.agents.parts.queue import PriorityQueue
from mbrl_core.agents.parts.sweeping import Sweeping
from mbrl_core.agents.parts.threshold import Threshold

Sweeper = Sweeping | MooreAtkeson

QUEUE_HEAD = 60
"""The most entries of the queue that are kept with each update."""


class Move(NamedTuple):
    old: float
    new: float


class Touched(NamedTuple):
    """A state that an update reached."""

    state: int
    value: Move
    priority: float | None
    """Its place in the queue afterwards, if it has one."""


class Queued(NamedTuple):
    head: tuple[tuple[int, float], ...] = ()
    """States and priorities, the highest first."""
    size: int = 0


class Kind(Enum):
    FIRST = auto()
    """The state where a sweep begins is backed up, and its change is passed on."""
    POPPED = auto()
    REFRESHED = auto()
    """The method has had some states backed up, outside a sweep."""
    EMPTIED = auto()
    """The sweep has stopped, as the queue is empty."""
    SPENT = auto()
    """The sweep has stopped, as its budget is spent."""


class Update(NamedTuple):
    kind: Kind
    queue: Queued
    """As it is afterwards, or where a sweep stops, as the sweep left it."""
    number: int = 0
    """How many states this sweep has passed on, with this one."""
    state: int | None = None
    value: Move = Move(0.0, 0.0)
    """The state's value as its predecessors last saw it, and as they see it now."""
    touched: tuple[Touched, ...] = ()
    """Its predecessors, or the states that were refreshed."""
    threshold: float = 0.0
    """The one in force at this state's value."""
    priority: float | None = None
    """That with which it was popped."""
    pair: tuple[int, Move] | None = None
    """The action that a sweep begins with, and its Q-value."""
    dropped: bool = False
    """Whether the queue was cleared after the sweep had stopped."""


class SweepLog:
    """The updates of one planner. Put `stand_in` in the planner's place: it shares its arrays."""

    def __init__(self, planner: Sweeper) -> None:
        self.planner, self.values = planner, planner.values
        self.updates: list[Update] = []
        self._refreshed: list[Touched] = []
        self._number, self._is_sweeping = 0, False
        self._pair: tuple[int, float] | None = None
        self._priority: float | None = None
        queue = _listened(planner.queue, self, "pop", "clear")
        passing_on = "pass_on" if isinstance(planner, Sweeping) else "visit"
        heard = "update", "mark_stale", passing_on
        self.stand_in = _listened(planner._replace(queue=queue), self, *heard)

    def finished(self) -> tuple[Update, ...]:
        self._note_refreshed()
        return tuple(self.updates)

    def update(self, real: Any, model: Model, state: int, action: int) -> None:
        self._note_refreshed()
        self._number, self._is_sweeping = 0, True
        self._pair = int(action), float(self.values.q[state, action])
        real(model, state, action)
        left, self._is_sweeping = self.updates[-1].queue, False
        dropped = left.size > 0 and self.planner.queue.is_empty()
        kind = Kind.SPENT if left.size else Kind.EMPTIED
        self.updates.append(Update(kind, left, self._number, dropped=dropped))

    def pass_on(self, real: Any, model: Model, state: int, *rest: Threshold) -> None:
        if not self._is_sweeping:  # Moore and Atkeson's `mark_stale` is a visit too.
            real(model, state, *rest)
            return
        values, state = self.values, int(state)
        sources = (int(model.links.source[link]) for link in model.links_into(state))
        before = {source: float(values.v[source]) for source in sources}
        seen = float(values.propagated[state])
        # The paper's planner has backed up the pair by now. Moore and Atkeson's is about to.
        q = values.q[state].copy()
        real(model, state, *rest)
        if isinstance(self.planner, MooreAtkeson):
            q = values.q[state]

        pair = self._pair and (self._pair[0], Move(self._pair[1], float(q[self._pair[0]])))
        self._number += 1
        value = float(values.propagated[state])
        update = Update(
            kind=Kind.FIRST if pair else Kind.POPPED,
            queue=self._queued(),
            number=self._number,
            state=state,
            value=Move(seen, value),
            touched=tuple(self._touched(*source) for source in sorted(before.items())),
            threshold=float(self.planner.threshold.in_force(model.seen).size_at(value)),
            priority=None if pair else self._priority,
            pair=pair,
        )
        self.updates.append(update)
        self._pair = None

    visit = pass_on

    def mark_stale(self, real: Any, model: Model, state: int) -> None:
        before = float(self.values.v[state])
        real(model, state)
        self._refreshed.append(self._touched(int(state), before))

    def pop(self, real: Any) -> Any:
        self._priority = float(self.planner.queue.peek()[1])
        return real()

    def clear(self, real: Any) -> None:
        if self.updates and self.updates[-1].kind is Kind.SPENT:
            self.updates[-1] = self.updates[-1]._replace(dropped=True)
        real()

    def _note_refreshed(self) -> None:
        """A run of `mark_stale` calls is one update, as it may take in every state."""
        if self._refreshed:
            touched, self._refreshed = tuple(self._refreshed), []
            self.updates.append(Update(Kind.REFRESHED, self._queued(), touched=touched))

    def _touched(self, state: int, before: float) -> Touched:
        queue = self.planner.queue
        priority = float(queue.priorities[slot]) if (slot := queue.slot_of[state]) else None
        return Touched(state, Move(before, float(self.values.v[state])), priority)

    def _queued(self) -> Queued:
        return queued_in(self.planner.queue)


def queued_in(queue: PriorityQueue) -> Queued:
    size = int(queue.size[0])
    slots = 1 + np.argsort(-queue.priorities[1 : size + 1], kind="stable")[:QUEUE_HEAD]
    entries = zip(queue.states[slots].tolist(), queue.priorities[slots].tolist(), strict=True)
    return Queued(tuple(entries), size)


def _listened(part: Any, listener: object, *methods: str) -> Any:
    """The part, but each of these methods is handed to the listener's of that name to call."""

    def heard(name: str) -> Any:
        real, listen = getattr(type(part), name), getattr(listener, name)
        return lambda self, *arguments: listen(real.__get__(self), *arguments)

    return type("StandIn", (type(part),), {name: heard(name) for name in methods})(*part)
