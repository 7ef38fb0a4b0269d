"""The paper's agent: a model, exploitation values planned on it, and a way to explore."""

from typing import NamedTuple, Protocol

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.sweeping import Planner
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight
from mbrl_core.arrays import Floats
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


class Explorer(Protocol):
    """Picks the actions. `exploit` are the values of the world's own rewards."""

    def choose(self, model: Model, exploit: Values, state: int, rng: Rng) -> int: ...

    def learn(self, model: Model, exploit: Values, state: int, action: int, change: float) -> None:
        """Catch up with a step that moved the state's exploitation value by `change`."""

    def show(self, exploit: Values) -> Insight: ...


@jitable
class ModelBased(NamedTuple):
    model: Model
    planner: Planner
    explorer: Explorer
    rng: Rng

    def act(self, state: int) -> int:
        return self.explorer.choose(self.model, self.planner.values, state, self.rng)

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        model, exploit = self.model, self.planner.values
        model.record(state, action, reward, next_state, terminated)
        exploit.average_in(model, state, action, reward)
        before = exploit.v[state]
        self.planner.update(model, state, action)
        self.explorer.learn(model, exploit, state, action, exploit.v[state] - before)

    def q_values(self) -> Floats:
        return self.planner.values.q

    def insight(self) -> Insight:
        return self.explorer.show(self.planner.values)._replace(model=self.model)
