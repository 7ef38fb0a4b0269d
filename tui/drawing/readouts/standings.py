"""The figures of how each method is doing, as columns."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from mbrl_core.run.curve import LEVELS, Curve, Point, steps_to, steps_to_recover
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


def _best_point(curve: Curve) -> Point:
    """The best on a grid with the present optimum: scores from before a change do not compare."""
    return max(
        (point for point in curve if point.optimal == curve[-1].optimal), key=attrgetter("share")
    )


def columns_of(rows: Sequence[Standing], world: World, whole: bool) -> list[tuple[Column, int]]:
    """Each with how much it is needed. A classic world leads with regret."""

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

    def level(share: float, need: int, with_usual: bool) -> list[tuple[Column, int]]:
        steps = own(f"{100 * share:g}%", lambda run: _steps(steps_to(run.curve, share)), need)
        return [steps, column("usual", lambda row: _usual_steps(row, share), need - 1)][
            : 1 + with_usual
        ]

    def arrivals(symbol: str) -> tuple[Column, int]:
        return own(symbol, lambda run: rough(run.arrivals[symbol]), 6, 3)

    classic = world.is_classic
    columns = [own("now", score_now, 16, 5), own("best", _best, 4, 5)]
    if world.change_steps:
        columns.append(own("recover", lambda run: _recovery(run, world), 15))
    for share, need in zip(LEVELS, (14, 11, 9), strict=True):
        columns += level(share, need, whole or (share == LEVELS[0] and not classic))
    regret = [
        own("regret", _regret, 20 if classic else 3),
        column("usual", _usual_regret, 19 if classic else 1),
    ]
    columns = [*regret, *columns] if classic else [*columns, *regret[: 1 + whole]]
    columns.append(own("tried", lambda run: f"{int(100 * run.tried)}%", 8))
    if any(row.snapshot.steered for row in rows):
        columns.insert(0, own("steered", lambda run: "yes" * run.steered, 21))
    stage = rows[0].snapshot.world
    ends = stage.symbols[stage.mdp.terminal].tobytes()
    columns += [arrivals(symbol) for symbol in ENDS if symbol.encode() in ends]
    if any(row.snapshot.phase for row in rows):
        columns.append(own("switch", lambda run: _steps(run.switch_step) if run.phase else "", 2))
    return columns


def _usual_steps(row: Standing, share: float) -> str:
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
    return percent(_best_point(snapshot.curve).share) if snapshot.curve else _NOT_YET


def _recovery(snapshot: Snapshot, world: World) -> str:
    """The steps that it took to recover from the latest change so far."""
    past = bisect_right(world.change_steps, snapshot.step)
    return _steps(steps_to_recover(snapshot.curve, world)[past - 1] if past else None)


def _steps(steps: int | None) -> str:
    return _NOT_YET if steps is None else rough(steps)
