"""The inks as one terminal shows them."""

from functools import cache

import numpy as np
from rich.color import Color, ColorSystem
from rich.style import Style

from tui.drawing.colours.inks import (
    COLOURS,
    FLOOR_SHADES_256,
    INKS,
    MOST_LEVELS,
    ON_PENALTY,
    RAMPS,
    SHADES,
    TEXTURES,
    Ink,
    Ramp,
)
from tui.drawing.look import Look

_DIGITS = "0123456789"
_LUMINANCE = (0.2126, 0.7152, 0.0722)
_EMBER = Color.parse("#38140a")
"""What an overlay's colour is darkened towards on a penalty."""


class Palette:
    """Colours by ink, and characters by ink for terminals on which half blocks cannot serve."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self.textured = look.ascii or look.colours == "none"
        self.has_floor = look.has_many_colours
        """Whether the floor has a colour of its own, which shows where the maze ends."""
        self.levels = len(_ramp(RAMPS[Ink.RAMP], look))
        self._colours = _inks(look)
        self.style = cache(self._style)
        self.text_on = np.array([_text_on(colour) for colour in self._colours])
        """The ink that is legible on each ink."""
        self.textures = np.tile([ord(_texture(ink, look)) for ink in range(INKS)], SHADES)

    def _style(self, foreground: int, background: int) -> Style:
        if self.look.colours == "none":
            stands_out = Ink.PIT <= background <= Ink.AGENT
            return Style(bold=stands_out, reverse=stands_out)
        return Style.from_color(self._colours[foreground], self._colours[background])

    def swatch(self, ink: int, text: str = "") -> tuple[str, Style]:
        """A sample of an ink for a legend: `text` on it, or one character as the maze shows it."""
        solid = "█" if ink == Ink.WALL and not self.look.ascii else chr(self.textures[ink])
        return text or (solid if self.textured else " "), self.style(self.text_on[ink], ink)


palette_for = cache(Palette)


def _ramp(ramp: Ramp, look: Look) -> list[Color]:
    if look.colours == "truecolor":
        stops = np.array([Color.parse(stop).get_truecolor() for stop in ramp.stops])
        places = np.linspace(0, len(stops) - 1, MOST_LEVELS)
        channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
        return [Color.from_rgb(*rgb) for rgb in zip(*channels, strict=True)]
    if look.colours == "256":
        return [Color.from_ansi(number) for number in ramp.in_256]
    if look.colours == "16":
        return [Color.parse(name) for name in ramp.in_16]
    return [Color.default()] * len(_DIGITS)


def _penalty_ramp(ramp: Ramp, look: Look) -> list[Color]:
    """The ramp as it looks on penalties: darker, or with few colours simply as a penalty."""
    if look.colours == "truecolor":
        return [_mix(colour, _EMBER, 0.45) for colour in _ramp(ramp, look)]
    if look.colours == "256":
        return [Color.from_ansi(number) for number in ramp.on_penalty_256]
    return [_colour(Ink.PENALTY, look)] * len(_ramp(ramp, look))


def _colour(ink: Ink, look: Look) -> Color:
    true, number, name = COLOURS[ink]
    names = {"truecolor": true, "256": f"color({number})", "16": name, "none": "default"}
    return Color.parse(names[look.colours])


def _inks(look: Look) -> list[Color]:
    """The colour of every ink, and then of every ink in each shade."""
    colours = [Color.default()] * INKS
    for ink in COLOURS:
        colours[ink] = _colour(ink, look)
    for first, ramp in RAMPS.items():
        for start, make in ((first, _ramp), (first + ON_PENALTY, _penalty_ramp)):
            levels = make(ramp, look)
            colours[start : start + len(levels)] = levels
    if look.colours == "truecolor":
        wall = colours[Ink.WALL]
        return [_mix(colour, wall, shade / 5) for shade in range(SHADES) for colour in colours]
    if look.colours != "256":
        return colours * SHADES
    shaded = colours + [_darker_of_256(colour) for colour in colours] * (SHADES - 1)
    shaded[Ink.FLOOR :: INKS] = map(Color.from_ansi, FLOOR_SHADES_256)
    return shaded


def _darker_of_256(colour: Color) -> Color:
    """One step down the cube of 6 x 6 x 6 colours. Mixing and rounding would change the hue."""
    if not 16 <= (number := colour.number or 0) < 232:
        return colour
    channels = [(number - 16) // place % 6 for place in (36, 6, 1)]
    red, green, blue = (channel - (channel > 1) for channel in channels)
    return Color.from_ansi(16 + 36 * red + 6 * green + blue)


def _mix(colour: Color, other: Color, share: float) -> Color:
    pairs = zip(colour.get_truecolor(), other.get_truecolor(), strict=True)
    return Color.from_rgb(*(ours + share * (theirs - ours) for ours, theirs in pairs))


def _text_on(colour: Color) -> Ink:
    """Black or white, whichever has the higher contrast ratio of WCAG 2: at least 4.5."""
    luminance = (np.array(colour.get_truecolor(foreground=False)) / 255) ** 2.2 @ _LUMINANCE
    # Terminals show the sixteen colours brighter than their nominal values.
    threshold = 0.12 if colour.system == ColorSystem.STANDARD else 0.18
    return Ink.DARK_TEXT if luminance > threshold else Ink.LIGHT_TEXT


def _texture(ink: int, look: Look) -> str:
    if Ink.RAMP <= ink < Ink.OLD_TRAIL:
        ramp, level = divmod(ink - Ink.RAMP, MOST_LEVELS)
        if ramp % 2:  # Each ramp is followed by its look on a penalty.
            return TEXTURES[Ink.PENALTY]
        return _DIGITS[level] if look.colours == "none" and level < len(_DIGITS) else " "
    return TEXTURES.get(ink, " ")
