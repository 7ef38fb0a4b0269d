"""Learning curves: when a run is evaluated, and what its evaluations say."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple, Self

from mbrl_core.checks import whole_amount
from mbrl_core.world import World

LEVELS = (0.95, 0.99, 0.998)
"""The shares of the optimal score that the paper's Table 1 reports."""

RECOVERY_LEVEL = LEVELS[0]
EVEN_EVALUATIONS = 500
MOST_STEPS = 2**62


@dataclass(frozen=True)
class Schedule:
    """A budget of `steps` learning steps, evaluated after `every` of them and after the last."""

    steps: int
    every: int

    def __post_init__(self) -> None:
        for name in ("steps", "every"):
            object.__setattr__(self, name, whole_amount(name, getattr(self, name), 1, MOST_STEPS))

    @classmethod
    def for_world(
        cls, world: World, steps: int | None = None, every: int | None = None
    ) -> "Schedule":
        """The world's usual schedule, for whatever is not given."""
        budget, interval = world.usual_schedule
        return cls(budget if steps is None else steps, interval if every is None else every)

    def next_evaluation(self, step: int) -> int:
        """The first evaluation after `step`.

        Far past the budget the interval doubles whenever the step count does, so that a run
        left going does not fill the memory with its curve.
        """
        doublings = (step // max(self.steps, EVEN_EVALUATIONS * self.every)).bit_length()
        interval = self.every << doublings
        following = (step // interval + 1) * interval
        return min(following, self.steps) if step < self.steps else following


NO_EVALUATIONS = Schedule(MOST_STEPS, MOST_STEPS)


class _Scores(NamedTuple):
    step: int
    score: float
    optimal: float


class Point(_Scores):
    """One evaluation. As a tuple it is the step, the greedy policy's score and the optimal score.

    Like `os.stat_result` it has more figures by name, each None if it was not taken.
    """

    value: float | None = None
    """The greedy policy's discounted value from the start. It is taken if it is the measure."""
    value_share: float | None = None
    """That value, with acting at random at 0 and the optimum at 1."""
    reward: float | None = None
    """All that has been collected while learning."""
    regret: float | None = None

    def __new__(cls, step: int, score: float, optimal: float, **figures: Any) -> Self:
        point = super().__new__(cls, step, score, optimal)
        for name, figure in figures.items():
            if name not in Point.__annotations__:
                raise TypeError(f"a Point has no figure {name!r}")
            setattr(point, name, figure)
        return point

    @property
    def score_share(self) -> float:
        """The score as a share of optimal: 1 at the optimum, also where that is negative."""
        return 1 - (self.optimal - self.score) / (abs(self.optimal) or 1)

    @property
    def share(self) -> float:
        """The share of optimal, by the run's measure."""
        return self.score_share if self.value_share is None else self.value_share


Curve = Sequence[Point]


def steps_to(curve: Curve, level: float) -> int | None:
    """The step of the first evaluation that reached `level`, if any did."""
    return next((point.step for point in curve if point.share >= level), None)


class Stretch(NamedTuple):
    """The steps from one change of a world until the next. By default, a whole run."""

    since: int = 0
    until: float = inf

    def of(self, curve: Curve) -> Curve:
        first, end = (bisect_left(curve, step, key=attrgetter("step")) for step in self)
        return curve[first:end]

    def steps_to(self, curve: Curve, level: float) -> int | None:
        step = steps_to(self.of(curve), level)
        return None if step is None else step - self.since


def after_changes(world: World) -> list[Stretch]:
    return [Stretch(int(since), until) for since, until in pairwise([*world.change_steps, inf])]


def steps_to_recover(curve: Curve, world: World) -> list[int | None]:
    """For each change, the steps until 95% of the new optimum, if that came before the next."""
    return [stretch.steps_to(curve, RECOVERY_LEVEL) for stretch in after_changes(world)]
