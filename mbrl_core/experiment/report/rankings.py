"""The tables that rank methods: which figures each has, and in what order they come."""

from collections.abc import Callable, Mapping, Sequence

from mbrl_core.experiment.report.arrivals import FEW_CHANGES, Arrival
from mbrl_core.experiment.report.entries import Entry, Table, amount, level_name, percent
from mbrl_core.experiment.report.summary import Summary
from mbrl_core.experiment.results import Problem
from mbrl_core.run.curve import LEVELS, RECOVERY_LEVEL
from mbrl_core.text import printable

TOLD = {"reward_bound": "Rmax", "value_bound": "Vmax", "geometry": "grid"}
MOST_SIDE_BY_SIDE = 8
"""Worlds in one table."""

Columns = Mapping[str, Callable[[Summary], Entry]]


def rankings(summaries: Sequence[Summary], problems: Sequence[Problem]) -> list[Table]:
    """On classic worlds regret comes first, and elsewhere the steps to each level."""
    tables = [_steps_table(summaries, problems), _reached_table(summaries)]
    place = 0 if _are_classic(problems) else len(tables)
    tables.insert(place, _earnings_table(summaries, several=len(problems) > 1))
    return tables + _recovery_tables(summaries)


def side_by_side(
    overall: Sequence[Summary], each: Sequence[Summary], problems: Sequence[Problem]
) -> list[Table]:
    """The leading figure on each world, if they are few enough to stand in one table."""
    if len(problems) > MOST_SIDE_BY_SIDE:
        return []
    regret = _are_classic(problems)
    figures = {
        (one.maze, one.method): one.regret if regret else one.levels[LEVELS[0]].steps
        for one in each
    }

    def column(world: str) -> Callable[[Summary], Entry]:
        return lambda one: amount(figures[world, one.method])._replace(detail="")

    steps = f"Steps to {level_name(LEVELS[0])} of the optimal {overall[0].measure}"
    columns = {printable(problem.label): column(problem.label) for problem in problems}
    return [_table(f"{'Regret' if regret else steps} on each world", overall, columns)]


def _are_classic(problems: Sequence[Problem]) -> bool:
    return all(problem.world.is_classic for problem in problems)


def _table(title: str, summaries: Sequence[Summary], columns: Columns) -> Table:
    """Wherever methods are ranked, it shows which of them were told more."""
    if any(one.told for one in summaries):
        columns = {"told": _told, **columns}
    rows = [(one.method, [entry(one) for entry in columns.values()]) for one in summaries]
    return Table(title, list(columns), rows)


def _steps_table(summaries: Sequence[Summary], problems: Sequence[Problem]) -> Table:
    episode = problems[0].world.episode_steps if len(problems) == 1 else None
    columns = _for_levels(lambda arrival: amount(arrival.steps, per=episode or 1))
    title = f"{'Episodes' if episode else 'Steps'} to a share of the optimal {summaries[0].measure}"
    return _table(f"{title}; a miss counts as the whole budget", summaries, columns)


def _reached_table(summaries: Sequence[Summary]) -> Table:
    columns = _for_levels(_reached) | {"% at the end": lambda one: percent(one.final_share)}
    title = f"Runs that reached each share of the optimal {summaries[0].measure}"
    return _table(f"{title}; lost ones ended below it", summaries, columns)


def _earnings_table(summaries: Sequence[Summary], several: bool) -> Table:
    """Rewards of several worlds may have any units, so there only shares are shown."""
    columns: dict[str, Callable[[Summary], Entry]] = {}
    if not any(one.regret for one in summaries):
        columns["reward"] = lambda one: amount(one.reward)
    elif several:
        columns["regret, % of random's"] = lambda one: percent(one.regret_share)
    else:  # The reward's range and verdict would only mirror the regret's.
        columns["regret"] = lambda one: amount(one.regret)
        columns["reward"] = lambda one: Entry(amount(one.reward).figure)
    columns["mean %"] = lambda one: percent(one.mean_share)
    title = f"While learning: what was earned, and the mean % of the optimal {summaries[0].measure}"
    return _table(title, summaries, columns)


def _recovery_tables(summaries: Sequence[Summary]) -> list[Table]:
    title = f"Steps back to {level_name(RECOVERY_LEVEL)} of the optimal {summaries[0].measure}"
    changes = summaries[0].recoveries
    if len(changes) > FEW_CHANGES:
        title += f": the mean over {len(changes):,} changes"
        return [_table(title, summaries, {"steps": lambda one: amount(one.recovery)})]

    def columns(step: int) -> Columns:
        return {
            "steps": lambda one: amount(one.recoveries[step].steps),
            "runs that recovered": lambda one: _reached(one.recoveries[step]),
        }

    return [_table(f"{title} after the change at {s:,}", summaries, columns(s)) for s in changes]


def _for_levels(entry: Callable[[Arrival], Entry]) -> dict[str, Callable[[Summary], Entry]]:
    def column(level: float) -> Callable[[Summary], Entry]:
        return lambda one: entry(one.levels[level])

    return {level_name(level): column(level) for level in LEVELS}


def _reached(arrival: Arrival) -> Entry:
    return Entry(str(arrival.reached), f"({arrival.lost} lost)" if arrival.lost else "")


def _told(summary: Summary) -> Entry:
    return Entry("+".join(TOLD[hint] for hint in summary.told))
