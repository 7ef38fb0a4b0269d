"""The baselines and rivals, and their parameters.

Each default is the winner of the search in docs/results.md, over mazes and classic worlds alike.
A parameter in the world's unit of reward is AUTO by default, and then follows a unit-free one.
"""

from dataclasses import replace

from mbrl_core.agents.baselines import building
from mbrl_core.agents.paper import P_MAX, PLANNING, Z
from mbrl_core.agents.recipe import AUTO, Parameter, Recipe

BOUNDS = ("reward_bound", "value_bound")


def absolute(name: str, meaning: str, auto: str, low: float = -1e18) -> Parameter:
    """A parameter in the world's unit of reward."""
    return Parameter(name, AUTO, meaning, low=low, high=1e18, auto=auto)


HEAT = Parameter("heat", 0.003, "T as a share of the value of the rewards seen", low=1e-9)
TEMPERATURE = absolute("temperature", "T: an action's odds are exp(Q / T)", "by heat", low=1e-18)
OPTIMISM = Parameter("optimism", 1.0, "a positive bound on values is multiplied by this", high=1e6)
V_MAX = absolute("v_max", "what an untried pair is worth", "optimism times the bound on values")
M = Parameter("m", 2, "tries after which a pair counts as known", low=1)
C = Parameter("c", 0.3, "beta as a share of the bound on reward per step", high=1e6)
BETA = absolute("beta", "a pair's bonus is beta / sqrt(count)", "by c", low=0)
B = Parameter("b", 0.01, "P may move by an L1 distance of b / sqrt(count)", high=1e6)
VISITS = Parameter("visits", 0.003, "each pair's pretended visits to a state worth v_max", high=1e6)
SCALE = Parameter("scale", 0.01, "the published bonus is multiplied by this", high=1e6)
BONUS = Parameter("bonus", "simple", "the form of the bonus", choices=("simple", "bernstein"))
RADIUS = Parameter("radius", 1e-5, "the published L1 distance is multiplied by this", high=1e6)
DELTA = Parameter("delta", 0.05, "the chance that a confidence set is wrong", low=1e-9, high=1)
PRIOR = Parameter("prior", 0.01, "the counts that P's prior is worth in all", low=1e-3, high=1e3)
SPREAD = Parameter("spread", 0.3, "rewards' prior deviation, in bounds on reward per step")
MEND = Parameter("mend", "yes", "redraw a state when a count doubles", choices=("yes", "no"))
BACKUPS = Parameter("backups", 1000, "states backed up per step for new plans, on average", low=1)
ALPHA = Parameter("alpha", 1.0, "learning rate of a pair's first update", low=1e-6, high=1)
DECAY = Parameter("decay", 0.01, "a pair's nth learning rate is alpha / (1 + decay * (n - 1))")
INITIAL = absolute(
    "initial", "the Q-value that pairs start with", "optimism times the bound on values, or else 0"
)
ZERO_INITIAL = replace(INITIAL, default=0.0, auto="")
BY = Parameter("by", "recency", "the exploration reward", choices=("frequency", "recency"))
ALPHA_E = Parameter("alpha_e", 1.0, "learning rate of the exploration values", low=1e-6, high=1)
DISCOUNT_E = Parameter("discount_e", 0.99, "discount of the exploration values", high=1)


RECIPES = (
    Recipe(
        "boltzmann",
        "Picks actions at random, the better ones more often",
        (HEAT, TEMPERATURE, *PLANNING),
        building.boltzmann,
    ),
    Recipe(
        "r-max",
        "Takes little tried actions to be the best",
        (M, replace(OPTIMISM, default=10.0), V_MAX, *PLANNING),
        building.r_max,
        BOUNDS,
    ),
    Recipe(
        "mbie-eb",
        "Adds a bonus that shrinks with each try",
        (C, BETA, replace(OPTIMISM, default=10.0), V_MAX, *PLANNING),
        building.mbie_eb,
        BOUNDS,
    ),
    Recipe(
        "mbie-l1",
        "Strehl and Littman's MBIE: a bonus, and the best P nearby",
        (replace(C, default=0.1), BETA, B, replace(OPTIMISM, default=3.0), V_MAX, *PLANNING),
        building.mbie_l1,
        BOUNDS,
    ),
    Recipe(
        "oim",
        "Pretends that every action once led to the best of states",
        (VISITS, replace(OPTIMISM, default=3.0), V_MAX, *PLANNING),
        building.oim,
        BOUNDS,
    ),
    Recipe(
        "ucbvi",
        "Value iteration with a bonus for what is uncertain",
        (SCALE, BONUS, OPTIMISM, V_MAX, *PLANNING),
        building.ucbvi,
        BOUNDS,
    ),
    Recipe(
        "ucrl2",
        "Seeks the most reward per step in the best plausible world",
        (replace(SCALE, default=0.003), RADIUS, DELTA, replace(BACKUPS, default=100), *PLANNING),
        building.ucrl2,
        ("reward_bound",),
    ),
    Recipe(
        "psrl",
        "Draws a world from its posterior, and follows its solution",
        (PRIOR, SPREAD, MEND, BACKUPS, *PLANNING),
        building.psrl,
        BOUNDS,
    ),
    Recipe(
        "q-learning",
        "No model. Greedy with probability p_max, else random",
        (replace(P_MAX, default=1.0), ALPHA, DECAY, OPTIMISM, INITIAL),
        building.q_learning,
        BOUNDS,
    ),
    Recipe(
        "q-directed",
        "No model. Learns where to explore by Q-learning",
        (BY, ALPHA_E, DISCOUNT_E, ALPHA, replace(DECAY, default=0.1), ZERO_INITIAL),
        building.q_directed,
    ),
    Recipe(
        "q-interval",
        "No model. Kaelbling's Interval Estimation",
        (
            replace(Z, default=0.5),
            replace(V_MAX, auto="more than any other"),
            ALPHA,
            DECAY,
            OPTIMISM,
            INITIAL,
        ),
        building.q_interval,
        BOUNDS,
    ),
)
