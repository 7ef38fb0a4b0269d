"""How the panels share the screen."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from textual.geometry import Region

from tui.app.layout import Contents, arrange
from tui.app.view import View
from tui.drawing.painting.tiles import tile
from tui.drawing.painting.viewport import fitting_scale


@given(
    size=st.tuples(st.integers(1, 250), st.integers(1, 70)),
    shape=st.sampled_from([(7, 7), (9, 21), (1, 6), (50, 50), (10, 300), (512, 512)]),
    methods=st.integers(1, 14),
    view=st.builds(View, cursor=st.sampled_from([None, (0, 0)]), table=st.booleans()),
)
@example(size=(64, 1), shape=(1, 6), methods=1, view=View())
def test_the_panels_fill_the_screen_exactly(size, shape, methods, view):
    covered = np.zeros(size, int)
    for region in filter(None, arrange(*size, Contents(shape, methods, 4), view).regions):
        assert Region(0, 0, *size).contains_region(region)
        covered[region.x : region.right, region.y : region.bottom] += 1
    assert (covered == 1).all()


def test_a_wide_maze_gets_the_width_and_is_no_larger_in_a_race():
    plan = arrange(120, 32, Contents((9, 21), 6, 4), View())
    alone = fitting_scale(
        (9, 21), (2 * (plan.world.height - 2 - plan.key_lines), plan.world.width - 2)
    )
    assert alone == 4 >= fitting_scale((9, 21), tile((9, 21), 2, 118, 30).picture)
    assert all((plan.world, plan.chart, plan.table, plan.inspector))
