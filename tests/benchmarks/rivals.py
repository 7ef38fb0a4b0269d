"""PSRL, UCRL2 and UCBVI against plain C, and against the same methods in two Python libraries.

$STATISTICALRL and $RLBERRY name the Python of an environment that has that library. Their pins
clash, so each needs its own:

    pip install statisticalRL-learners statisticalRL-environments
    pip install rlberry==0.5.0 numba "numpy<2" "gymnasium<1"      (later ones lack PSRL)
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from mbrl_core.worlds.opening import load_world
from tests.benchmarks.figure import Figure
from tests.benchmarks.timing import fresh_maze, learned, yardstick_rate

WORLDS = ("riverswim", "deepsea:size=20")
PEERS = {
    "psrl": [("statisticalRL", "psrl"), ("rlberry", "psrl")],
    "ucrl2": [("statisticalRL", "ucrl2")],
    "ucbvi": [("rlberry", "ucbvi"), ("rlberry", "ucbvi-rtdp")],
}
SECONDS = 2


def our_rate(world, method):
    """Steps a CPU second, over whole runs of the usual length with no evaluations."""
    learned(world, method, 1)
    steps, runs, began = world.usual_schedule[0], 0, time.process_time()
    while (took := time.process_time() - began) < SECONDS / 2:
        learned(world, method, steps, seed=runs)
        runs += 1
    return runs * steps / took


def save_dense(world, file):
    """As the peers need it: rewards from 0 to 1, and ends that lead back to the start."""
    mdp, pairs = world.mdp, (world.n_states, world.n_actions)
    state, action, following, probability, reward = mdp.transitions()
    start = int(mdp.starts.states[0])
    p, r = np.zeros((*pairs, world.n_states)), np.zeros(pairs)
    np.add.at(p, (state, action, np.where(mdp.terminal[following], start, following)), probability)
    np.add.at(r, (state, action), probability * reward)
    p[mdp.terminal] = np.arange(world.n_states) == start
    np.savez(file, p=p, r=(r - r.min()) / np.ptp(r), start=start)


def peer_rate(python, library, method, world):
    with tempfile.TemporaryDirectory() as folder:
        save_dense(world, file := Path(folder, "world.npz"))
        script, steps = Path(__file__).with_name("peers.py"), world.usual_schedule[0]
        command = [python, "-I", script, library, method, file, str(steps), str(SECONDS)]
        return float(subprocess.run(command, check=True, capture_output=True).stdout)


def measure():
    for world in map(load_world, WORLDS):
        for method, peers in PEERS.items():
            ours = our_rate(world, method)
            yield Figure(f"{method}, {world.name}", ours, "steps/s")
            if (method, world.name) == ("psrl", "riverswim") and (c := yardstick_rate()):
                yield Figure("  against plain C", ours / c, "x", at_least=1.5)
            for library, name in peers:
                if python := os.environ.get(library.upper()):
                    theirs = peer_rate(python, library, name, world)
                    what = f"  against {library}'s {name}, at {theirs:,.0f} steps/s"
                    yield Figure(what, ours / theirs, "x", at_least=10)
    for method in (*PEERS, "oim", "mbie-l1"):
        yield Figure(f"{method}, 50x50", our_rate(fresh_maze(50), method), "steps/s")
