"""The chart, read back as a person would read it; and the look it is drawn in."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from mbrl_core import METHODS
from mbrl_core.run.scales import BY_REGRET, PLAIN, SCALES
from mbrl_core.styles import STYLES, method_styles
from mbrl_core.text import compact, printable
from tui.drawing.charts.axes import FigureAxis, axis_end
from tui.drawing.charts.chart import Mark, Series, draw_chart, draw_legend
from tui.drawing.look import Look

PLAIN_LOOK = Look("none", ascii=True)


def curve(steps, figures, number=0, band=None):
    return Series("s", STYLES[number], steps, figures, band)


def lines(*series, width=27, height=7, look=PLAIN_LOOK, **options):
    chart = draw_chart(series, width, height, look, last_step=100, **options)
    return [line.plain for line in chart]


def test_a_small_chart_worked_out_by_hand():
    ramp = curve([0, 20, 40, 100], [0, 0, 1, 1])
    assert lines(ramp, scale=PLAIN, marks=[Mark(75, "door", True)]) == [
        " 100%+        x---x---x---x",
        "  75%+       .'      !     ",
        "  50%+      .'       !     ",
        "  25%+     .'        !     ",
        "   0%+x---x'         !     ",
        "     '+---------+----+door+",
        "steps 0        50       100",
    ]


@pytest.mark.parametrize("height", range(7, 40, 3))
@pytest.mark.parametrize("level", ["0", "95", "99", "99.8", "100"])
def test_each_of_the_papers_levels_has_a_labelled_row_of_its_own(level, height):
    chart = lines(curve([0, 100], [float(level) / 100] * 2), height=height)
    assert [line[:5].strip() for line in chart if "x" in line] == [f"{level}%"]


def test_dots_tell_apart_what_shares_a_row():
    rows = [
        lines(curve([0, 100], [share] * 2), look=Look(), scale=PLAIN)[2] for share in (0.5, 0.44)
    ]
    assert "⠒" * 10 in rows[0]
    assert "⠤" * 10 in rows[1]


def test_shares_beyond_the_axis_are_labelled_as_such():
    chart = lines(curve([0, 100], [-40, 40]))
    assert chart[0].startswith(">100%")
    assert chart[-3].startswith("  <0%")


def test_regret_has_round_labels_from_zero():
    chart = lines(curve([0, 100], [0, 3700]), scale=BY_REGRET, height=11)
    assert [line[:5].strip() for line in chart[:9:2]] == ["4K", "3K", "2K", "1K", "0"]


def test_before_any_regret_the_axis_ends_at_one():
    assert lines(curve([0], [0]), scale=BY_REGRET, height=13)[0].startswith("    1")


@pytest.mark.parametrize("rows", range(2, 16))
def test_regret_is_drawn_to_scale_at_any_height(rows):
    for low, high in ((0, 0), (0, 1130), (-40, 1.7e7), (-3, 4), (-5, -1)):
        axis = FigureAxis.fit(BY_REGRET, rows, low, high)
        assert len({later - earlier for earlier, later in pairwise(axis.rows)}) == 1
        assert axis.heights[-1] >= high and 0 in axis.heights
        assert 0 <= axis.rows[-1] < axis.rows[0] == rows - 1


def test_a_dozen_equal_curves_all_show_their_markers():
    same = [curve([0, 100], [1, 1], number) for number in range(12)]
    for look in (Look(), Look("none"), PLAIN_LOOK):
        markers = {look.series(style)[1] for style in STYLES}
        assert len(markers) == 12
        assert markers <= set(lines(*same, width=40, look=look)[0][6:])


@pytest.mark.parametrize(("last", "note"), [(0.4, "x=o same curve"), (0.9, "x=o up to 60")])
def test_curves_that_hide_each_other_say_so(last, note):
    steps = [20, 40, 60, 80]
    pair = curve(steps, [0.1, 0.2, 0.3, 0.4]), curve(steps, [0.1, 0.2, 0.3, last], 1)
    assert note in "".join(lines(*pair))


def test_the_highlighted_curve_is_on_top():
    pair = [curve([0, 100], [1, 1], number) for number in range(2)]
    for shown in range(2):
        top = draw_chart(pair, 40, 7, Look(), last_step=100, highlight=shown)[0]
        colour = top.get_style_at_offset(Console(), 20).color.name
        assert colour == STYLES[shown].on_screen


def test_a_band_is_drawn_at_its_edges():
    band = [0.25, 0.25], [1, 1]
    chart = lines(curve([0, 100], [0.5, 0.5], band=band), look=Look(), scale=PLAIN)
    assert [row for row, line in enumerate(chart) if re.search("[⠁-⣿]", line)] == [0, 2, 3]


def test_the_step_axis_follows_the_run():
    ends = [axis_end(step, 100_000, 2000) for step in (0, 12_000, 80_000, 100_000, 100_001)]
    assert ends == [10_000, 15_000, 100_000, 100_000, 150_000]


def test_a_method_keeps_its_style_whatever_the_company():
    alone = method_styles(["mbie"])[0]
    styles = method_styles(["mine.py:Agent", "mbie:z=1", "mbie", *METHODS.keys() - {"mbie"}])
    assert styles[2] == alone
    assert len({(style.on_screen, style.marker) for style in styles}) == len(styles)


def test_a_dozen_methods_all_differ_in_colour():
    styles = method_styles(
        ["q-learning", "mbie", *sorted(METHODS.keys() - {"mbie", "q-learning"})[:10]]
    )
    assert len({style.on_screen for style in styles}) == 12


points = st.dictionaries(st.integers(0, 150), st.floats(-1e6, 1e6), max_size=30)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(points, max_size=4),
    st.integers(0, 90),
    st.integers(0, 30),
    st.sampled_from(list(SCALES.values())),
    st.booleans(),
)
def test_any_curves_fill_any_size_exactly(curves, width, height, scale, ascii):
    series = [curve(sorted(c), [c[step] for step in sorted(c)]) for c in curves]
    chart = lines(
        *series, width=width, height=height, look=Look("256", ascii), scale=scale, highlight=0
    )
    assert [len(line) for line in chart] == [width] * height
    assert "".join(chart).isascii() or not ascii


def test_the_legend_wraps_and_keeps_labels_harmless():
    series = [
        Series(label, style, [], [])
        for label, style in zip(("one", "two", "\x1b[b]"), STYLES, strict=False)
    ]
    assert [line.plain.rstrip() for line in draw_legend(series, 12, Look())] == [
        "× one  ○ two",
        r"▲ \x1b[b]",
    ]


@pytest.mark.parametrize(
    ("environment", "colours"),
    [
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "linux"}, "16"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "none"),
    ],
)
def test_the_colour_depth_comes_from_the_environment(environment, colours, monkeypatch):
    for name in ("COLORTERM", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert Look.detect().colours == colours


def test_text_for_people():
    assert printable("é迷\n\x9b\u202e\udcff") == r"é迷\n\x9b\u202e\udcff"
    assert [compact(n) for n in (0, 950, 22_000, 999_999, 1_250_000)] == [
        "0", "950", "22K", "1M", "1.25M",
    ]  # fmt: skip


@pytest.mark.parametrize("rows", [5, 12, 25])
def test_a_lucky_runs_negative_regret_is_drawn_below_zero(rows):
    lucky, zero = FigureAxis.fit(BY_REGRET, rows, -180_000, 1_190_000).place([-180_000, 0])
    assert lucky > zero
