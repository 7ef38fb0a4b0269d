"""An agent that solves a whole model now and then, and follows that plan in between.

UCRL2 and PSRL are of this kind. Each is a `Plan`, which says when a new one is due. Then:

    1. A first pass over all states prepares the plan's model from the counts, and backs each up.
    2. More passes of value iteration follow, in alternate directions, until the values converge.

Each step earns a budget of backups, which it may save up for a short while. So a small world is
solved in full, in the step in which a new plan is due. On a large world value iteration carries on
over the following steps, and no step takes long.
"""

from typing import NamedTuple, Protocol

import numpy as np

from mbrl_core.agents.parts.action_rules import greedy
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.sweeping import Planner
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight
from mbrl_core.arrays import Floats, Ints
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng

SAVED_STEPS = 50
"""The budget of this many steps can be saved up."""
PREPARING = 10
"""Preparing a state costs about as much as this many backups."""
MOST_PASSES = 200
"""By then the plan is out of date, converged or not."""

CREDIT, PASS, CURSOR = range(3)
DONE = -1


class Plan(Protocol):
    """A model made from the learned one, and its values."""

    @property
    def values(self) -> Values: ...

    def is_due(
        self, model: Model, state: int, action: int, reward: float, terminated: bool, rng: Rng
    ) -> bool:
        """Take note of a step, and say whether it calls for a new plan."""

    def mend_state(self, model: Model, exploit: Values, state: int, action: int, rng: Rng) -> None:
        """Mend the plan where the step was made, without planning elsewhere."""

    def prepare(self, model: Model, exploit: Values, state: int, rng: Rng) -> None:
        """Make this state's part of the new model."""

    def back_up_state(self, model: Model, state: int) -> None:
        """Work out the state's Q-values and its value afresh."""

    def finish_pass(self, model: Model) -> bool:
        """Follows each pass over all states. Says whether the values have converged."""

    def show(self, exploit: Values) -> Insight: ...


@jitable
class FullPlanning(NamedTuple):
    """Value iteration that can be broken off after any backup."""

    budget: int
    progress: Ints
    """The backups that it can afford, the number of the pass or DONE, and the place within it."""

    @classmethod
    def of(cls, budget: int) -> "FullPlanning":
        return cls(budget, np.array([SAVED_STEPS * budget, DONE, 0]))

    def begin(self) -> None:
        if self.progress[PASS] == DONE:
            self.progress[PASS] = 0

    def carry_on(self, plan: Plan, model: Model, exploit: Values, rng: Rng) -> None:
        """Spend a step's budget."""
        progress, n_states = self.progress, len(exploit.v)
        credit = min(progress[CREDIT] + self.budget, SAVED_STEPS * self.budget)
        passes, cursor = progress[PASS], progress[CURSOR]
        while passes != DONE and credit > 0:
            state = cursor if passes % 2 else n_states - 1 - cursor  # News travels both ways.
            if passes == 0:
                plan.prepare(model, exploit, state, rng)
                credit -= PREPARING
            plan.back_up_state(model, state)
            credit, cursor = credit - 1, cursor + 1
            if cursor == n_states:
                has_converged = plan.finish_pass(model)
                cursor, passes = 0, DONE if has_converged or passes == MOST_PASSES else passes + 1
        progress[CREDIT], progress[PASS], progress[CURSOR] = credit, passes, cursor


@jitable
class Episodic(NamedTuple):
    model: Model
    planner: Planner
    """Keeps the exploitation values, which are what gets evaluated."""
    plan: Plan
    planning: FullPlanning
    rng: Rng

    def act(self, state: int) -> int:
        return greedy(self.plan.values.q, state, self.model.actions, self.rng)

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        model, exploit, plan, rng = self.model, self.planner.values, self.plan, self.rng
        model.record(state, action, reward, next_state, terminated)
        exploit.average_in(model, state, action, reward)
        self.planner.update(model, state, action)

        if plan.is_due(model, state, action, reward, terminated, rng):
            self.planning.begin()
        self.planning.carry_on(plan, model, exploit, rng)
        plan.mend_state(model, exploit, state, action, rng)

    def q_values(self) -> Floats:
        return self.planner.values.q

    def insight(self) -> Insight:
        return self.plan.show(self.planner.values)._replace(model=self.model)
