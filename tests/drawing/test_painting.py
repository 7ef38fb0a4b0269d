"""Pictures of a world, with no app."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mbrl_core.maze.generate import generate_maze
from mbrl_core.maze.grid import Grid
from mbrl_core.run.run import Run
from mbrl_core.run.snapshot import Maps
from tests.app.driving import ROOM
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.palette import palette_for
from tui.drawing.colours.scale import Scale
from tui.drawing.look import Look
from tui.drawing.painting.legend import draw_key
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.pixels import paint
from tui.drawing.painting.tiles import tile
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.overlays import EXPLORATION, OVERLAYS, Knowledge
from tui.drawing.scenes.scene import Scene
from tui.drawing.scenes.staging import scenes_of

LOOKS = [
    Look(depth, ascii) for depth in ("truecolor", "256", "16", "none") for ascii in (False, True)
]
PLAIN = palette_for(Look("none", ascii=True))


def lines(scene, view, palette=PLAIN):
    return ["".join(segment.text for segment in row) for row in draw_picture(scene, view, palette)]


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


@pytest.mark.parametrize(
    ("ways", "text"), [(0b0010, " > "), (0b0011, " ^>"), (0b0101, " | "), (0b1111, "<|>")]
)
def test_every_tied_arrow_is_drawn(ways, text):
    scene = Scene(Grid(("S.G",)), policy=np.array([[-1, 1, -1]]), ties=np.array([[0, ways, 0]]))
    assert lines(scene, Viewport((1, 3), (6, 18), Fraction(6)))[0][7:10] == text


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


def test_the_race_shows_as_many_as_fit():
    assert tile((50, 50), 6, 198, 55)[:2] == (2, 3)
    assert tile((50, 50), 6, 78, 19).tiles == 3
    assert tile((7, 7), 6, 78, 19).tiles == 6


def test_a_method_without_the_overlay_takes_no_colours_from_its_rivals_scale(interpreted):
    runs = [Run(ROOM, method) for method in ("frequency", "q-learning")]
    for run in runs:
        run.advance(30)
    scenes = scenes_of([run.snapshot(maps=True) for run in runs], EXPLORATION)
    view, palette = Viewport((3, 5), (6, 10), Fraction(2)), palette_for(Look())
    ramp = range(Ink.RAMP, Ink.RAMP + palette.levels)
    assert [np.isin(paint(scene, view, palette), ramp).any() for scene in scenes] == [True, False]
