"""The one list of measures, and how a policy is evaluated by them."""

from itertools import pairwise
from typing import NamedTuple

from mbrl_core.arrays import Ints
from mbrl_core.errors import InputError
from mbrl_core.world import World, best_total, random_value, scorer, solve

INDIFFERENT = 1e-7
"""An optimum that beats acting at random by less than this share makes every policy optimal."""


class Measure(NamedTuple):
    name: str
    label: str
    """For an axis or a title."""
    meaning: str
    is_share: bool
    """Whether it can be what "% of optimal" is taken of. If not, less is better."""


SCORE = Measure(
    "score",
    "score, % of optimal",
    "the paper's: the greedy policy's reward in a fixed number of steps, restarting at each end",
    is_share=True,
)
VALUE = Measure(
    "value",
    "value, % of optimal",
    "the greedy policy's discounted value from the start, with acting at random at 0%",
    is_share=True,
)
REGRET = Measure(
    "regret",
    "regret",
    "the most reward that could be expected in as many steps, less the reward collected",
    is_share=False,
)
MEASURES = {measure.name: measure for measure in (SCORE, VALUE, REGRET)}


def checked_measure(name: str | None) -> str | None:
    """The name of what "% of optimal" is taken of, or None for the world's usual one."""
    shares = [measure.name for measure in MEASURES.values() if measure.is_share]
    if name is not None and name not in shares:
        raise InputError(f"the measure must be {' or '.join(shares)}, not {name!r}")
    return name


def evaluate(stage: World, policy: Ints, measure: str) -> tuple[float, float | None, float | None]:
    """The policy's score and, if that is the measure, its value and that value's share."""
    if measure == SCORE.name:
        return scorer(stage).score(policy), None, None
    optimal, random = solve(stage).start_value, random_value(stage)
    score, value = scorer(stage).score_and_value(policy, max(abs(optimal), abs(random)) or 1)
    if optimal - random <= INDIFFERENT * max(abs(optimal), abs(random)):
        return score, value, 1.0
    return score, value, min(1.0, (value - random) / (optimal - random))


class BestReward:
    """The most reward to expect by a step. After a change it counts again from the start."""

    def __init__(self) -> None:
        self._stages: dict[tuple[int, int], float] = {}

    def by(self, step: int, world: World) -> float:
        """Of a world whose past has not changed since the last call."""
        *past, present = pairwise([0, *(s for s in world.change_steps if s < step), step])
        for since, until in past:
            if (since, until) not in self._stages:
                self._stages[since, until] = best_total(world.at(since))(until - since)
        since = present[0]
        return sum(map(self._stages.__getitem__, past)) + best_total(world.at(since))(step - since)
