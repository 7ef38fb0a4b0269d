"""What each of `surveyor`'s ideas is worth: the same runs with that idea taken out."""

from contextlib import nullcontext
from multiprocessing import get_context
from unittest.mock import patch

from mbrl_core import Run, Schedule, load_maze, load_world
from mbrl_core.agents.parts.action_rules import greedy
from mbrl_core.agents.surveyor import agenda, survey, trip
from mbrl_core.agents.surveyor.agent import Surveyor
from mbrl_core.agents.surveyor.slips import Slips
from mbrl_core.agents.surveyor.surveyed_model import SurveyedModel
from tests.agents.grid_worlds import tolls
from tests.benchmarks.studies.doors import recovery
from tests.benchmarks.studies.surveyor import fresh, placed_at_random, seeds, steps_to_levels
from tests.benchmarks.studies.tables import Duel, print_head, print_row

BUDGET = 15_000


def learning(worlds):
    """For each run, the mean of its steps to the three levels."""
    return lambda method: steps_to_levels(worlds(), method, BUDGET).mean(axis=1).tolist()


def recovering(name):
    return lambda method: [recovery(load_maze(name), method, seed) for seed in seeds(10)]


def steps_astray(method):
    """Of 1,000 steps, those spent under 99%. A policy that flickers would reach any level."""
    runs = [Run(tolls(), method, seed, Schedule(1000, 20)) for seed in seeds(10)]
    for run in runs:
        run.advance(1000)
    return [20 * sum(point.share < 0.99 for point in run.curve) for run in runs]


TRIALS = {
    "50x50": learning(lambda: fresh(40)),
    "goals anywhere": learning(lambda: placed_at_random(40)),
    "FrozenLake 8x8": learning(lambda: [load_world("gym:FrozenLake8x8-v1")] * 200),
    "`grid10`": learning(lambda: [load_world("grid10")] * 10),
    "rewards by direction": steps_astray,
    "`blocking`": recovering("blocking"),
    "`shortcut`": recovering("shortcut"),
}


def only_entered_cells(self, cell):
    return self.survey.entered[cell] and not self.survey.terminal[cell]


def always_regular(self, state):
    return True


def no_counting(self, action, move, weight):
    pass


def exploit_once_mapped(self, state):
    q = self.planner.values.q if self.agenda.mapped_at[0] else self.trip.nearness
    return greedy(q, state, self.model.counted.actions, self.rng)


def blind_to_risk(cls, geometry, none=trip.Trip.none):
    return none(geometry)._replace(fall=0.0)


ABLATIONS = {  # What is taken out: its parameters or what to patch, and where it should matter.
    "the corridor": ("width=0", ["50x50"]),
    "the toll": ("toll=0", ["50x50"]),
    "outward ties": ("ties=random", ["50x50", "goals anywhere"]),
    "learning the slips": ((Slips, "count_move", no_counting), ["50x50"]),
    "making sure of walls": ((agenda, "SURE", 0.5), ["50x50"]),
    "plans for unentered cells": ((SurveyedModel, "needs_plan", only_entered_cells), ["50x50"]),
    "detours round pits": ((trip.Trip, "none", classmethod(blind_to_risk)), ["FrozenLake 8x8"]),
    "irregular cells": ((SurveyedModel, "is_regular", always_regular), ["`grid10`"]),
    "fickle cells": (
        (SurveyedModel, "is_fickle", lambda self, cell: False),
        ["rewards by direction"],
    ),
    "the patrol": ((Surveyor, "act", exploit_once_mapped), ["`shortcut`"]),
    "the chance of change": ((survey, "CHANGE", 0.0), ["`blocking`", "50x50"]),
}


def without(idea):
    change, trials = ABLATIONS[idea]
    by_parameter = isinstance(change, str)
    with nullcontext() if by_parameter else patch.object(*change):
        return [TRIALS[t](f"surveyor:{change}" if by_parameter else "surveyor") for t in trials]


def measure():
    whole = {title: trial("surveyor") for title, trial in TRIALS.items()}
    print_head("taken out", "worlds", "steps with / without", "verdict")
    # A patch reaches compiled code only in a process that has compiled nothing yet.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for idea, results in zip(ABLATIONS, pool.imap(without, ABLATIONS), strict=True):
            for title, steps in zip(ABLATIONS[idea][1], results, strict=True):
                duel = Duel(whole[title], steps)
                print_row(idea, title, duel.means(), duel.verdict("pays", "costs"))
    return ()
