"""Boltzmann exploration: the better an action's exploitation value, the more often it is taken.

    P(a | i) = exp(Q(i, a) / T) / sum over b of exp(Q(i, b) / T)                        (B1)

The temperature T is fixed, or else follows the rewards seen, with the unit of `bounds.py`:

    T = heat * unit / (1 - discount)                                                    (B2)
"""

from typing import NamedTuple

from mbrl_core.agents.baselines.bounds import Bounds
from mbrl_core.agents.parts.action_rules import Boltzmann
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
class BoltzmannExplorer(NamedTuple):
    """One of `temperature` and `heat` is 0."""

    bounds: Bounds
    temperature: float
    heat: float

    def choose(self, model: Model, exploit: Values, state: int, rng: Rng) -> int:
        """(B1) and (B2)."""
        rule = Boltzmann(self.temperature + self.heat * self.bounds.value_unit())
        return rule.choose(exploit.q, state, model.actions, rng)

    def learn(self, model: Model, exploit: Values, state: int, action: int, change: float) -> None:
        self.bounds.adapt_to_pair(model, state, action)

    def show(self, exploit: Values) -> Insight:
        return Insight(exploit.q)
