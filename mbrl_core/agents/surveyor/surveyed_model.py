"""The model that follows from the survey, and the way back to counts where the survey is wrong.

In a regular cell each open move leads to the cell ahead, and every other move stays put:

    G(j | s, a) = sum of L(m | a) over the moves m that lead from s to j                (S4)

A cell that sends the agent elsewhere, or slips in a way of its own, is *irregular*. There the
survey is only a Dirichlet prior, worth one try, for the counts C of the paper's equation 1:

    P(j | s, a) = (C_j(s, a) + G(j | s, a)) / (C(s, a) + 1)                             (S5)

Each step multiplies the odds that its cell is irregular by the Bayes factor of the two,

    odds <- odds * P(outcome) / G(outcome)                                              (S6)

Likewise a move pays what its cell paid last, unless the cell is fickle. Then it pays its own mean.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.surveyor.survey import CHANGE, FICKLE, Survey
from mbrl_core.arrays import Floats, signed
from mbrl_core.jit import jitable
from mbrl_core.mdp.mdp import Geometry

FIRST_ODDS = 1e-3
MOST_ODDS = 1e6
"""The odds stay between this and its inverse, so that a cell can change its kind."""


@jitable
def dirichlet_mean(tries: float, frequency: float, prior: float) -> float:
    """(S5), for an outcome that came in this share of the tries."""
    return (tries * frequency + prior) / (tries + 1)


@jitable
class SurveyedModel(NamedTuple):
    counted: Model
    """The paper's model, with some links that no action has taken yet."""
    predicted: Model
    """The very same arrays, but for the probabilities. Planners read this."""
    survey: Survey
    irregularity: Floats
    """The odds, by cell."""

    @classmethod
    def empty(cls, geometry: Geometry) -> "SurveyedModel":
        survey = Survey.blank(geometry)
        counted = Model.empty(survey.outside, len(geometry.moves))
        predicted = counted.with_probability(counted.links.probability.copy())
        return cls(counted, predicted, survey, np.full(survey.outside, FIRST_ODDS))

    def is_regular(self, state: int) -> bool:
        return bool(self.irregularity[state] < 1)

    def is_fickle(self, cell: int) -> bool:
        return bool(self.survey.reward_changes[cell] == FICKLE)

    def needs_plan(self, cell: int) -> bool:
        """A slip may end in a cell that has never been entered, so that needs a way back too."""
        return cell != self.survey.outside and not self.survey.terminal[cell]

    def record(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> bool:
        """Learn from one step. Returns whether the map has changed around `next_state`."""
        counted, survey, was_regular = self.counted, self.survey, self.is_regular(state)
        link = counted.link_to(state, next_state, terminated)
        self.weigh_regularity(link, action)
        counted.record(state, action, reward, next_state, terminated)

        weight = 1.0 if self.is_regular(state) else 0.0  # Only regular cells teach the slips.
        if next_state == state:
            news = survey.note_bump(state, action, reward, weight)
        else:
            news = survey.note_entry(state, action, reward, next_state, terminated, weight)
        survey.slips.estimate_law()
        return news or was_regular != self.is_regular(state)

    def weigh_regularity(self, link: int, action: int) -> None:
        """(S6), for a step that is yet to be counted."""
        links, survey = self.counted.links, self.survey
        state, next_state = signed(links.source[link]), signed(links.target[link])
        surveyed = survey.chance_of(state, action, next_state)
        if surveyed == 0 or (next_state == state and links.terminal[link]):
            self.irregularity[state] = MOST_ODDS  # No move does that.
            return
        if survey.entered[next_state] and links.terminal[link] != survey.terminal[next_state]:
            surveyed *= CHANGE  # The cell would have to have become an end, or ceased to be one.
        tries = self.counted.counts[state, action]
        irregular = dirichlet_mean(tries, links.probability[link, action], surveyed)
        odds = self.irregularity[state] * irregular / surveyed
        self.irregularity[state] = min(max(odds, 1 / MOST_ODDS), MOST_ODDS)

    def predict(self, state: int, rewards: Floats) -> None:
        """Bring the cell's P up to date, and its expected `rewards` with it."""
        self.predict_moves(state)
        counted, links = self.counted, self.predicted.links
        for action in range(len(counted.actions)):
            tries, reward = counted.counts[state, action], 0.0
            for link in counted.links_from(state):
                if not self.is_regular(state):
                    frequency = counted.links.probability[link, action]
                    prior = links.probability[link, action]
                    links.probability[link, action] = dirichlet_mean(tries, frequency, prior)
                reward += links.probability[link, action] * links.reward[link, action]
            rewards[state, action] = reward

    def predict_moves(self, state: int) -> None:
        """(S4). A move into a cell that was never entered is a bump, so no plan relies on it."""
        counted, survey, links = self.counted, self.survey, self.predicted.links
        n_actions = len(counted.actions)
        for link in counted.links_from(state):
            for action in range(n_actions):
                links.probability[link, action] = 0.0
        for move in range(n_actions + 1):
            is_open = survey.is_open(state, move)
            cell = signed(survey.ahead[state, move]) if is_open else survey.outside
            link = counted.link_to(state, cell if is_open else state, survey.terminal[cell])
            for action in range(n_actions):
                links.probability[link, action] += survey.slips.law[action, move]
                if not self.is_fickle(cell) or counted.links.probability[link, action] == 0:
                    links.reward[link, action] = survey.reward[cell]

    def is_full(self) -> bool:
        """A step predicts a cell, its neighbours and two more, and each may add a link per move."""
        n_moves = len(self.counted.actions) + 1
        needed = self.counted.n_links[0] + (n_moves + 2) * n_moves + 1
        return bool(needed > len(self.counted.links.source))

    def grown(self) -> "SurveyedModel":
        counted = self.counted.grown()
        predicted = counted.with_probability(self.predicted.links.probability)
        return self._replace(counted=counted, predicted=predicted)
