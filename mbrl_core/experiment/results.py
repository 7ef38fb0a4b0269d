"""What an experiment yields: plain data, which holds no agent and no code."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mbrl_core.checks import of_type
from mbrl_core.run.curve import Point, Schedule
from mbrl_core.world import World

_SETTING = re.compile(r"[:,](\w+)=([^,]*)")


class Program(NamedTuple):
    """A release, and a digest of the code that all runs share: worlds, learning loop, measures."""

    version: str
    code: str

    def __str__(self) -> str:
        return f"mbrl-maze {self.version} (code {self.code})"


class MethodRecord(NamedTuple):
    """What results keep of a method. In one program, equal records give equal runs."""

    key: str
    """The canonical text, which lists every parameter."""
    told: tuple[str, ...] = ()
    code: str = ""
    """A digest of the code that its runs go through."""

    @property
    def name(self) -> str:
        return _SETTING.split(self.key)[0].removesuffix(":")

    @property
    def settings(self) -> dict[str, str]:
        return dict(_SETTING.findall(self.key))


@dataclass(frozen=True)
class Problem:
    """A world to learn. Its label is what the user called it, and unique in its experiment."""

    label: str
    world: World
    schedule: Schedule
    measure: str
    """What its runs' share of optimal is taken of."""

    @cached_property
    def unnamed_world(self) -> World:
        """Equal for worlds that differ only in their names."""
        return replace(self.world, name="")  # type: ignore[type-var]


@dataclass(frozen=True)
class RunResult:
    """One finished run of a method on a world, both named by their labels."""

    maze: str
    """The world's label, whatever kind of world it is."""
    method: str
    seed: int
    optimal_score: float
    """That of the world at first. Each point of the curve has that of the world at its step."""
    curve: tuple[Point, ...]
    policy: tuple[str, ...]
    """The final greedy policy: a maze's rows with `^>v<`, or a line of the states' actions."""
    reward: float
    """The total collected while learning."""
    switch_step: int | None

    @property
    def regret(self) -> float | None:
        """The best total that could be expected, less the reward. Format 1 did not keep it."""
        return self.curve[-1].regret


@dataclass(frozen=True)
class Results:
    """An experiment's settings and its finished runs, by world, then method, then seed."""

    problems: tuple[Problem, ...]
    methods: Mapping[str, MethodRecord]
    """By label."""
    seed: int
    """That of each method's first run."""
    program: Program
    runs: tuple[RunResult, ...] = ()
    failures: Mapping[str, str] = field(default_factory=dict)
    """The traceback of each user's agent that failed. None of its runs are in `runs`."""
    notices: tuple[str, ...] = field(default=(), compare=False)
    """What their folder holds besides, for the user to see."""

    def by_seed(self, problems: Iterable[Problem]) -> dict[str, dict[int, list[RunResult]]]:
        """For each method and seed, its run on each of these worlds.

        A seed counts once it has been run on them all, so no method gets the easier worlds.
        """
        labels = {problem.label for problem in problems}
        found: dict[str, dict[int, list[RunResult]]] = {method: {} for method in self.methods}
        for run in self.runs:
            if run.maze in labels:
                found[run.method].setdefault(run.seed, []).append(run)
        for method, seeds in found.items():
            found[method] = {seed: runs for seed, runs in seeds.items() if len(runs) == len(labels)}
        return {method: seeds for method, seeds in found.items() if seeds}

    def distinct_problems(self) -> list[Problem]:
        """Without those that only give an earlier world another name."""
        if len(self.problems) == 1:  # Telling tables apart reads all their transitions.
            return list(self.problems)
        firsts: dict[World, Problem] = {}
        for problem in self.problems:
            firsts.setdefault(problem.unnamed_world, problem)
        return list(firsts.values())


def checked_results(results: object) -> Results:
    return of_type(results, Results, "results, such as Experiment.run or load_results gives")
