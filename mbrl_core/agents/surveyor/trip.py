"""The way to the nearest try that is due, by Dijkstra's algorithm on the model.

An end leads back to the start. A link counts as one step, and more if it passes close to an end:

    length = 1 + (rows + columns) * least over a of P(another end | a) / P(link | a)     (S9)

since a fall loses about the way across the grid. The trip takes the action of that least risk.
It is kept until its try is no longer due or the map changes, so most steps need no search.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.model import NOWHERE, Model
from mbrl_core.agents.parts.queue import PriorityQueue
from mbrl_core.agents.surveyor.agenda import Agenda
from mbrl_core.agents.surveyor.surveyed_model import SurveyedModel
from mbrl_core.arrays import Floats, Indices, Ints, signed
from mbrl_core.jit import jitable
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.rng import Rng

LIKELY = 0.2
"""A trip takes only the links that some action takes more often than this."""
LONG_SEARCH = 32
"""A search that has covered one cell in so many checks that there is still something to find.
Each new corridor starts a search, which would otherwise often cross the whole map in vain.
"""


@jitable
class Trip(NamedTuple):
    nearness: Floats
    """1 / the steps still to go, for the actions of the trip. It is 0 for all others."""
    stops: Indices
    """The states that have such an action."""
    n_stops: Ints
    target: Ints
    """The state and action that the trip is for."""
    progress: Floats
    """The nearness of the last state that the agent was in."""
    fall: float
    """The steps that a fall loses."""
    queue: PriorityQueue
    reached: Indices
    """Working space: the states that the search has come to."""
    distance: Floats
    """Working space, by state."""
    came_by: Indices
    """Working space, by state: the link and the action."""

    @classmethod
    def none(cls, geometry: Geometry) -> "Trip":
        n_states = geometry.rows * geometry.columns
        return cls(
            nearness=np.zeros((n_states, len(geometry.moves))),
            stops=np.zeros(n_states, np.uint32),
            n_stops=np.zeros(1, np.int64),
            target=np.zeros(2, np.int64),
            progress=np.zeros(1),
            fall=float(geometry.rows + geometry.columns),
            queue=PriorityQueue.empty(n_states),
            reached=np.zeros(n_states, np.uint32),
            distance=np.full(n_states, np.inf),
            came_by=np.zeros((n_states, 2), np.uint32),
        )

    def plan_from(self, model: SurveyedModel, agenda: Agenda, state: int, rng: Rng) -> None:
        """See to it that the state is on a trip to something that is due."""
        if not agenda.is_worth_a_try(model, self.target[0], self.target[1]):
            self.abandon()
        while self.nearness_of(state) == 0:
            found = self.search(model, agenda, state, rng)
            if found == NOWHERE:
                agenda.move_on(model.counted.clock[0])
            else:
                self.trace_back(model.predicted, found, state)
        self.progress[0] = self.nearness_of(state)

    def search(self, model: SurveyedModel, agenda: Agenda, origin: int, rng: Rng) -> int:
        """The nearest state that has a try due or lies ahead on the old trip, or NOWHERE.

        A try that is due starts a new trip. After a slip the old trip is usually nearer, and
        rejoining it saves a long search.
        """
        self.reached[0], self.distance[origin] = origin, 0.0
        self.queue.promote(origin, self.distance[origin])
        n_reached, n_popped, found, due_action, best = 1, 0, NOWHERE, NOWHERE, -np.inf
        while not self.queue.is_empty():
            state, n_popped = signed(self.queue.pop()), n_popped + 1
            if n_popped == len(self.reached) // LONG_SEARCH and agenda.is_done(model):
                break
            if found != NOWHERE and self.distance[state] > self.distance[found]:
                break  # All that tie for the nearest have been seen.
            if found == NOWHERE and self.nearness_of(state) >= self.progress[0] > 0:
                found = state
            for action in range(len(model.counted.actions)):
                if agenda.is_worth_a_try(model, state, action):
                    preference = agenda.preference(model, state, action) + rng.uniform()
                    if preference > best:
                        found, due_action, best = state, action, preference
            if found == NOWHERE:
                n_reached = self.branch_out(model.predicted, state, n_reached)
        self.queue.clear()
        for k in range(n_reached):
            self.distance[self.reached[k]] = np.inf
        if due_action != NOWHERE:
            self.abandon()
            self.target[0], self.target[1] = found, due_action
            self.add_stop(found, due_action, 1.0)
        return found

    def branch_out(self, model: Model, state: int, n_reached: int) -> int:
        """Offer the search each of the state's links (S9). Returns the new number reached."""
        links = model.links
        for link in model.links_from(state):
            then = model.episode_start() if links.terminal[link] else signed(links.target[link])
            if self.distance[then] > self.distance[state] + 1:
                action, risk = safest_action(model, signed(link))
                distance = self.distance[state] + 1 + self.fall * risk
                if distance < self.distance[then]:
                    if self.distance[then] == np.inf:
                        self.reached[n_reached] = then
                        n_reached += 1
                    self.distance[then] = distance
                    self.came_by[then, 0], self.came_by[then, 1] = link, action
                    self.queue.promote(then, -distance)
        return n_reached

    def trace_back(self, model: Model, state: int, origin: int) -> None:
        """Extend the trip backwards from one of its states, the way that the search came."""
        steps = 1 / self.nearness_of(state)
        while state != origin:
            link, action = self.came_by[state, 0], signed(self.came_by[state, 1])
            state, steps = signed(model.links.source[link]), steps + 1
            self.add_stop(state, action, steps)

    def add_stop(self, state: int, action: int, steps: float) -> None:
        """A stop keeps its first action, so a trip never runs in a circle."""
        if self.nearness_of(state) == 0:
            self.nearness[state, action] = 1 / steps
            self.stops[self.n_stops[0]] = state
            self.n_stops[0] += 1

    def nearness_of(self, state: int) -> float:
        """That of the state's one action on the trip, or 0."""
        nearness = 0.0
        for action in range(self.nearness.shape[1]):
            nearness += self.nearness[state, action]
        return nearness

    def abandon(self) -> None:
        for k in range(self.n_stops[0]):
            for action in range(self.nearness.shape[1]):
                self.nearness[self.stops[k], action] = 0.0
        self.n_stops[0] = 0


@jitable
def safest_action(model: Model, link: int) -> tuple[int, float]:
    """The action for a link and its risk, which is infinite if no action is likely to take it."""
    links, choice, least, likeliest = model.links, 0, np.inf, LIKELY
    for action in range(len(model.actions)):
        chance = links.probability[link, action]
        if chance > LIKELY:
            risk = 0.0
            for other in model.links_from(signed(links.source[link])):
                if links.terminal[other] and other != link:
                    risk += links.probability[other, action] / chance
            if risk < least or (risk == least and chance > likeliest):
                choice, least, likeliest = action, risk, chance
    return choice, least
