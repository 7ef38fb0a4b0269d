"""`surveyor`, this project's own method for an agent that is told the grid.

It knows the rows, the columns and which way each action points. Walls, rewards, noise and goals it
learns cell by cell, so one entry into a cell teaches it about every pair that leads there.

A state s is a cell. The agent chooses an *action* a, and the world makes a *move* m, which may be
a slip. An *end* is a cell that ends the episode. After each step:

    1. Update the belief in each wall (S2, S3) and the law of slips (S1).     survey.py, slips.py
    2. Predict P(j | s, a) from those, in the cells that the step has
       taught something about (S4 to S6).                                     surveyed_model.py
    3. Run prioritized sweeping on P. Its greedy policy is evaluated.
    4. Now and then, work out where the best route may still run (S7, S8).    corridor.py
    5. Walk towards the nearest pair that is worth a try (S9).                agenda.py, trip.py

The values of step 3 never choose an action, so the agent ignores rewards while it explores.
"""

from typing import NamedTuple

from mbrl_core.agents.paper import PLANNING, threshold_of
from mbrl_core.agents.parts.action_rules import greedy
from mbrl_core.agents.parts.backups import Bellman
from mbrl_core.agents.parts.sweeping import Sweeping
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Insight, Task
from mbrl_core.agents.recipe import Parameter, Recipe, Settings
from mbrl_core.agents.surveyor.agenda import STAGES, Agenda
from mbrl_core.agents.surveyor.corridor import Corridor
from mbrl_core.agents.surveyor.surveyed_model import SurveyedModel
from mbrl_core.agents.surveyor.trip import Trip
from mbrl_core.arrays import Floats, signed
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng


@jitable
class Surveyor(NamedTuple):
    model: SurveyedModel
    planner: Sweeping
    agenda: Agenda
    trip: Trip
    rng: Rng

    def act(self, state: int) -> int:
        """Follow the trip. If an episode starts off it, all actions tie."""
        return greedy(self.trip.nearness, state, self.model.counted.actions, self.rng)

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        model, entered = self.model, self.model.survey.entered
        was_entered = entered[next_state]
        news = model.record(state, action, reward, next_state, terminated)
        self.replan(state, action, next_state, news)

        self.agenda.note_try(model, state, action, entered[next_state] != was_entered)
        if news or not model.is_regular(state):
            self.trip.abandon()
        here = model.counted.episode_start() if terminated else next_state
        self.trip.plan_from(model, self.agenda, here, self.rng)

    def replan(self, state: int, action: int, next_state: int, news: bool) -> None:
        """Predict afresh the cells that this step has taught something about, and sweep."""
        model, counted, neighbours = self.model, self.model.counted, self.model.survey.behind
        cells = counted.state_in_turn(), state, next_state  # The slips drift, so all get a turn.
        n_neighbours = len(counted.actions) if news else 0
        for k in range(len(cells) + n_neighbours):  # One loop, so that `predict` compiles once.
            cell = cells[k] if k < len(cells) else signed(neighbours[next_state, k - len(cells)])
            if cell == state or model.needs_plan(cell):
                model.predict(cell, self.planner.values.reward)
                self.planner.mark_stale(model.predicted, cell)
        self.planner.update(model.predicted, state, action)

    def q_values(self) -> Floats:
        return self.planner.values.q

    def insight(self) -> Insight:
        nearness, mapped_at = self.trip.nearness, int(self.agenda.mapped_at[0])
        return Insight(
            nearness,
            "nearness to its target",
            exploration=nearness,
            model=self.model.predicted,
            phase=STAGES[self.agenda.stage[0]],
            events=((mapped_at, "mapped all that it can reach"),) if mapped_at else (),
        )


def surveyor(task: Task, settings: Settings) -> Surveyor:
    assert task.geometry is not None, "a method refuses a world that lacks the grid it needs"
    values, backup = Values.initial(task.n_states, task.n_actions), Bellman(task.discount)
    corridor = Corridor.of(task.n_states, task.discount, settings["width"], settings["toll"])
    return Surveyor(
        model=SurveyedModel.empty(task.geometry),
        planner=Sweeping.of(values, backup, settings["sweeps"], threshold_of(task, settings)),
        agenda=Agenda.of(task.geometry, corridor, outward=settings["ties"] == "outward"),
        trip=Trip.none(task.geometry),
        rng=Rng.seeded(task.seed),
    )


RECIPE = Recipe(
    "surveyor",
    "Maps the grid cell by cell, first where the best route may run",
    (
        Parameter("width", 3.0, "a route that wastes fewer steps than this is checked first"),
        Parameter("toll", 0.3, "steps that an unknown cell is expected to waste"),
        Parameter("ties", "outward", "which unknown cell is first", choices=("outward", "random")),
        *(parameter for parameter in PLANNING if parameter.name in ("sweeps", "threshold")),
    ),
    surveyor,
    told=("geometry",),
)
