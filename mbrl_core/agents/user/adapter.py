"""Running a user's own code in the learning loop, so that its faults are reported as its own."""

import operator
from contextlib import suppress
from typing import ParamSpec, TypeVar

import numpy as np

from mbrl_core.agents.protocol import Agent, Insight, Task
from mbrl_core.agents.user.importing import their_code
from mbrl_core.arrays import Floats
from mbrl_core.errors import AgentError
from mbrl_core.jit import CompileError, Kernel

P = ParamSpec("P")
R = TypeVar("R")


class UserKernel(Kernel[P, R]):
    """A kernel with a user's parts in it, which may not compile."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        with their_code():
            try:
                return super().__call__(*args, **kwargs)
            except CompileError as error:
                fault = error
        raise AgentError(f"a part cannot be compiled: {fault}")


class UserAgent:
    """Runs a user's agent in the learning loop, and checks what comes back from it."""

    model = None

    def __init__(self, agent: Agent, task: Task) -> None:
        self.agent, self.task = agent, task

    def act(self, state: int) -> int:
        with their_code():
            action = self.agent.act(int(state))
        with suppress(TypeError):
            if 0 <= (number := operator.index(action)) < self.task.n_actions:
                return number
        raise self._fault(f"act returned {action!r}, not one of 0 to {self.task.n_actions - 1}")

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        with their_code():
            self.agent.observe(int(state), action, float(reward), int(next_state), bool(terminated))

    def q_values(self) -> Floats:
        with their_code():
            q = np.asarray(self.agent.q_values(), np.float64)
        shape = self.task.n_states, self.task.n_actions
        if q.shape != shape:
            raise self._fault(f"q_values returned shape {q.shape}, not (states, actions) {shape}")
        if np.isnan(q).any():
            raise self._fault("q_values returned NaN")
        return q

    def insight(self) -> Insight:
        return Insight(self.q_values())

    def _fault(self, what: str) -> AgentError:
        return AgentError(f"{type(self.agent).__name__}.{what}")
