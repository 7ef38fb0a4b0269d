"""The small texts around the panels say all that is needed to read them."""

from dataclasses import replace

import pytest
from rich.text import Text

from mbrl_core.maze.maze import Change
from mbrl_core.run.curve import Schedule
from mbrl_core.run.run import Run
from mbrl_core.run.scales import BY_REGRET
from mbrl_core.run.timeline import Timeline
from mbrl_core.world import solve
from tests.app.driving import ROOM, setup_of
from tui.app.frame import Request, Status, take_frame
from tui.drawing.charts.run_chart import draw_runs
from tui.drawing.look import Look
from tui.drawing.readouts.standings import Standing
from tui.drawing.readouts.statistics import footnotes
from tui.drawing.typesetting.fitting import flow
from tui.drawing.typesetting.numbers import figure


@pytest.mark.parametrize(("step", "evaluated"), [(19, 10), (20, 20), (29, 20), (30, 30)])
def test_a_value_stands_beside_the_optimum_of_the_grid_that_it_was_taken_on(step, evaluated):
    walled, cleared = (ROOM.grid.with_cell((0, 3), "#"), ROOM.grid.with_cell((1, 2), "."))
    maze = replace(ROOM, changes=(Change(20, walled), Change(25, cleared)))
    timeline = Timeline(maze, ["frequency"], 0, Schedule(100, 10), "value")
    timeline.advance(step)
    frame = take_frame(timeline, setup_of(maze), Status(step, "paused", 1), Request(), True)
    best, point = solve(maze.at(evaluated)), frame.snapshots[0].curve[-1]
    assert point.optimal == best.score
    notes = footnotes(Standing(frame.snapshots[0]), frame.optimal_value)
    assert [note.text.plain for note in notes] == [
        "usual: mean of other seeds…",
        f"value {figure(point.value)}, optimal {figure(best.start_value)}",
    ]
    assert frame.optimal_value == best.start_value


@pytest.mark.parametrize(("best", "text"), [(32_820.0, "32.8K"), (6e5, "600K"), (0.7201, "0.7201")])
def test_a_reason_has_no_exponent(best, text):
    decision = Run(ROOM, "frequency").explain_step()._replace(action=0, options=(best, 0, 0, 0))
    assert decision.why.endswith(f", {text}")


def test_a_key_leaves_no_entry_alone_on_its_last_line():
    lines = flow([Text(letter * 3) for letter in "abcdef"], 24, "left")
    assert [line.plain.rstrip() for line in lines] == ["aaa  bbb  ccc", "ddd  eee  fff"]
    assert flow([], 24) == []


def test_regret_begins_at_the_origin():
    lines = draw_runs([Run(ROOM, "frequency").snapshot()], 0, (30, 9), Look(), BY_REGRET, 100)
    assert lines[-3].plain.startswith("    0┤▲")
