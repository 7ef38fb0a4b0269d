"""The maximum-likelihood model of section 2, learned by counting.

    P(j | i, a) = C_ij(a) / C_i(a)        R(i, a, j) = R_ij(a) / C_ij(a)        (equation 1)

Both ratios are kept as running means, so planning never divides; C_ij(a) is P * C_i(a).

A *link* is an outcome j that has been seen from state i, with a column for each action. Only
links take room, so memory grows with the transitions seen. Each link is on two linked lists:
the links out of i, for backing i up, and the links into j, for finding j's predecessors.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.rewards_seen import RewardsSeen
from mbrl_core.arrays import Flags, Floats, Indices, Ints, LinkedList, Span, signed, span
from mbrl_core.jit import jitable
from mbrl_core.mdp.mdp import Outcome, merge_outcomes

END = 0
"""Ends a list of links. No real link has this number."""
NOWHERE = -1
START, ARRIVED, FALLS = range(3)


class Links(NamedTuple):
    source: Indices
    target: Indices
    terminal: Flags
    """The outcome ended the episode, so nothing is bootstrapped from its target."""
    next_out: Indices
    next_in: Indices
    probability: Floats
    """P(j | i, a), by link and action."""
    reward: Floats
    """R(i, a, j), by link and action."""


class LearnedModel(NamedTuple):
    """Columns with a row for each transition that has been seen, in order of state and action."""

    state: Ints
    action: Ints
    next_state: Ints
    probability: Floats
    reward: Floats
    terminated: Flags


@jitable
class Model(NamedTuple):
    actions: Span
    counts: Floats
    """C_i(a)."""
    first_out: Indices
    first_in: Indices
    links: Links
    n_links: Ints
    forget: float
    """The share of its weight that an experience loses with each step. The paper's is 0."""
    last_tried: Ints
    clock: Ints
    """The number of experiences so far: the paper's t."""
    seen: RewardsSeen
    episode: Ints
    """Where the episode began, where the last step left the agent, and the falls into pits."""

    @classmethod
    def empty(cls, n_states: int, n_actions: int, forget: float = 0.0) -> "Model":
        room = 64
        links = Links(
            source=np.zeros(room, np.uint32),
            target=np.zeros(room, np.uint32),
            terminal=np.zeros(room, np.bool_),
            next_out=np.zeros(room, np.uint32),
            next_in=np.zeros(room, np.uint32),
            probability=np.zeros((room, n_actions)),
            reward=np.zeros((room, n_actions)),
        )
        return cls(
            actions=span(n_actions),
            counts=np.zeros((n_states, n_actions)),
            first_out=np.zeros(n_states, np.uint32),
            first_in=np.zeros(n_states, np.uint32),
            links=links,
            n_links=np.array([END + 1]),
            forget=float(forget),
            last_tried=np.zeros((n_states if forget else 0, n_actions), np.int64),
            clock=np.zeros(1, np.int64),
            seen=RewardsSeen.none(),
            episode=np.array([0, NOWHERE, 0]),
        )

    def links_from(self, state: int) -> LinkedList:
        """The outcomes j that have been seen from this state."""
        return LinkedList(self.first_out[state], self.links.next_out)

    def links_into(self, state: int) -> LinkedList:
        """The links from this state's predecessors, but for those that end an episode."""
        return LinkedList(self.first_in[state], self.links.next_in)

    def episode_start(self) -> int:
        return int(self.episode[START])

    def has_seen_a_pit(self) -> bool:
        """Whether an episode has ended with no pay."""
        return bool(self.episode[FALLS] > 0)

    def state_in_turn(self) -> int:
        """A state that has been acted in. As the steps go by, each gets its turn."""
        return signed(self.links.source[1 + self.clock[0] % (self.n_links[0] - 1)])

    def record(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> int:
        """Count one experience (equation 1), and return its link."""
        links, seen = self.links, self.link_to(state, next_state, terminated)
        self.clock[0] += 1
        self.seen.note_reward(reward)
        if state != self.episode[ARRIVED]:
            self.episode[START] = state
        self.episode[ARRIVED] = NOWHERE if terminated else next_state
        if terminated and reward <= 0:
            self.episode[FALLS] += 1
        if self.forget > 0:
            age = float(self.clock[0] - self.last_tried[state, action])
            self.counts[state, action] *= (1 - self.forget) ** age
            self.last_tried[state, action] = self.clock[0]
        self.counts[state, action] += 1
        step_size = 1 / self.counts[state, action]

        for link in self.links_from(state):
            hit = 1.0 if link == seen else 0.0
            links.probability[link, action] += step_size * (hit - links.probability[link, action])
        error = reward - links.reward[seen, action]
        links.reward[seen, action] += error * (step_size / links.probability[seen, action])
        return seen

    def link_to(self, state: int, next_state: int, terminated: bool) -> int:
        """The link of this outcome, which is added if it is new."""
        links = self.links
        for known in self.links_from(state):
            if links.target[known] == next_state and links.terminal[known] == terminated:
                return signed(known)

        link = int(self.n_links[0])
        self.n_links[0] += 1
        links.source[link], links.target[link], links.terminal[link] = state, next_state, terminated
        links.next_out[link], self.first_out[state] = self.first_out[state], link
        if not terminated:
            links.next_in[link], self.first_in[next_state] = self.first_in[next_state], link
        return link

    def expected(self, v: Floats, state: int, action: int) -> float:
        """The sum over j of P(j | i, a) * v(j). Nothing lies past the end of an episode."""
        links, total = self.links, 0.0
        for link in self.links_from(state):
            if not links.terminal[link]:
                total += links.probability[link, action] * v[links.target[link]]
        return total

    def gain(self, v: Floats, discount: float, link: int, action: int) -> float:
        """What one outcome is worth: R(i, a, j) + discount * v(j)."""
        links = self.links
        future = 0.0 if links.terminal[link] else v[links.target[link]]
        return float(links.reward[link, action] + discount * future)

    def is_full(self) -> bool:
        """Compiled code cannot allocate, so it stops when this holds and `grown` takes over."""
        return bool(self.n_links[0] == len(self.links.source))

    def grown(self) -> "Model":
        """The same model, with room for more links."""
        room = len(self.links.source)
        extra = max(room // 4, min(room, 4096))
        columns = (
            np.concatenate([c, np.zeros((extra, *c.shape[1:]), c.dtype)]) for c in self.links
        )
        return self._replace(links=Links._make(columns))

    def with_probability(self, probability: Floats) -> "Model":
        """A model that shares every array but P, which is padded to the room for links."""
        extra = len(self.links.source) - len(probability)
        padded = np.pad(probability, ((0, extra), (0, 0)))
        return self._replace(links=self.links._replace(probability=padded))

    def outcome_of(self, link: int, action: int) -> Outcome:
        probability, reward = self.links.probability[link, action], self.links.reward[link, action]
        return Outcome(int(self.links.target[link]), float(probability), float(reward))

    def outcomes(self, state: int, action: int) -> list[Outcome]:
        return merge_outcomes(self.outcome_of(link, action) for link in self.links_from(state))

    def transitions(self) -> LearnedModel:
        links = self.links
        link, action = np.nonzero(links.probability)
        order = np.lexsort((links.target[link], action, links.source[link]))
        link, action = link[order], action[order]
        return LearnedModel(
            state=links.source[link].astype(np.int64),
            action=action,
            next_state=links.target[link].astype(np.int64),
            probability=links.probability[link, action],
            reward=links.reward[link, action],
            terminated=links.terminal[link],
        )
