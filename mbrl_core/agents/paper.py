"""The paper's four methods, put together from their parts. The constants are our reading."""

import numpy as np

from mbrl_core.agents.parts.action_rules import MaxRandom
from mbrl_core.agents.parts.backups import Backup, Bellman
from mbrl_core.agents.parts.exploration_backup import ExplorationBackup
from mbrl_core.agents.parts.exploration_rewards import ExplorationReward, Frequency, Recency
from mbrl_core.agents.parts.explorers import Directed, Undirected
from mbrl_core.agents.parts.mbie import Hybrid, IntervalEstimation, Switch
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.model_based import Explorer, ModelBased
from mbrl_core.agents.parts.moore_atkeson import MooreAtkeson
from mbrl_core.agents.parts.sweeping import Planner, Sweeping
from mbrl_core.agents.parts.threshold import Threshold
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Task
from mbrl_core.agents.recipe import AUTO, Parameter, Recipe, Settings, given_or
from mbrl_core.rng import Rng

SHORTEST_WINDOW = 600
"""On a small maze a shorter window is often calm by chance, with whole rooms still unseen."""
EXPLORATION_THRESHOLD = 0.1
"""Exploration rewards do not depend on the world's unit of reward, so neither does this."""
SMALL, LARGE = 2_500, 250_000
"""States. In a larger world a change travels further, and more of it is only the counts' noise."""
COARSEST_EXPLOITING, COARSEST_EXPLORING = 10, 2
"""From SMALL to LARGE the thresholds grow by these factors."""

PLANNING = (
    Parameter("planner", "paper", "whose prioritized sweeping", choices=("paper", "moore-atkeson")),
    Parameter("sweeps", 100, "most states popped from the queue after each step", low=1),
    Parameter(
        "threshold",
        AUTO,
        "a state is queued once its pending change exceeds this",
        high=1e15,
        auto="a share of what one wasted step loses, by the rewards seen",
    ),
    Parameter("forget", 0.0, "share of its weight that a count loses with each step", high=1),
)
P_MAX = Parameter("p_max", 0.2, "probability of the greedy action", high=1)
K_C = Parameter("k_c", 50.0, "K_C: the exploration reward is -count / K_C", low=1e-6)
K_T = Parameter("k_t", 1000.0, "K_T: the exploration reward is -step / K_T", low=1e-6)
Z = Parameter("z", 1.96, "half-width of the confidence interval, in standard errors", high=100)
SWITCH = Parameter("switch", 0.0002, "switch when values change by less than this share", high=1)
WINDOW = Parameter("window", 0.8, "steps per state over which that change is measured", high=1e3)


def threshold_of(
    task: Task, settings: Settings, auto: Threshold | float | None = None
) -> Threshold | float:
    """The user's, or else `auto`, which by default suits values in the world's unit of reward."""
    return given_or(settings["threshold"], auto or Threshold.following_rewards(task.discount))


def largeness(task: Task) -> float:
    """From 0 at SMALL to 1 at LARGE, on a logarithmic scale."""
    return float(np.interp(np.log(task.n_states), np.log([SMALL, LARGE]), [0, 1]))


def sweeping(
    task: Task,
    settings: Settings,
    backup: Backup,
    untried: float = 0.0,
    auto: Threshold | float | None = None,
) -> Planner:
    values = Values.initial(task.n_states, task.n_actions, untried)
    planner = Sweeping.of(values, backup, settings["sweeps"], threshold_of(task, settings, auto))
    return planner if settings["planner"] == "paper" else MooreAtkeson(*planner)


def model_based(task: Task, settings: Settings, explorer: Explorer) -> ModelBased:
    model = Model.empty(task.n_states, task.n_actions, settings["forget"])
    threshold = Threshold.following_rewards(task.discount, COARSEST_EXPLOITING ** largeness(task))
    planner = sweeping(task, settings, Bellman(task.discount), auto=threshold)
    return ModelBased(model, planner, explorer, Rng.seeded(task.seed))


def directed(task: Task, settings: Settings, reward: ExplorationReward) -> Directed:
    backup = ExplorationBackup(Bellman(task.discount))
    threshold = EXPLORATION_THRESHOLD * COARSEST_EXPLORING ** largeness(task)
    return Directed(sweeping(task, settings, backup, auto=threshold), reward)


def max_random(task: Task, settings: Settings) -> ModelBased:
    return model_based(task, settings, Undirected(MaxRandom(settings["p_max"])))


def frequency(task: Task, settings: Settings) -> ModelBased:
    return model_based(task, settings, directed(task, settings, Frequency(settings["k_c"])))


def recency(task: Task, settings: Settings) -> ModelBased:
    return model_based(task, settings, directed(task, settings, Recency(settings["k_t"])))


def mbie(task: Task, settings: Settings) -> ModelBased:
    window = max(SHORTEST_WINDOW, round(settings["window"] * task.n_states))
    hybrid = Hybrid(
        first=directed(task, settings, Frequency(settings["k_c"])),
        switch=Switch.armed(window, settings["switch"]),
        upper=sweeping(task, settings, IntervalEstimation(task.discount, settings["z"])),
    )
    return model_based(task, settings, hybrid)


RECIPES = (
    Recipe(
        "max-random", "Greedy with probability p_max, else random", (P_MAX, *PLANNING), max_random
    ),
    Recipe("frequency", "Plans its way to the least tried actions", (K_C, *PLANNING), frequency),
    Recipe("recency", "Plans its way to the actions tried longest ago", (K_T, *PLANNING), recency),
    Recipe(
        "mbie",
        "Frequency first, then follows upper confidence bounds",
        (Z, SWITCH, WINDOW, K_C, *PLANNING),
        mbie,
    ),
)
