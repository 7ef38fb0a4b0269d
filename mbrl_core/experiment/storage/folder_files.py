"""The files of a results folder, which loses nothing and mixes nothing.

Every file is written once, whole or not at all, and never changed. So whatever ends a writer, the
folder holds a valid part of the experiment, and a reader needs no lock.

    experiment.json                               the worlds, the settings and the program
    method-2.json                                 one for each method, numbered as they were added
    runs/maze-1-method-2-seed-7.json              one for each finished run
    runs/maze-1-method-2-seed-7-steps-9000.json   the same run, made again with a larger budget
    failed/maze-1-method-2-seed-8.json            one for each run in which a user's agent failed
"""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from mbrl_core.errors import InputError
from mbrl_core.experiment.results import Results, RunResult
from mbrl_core.experiment.storage import matching, records
from mbrl_core.files import write_atomically

EXPERIMENT, RUNS, FAILED, LOCK = "experiment.json", "runs", "failed", ".lock"
_METHOD_NAME = re.compile(r"method-(\d+)\.json")
_RUN_NAME = re.compile(r"maze-(\d+)-method-(\d+)-seed-(\d+)(?:-steps-(\d+))?\.json")


class Folder:
    """A folder's runs, under the labels and budgets of `plan`: by default its own first ones."""

    def __init__(self, path: Path, plan: Results | None = None) -> None:
        self._path = path
        self._identity, saved = records.read_experiment(path / EXPERIMENT)
        self._saved_problems = dict(enumerate(saved.problems, 1))
        self._saved_methods = {
            number: records.read_method(file) for (number,), file in _numbered(path, _METHOD_NAME)
        }
        self.plan = plan or replace(saved, methods=dict(self._saved_methods.values()))
        self._problems = {problem.label: problem for problem in self.plan.problems}
        try:
            matching.check_settings(self.plan, saved)
            self._worlds = {p.label: matching.find_world(p, saved) for p in self.plan.problems}
            self._methods = matching.find_methods(self.plan.methods, self._saved_methods)
        except InputError as error:
            raise InputError(f"{error.cause}; use another folder", str(path)) from None

    def budgets(self) -> dict[str, list[int]]:
        """For each world, the numbers of steps that it has runs of, from the least."""
        found: dict[int, set[int]] = {}
        for (world, _, _, steps), _ in _numbered(self._path / RUNS, _RUN_NAME):
            found.setdefault(world, set()).add(steps)
        return {
            label: sorted(steps or self._first_budget(label) for steps in found.get(world, {0}))
            for label, world in self._worlds.items()
        }

    def choose_budget(self, world: str, steps: int) -> None:
        problem = self._problems[world]
        self._problems[world] = replace(problem, schedule=replace(problem.schedule, steps=steps))
        self.plan = replace(self.plan, problems=tuple(self._problems.values()))

    def load(self, seeds: Container[int] | None = None) -> Iterator[RunResult]:
        """The plan's saved runs, by world, then method, then seed."""
        for world, method, seed, file in self._files(RUNS):
            if seeds is None or seed in seeds:
                problem = replace(self._problems[world], label=self._saved_label(world))
                key = self.plan.methods[method].key
                run = records.read_run(file, self._identity, key, problem, seed)
                yield replace(run, maze=world, method=method)

    def failures(self) -> dict[str, str]:
        """By method. A failure no longer counts once that very run has been finished."""
        return {
            method: records.read_failure(file)
            for _, method, _, file in self._files(FAILED)
            if not (self._path / RUNS / file.name).exists()
        }

    def add_methods(self) -> None:
        """Give each method of the plan that is new here the next number."""
        for label, record in self.plan.methods.items():
            number = max(self._saved_methods, default=0)
            while label not in self._methods:  # With no lock, another writer may take a number.
                number += 1
                name = f"method-{number}.json"
                self._write(name, records.encode_method(label, record))
                self._saved_methods[number] = records.read_method(self._path / name)
                self._methods = matching.find_methods(self.plan.methods, self._saved_methods)

    def save(self, run: RunResult) -> None:
        name = self._name(run.maze, run.method, run.seed)
        run = replace(run, maze=self._saved_label(run.maze))
        record = records.encode_run(run, self._identity, self.plan.methods[run.method].key)
        self._write(f"{RUNS}/{name}", record)

    def save_failure(self, world: str, method: str, seed: int, error: str) -> None:
        name = self._name(world, method, seed)
        self._write(f"{FAILED}/{name}", records.encode_failure(method, error))

    def _files(self, kind: str) -> Iterator[tuple[str, str, int, Path]]:
        files: dict[tuple[int, int, int], dict[int, Path]] = {}
        for (world, method, seed, steps), file in _numbered(self._path / kind, _RUN_NAME):
            files.setdefault((world, method, steps), {})[seed] = file
        for label, world in self._worlds.items():
            for name in self.plan.methods:
                group = world, self._methods[name], self._larger_budget(label)
                yield from ((label, name, *found) for found in files.get(group, {}).items())

    def _name(self, world: str, method: str, seed: int) -> str:
        budget = f"-steps-{steps}" if (steps := self._larger_budget(world)) else ""
        return f"maze-{self._worlds[world]}-method-{self._methods[method]}-seed-{seed}{budget}.json"

    def _saved_label(self, world: str) -> str:
        return self._saved_problems[self._worlds[world]].label

    def _first_budget(self, world: str) -> int:
        return self._saved_problems[self._worlds[world]].schedule.steps

    def _larger_budget(self, world: str) -> int:
        """The plan's steps, or 0 if they are those that the folder began with."""
        steps = self._problems[world].schedule.steps
        return 0 if steps == self._first_budget(world) else steps

    def _write(self, name: str, text: str) -> None:
        with explaining("cannot save", self._path, "; the runs saved so far are safe"):
            write_once(self._path / name, text)


def is_own_file(folder: Path, file: Path) -> bool:
    """Whether a results folder has this name for itself, or may come to."""
    if folder.is_relative_to(file):
        return True
    name = file.relative_to(folder).parts[0] if file.is_relative_to(folder) else ""
    return name in (EXPERIMENT, RUNS, FAILED, LOCK) or bool(_METHOD_NAME.fullmatch(name))


def write_once(file: Path, text: str) -> None:
    file.parent.mkdir(exist_ok=True)
    with suppress(FileExistsError):
        write_atomically(file, text, replace=False)


def _numbered(folder: Path, name: re.Pattern[str]) -> list[tuple[tuple[int, ...], Path]]:
    """The files whose names match, in the order of the numbers in those names."""
    matches = ((name.fullmatch(file.name), file) for file in folder.glob("*.json"))
    return sorted((tuple(map(int, match.groups("0"))), file) for match, file in matches if match)


@contextmanager
def explaining(what: str, path: Path, comfort: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{what}: {error.strerror}{comfort}", str(path)) from None
