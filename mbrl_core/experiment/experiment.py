"""An experiment: the same seeded runs of every method on every world."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import cached_property
from itertools import count, starmap
from pathlib import Path
from threading import Event
from typing import Any

from mbrl_core.agents.methods import Method, MethodLike, labelled, parse_method
from mbrl_core.checks import whole_amount
from mbrl_core.errors import InputError
from mbrl_core.experiment import feasibility
from mbrl_core.experiment.execution.precompile import precompile
from mbrl_core.experiment.execution.runner import Progress, Runner
from mbrl_core.experiment.execution.trial import Trial
from mbrl_core.experiment.execution.workers import ExecutorWorkers, LocalWorkers, Workers, cores
from mbrl_core.experiment.results import Problem, Results
from mbrl_core.experiment.storage.folder import open_folder
from mbrl_core.experiment.storage.provenance import record_of, this_program
from mbrl_core.experiment.sweep import MOST_METHODS, expand_sweep
from mbrl_core.run.curve import Schedule
from mbrl_core.run.measures import checked_measure
from mbrl_core.run.warm_up import miniature
from mbrl_core.world import World
from mbrl_core.worlds.opening import as_world

WorldSource = World | str | Path
Worlds = WorldSource | Iterable[WorldSource] | Mapping[str, WorldSource]
Methods = MethodLike | Iterable[MethodLike] | Mapping[str, MethodLike]


class Experiment:
    """`runs` runs of each method on each world. Run k of every method has the seed `seed + k`.

    `mazes` are worlds of any kind, or their paths or names. A mapping gives them your own labels,
    as it does to `methods`.
    A method is a class, a recipe or a text, where `k_c=10/50` stands for one method for each value.
    `steps`, `every` and `measure` default to what suits each world.
    """

    def __init__(
        self,
        mazes: Worlds,
        methods: Methods,
        *,
        runs: int = 20,
        seed: int = 0,
        steps: int | None = None,
        every: int | None = None,
        measure: str | None = None,
    ) -> None:
        runs = whole_amount("runs", runs, 1, feasibility.MOST_RUNS)
        seed, measure = whole_amount("seed", seed), checked_measure(measure)
        self.seeds = range(seed, seed + runs)
        self.methods = _parse_methods(methods)
        self._unmeasured = [
            Problem(label, world, Schedule.for_world(world, steps, every), measure or "")
            for label, world in _label_worlds(mazes).items()
        ]
        if not self._unmeasured or not self.methods:
            raise InputError("an experiment needs at least one world and one method")
        feasibility.check_size(self._unmeasured, len(self.methods), runs)
        feasibility.check_suitable(self._unmeasured, self.methods)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Finding a world's usual measure solves it, which no refusal should wait for."""
        return tuple(
            replace(problem, measure=problem.measure or problem.world.usual_measure)
            for problem in self._unmeasured
        )

    def run(
        self,
        *,
        jobs: int | None = None,
        executor: Executor | None = None,
        out: str | Path | None = None,
        watch: Callable[[Progress], None] = lambda progress: None,
        stop: Event | None = None,
    ) -> Results:
        """Make the runs, `jobs` at a time (default: one for each core), or on `executor`.

        With `out`, each run is saved in that folder as it finishes, and those already there are
        not made again. `watch` is called on this thread about ten times a second, and at the end.
        Setting `stop` returns the runs finished so far. A user's agent that raises is logged and
        left out, with its traceback in `Results.failures`.
        """
        workers: Workers
        if executor is None:
            workers = LocalWorkers(self.jobs_here(jobs))
            self._precompile()
        else:
            if not hasattr(executor, "submit"):
                raise InputError(f"expected an executor, not {executor!r:.60}")
            if jobs is not None:
                jobs = whole_amount("jobs", jobs, 1, feasibility.MOST_EXECUTOR_JOBS)
            workers = ExecutorWorkers(executor, jobs, self.problems)
        records = {method.label: record_of(method) for method in self.methods}
        plan = Results(self.problems, records, self.seeds.start, this_program())
        with closing(workers), nullcontext() if out is None else open_folder(out, plan) as folder:
            runner = Runner(plan, len(self.seeds), workers, folder)
            runner.run(self._trials(plan), watch, stop or Event())
        return runner.results()

    def jobs_here(self, asked: int | None) -> int:
        """How many runs this machine is to make at a time: by default, no more than fit."""
        jobs = cores() if asked is None else whole_amount("jobs", asked, 1, feasibility.MOST_JOBS)
        jobs = min(jobs, len(self.seeds) * len(self.methods) * len(self._unmeasured))
        return feasibility.jobs_in_memory(
            self._unmeasured, self.methods, jobs, or_fewer=asked is None
        )

    def _precompile(self) -> None:
        """Threads would compile in turn. The last methods are the largest, so they go first."""
        for world in dict.fromkeys(miniature(problem.world) for problem in self._unmeasured):
            precompile([method for method in self.methods[::-1] if method.is_built_in], world)

    def _trials(self, plan: Results) -> Iterator[Trial]:
        """Methods take turns, so partial results are paired and the time left is steady."""
        for problem in self.problems:
            for seed in self.seeds:
                for method in self.methods:
                    yield Trial(problem, method, seed, plan.methods[method.label].code)


def _parse_methods(given: Methods) -> tuple[Method, ...]:
    """In the order given; the very same text twice counts once."""
    methods: dict[str, Method] = {}
    for item in starmap(labelled, given.items()) if isinstance(given, Mapping) else _listed(given):
        for method in map(parse_method, expand_sweep(item) if isinstance(item, str) else [item]):
            if methods.setdefault(method.label, method).key != method.key:
                raise InputError(f"two different methods are both called {method.label}")
        if len(methods) > MOST_METHODS:
            raise InputError(f"an experiment may have {MOST_METHODS:,} methods, and no more")
    return tuple(methods.values())


def _label_worlds(given: Worlds) -> dict[str, World]:
    """Label worlds as they were given, and number those that only share a name."""
    if isinstance(given, Mapping):
        return {str(label): as_world(source) for label, source in given.items()}
    worlds: dict[str, World] = {}
    seen: set[tuple[str, World]] = set()
    for source in _listed(given):
        world = as_world(source)
        name = world.name if isinstance(source, World) else os.fspath(source)
        if (name, world) not in seen:
            seen.add((name, world))
            labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
            worlds[next(label for label in labels if label not in worlds)] = world
    return worlds


def _listed(given: object) -> Iterable[Any]:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
