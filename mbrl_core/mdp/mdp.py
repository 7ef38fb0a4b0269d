"""A finite Markov decision process: the truth that agents never see."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self

import numpy as np

from mbrl_core.arrays import Flags, Floats, Indices, Ints, Span, signed
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


class Outcome(NamedTuple):
    next_state: int
    probability: float
    reward: float


class Geometry(NamedTuple):
    """State `row * columns + column` is a cell, and action a points `moves[a]` (down, right)."""

    rows: int
    columns: int
    moves: tuple[tuple[int, int], ...]


def merge_outcomes(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """One outcome for each possible next state, with its mean reward, the likeliest first."""
    merged: dict[int, Outcome] = {}
    for state, probability, reward in outcomes:
        if probability > 0:
            _, before, mean = merged.get(state, (state, 0.0, 0.0))
            total = before + probability
            merged[state] = Outcome(state, total, mean + (reward - mean) * probability / total)
    return sorted(merged.values(), key=lambda outcome: -outcome.probability)


@jitable
class Starts(NamedTuple):
    """Where an episode begins: some states, and the chance of each."""

    states: Indices
    odds: Floats

    @classmethod
    def of(cls, distribution: Floats) -> "Starts":
        states = np.flatnonzero(distribution)
        return cls(states.astype(np.uint32), distribution[states] / distribution.sum())

    def draw_start(self, rng: Rng) -> int:
        """A lone start takes no random number."""
        last = len(self.states) - 1
        return signed(self.states[pick(self.odds, 0, last, rng.uniform()) if last else 0])

    def mean_of(self, values: Floats) -> float:
        mean = 0.0
        for k in range(len(self.states)):
            mean += self.odds[k] * values[self.states[k]]
        return mean


@jitable
def pick(odds: Floats, first: int, last: int, uniform: float) -> int:
    """The index from `first` to `last` that a random number in [0, 1) picks, by these odds."""
    index, cumulative = first, 0.0
    for k in range(first, last):
        cumulative += odds[k]
        index += 1 if uniform >= cumulative else 0
    return index


class Transitions(NamedTuple):
    """An MDP as five columns, with a row for each outcome of each pair."""

    state: Ints
    action: Ints
    next_state: Ints
    probability: Floats
    reward: Floats


class Episode(NamedTuple):
    """What a policy makes of one episode, step by step."""

    rewards: Floats
    """r(t), the expected reward of step t."""
    going: Floats
    """The chance that the episode is still going after 0, 1, 2... steps, until it is over."""

    def first(self, steps: int) -> "Episode":
        return Episode(self.rewards[:steps], self.going[: steps + 1])


class MDP(Protocol):
    """A pair has a few *branches*: branch k leads to `successor[k]` and pays `reward[k]`.

    `SparseMDP` holds any MDP. `GridMDP` holds a maze's in less room, and scores it much sooner.
    """

    @property
    def actions(self) -> Span: ...

    @property
    def successor(self) -> Indices: ...

    @property
    def reward(self) -> Floats: ...

    @property
    def terminal(self) -> Flags:
        """By state. Entering such a state ends the episode, and its value is 0."""

    @property
    def starts(self) -> Starts: ...

    @property
    def discount(self) -> float: ...

    def draw_branch(self, state: int, action: int, uniform: float) -> int:
        """The branch that a random number in [0, 1) picks."""

    def best_q(self, v: Floats, state: int) -> float:
        """The largest Q(state, a), given the values of the successors."""

    def q_table(self, v: Floats) -> Floats:
        """Q by state and action, given the values."""

    def outcomes(self, state: int, action: int) -> list[Outcome]: ...

    def carried_out(self, action: int, branch: int) -> int:
        """The action whose effect the branch had. It differs from the one chosen after a slip."""

    def branch_sources(self) -> Indices:
        """The state that each branch leaves."""

    def transitions(self) -> Transitions: ...

    def at_random(self) -> "MDP":
        """The MDP in which action 0 does what an action drawn at random does here."""

    def follow_episode(self, policy: Ints, horizon: int, over: float) -> Episode:
        """Up to the horizon, or until the chance that the episode goes on is less than `over`."""

    def _replace(self, *, reward: Floats = ..., discount: float = ...) -> Self: ...


def reward_sizes(mdp: MDP) -> tuple[float, float]:
    """The smallest and the largest size of a reward other than 0. Both are 1 if there is none."""
    sizes = np.abs(paid_rewards(mdp))
    sizes = sizes[sizes > 0]
    return (float(sizes.min()), float(sizes.max())) if len(sizes) else (1.0, 1.0)


def paid_rewards(mdp: MDP, ending: bool | None = None) -> Floats:
    """The reward of each branch that can be taken: all, or only those that end or do not end."""
    taken = ~mdp.terminal[mdp.branch_sources()]
    return mdp.reward[taken if ending is None else taken & (mdp.terminal[mdp.successor] == ending)]
