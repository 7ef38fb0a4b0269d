"""Whether an experiment may add its runs to a folder, and where in it they belong."""

from collections.abc import Mapping

from mbrl_core.errors import InputError
from mbrl_core.experiment.results import MethodRecord, Problem, Results


def check_settings(plan: Results, saved: Results) -> None:
    if plan.program.code != saved.program.code:
        raise InputError(
            f"these runs were made by {saved.program}, whose results may differ from those of "
            f"{plan.program}. `mbrl report` still opens them"
        )
    if plan.seed != saved.seed:
        raise InputError(f"the runs here start at seed {saved.seed}, not {plan.seed}")


def find_world(problem: Problem, saved: Results) -> int:
    """Its number among the saved worlds. A file may have been moved, or typed another way."""
    namesakes = [other for other in saved.problems if other.label == problem.label]
    alike = (p for p in namesakes or saved.problems if p.unnamed_world == problem.unnamed_world)
    if (match := next(alike, None)) is None:
        if namesakes:
            raise InputError(f"the world {problem.label} has changed since it was saved here")
        labels = ", ".join(other.label for other in saved.problems)
        raise InputError(f"the runs here are on {labels}, not on {problem.label}")
    if problem.measure != match.measure:
        raise InputError(f"the runs here are measured by {match.measure}, not by {problem.measure}")
    theirs, ours = match.schedule, problem.schedule
    if ours.every != theirs.every:
        raise InputError(
            f"the runs here are evaluated every {theirs.every:,} steps, not every {ours.every:,}"
        )
    if ours.steps < theirs.steps:
        raise InputError(f"the runs here have {theirs.steps:,} steps, not {ours.steps:,} steps")
    return saved.problems.index(match) + 1


def find_methods(
    plan: Mapping[str, MethodRecord], saved: Mapping[int, tuple[str, MethodRecord]]
) -> dict[str, int]:
    """The numbers of those methods that are saved already, perhaps under another label."""
    numbers = {label: number for number, (label, _) in saved.items() if label in plan}
    for label, number in numbers.items():
        if saved[number][1] != plan[label]:
            what = "the code of " * (saved[number][1].key == plan[label].key)
            raise InputError(f"{what}{label} has changed since its runs were saved here")
    unclaimed = {record: number for number, (label, record) in saved.items() if label not in plan}
    for label, record in plan.items():
        if label not in numbers and record in unclaimed:
            numbers[label] = unclaimed.pop(record)
    return numbers
