"""The paper's prioritized sweeping ("Our PS", section 2).

The aim is to keep Q at the solution of the learned model,

    Q(i, a) = R(i, a) + discount * sum over j of P(j | i, a) * V(j),    V(i) = max of Q(i, .),

without solving it after every step. One step changes the model of one pair, so only the states that
lead to it can be out of date, and most of those by very little.

Let U(j) be the value of j as its predecessors last saw it. V(j) - U(j) is its *pending change*.
After a real step from i with action a:

    1. Work out Q(i, a) and V(i) afresh, and start with j = i.
    2. Pass on j's pending change. Each predecessor k gets, for each of its actions,
           Q(k, a) += discount * P(j | k, a) * (V(j) - U(j)),
       and then U(j) = V(j).
    3. Queue each predecessor by the size of its own pending change, if that exceeds the threshold.
    4. Pop the head of the queue as the next j and go to 2, until the queue is empty or the budget
       is spent. What is left waits for the next real step, unless even its head is small.

A predecessor is backed up *before* it is queued, so its priority is exact, and many small changes
add up until they count. That is the difference from Moore and Atkeson's sweeping.

Whenever the queue is empty, no pending change exceeds e = WORTH_KEEPING * threshold. Every Q-value
is then within e * discount / (1 - discount) of the model's exact solution.

The equations are those of the `Bellman` backup. Another `Backup` takes its place in steps 1 and 2.
"""

from typing import NamedTuple, Protocol

import numpy as np

from mbrl_core.agents.parts.backups import Backup, work_out
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.queue import PriorityQueue
from mbrl_core.agents.parts.threshold import Threshold
from mbrl_core.agents.parts.values import Values
from mbrl_core.arrays import Ints
from mbrl_core.jit import jitable

WORTH_KEEPING = 10.0
"""In thresholds. Finishing off every smaller change too would take half as much work again."""


class Planner(Protocol):
    """Keeps a value function up with the model."""

    @property
    def values(self) -> Values: ...

    @property
    def backup(self) -> Backup: ...

    @property
    def threshold(self) -> Threshold: ...

    def update(self, model: Model, state: int, action: int) -> None:
        """Plan after a real step has changed what the model knows of this pair."""

    def mark_stale(self, model: Model, state: int) -> None:
        """Note that the state's Q-values are out of date. The next `update` sweeps from it too."""

    def drop_queue(self) -> None:
        """Save the work of what the budget has left over, if that loses nothing for good."""


@jitable
class Sweeping(NamedTuple):
    values: Values
    backup: Backup
    queue: PriorityQueue
    budget: int
    """The most states to pass on after one real step."""
    threshold: Threshold
    pops: Ints
    """The states passed on so far."""

    @classmethod
    def of(
        cls, values: Values, backup: Backup, budget: int, threshold: Threshold | float
    ) -> "Sweeping":
        if not isinstance(threshold, Threshold):
            threshold = Threshold.fixed(threshold)
        queue = PriorityQueue.empty(len(values.v))
        return cls(values, backup, queue, int(budget), threshold, np.zeros(1, np.int64))

    def update(self, model: Model, state: int, action: int) -> None:
        """Steps 1 and 4."""
        self.values.q[state, action] = self.backup.q_value(model, self.values, state, action)
        self.values.maximise(model, state)
        threshold = self.threshold.in_force(model.seen)
        for passed_on in range(1, self.budget + 1):
            self.pass_on(model, state, threshold)
            if self.queue.is_empty():
                return
            if passed_on < self.budget:
                state = self.queue.pop()
        head, pending = self.queue.peek()
        if not threshold.is_exceeded(pending / WORTH_KEEPING, self.values.v[head]):
            self.drop_queue()

    def pass_on(self, model: Model, state: int, threshold: Threshold) -> None:
        """Steps 2 and 3."""
        values, due, n_due = self.values, self.queue.entering, 0
        change = values.v[state] - values.propagated[state]
        values.propagated[state] = values.v[state]
        self.pops[0] += 1
        for link in model.links_into(state):
            predecessor, best = model.links.source[link], -np.inf
            for action in range(len(model.actions)):
                q = self.backup.q_after_change(model, values, link, action, change)
                values.q[predecessor, action] = q
                best = max(best, q)
            values.v[predecessor] = best
            due[n_due] = predecessor  # With an `if` here, the processor would often guess wrong.
            n_due += threshold.is_exceeded(values.pending(predecessor), best)
        for k in range(n_due):
            self.queue.promote(due[k], values.pending(due[k]))

    def mark_stale(self, model: Model, state: int) -> None:
        values = self.values
        work_out(self.backup, model, values, state)
        if self.threshold.in_force(model.seen).is_exceeded(values.pending(state), values.v[state]):
            self.queue.promote(state, values.pending(state))

    def drop_queue(self) -> None:
        self.queue.clear()  # The changes stay pending.
