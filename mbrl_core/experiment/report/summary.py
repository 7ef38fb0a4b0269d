"""What the runs show: the figures of each method on each world, and on all worlds together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean, stdev

from mbrl_core.experiment.report.arrivals import Arrival, count_and_mean, levels_of, recoveries_of
from mbrl_core.experiment.report.estimates import Estimate, estimate_figure
from mbrl_core.experiment.report.intervals import Limits
from mbrl_core.experiment.report.regret_unit import regret_units
from mbrl_core.experiment.results import Problem, Results, RunResult, checked_results

SHARE_LIMITS = Limits(most=1)


@dataclass(frozen=True)
class Summary:
    """One method on one world, or on all the worlds together if `maze` is None."""

    maze: str | None
    method: str
    runs: int
    measure: str
    """What the shares are taken of. Over several worlds it may be `score or value`."""
    told: tuple[str, ...]
    levels: dict[float, Arrival]
    """By share of optimal."""
    recoveries: dict[int, Arrival]
    """Back to 95%, by the step at which the world changed."""
    recovery: Estimate | None
    """The steps to recover, as a mean over the changes."""
    mean_share: Estimate
    """The share of optimal, over all evaluations: the area under the curve."""
    final_share: Estimate
    reward: Estimate
    regret: Estimate | None
    """None for runs that were saved in format 1."""
    regret_share: Estimate | None
    """Only over several worlds: as a share of the regret of acting at random in each."""
    best_score: float
    best_score_sd: float | None
    switched: int
    switch_step: float | None


def summarise(results: Results) -> list[Summary]:
    """One for each world and method that has runs."""
    problems = checked_results(results).problems
    return [one for problem in problems for one in summarise_on(results, [problem])]


def summarise_overall(results: Results) -> list[Summary]:
    """One for each method over all the worlds, if there are several. Each counts once."""
    problems = checked_results(results).distinct_problems()
    return summarise_on(results, problems) if len(problems) > 1 else []


def measure_of(problems: Sequence[Problem]) -> str:
    return " or ".join(sorted({problem.measure for problem in problems}))


def summarise_on(results: Results, problems: Sequence[Problem]) -> list[Summary]:
    if not (groups := results.by_seed(problems)):
        return []
    alone = problems[0] if len(problems) == 1 else None
    levels = levels_of(groups, problems)
    recoveries, recovery = recoveries_of(groups, alone) if alone else ({}, {})
    figure = partial(estimate_figure, groups)
    mean_share = figure(_mean_share, SHARE_LIMITS, more_is_better=True)
    final_share = figure(lambda run: run.curve[-1].share, SHARE_LIMITS, more_is_better=True)
    reward = figure(lambda run: run.reward, more_is_better=True)
    regret = figure(lambda run: run.regret, more_is_better=False)
    units = {} if alone else regret_units(results, problems)
    regret_share = figure(partial(_regret_share, units), more_is_better=False)

    def summary(method: str) -> Summary:
        runs = [run for runs in groups[method].values() for run in runs]
        best_scores = [max(point.score for point in run.curve) for run in runs]
        switched, switch_step = count_and_mean(run.switch_step for run in runs)
        return Summary(
            maze=alone.label if alone else None,
            method=method,
            runs=len(runs),
            measure=measure_of(problems),
            told=results.methods[method].told,
            levels={level: arrivals[method] for level, arrivals in levels.items()},
            recoveries={step: arrivals[method] for step, arrivals in recoveries.items()},
            recovery=recovery.get(method),
            mean_share=mean_share[method],
            final_share=final_share[method],
            reward=reward[method],
            regret=regret.get(method),
            regret_share=regret_share.get(method),
            best_score=fmean(best_scores),
            best_score_sd=stdev(best_scores) if len(runs) > 1 else None,
            switched=switched,
            switch_step=switch_step,
        )

    return list(map(summary, groups))


def _mean_share(run: RunResult) -> float:
    return fmean([point.share for point in run.curve])


def _regret_share(units: Mapping[str, float], run: RunResult) -> float | None:
    return run.regret / units[run.maze] if units and run.regret is not None else None
