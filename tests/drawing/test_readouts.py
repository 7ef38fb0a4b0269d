"""The table of methods and the inspector, with no app."""

from dataclasses import replace

import pytest

from mbrl_core.maze.maze import Change
from mbrl_core.run.curve import Point
from mbrl_core.run.inspection import inspect_state
from mbrl_core.run.run import Run
from mbrl_core.styles import method_styles
from tests.app.driving import ROOM
from tui.drawing.look import Look
from tui.drawing.readouts.inspector import draw_inspector
from tui.drawing.readouts.standings import Standing
from tui.drawing.readouts.statistics import draw_statistics
from tui.drawing.typesetting.labels import method_label
from tui.drawing.typesetting.numbers import figure, percent, rough


def test_statistics_of_a_curve_across_a_change():
    maze = replace(ROOM, changes=(Change(3000, ROOM.grid.with_cell((0, 0), "#")),))
    scores = {1000: (96, 100), 2000: (99.5, 100), 3000: (5, 50), 4500: (49, 50), 5000: (48, 50)}
    snapshot = replace(
        Run(ROOM, "frequency").snapshot(),
        step=5000,
        curve=tuple(Point(step, *pair) for step, pair in scores.items()),
        tried=0.999,
        arrivals={"G": 1250},
    )
    others = [[Point(1000, 96, 100), Point(5000, 96, 100)], [Point(5000, 94, 100)]]
    headings, row = (
        line.plain.split()
        for line in draw_statistics([Standing(snapshot, others)], maze, 0, 90, 9, Look())
    )
    assert dict(zip(headings, row[2:], strict=True)) == {
        "now": "96.0",
        "best": "98.0",
        "recover": "1.5K",
        "95%": "1K",
        "usual": ">3K",
        "99%": "2K",
        "99.8%": "-",
        "regret": "-",
        "tried": "99%",
        "G": "1.2K",
    }


@pytest.mark.parametrize("width, height", [(66, 5), (36, 10), (24, 15)])
def test_the_inspector_shows_every_outcome_in_each_layout(width, height):
    run = Run(ROOM, "frequency")
    run.advance(300)
    state = ROOM.grid.state((2, 2))
    truth = [ROOM.mdp.outcomes(state, action) for action in range(4)]
    table = draw_inspector(
        run.snapshot(True, state), inspect_state(run, state), state, truth, (width, height)
    )
    text = "\n".join(line.plain for line in table)
    assert max(line.cell_len for line in table) <= width
    assert text.count(" 92.5%") >= 1
    assert text.count(" 2.5%") >= 3


@pytest.mark.parametrize("width", [24, 36, 54, 64])
def test_the_table_names_each_method_once(width):
    rows = [Standing(Run(ROOM, name).snapshot()) for name in ("mbie", "frequency")]
    table = draw_statistics(rows, ROOM, 0, width, 20, Look())
    assert len(table) == 3
    assert max(line.cell_len for line in table) <= width


def test_in_16_colours_the_shown_name_is_in_the_terminals_own_ink():
    (style,) = method_styles(["max-random:p_max=0.4"])
    name = method_label("max-random", style, True, 20, Look("16")).spans[-1].style
    assert (name.color, name.reverse) == (None, True)


def test_numbers_for_people():
    assert [figure(n) for n in (-0.004, -1.234, -12.34, 987.6, 12_500)] == [
        *("-.004", "-1.23", "-12.3", "988", "12.5K")
    ]
    assert [percent(n) for n in (0.99799, 0.998, 1.002, -25)] == ["99.7", "99.8", "100.2", "-2.5K"]
    assert [rough(n) for n in (950, 1260, 104_000, 12_600_000)] == ["950", "1.3K", "104K", "13M"]
