"""A world: what runs, timelines and experiments know of a maze, a benchmark or a table."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mbrl_core.arrays import Floats, Ints
from mbrl_core.checks import of_type
from mbrl_core.errors import InputError
from mbrl_core.mdp.best_total import BestTotal
from mbrl_core.mdp.mdp import MDP, Geometry, paid_rewards
from mbrl_core.mdp.score import Scorer
from mbrl_core.mdp.value_iteration import optimal_policy, value_iteration

Cell = tuple[int, int]
"""(row, column), from 0 at the top left."""

NOTHING = -1
EVALUATIONS = 50
"""In the usual budget of steps."""


class Floorplan(NamedTuple):
    """A world's natural shape, to draw it on. No agent sees it."""

    states: Ints
    """The state in each cell, or NOTHING. A state may have no cell."""
    directions: Ints
    """By state and action: 0 to 3 if it points north, east, south or west, or NOTHING."""


class World(ABC):
    """It never changes once made, and equal worlds give equal runs."""

    name: str
    discount: float
    test_steps: int
    """The steps over which a policy is scored."""
    notices: tuple[str, ...]
    """What was assumed or noticed in reading it, one line each, for the user to see."""
    is_classic = False
    """Whether it is one of the field's benchmarks, where methods are judged by regret."""
    is_exact = True
    """False if it stands for an environment that does something that its MDP leaves out."""
    episode_steps: int | None = None
    """The length of an episode, if all have the same."""

    @property
    @abstractmethod
    def mdp(self) -> MDP:
        """The MDP that is in force at step 0."""

    @property
    @abstractmethod
    def action_names(self) -> Sequence[str]: ...

    @property
    @abstractmethod
    def symbols(self) -> NDArray[np.uint8]:
        """By state, the ASCII code of a maze's symbol for it. An end of no known kind is E."""

    @property
    @abstractmethod
    def usual_schedule(self) -> tuple[int, int]:
        """The budget of steps, and the steps between evaluations."""

    @property
    @abstractmethod
    def layout(self) -> Floorplan | None: ...

    @property
    @abstractmethod
    def geometry(self) -> Geometry | None:
        """The grid, if the states are its cells in reading order and actions point fixed ways."""

    @property
    def usual_measure(self) -> str:
        return "value"

    @property
    def n_states(self) -> int:
        return len(self.symbols)

    @property
    def n_actions(self) -> int:
        return len(self.action_names)

    @property
    def change_steps(self) -> Sequence[int]:
        """The steps at which another MDP comes into force, in order."""
        return ()

    def at(self, step: int) -> Self:
        """The unchanging world that is in force after `step` learning steps."""
        return self

    def next_change(self, step: int) -> int | None:
        steps = self.change_steps
        return steps[later] if (later := bisect_right(steps, step)) < len(steps) else None

    def cell(self, state: int) -> Cell | None:
        """Where the layout has the state, if it does."""
        places = np.argwhere(self.layout.states == state).tolist() if self.layout else []
        return (places[0][0], places[0][1]) if places else None

    def state_name(self, state: int) -> str:
        return str(state)

    def policy_text(self, policy: Ints) -> list[str]:
        """A policy as lines, for saved results: here one line of the states' actions."""
        return [" ".join(map(str, policy.tolist()))]

    @property
    def reward_bound(self) -> float:
        """No step pays more, in the world as it is at step 0."""
        return max(self._best_rewards)

    @property
    def value_bound(self) -> float:
        """No state is worth more: the best reward for ever or up to the best end, or that end."""
        going, ending = self._best_rewards
        return max(going / (1 - self.discount), ending)

    @cached_property
    def _best_rewards(self) -> tuple[float, float]:
        """The most that a step pays if the episode goes on, and if it ends."""
        going, ending = (
            paid_rewards(self.mdp, ends).max(initial=-np.inf) for ends in (False, True)
        )
        return float(going), float(ending)


class Solution(NamedTuple):
    """The policy of highest discounted value. Both arrays are by state, and read-only."""

    values: Floats
    policy: Ints
    start_value: float
    score: float


@lru_cache(maxsize=16)
def solve(maze: World) -> Solution:
    """Solve a world as it is at step 0. For a later step, pass `maze.at(step)`."""
    mdp = checked_world(maze).mdp
    values = value_iteration(mdp)
    policy = optimal_policy(mdp, values)
    values.flags.writeable = policy.flags.writeable = False
    return Solution(values, policy, float(mdp.starts.mean_of(values)), score_policy(maze, policy))


def score_policy(maze: World, policy: ArrayLike) -> float:
    """The exact score of a policy, which gives an action for each state."""
    actions, world = np.ravel(policy), checked_world(maze)
    if actions.size != world.n_states or not np.isin(actions, range(world.n_actions)).all():
        raise InputError(
            f"a policy needs one of 0 to {world.n_actions - 1} for each of {world.n_states} states"
        )
    return scorer(world).score(actions.astype(np.int64))


@lru_cache(maxsize=4)
def scorer(world: World) -> Scorer:
    return Scorer(world.mdp, world.test_steps)


@lru_cache(maxsize=16)
def random_value(world: World) -> float:
    """The value from the start of taking every action at random."""
    at_random = Scorer(world.mdp.at_random(), world.test_steps)
    scale = abs(solve(world).start_value) or 1
    return at_random.value(np.zeros(world.n_states, np.int64), scale)


@lru_cache(maxsize=16)
def best_total(world: World) -> BestTotal:
    def optimal_rewards(steps: int) -> Floats:
        return scorer(world).rewards_by_step(solve(world).policy.copy(), steps)

    return BestTotal(world.mdp, world.test_steps, optimal_rewards)


def checked_world(world: object) -> World:
    return of_type(world, World, "a world, such as load_world gives")  # type: ignore[type-abstract]
