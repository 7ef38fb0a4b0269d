"""The kinds of file in a results folder, as JSON. docs/experiments.md describes them.

Reading builds plain data and nothing else: a method stays text, and is never imported.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

from mbrl_core.agents.protocol import HINTS
from mbrl_core.errors import InputError
from mbrl_core.experiment.results import MethodRecord, Problem, Program, Results, RunResult
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.reading.read import read_maze
from mbrl_core.maze.write import write_maze
from mbrl_core.run.curve import Point, Schedule
from mbrl_core.run.measures import SCORE, checked_measure
from mbrl_core.worlds.csv_writing import write_table
from mbrl_core.worlds.mdp_text import read_table

FORMAT, FORMAT_VERSION = "mbrl-maze results", 2
POINT_FIGURES = "value", "value_share", "reward", "regret"
"""Beside the curve, a run has a list of each of these that it took. Format 1 has none."""

_MISSING = "evaluations are missing"

T = TypeVar("T")


def encode_experiment(plan: Results) -> str:
    mazes = list(map(_encode_problem, plan.problems))
    settings = {"program": plan.program._asdict(), "seed": plan.seed, "mazes": mazes}
    identity = sha256(json.dumps(settings).encode()).hexdigest()[:12]
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "id": identity}
    return json.dumps(header | settings, indent=1) + "\n"


def _encode_problem(problem: Problem) -> dict[str, object]:
    world = problem.world
    if isinstance(world, Maze):
        kind, text = "maze", write_maze(world)
    else:
        kind, text = "table", write_table(world)
    settings = {"label": problem.label, **vars(problem.schedule), "measure": problem.measure}
    return settings | {"kind": kind, "text": text.split("\n")}


def read_experiment(path: Path) -> tuple[str, Results]:
    """The experiment's id, which each of its runs repeats, and its settings."""
    with _reading(path, "move it away, or use another folder") as record:
        _check(record["format"] == FORMAT, "its format is another program's")
        if _typed(record["format_version"], int) > FORMAT_VERSION:
            raise InputError("saved by a later release of mbrl-maze; upgrade to open it", str(path))
        problems = tuple(_problem(maze, path) for maze in record["mazes"])
        _check(0 < len(problems) == len({p.label for p in problems}), "each world needs a label")
        program = Program(*(_typed(record["program"][name], str) for name in Program._fields))
        return record["id"], Results(problems, {}, _typed(record["seed"], int), program)


def _problem(record: Any, path: Path) -> Problem:
    """Format 1 has only mazes, which it measured by the score."""
    text, is_maze = "\n".join(record["text"]), record.get("kind", "maze") == "maze"
    try:
        world = read_maze(text, format="mbrl") if is_maze else read_table(text)
        schedule = Schedule(_typed(record["steps"], int), _typed(record["every"], int))
        measure = _typed(checked_measure(record.get("measure", SCORE.name)), str)
    except InputError as error:
        raise InputError(f"a world saved here is damaged: {error.cause}", str(path)) from None
    return Problem(_typed(record["label"], str), world, schedule, measure)


def encode_method(label: str, method: MethodRecord) -> str:
    return json.dumps({"method": label, **method._asdict()}, indent=1) + "\n"


def read_method(path: Path) -> tuple[str, MethodRecord]:
    """In format 1, no method was told anything, and the program's digest covered them all."""
    with _reading(path, "restore it, or use another folder") as record:
        key, told = _typed(record["key"], str), tuple(record.get("told", ()))
        _check(set(told) <= set(HINTS), "it has a hint that no method is told")
        return _typed(record["method"], str), MethodRecord(key, told, record.get("code", ""))


def encode_failure(method: str, error: str) -> str:
    return json.dumps({"method": method, "error": error}, indent=1) + "\n"


def read_failure(path: Path) -> str:
    with _reading(path, "delete it") as record:
        return _typed(record["error"], str)


def encode_run(run: RunResult, identity: str, key: str) -> str:
    """A line for each field."""
    record = {"experiment": identity, "key": key, **vars(run)}
    for name in POINT_FIGURES:
        if getattr(run.curve[0], name) is not None:
            record[f"{name}_by_test"] = [getattr(point, name) for point in run.curve]
    lines = (f' "{name}": {json.dumps(value)}' for name, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_run(path: Path, identity: str, key: str, problem: Problem, seed: int) -> RunResult:
    """The run, if it is the one that belongs under this name in this folder."""
    with _reading(path, "delete it, and the command that made it will make it again") as record:
        found = record["experiment"], record["key"], record["maze"], record["seed"]
        _check(found == (identity, key, problem.label, seed), "it is from another experiment")
        curve = tuple(_points(record))
        _check([p.step for p in curve] == list(_evaluated_steps(problem.schedule)), _MISSING)
        has_values = curve[0].value_share is not None
        _check(has_values == (problem.measure != SCORE.name), "it has another measure")
        switch_step = record["switch_step"]
        return RunResult(
            maze=problem.label,
            method=_typed(record["method"], str),
            seed=seed,
            optimal_score=_number(record["optimal_score"]),
            curve=curve,
            policy=tuple(_typed(row, str) for row in record["policy"]),
            reward=_number(record["reward"]),
            switch_step=None if switch_step is None else _typed(switch_step, int),
        )


def _points(record: Any) -> Iterator[Point]:
    names = [name for name in POINT_FIGURES if f"{name}_by_test" in record]
    lists = [record[f"{name}_by_test"] for name in names]
    _check(all(len(figures) == len(record["curve"]) for figures in lists), _MISSING)
    for (step, score, optimal), *figures in zip(record["curve"], *lists, strict=True):
        named = dict(zip(names, map(_number, figures), strict=True))
        yield Point(_typed(step, int), _number(score), _number(optimal), **named)


def _evaluated_steps(schedule: Schedule) -> Iterator[int]:
    yield from range(schedule.every, schedule.steps, schedule.every)
    yield schedule.steps


@contextmanager
def _reading(path: Path, remedy: str) -> Iterator[Any]:
    """A file's JSON, where whatever is wrong with it becomes an error that names the file."""
    try:
        yield json.loads(path.read_bytes())
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        fault = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"not as mbrl-maze saves it ({fault}); {remedy}", str(path)) from None


def _check(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.40} is no {kind.__name__}")
    return value


def _number(value: Any) -> float:
    _check(isfinite(value), f"{value} is no finite number")
    return float(value)
