"""The summaries as a report: a section of tables for each world, and notes on reading them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mbrl_core.agents.protocol import HINTS
from mbrl_core.experiment.report.entries import Table
from mbrl_core.experiment.report.intervals import FEWEST_FOR_INTERVAL
from mbrl_core.experiment.report.rankings import TOLD, rankings, side_by_side
from mbrl_core.experiment.report.significance import pairs_to_tell_apart
from mbrl_core.experiment.report.summary import Summary, summarise_on, summarise_overall
from mbrl_core.experiment.results import Problem, Results, checked_results
from mbrl_core.text import printable

VERDICTS_NOTE = "Worse: behind the best beyond noise (paired, 5%). Tied: not shown to differ."


class Section(NamedTuple):
    """The tables of one world, or of several together."""

    problems: Sequence[Problem]
    title: str
    summaries: Sequence[Summary]
    tables: list[Table]


class Report(NamedTuple):
    sections: list[Section]
    notes: list[str]


def report_of(results: Results) -> Report:
    return Report(sections(checked_results(results)), notes(results))


def sections(results: Results) -> list[Section]:
    found = []
    for problem in results.problems:
        if summaries := summarise_on(results, [problem]):
            steps, every = problem.schedule.steps, problem.schedule.every
            title = f"{printable(problem.label)}: {_runs(summaries)} of {steps:,} steps"
            title += f", evaluated every {every:,}"
            found.append(Section([problem], title, summaries, rankings(summaries, [problem])))
    if summaries := summarise_overall(results):
        problems = results.distinct_problems()
        title = f"All {len(problems)} worlds together: {_runs(summaries)}"
        each = [one for section in found for one in section.summaries]
        tables = side_by_side(summaries, each, problems) + rankings(summaries, problems)
        found.append(Section(problems, title, summaries, tables))
    return found


def notes(results: Results) -> list[str]:
    """How to read the tables, and what there were too few runs to say."""
    fewest = min(Counter((run.maze, run.method) for run in results.runs).values(), default=0)
    methods, worlds = {run.method for run in results.runs}, len(results.distinct_problems())
    lines = ["Ranges are 95% intervals of the mean."]
    if fewest < FEWEST_FOR_INTERVAL:
        lines = [f"An interval on one world needs at least {FEWEST_FOR_INTERVAL} runs."]
    if worlds > 1:
        lines += ["Ranges over all worlds allow for the spread between worlds."]
        if all(run.regret is not None for run in results.runs):
            lines += ["Regret over all worlds is in % of the regret of acting at random."]
    if len(methods) > 1:
        needed, telling = pairs_to_tell_apart(len(methods)), f"Telling {len(methods)} methods apart"
        if max(fewest, worlds) >= needed:
            lines += [VERDICTS_NOTE]
        if fewest < needed:
            lines += [f"{telling} needs {needed} runs each."]
        if 1 < worlds < needed:
            lines += [f"{telling} over all worlds needs {needed} worlds."]
    if worlds < len(results.problems):
        lines += ["Worlds that are the same count once in all worlds together."]
    if inexact := [printable(p.label) for p in results.problems if not p.world.is_exact]:
        lines += [f"The figures are those of a table that only approximates {', '.join(inexact)}."]
    told = {hint for method in methods for hint in results.methods[method].told}
    if hints := [f"{TOLD[hint]} is {HINTS[hint]}" for hint in HINTS if hint in told]:
        lines += [f"Told in advance: {', '.join(hints)}."]
    return lines


def _runs(summaries: Sequence[Summary]) -> str:
    fewest, most = min(one.runs for one in summaries), max(one.runs for one in summaries)
    return f"{fewest} to {most} runs" if fewest < most else f"{most} run{'s' * (most > 1)}"
