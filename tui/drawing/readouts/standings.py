"""The figures of how each method is doing, as columns."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from mbrl_core.run.curve import LEVELS, Curve, steps_to, steps_to_recover
from mbrl_core.run.run import ENDS
from mbrl_core.run.snapshot import Snapshot
from mbrl_core.world import World
from tui.drawing.typesetting.columns import Column
from tui.drawing.typesetting.numbers import figure, percent, rough

_NOT_YET, _PENDING = "-", "…"


class Standing(NamedTuple):
    """A method's row."""

    snapshot: Snapshot
    others: Sequence[Curve] = ()
    """Its whole curves on other seeds."""
    is_waiting: bool = False


def score_now(snapshot: Snapshot) -> str:
    if snapshot.failure:
        return "failed"
    return percent(snapshot.curve[-1].share) if snapshot.curve else _NOT_YET


def columns_of(rows: Sequence[Standing], world: World, whole: bool) -> list[tuple[Column, int]]:
    """Each with its need: where room is short, the lowest goes first."""

    def column(
        heading: str, cell: Callable[[Standing], str], need: int, least: int = 4
    ) -> tuple[Column, int]:
        return Column(heading, [cell(row) for row in rows], least), need

    def own(
        heading: str, cell: Callable[[Snapshot], str], need: int, least: int = 4
    ) -> tuple[Column, int]:
        return column(
            heading, lambda row: _PENDING if row.is_waiting else cell(row.snapshot), need, least
        )

    def arrivals(symbol: str) -> tuple[Column, int]:
        return own(symbol, lambda run: rough(run.arrivals[symbol]), 6, 3)

    classic = world.is_classic
    columns = [own("now", score_now, 16, 5), own("best", _best, 4, 5)]
    if world.change_steps:
        columns.append(own("recover", lambda run: _recovery(run, world), 15))
    for share, need in zip(LEVELS, (14, 11, 9), strict=True):
        columns.append(own(f"{100 * share:g}%", partial(_steps_to, share), need))
        if whole or (share == LEVELS[0] and not classic):
            columns.append(column("usual", partial(_usual_steps, share), need - 1))
    if classic:  # Such a world is judged by regret.
        columns[:0] = own("regret", _regret, 20), column("usual", _usual_regret, 19)
    else:
        columns.append(own("regret", _regret, 3))
        if whole:
            columns.append(column("usual", _usual_regret, 1))
    columns.append(own("tried", lambda run: f"{int(100 * run.tried)}%", 8))
    if any(row.snapshot.steered for row in rows):
        columns.insert(0, own("steered", lambda run: "yes" * run.steered, 21))
    present = rows[0].snapshot.world
    ends = present.symbols[present.mdp.terminal].tobytes()
    columns += [arrivals(symbol) for symbol in ENDS if symbol.encode() in ends]
    if any(row.snapshot.phase for row in rows):
        columns.append(own("switch", lambda run: _steps(run.switch_step) if run.phase else "", 2))
    return columns


def _steps_to(share: float, snapshot: Snapshot) -> str:
    return _steps(steps_to(snapshot.curve, share))


def _usual_steps(share: float, row: Standing) -> str:
    """A run that missed the level counts as its whole budget, so the true mean is then greater."""
    if not row.others:
        return _PENDING
    reached = [steps_to(curve, share) for curve in row.others]
    mean = fmean(steps or curve[-1].step for steps, curve in zip(reached, row.others, strict=True))
    return ">" * (None in reached) + rough(round(mean))


def _regret(snapshot: Snapshot) -> str:
    return _amount(snapshot.curve[-1].regret) if snapshot.curve else _NOT_YET


def _usual_regret(row: Standing) -> str:
    """By the same evaluation as the run's own."""
    evaluations = len(row.snapshot.curve)
    if not row.others or not 0 < evaluations <= len(row.others[0]):
        return _NOT_YET if row.others else _PENDING
    return _amount(fmean(curve[evaluations - 1].regret or 0 for curve in row.others))


def _amount(regret: float | None) -> str:
    return _NOT_YET if regret is None else figure(regret)


def _best(snapshot: Snapshot) -> str:
    """On a grid with the present optimum, as scores from before a change do not compare."""
    if not (curve := snapshot.curve):
        return _NOT_YET
    return percent(max(point.share for point in curve if point.optimal == curve[-1].optimal))


def _recovery(snapshot: Snapshot, world: World) -> str:
    """The steps that it took to recover from the latest change so far."""
    past = bisect_right(world.change_steps, snapshot.step)
    return _steps(steps_to_recover(snapshot.curve, world)[past - 1] if past else None)


def _steps(steps: int | None) -> str:
    return _NOT_YET if steps is None else rough(steps)
