"""Backups: how a Q-value follows from the model and from the values of its successors."""

from typing import NamedTuple, Protocol

import numpy as np

from mbrl_core.agents.parts.model import END, Model
from mbrl_core.agents.parts.threshold import Threshold
from mbrl_core.agents.parts.values import Values
from mbrl_core.arrays import signed
from mbrl_core.jit import jitable

PATIENCE = 20
"""Iteration has stalled after this many passes in a row whose largest change was no new low."""


class Backup(Protocol):
    def q_value(self, model: Model, values: Values, state: int, action: int) -> float:
        """Q(state, action), worked out afresh."""

    def q_after_change(
        self, model: Model, values: Values, link: int, action: int, change: float
    ) -> float:
        """Q(source, action), now that the value of the link's target has moved by `change`."""


@jitable
def work_out(backup: Backup, model: Model, values: Values, state: int) -> None:
    """All of a state's Q-values afresh, and its value. The change is left pending."""
    for action in range(len(model.actions)):
        values.q[state, action] = backup.q_value(model, values, state, action)
    values.maximise(model, state)


@jitable
def back_up(backup: Backup, model: Model, values: Values, state: int) -> float:
    """As `work_out`, but the change counts as passed on. Returns its size."""
    work_out(backup, model, values, state)
    change = values.pending(state)
    values.propagated[state] = values.v[state]
    return change


@jitable
def converge(backup: Backup, model: Model, values: Values, threshold: Threshold) -> None:
    """Asynchronous value iteration, until no value moves by more than the threshold, or it stalls.

    MBIE's backup jumps where two outcomes swap places as the best, so it may have no fixed point.
    """
    threshold, n_states = threshold.in_force(model.seen), len(values.v)
    lowest, stalled, forwards = np.inf, 0, True
    while lowest > 0 and stalled < PATIENCE:
        largest, forwards = 0.0, not forwards
        for k in range(n_states):
            state = k if forwards else n_states - 1 - k  # Changes must travel both ways.
            if model.first_out[state] != END:
                change = back_up(backup, model, values, state)
                if threshold.is_exceeded(change, values.v[state]):
                    largest = max(largest, change)
        stalled = 0 if largest < lowest else stalled + 1
        lowest = min(lowest, largest)


@jitable
class Bellman(NamedTuple):
    """The expectation under the model.

    It is linear, so a successor's change can be added on instead of summing afresh. That counts
    each change once as long as Q rests on the values that have been passed on.
    """

    discount: float

    def q_value(self, model: Model, values: Values, state: int, action: int) -> float:
        """R(i, a) + discount * sum over j of P(j | i, a) * V(j)."""
        future = model.expected(values.propagated, state, action)
        return float(values.reward[state, action] + self.discount * future)

    def q_after_change(
        self, model: Model, values: Values, link: int, action: int, change: float
    ) -> float:
        """Q(i, a) + discount * change * P(j | i, a)."""
        q = values.q[model.links.source[link], action]
        return float(q + self.discount * change * model.links.probability[link, action])


@jitable
def recomputed(backup: Backup, model: Model, values: Values, link: int, action: int) -> float:
    """`q_after_change` for a backup that is not linear: afresh, if the action takes this link."""
    state = signed(model.links.source[link])
    if model.links.probability[link, action] > 0:
        return backup.q_value(model, values, state, action)
    return float(values.q[state, action])
