"""Puts each baseline and rival together from its parts."""

from typing import Any

import numpy as np

from mbrl_core.agents.baselines.boltzmann import BoltzmannExplorer
from mbrl_core.agents.baselines.bounds import Bounds, value_bound
from mbrl_core.agents.baselines.episodic import Episodic, FullPlanning, Plan
from mbrl_core.agents.baselines.l1_ball import L1Backup, L1Optimist
from mbrl_core.agents.baselines.model_free import ModelFree, QTable
from mbrl_core.agents.baselines.optimism import Bonus, Optimist, OptimisticBackup, UcbviBackup
from mbrl_core.agents.baselines.psrl import Psrl
from mbrl_core.agents.baselines.q_explorers import DirectedQ, IntervalQ, UndirectedQ
from mbrl_core.agents.baselines.ucrl2 import Ucrl2
from mbrl_core.agents.paper import model_based, sweeping
from mbrl_core.agents.parts.action_rules import MaxRandom
from mbrl_core.agents.parts.backups import Backup, Bellman
from mbrl_core.agents.parts.exploration_rewards import ExplorationReward, Frequency, Recency
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.model_based import ModelBased
from mbrl_core.agents.protocol import Task
from mbrl_core.agents.recipe import AUTO, Settings, given_or
from mbrl_core.rng import Rng


def absolute_or_relative(settings: Settings, absolute: str, relative: str) -> tuple[float, float]:
    """The two settings, with 0 for the one that is not in force. The absolute one wins if given."""
    return (0.0, settings[relative]) if settings[absolute] == AUTO else (settings[absolute], 0.0)


def boltzmann(task: Task, settings: Settings) -> ModelBased:
    temperature, heat = absolute_or_relative(settings, "temperature", "heat")
    return model_based(task, settings, BoltzmannExplorer(Bounds.of(task), temperature, heat))


def bounds_of(task: Task, settings: Settings) -> Bounds:
    return Bounds.of(task, given_or(settings["v_max"], None), settings["optimism"])


def bonus_of(settings: Settings) -> Bonus:
    return Bonus(*absolute_or_relative(settings, "beta", "c"))


def optimist(task: Task, settings: Settings, backup: Backup, bounds: Bounds) -> Optimist:
    return Optimist(sweeping(task, settings, backup, bounds.v_max()), bounds)


def optimistic(task: Task, settings: Settings, **term: Any) -> ModelBased:
    bounds = bounds_of(task, settings)
    backup = OptimisticBackup(Bellman(task.discount), bounds, **term)
    return model_based(task, settings, optimist(task, settings, backup, bounds))


def r_max(task: Task, settings: Settings) -> ModelBased:
    return optimistic(task, settings, m=settings["m"])


def mbie_eb(task: Task, settings: Settings) -> ModelBased:
    return optimistic(task, settings, bonus=bonus_of(settings))


def oim(task: Task, settings: Settings) -> ModelBased:
    return optimistic(task, settings, visits=settings["visits"])


def ucbvi(task: Task, settings: Settings) -> ModelBased:
    bounds, is_bernstein = bounds_of(task, settings), settings["bonus"] == "bernstein"
    backup = UcbviBackup(Bellman(task.discount), bounds, settings["scale"], is_bernstein)
    return model_based(task, settings, optimist(task, settings, backup, bounds))


def mbie_l1(task: Task, settings: Settings) -> ModelBased:
    bounds = bounds_of(task, settings)
    backup = L1Backup(bounds, bonus_of(settings), settings["b"], best=np.zeros(1))
    period = 1 + task.n_states // settings["sweeps"]
    explorer = L1Optimist(optimist(task, settings, backup, bounds), backup, period)
    return model_based(task, settings, explorer)


def episodic(task: Task, settings: Settings, model: Model, plan: Plan) -> Episodic:
    exploit = sweeping(task, settings, Bellman(task.discount))
    planning = FullPlanning.of(settings["backups"])
    return Episodic(model, exploit, plan, planning, Rng.seeded(task.seed))


def ucrl2(task: Task, settings: Settings) -> Episodic:
    model = Model.empty(task.n_states, task.n_actions, settings["forget"])
    plan = Ucrl2.of(task, settings["scale"], settings["radius"], settings["delta"])
    return episodic(task, settings, model, plan)


def psrl(task: Task, settings: Settings) -> Episodic:
    model = Model.empty(task.n_states, task.n_actions, settings["forget"])
    plan = Psrl.of(task, model, settings["prior"], settings["spread"], settings["mend"] == "yes")
    return episodic(task, settings, model, plan)


def q_table(task: Task, settings: Settings) -> QTable:
    bound = value_bound(task) or 0.0
    initial = given_or(settings["initial"], settings["optimism"] * bound if bound > 0 else bound)
    return QTable.filled(task, initial, settings["alpha"], settings["decay"])


def q_learning(task: Task, settings: Settings) -> ModelFree:
    explorer = UndirectedQ(MaxRandom(settings["p_max"]))
    return ModelFree(q_table(task, settings), explorer, Rng.seeded(task.seed))


def q_directed(task: Task, settings: Settings) -> ModelFree:
    # Without a planner's threshold, the scale K of the exploration reward changes nothing.
    reward: ExplorationReward = Frequency(1.0) if settings["by"] == "frequency" else Recency(1.0)
    table = QTable.filled(task._replace(discount=settings["discount_e"]), 0.0, settings["alpha_e"])
    exploit = QTable.filled(task, settings["initial"], settings["alpha"], settings["decay"])
    return ModelFree(exploit, DirectedQ.of(table, reward), Rng.seeded(task.seed))


def q_interval(task: Task, settings: Settings) -> ModelFree:
    exploit = q_table(task, settings)
    explorer = IntervalQ.of(exploit, settings["z"], given_or(settings["v_max"], None))
    return ModelFree(exploit, explorer, Rng.seeded(task.seed))
