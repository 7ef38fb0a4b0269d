"""Which actions are worth a try. A stage begins when the one before has nothing left in reach.

1. Route: the unknown cells of the corridor.
2. Map: all unknown cells. Any of them may be a better goal.
3. Patrol: every action in every cell, round after round. That finds what has changed, and what
   the survey has got wrong.

In any stage, a move that seems blocked is tried until that is sure.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.surveyor.corridor import Corridor
from mbrl_core.agents.surveyor.surveyed_model import SurveyedModel
from mbrl_core.arrays import Ints, signed
from mbrl_core.jit import jitable
from mbrl_core.mdp.mdp import Geometry

ROUTE, MAP, PATROL = range(3)
STAGES = ("checking the route", "mapping", "patrolling")
SURE = 0.99
"""A move is a wall once the belief B that it is blocked has reached this."""
CELLS_PER_STEP = 100
"""The corridor is redrawn every (cells / this) steps, so its cost per step is the same anywhere."""


@jitable
class Agenda(NamedTuple):
    corridor: Corridor
    stage: Ints
    last_tried: Ints
    """The step at which each pair was last tried, or 0."""
    round_began: Ints
    """The first step of this round of the patrol, or 1 before there is one."""
    mapped_at: Ints
    """The step at which the first patrol began, or 0."""
    columns: int
    outward: bool
    """Whether ties go to the cell farthest from the start."""

    @classmethod
    def of(cls, geometry: Geometry, corridor: Corridor, outward: bool) -> "Agenda":
        pairs = geometry.rows * geometry.columns, len(geometry.moves)
        stage, round_began, mapped_at = np.array([[MAP], [1], [0]])
        last_tried = np.zeros(pairs, np.int64)
        return cls(corridor, stage, last_tried, round_began, mapped_at, geometry.columns, outward)

    def note_try(self, model: SurveyedModel, state: int, action: int, found_cell: bool) -> None:
        """Tick off a step that the model has recorded, and go back to an earlier stage if due."""
        step = self.last_tried[state, action] = model.counted.clock[0]
        if found_cell:
            self.stage[0] = min(self.stage[0], MAP)
        period = 1 + len(self.last_tried) // CELLS_PER_STEP
        redraw = self.stage[0] != PATROL and step % period == 0
        if redraw and self.corridor.redraw(model.survey, model.counted.episode_start()):
            self.stage[0] = ROUTE

    def move_on(self, step: int) -> None:
        """Begin the next stage, or the next round of the patrol."""
        if self.stage[0] == PATROL:
            self.round_began[0] = step + 1
        else:
            self.stage[0] += 1
        if self.stage[0] == PATROL and self.mapped_at[0] == 0:
            self.mapped_at[0] = step

    def is_worth_a_try(self, model: SurveyedModel, state: int, action: int) -> bool:
        untried = bool(self.last_tried[state, action] < self.round_began[0])
        if not model.is_regular(state):  # The action may never reach the cell that it points at.
            return untried
        survey = model.survey
        if survey.blocked[state, action] >= SURE or survey.is_open(state, action):
            return untried and self.stage[0] == PATROL
        if self.stage[0] == ROUTE and survey.seems_open(state, action):
            return self.corridor.holds(signed(survey.ahead[state, action]))
        return True

    def is_done(self, model: SurveyedModel) -> bool:
        """Whether this stage has no try left, in reach or not."""
        for state in range(len(self.last_tried)):
            for action in range(len(model.counted.actions)):
                if self.is_worth_a_try(model, state, action):
                    return False
        return True

    def preference(self, model: SurveyedModel, state: int, action: int) -> float:
        """Breaks ties between tries that are equally near. Higher goes first.

        A suspected wall is settled before the agent leaves it. The cells near the start can
        wait, since every end of an episode leads back to them.
        """
        if self.stage[0] == PATROL:
            return 0.0
        if not model.survey.seems_open(state, action):
            return float(len(self.last_tried))  # More than any distance below.
        cell, start = signed(model.survey.ahead[state, action]), model.counted.episode_start()
        down = cell // self.columns - start // self.columns
        right = cell % self.columns - start % self.columns
        return float(abs(down) + abs(right)) if self.outward else 0.0
