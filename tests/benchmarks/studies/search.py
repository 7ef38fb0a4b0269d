"""The search for the defaults of the baselines and rivals, over mazes and classic worlds alike."""

from functools import partial
from statistics import fmean

from mbrl_core.experiment.sweep import expand_sweep
from tests.benchmarks.figure import Figure
from tests.benchmarks.studies.runs import curve_of, in_parallel, regret_share, steps_needed
from tests.benchmarks.studies.tables import percent, print_head, print_row

MAZES = {"12x12": 3, "25x25": 1, "50x50": 1}
CLASSICS = {
    **dict.fromkeys(("riverswim", "riverswim-osband", "sixarms", "chain", "loop", "grid5"), 5),
    **dict.fromkeys(("grid10", "flags", "deepsea:size=10,seed="), 1),
    "garnet:states=50,actions=5,branches=3,seed=": 1,
}
"""Each world with its runs in the first round. Small ones are cheap, and vary the most."""
ROUNDS = (1, 3, 6)
"""How many times those runs a setting has had after each round. The best third goes on."""
FEWEST_KEPT = 3

RATES = "alpha=1,decay=0.01/0.1"
GRIDS = {
    "boltzmann": "heat=0.003/0.01/0.03/0.1/0.3/1",
    "r-max": "m=1/2/3/5/8,optimism=1/3/10",
    "mbie-eb": "c=0.1/0.3/0.6/1/2,optimism=1/3/10",
    "mbie-l1": "c=0.03/0.1/0.3,b=0.01/0.03/0.1,optimism=1/3",
    "oim": "visits=0.003/0.01/0.03/0.1/0.3/1,optimism=1/3",
    "ucbvi": "scale=0.003/0.01/0.03/0.1,bonus=simple/bernstein,optimism=1/3",
    "ucrl2": "scale=0.001/0.003/0.01/0.03,radius=0.00001/0.0001/0.001",
    "psrl": "prior=0.01/0.1/1,spread=0.03/0.3,mend=yes/no",
    "q-learning": f"p_max=0.8/0.95/1,{RATES},optimism=1",
    "q-directed": f"by=frequency/recency,alpha_e=0.3/1,discount_e=0.9/0.99,{RATES}",
    "q-interval": f"z=0.5/1/2,{RATES},optimism=1",
}
"""No grid has an optimism under 1, which can settle for a lesser goal for good."""


def loss(curve):
    """Half the steps needed as a share of the budget, and half the regret as one of the best."""
    return (steps_needed(curve) / curve[-1].step + regret_share(curve)) / 2


def loss_on(method, name, runs):
    return fmean(loss(curve_of(method, name, seed)) for seed in range(runs))


def mean_loss(method, times):
    """Mazes and classic worlds count half each."""
    return fmean(
        fmean(loss_on(method, name, runs * times) for name, runs in worlds.items())
        for worlds in (MAZES, CLASSICS)
    )


def search(name):
    """Successive halving over a grid. Returns its size, the winner, its loss and the defaults'."""
    grid = ranked = list(expand_sweep(f"{name}:{GRIDS[name]}"))
    for times in ROUNDS:
        kept = grid if times == ROUNDS[0] else ranked[: max(FEWEST_KEPT, len(ranked) // 3)]
        ranked = sorted(kept, key=partial(mean_loss, times=times))
    return len(grid), ranked[0], mean_loss(ranked[0], ROUNDS[-1]), mean_loss(name, ROUNDS[-1])


def measure():
    print_head("method", "settings", "winner", "its loss, %", "the defaults' loss, %")
    gaps = []
    for name, (size, winner, *losses) in zip(GRIDS, in_parallel(search, GRIDS), strict=True):
        print_row(f"`{name}`", size, f"`{winner.partition(':')[2]}`", *map(percent, losses))
        gaps.append(100 * (losses[1] - losses[0]))
    yield Figure("the most by which defaults trail their winner", max(gaps), "points")
