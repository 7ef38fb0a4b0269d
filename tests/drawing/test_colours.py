"""Inks can be told apart on every terminal, and scales keep slopes visible."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.drawing.test_painting import LOOKS
from tui.drawing.colours.inks import RAMPS, Ink
from tui.drawing.colours.palette import palette_for
from tui.drawing.colours.scale import Scale
from tui.drawing.look import Look


def luminance(colour):
    return (np.array(colour.get_truecolor()) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)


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
