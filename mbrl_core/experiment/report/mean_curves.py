"""Each method's mean curve with its 95% band, on one world or over several."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mbrl_core.arrays import Floats
from mbrl_core.errors import InputError
from mbrl_core.experiment.report.estimates import interval_over_worlds
from mbrl_core.experiment.report.intervals import UNLIMITED
from mbrl_core.experiment.report.regret_unit import regret_units
from mbrl_core.experiment.report.summary import SHARE_LIMITS, measure_of
from mbrl_core.experiment.results import Problem, Results, RunResult
from mbrl_core.run.scales import BY_REGRET, CurveScale, scale_for
from mbrl_core.styles import MethodStyle, method_styles

MOST_POINTS = 500
"""More than a plot can show."""


class MeanCurve(NamedTuple):
    """The band is pointwise."""

    steps: Floats
    means: Floats
    band: tuple[Floats, Floats] | None


class CurvePanel(NamedTuple):
    """What one chart shows."""

    title: str
    scale: CurveScale
    quantity: str
    across: str
    """What the steps of its curves count."""
    last_step: int
    change_steps: Sequence[int]
    curves: dict[str, MeanCurve]
    """By method, of those that have runs."""
    styles: dict[str, MethodStyle]


def styles_of(results: Results) -> dict[str, MethodStyle]:
    """A method keeps its style under a label of the user's own."""
    names = (label if label.startswith(m.name) else m.name for label, m in results.methods.items())
    return dict(zip(results.methods, method_styles(names), strict=True))


def panel_of(
    results: Results, problems: Sequence[Problem], scale_name: str | None = None
) -> CurvePanel:
    """On the scale of that name. By default that is regret if all the worlds are classic.

    Over several worlds, regret is in percent of what acting at random loses in each one's budget.
    If the budgets differ, the steps are in percent of them.
    """
    deciding = next((p for p in problems if not p.world.is_classic), problems[0])
    scale = scale_for(deciding.world, scale_name)
    regret = scale is BY_REGRET
    if regret and any(run.regret is None for run in results.runs):
        raise InputError("these runs were saved in format 1, which has no regret")
    alone = problems[0] if len(problems) == 1 else None
    units = regret_units(results, problems) if regret and not alone else {}
    budgets = {problem.schedule.steps for problem in problems}
    last_step = max(budgets) if len(budgets) == 1 else 100

    def steps_of(run: RunResult) -> Floats:
        return np.array([point.step * last_step / run.curve[-1].step for point in run.curve])

    def figures_of(run: RunResult) -> Floats:
        if not regret:
            return np.array([point.share for point in run.curve])
        regrets = np.array([point.regret for point in run.curve], float)
        return regrets if alone else 100 * regrets / units[run.maze]

    curves = {}
    for method, by_seed in results.by_seed(problems).items():
        steps = _common_steps(list(map(steps_of, next(iter(by_seed.values())))))
        figures = [
            [np.interp(steps, steps_of(run), figures_of(run)) for run in runs]
            for runs in by_seed.values()
        ]
        band = interval_over_worlds(np.array(figures), UNLIMITED if regret else SHARE_LIMITS)
        curves[method] = MeanCurve(steps, np.mean(figures, (0, 1)), band)
    shares = f"{measure_of(problems)}, % of optimal"
    return CurvePanel(
        title=alone.label if alone else f"mean of {len(problems)} worlds",
        scale=scale,
        quantity=("regret" if alone else "regret, % of random's") if regret else shares,
        across="learning steps" if len(budgets) == 1 else "% of each world's steps",
        last_step=last_step,
        change_steps=alone.world.change_steps if alone else (),
        curves=curves,
        styles=styles_of(results),
    )


def _common_steps(evaluated: Sequence[Floats]) -> Floats:
    """Those of the most often evaluated world, from where all have been evaluated."""
    steps = max(evaluated, key=len)
    steps = steps[steps >= max(each[0] for each in evaluated)]
    shown = np.linspace(0, len(steps) - 1, min(len(steps), MOST_POINTS))
    return np.take(steps, shown.round().astype(np.int64))
