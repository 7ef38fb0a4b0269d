"""The pictures and tables, with no app."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from textual.geometry import Region

from mbrl_core.maze.generate import generate_maze
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Change
from mbrl_core.run.curve import Point
from mbrl_core.run.inspection import inspect_state
from mbrl_core.run.run import Run
from mbrl_core.run.snapshot import Maps
from mbrl_core.styles import method_styles
from tests.app.driving import ROOM
from tui.app.layout import Contents, arrange
from tui.app.view import View
from tui.drawing.colours.inks import RAMPS, Ink
from tui.drawing.colours.palette import palette_for
from tui.drawing.colours.scale import Scale
from tui.drawing.look import Look
from tui.drawing.painting.legend import draw_key
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.pixels import paint
from tui.drawing.painting.tiles import tile
from tui.drawing.painting.viewport import Viewport, fitting_scale
from tui.drawing.readouts.inspector import draw_inspector
from tui.drawing.readouts.standings import Standing
from tui.drawing.readouts.statistics import draw_statistics
from tui.drawing.scenes.overlays import OVERLAYS, Knowledge
from tui.drawing.scenes.scene import Scene
from tui.drawing.scenes.staging import scenes_of
from tui.drawing.typesetting.labels import method_label
from tui.drawing.typesetting.numbers import figure, percent, rough

LOOKS = [
    Look(depth, ascii) for depth in ("truecolor", "256", "16", "none") for ascii in (False, True)
]
PLAIN = palette_for(Look("none", ascii=True))


def lines(scene, view, palette=PLAIN):
    return ["".join(segment.text for segment in row) for row in draw_picture(scene, view, palette)]


def luminance(colour):
    return (np.array(colour.get_truecolor()) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)


def test_a_small_picture_worked_out_by_hand():
    numbers = np.full((3, 5), np.nan)
    numbers[0, :3] = 0, 50, 100
    scene = Scene(ROOM.grid, (2, 2), trail=[(2, 1)], numbers=numbers, scale=Scale((0, 100)))
    assert lines(scene, Viewport((3, 5), (6, 10), Fraction(2))) == [
        "005599  G ",
        "  ##~~##  ",
        "S = @     ",
    ]


def test_large_cells_show_policy_and_value():
    scene = Scene(
        Grid(("S.G",)), numbers=np.array([[np.nan, -12.5, np.nan]]), policy=np.array([[-1, 1, -1]])
    )
    assert [line[6:12] for line in lines(scene, Viewport((1, 3), (6, 18), Fraction(6)))] == [
        "  >  |",
        "-12.5|",
        "-----+",
    ]


@settings(max_examples=60)
@given(
    shape=st.sampled_from([(5, 5), (7, 30), (50, 50), (90, 21)]),
    height=st.integers(4, 30),
    width=st.integers(16, 70),
    zooms=st.integers(0, 8),
    pan=st.tuples(st.integers(-99, 99), st.integers(-99, 99)),
    look=st.sampled_from(LOOKS),
)
@example(shape=(7, 30), height=6, width=16, zooms=6, pan=(0, -4), look=Look())
def test_start_goals_and_agent_show_at_any_zoom_and_pan(shape, height, width, zooms, pan, look):
    grid = generate_maze(*shape, seed=0).grid
    view = Viewport.whole(shape, (2 * height, width))
    for _ in range(zooms):
        view = view.zoomed(True, grid.start)
    picture = lines(Scene(grid, agent=grid.start), view.panned(*pan), palette_for(look))
    assert [len(line) for line in picture] == [width] * height
    text = "".join(picture)
    assert set("@SGF") <= set(text)
    assert text.isascii() or not look.ascii


@given(cells=st.integers(1, 300), pixels=st.integers(2, 100))
def test_a_whole_view_gives_every_cell_the_pixel_that_pools_it(cells, pixels):
    view = Viewport.whole((1, cells), (100, pixels))
    edges, margin = view.edges(1), -view.origin[1]
    assert (edges[0], edges[-1]) == (0, cells)
    for column in range(cells):
        x = view.corner((0, column))[1] - margin
        assert edges[x] <= column < max(edges[x + 1], edges[x] + 1)


def test_a_thin_wall_survives_shrinking():
    grid = Grid(
        ("S" + "." * 39 + "#" + "." * 22 + "G", *["." * 40 + "#" + "." * 23] * 62, "." * 64)
    )
    pixels = paint(Scene(grid), Viewport.whole(grid.shape, (8, 8)), palette_for(Look()))
    assert (pixels == Ink.WALL).tolist() == [[column == 5 for column in range(8)]] * 8


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_wall_penalty_unknown_and_every_level_look_different(look):
    palette = palette_for(look)
    inks = [Ink.WALL, Ink.PENALTY, Ink.FLOOR, *range(Ink.RAMP, Ink.RAMP + palette.levels)]
    looks = [palette.swatch(ink) for ink in inks]
    assert len(set(looks)) == len(inks)
    assert not {palette.swatch(Ink.PENALTY_RAMP + n) for n in range(palette.levels)} & set(
        looks[2:]
    )


def test_the_ramp_brightens_steadily_so_it_needs_no_colour_vision():
    palette = palette_for(Look())
    for ramp in RAMPS:
        colours = [palette.swatch(ramp + n)[1].bgcolor for n in range(palette.levels)]
        assert all(low < high for low, high in pairwise(map(luminance, colours)))


@pytest.mark.parametrize("unit", [1, 1e-9])
def test_a_scale_keeps_a_gentle_slope_visible_beside_a_peak(unit):
    numbers = unit * np.array([*np.linspace(-130, -100, 90), 500, 1000, np.nan])
    levels = Scale.fit(numbers).levels(numbers, 24)
    assert len(set(levels[:90])) >= 20
    assert (levels[0], levels[-2], levels[-1]) == (0, 23, -1)


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=30))
def test_a_scale_never_reverses_an_order(values):
    numbers = np.sort(values)
    scale = Scale.fit(numbers)
    assert (np.diff(scale.knots) > 0).all()
    assert (np.diff(scale.levels(numbers, 24)) >= 0).all()


def test_each_overlay_on_numbers_worked_out_by_hand():
    q = np.array([[1.0, 4], [0, 0]])
    maps = Maps(np.array([[2, 3], [0, 0]]), np.array([7, 0]), q, exploration=-q, upper=3 * q)
    knowledge = Knowledge(maps, step=10, optimal_values=np.array([6.5, 1]))
    layers = {overlay.name: knowledge.layer(overlay) for overlay in OVERLAYS}
    assert {name: layer[0] for name, layer in layers.items()} == {
        "value": 4,
        "exploration": -1,
        "visits": 5,
        "age": 3,
        "optimism": 8,
        "error": 2.5,
    }
    assert all(np.isnan(layer[1]) for layer in layers.values())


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
    assert (text.count(" 92.5%"), text.count(" 2.5%")) >= (1, 3)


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


@pytest.mark.parametrize(
    ("ways", "text"), [(0b0010, " > "), (0b0011, " ^>"), (0b0101, " | "), (0b1111, "<|>")]
)
def test_every_tied_arrow_is_drawn(ways, text):
    scene = Scene(Grid(("S.G",)), policy=np.array([[-1, 1, -1]]), ties=np.array([[0, ways, 0]]))
    assert lines(scene, Viewport((1, 3), (6, 18), Fraction(6)))[0][7:10] == text


@pytest.mark.parametrize("depth", ["truecolor", "256"])
def test_digits_have_enough_contrast_on_every_level(depth):
    palette = palette_for(Look(depth))
    for ink in (ramp + level for ramp in RAMPS for level in range(palette.levels)):
        style = palette.swatch(ink, "1")[1]
        dark, light = sorted(luminance(colour) for colour in (style.color, style.bgcolor))
        assert (light + 0.05) / (dark + 0.05) >= 4.4


@pytest.mark.parametrize("depth", ["truecolor", "256", "16"])
def test_error_and_routes_have_colours_of_their_own(depth):
    palette = palette_for(Look(depth))

    def colours(*inks):
        return {palette.swatch(ink)[1].bgcolor for ink in inks}

    value, error = (colours(*range(ramp, ramp + palette.levels)) for ramp in RAMPS)
    assert not value & error
    red = {"red", "bright_red"}
    assert colours(Ink.GREEDY).pop().name not in red
    assert not colours(Ink.GREEDY, Ink.OPTIMAL) & (value | colours(Ink.PENALTY, Ink.KNOWN))


@pytest.mark.parametrize("width", [24, 36, 54, 64])
def test_the_table_names_each_method_once(width):
    rows = [Standing(Run(ROOM, name).snapshot()) for name in ("mbie", "frequency")]
    table = draw_statistics(rows, ROOM, 0, width, 20, Look())
    assert len(table) == 3
    assert max(line.cell_len for line in table) <= width


def test_known_and_unknown_differ_with_no_overlay_and_the_key_says_so():
    run = Run(ROOM, "frequency")
    run.advance(3)
    (scene,) = scenes_of([run.snapshot(maps=True)])
    view = Viewport((3, 5), (6, 10), Fraction(2))
    inks = paint(scene, view, palette_for(Look()))[::2, ::2]
    acted = run.snapshot(maps=True).maps.tries.any(axis=1).reshape(3, 5)
    free = ROOM.grid.mask(".")
    assert (acted & free).any()
    assert (np.isin(inks, [Ink.VISITED, Ink.KNOWN]) == acted)[free].all()
    key = " ".join(entry.plain for entry in draw_key(scene, view, PLAIN))
    assert all(entry in key for entry in ("unknown", ". visited", "= trail"))


def test_every_start_is_drawn():
    scene = Scene(Grid(("S.S", "..G")))
    assert "".join(lines(scene, Viewport((2, 3), (4, 6), Fraction(2)))).count("S") == 2


def test_in_16_colours_the_shown_name_is_in_the_terminals_own_ink():
    (style,) = method_styles(["max-random:p_max=0.4"])
    name = method_label("max-random", style, True, 20, Look("16")).spans[-1].style
    assert (name.color, name.reverse) == (None, True)


def test_the_race_shows_as_many_as_fit():
    assert tile((50, 50), 6, 198, 55)[:2] == (2, 3)
    assert tile((50, 50), 6, 78, 19).tiles == 3
    assert tile((7, 7), 6, 78, 19).tiles == 6


def test_numbers_for_people():
    assert [figure(n) for n in (-0.004, -1.234, -12.34, 987.6, 12_500)] == [
        *("-.004", "-1.23", "-12.3", "988", "12.5K")
    ]
    assert [percent(n) for n in (0.99799, 0.998, 1.002, -25)] == ["99.7", "99.8", "100.2", "-2.5K"]
    assert [rough(n) for n in (950, 1260, 104_000, 12_600_000)] == ["950", "1.3K", "104K", "13M"]
