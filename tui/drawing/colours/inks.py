"""The inks that a world is painted in, with their colours and textures."""

from enum import IntEnum, auto
from typing import NamedTuple


class Ink(IntEnum):
    """What a pixel shows. Where two must share a character, the later one wins."""

    OUTSIDE = 0
    BORDER = auto()
    FLOOR = auto()
    """Where the learner has never acted, or where there is no learner."""
    WALL = auto()
    VISITED = auto()
    KNOWN = auto()
    """Every action has been tried here."""
    PENALTY = auto()
    KNOWN_PENALTY = auto()
    RAMP = 8
    """The lowest level of an overlay; the others follow it."""
    PENALTY_RAMP = RAMP + 24
    WARM_RAMP = PENALTY_RAMP + 24
    WARM_PENALTY_RAMP = WARM_RAMP + 24
    OLD_TRAIL = WARM_PENALTY_RAMP + 24
    TRAIL = auto()
    OPTIMAL = auto()
    GREEDY = auto()
    AGREED = auto()
    PIT = auto()
    END = auto()
    START = auto()
    LESSER_GOAL = auto()
    GOAL = auto()
    CURSOR = auto()
    AGENT = auto()
    DARK_TEXT = auto()
    LIGHT_TEXT = auto()


INKS = max(Ink) + 1
SHADES = 3
"""`ink + INKS * shade` is an ink darkened: on a cell's border, or by walls that share its pixel."""

MOST_LEVELS = Ink.PENALTY_RAMP - Ink.RAMP
ON_PENALTY = MOST_LEVELS
"""Add this to a level of a ramp for its look on a penalty."""

# Truecolor, 256 colours, 16 colours. The hues are Okabe and Ito's, for colour-blind readers.
COLOURS = {
    Ink.OUTSIDE: ("#121212", 233, "default"),
    Ink.BORDER: ("#121212", 233, "black"),
    Ink.FLOOR: ("#2d323e", 237, "black"),
    Ink.WALL: ("#000000", 16, "bright_black"),
    Ink.VISITED: ("#38557c", 25, "blue"),
    Ink.KNOWN: ("#5282b4", 74, "bright_blue"),
    Ink.PENALTY: ("#55392f", 95, "red"),
    Ink.KNOWN_PENALTY: ("#a06e52", 137, "red"),
    Ink.OLD_TRAIL: ("#aec4e0", 152, "white"),
    Ink.TRAIL: ("#e4ecf8", 195, "white"),
    Ink.OPTIMAL: ("#b58cff", 141, "magenta"),
    Ink.GREEDY: ("#ff4f6e", 197, "green"),
    Ink.AGREED: ("#e8e8e8", 254, "white"),
    Ink.PIT: ("#e8552d", 202, "bright_red"),
    Ink.END: ("#a08cd8", 140, "magenta"),
    Ink.START: ("#4fe0b5", 79, "bright_green"),
    Ink.LESSER_GOAL: ("#e59ac4", 218, "bright_magenta"),
    Ink.GOAL: ("#ffb000", 214, "yellow"),
    Ink.CURSOR: ("#ff5fd7", 206, "bright_magenta"),
    Ink.AGENT: ("#ffffff", 231, "bright_white"),
    Ink.DARK_TEXT: ("#000000", 16, "black"),
    Ink.LIGHT_TEXT: ("#ffffff", 231, "bright_white"),
}


class Ramp(NamedTuple):
    """An overlay's colours. They brighten steadily, so they read in grey too.

    The nearest of 256 or 16 colours would not, so those are listed separately.
    """

    stops: tuple[str, ...]
    in_256: tuple[int, ...]
    on_penalty_256: tuple[int, ...]
    in_16: tuple[str, ...]


# Viridis and magma (van der Walt and Smith), less the ends that are as dark as the floor.
RAMPS = {
    Ink.RAMP: Ramp(
        ("#4a3d8f", "#38599a", "#2a788e", "#1f988b", "#35b779", "#7ad151", "#d8e219", "#fde725"),
        (55, 61, 25, 31, 30, 36, 35, 71, 77, 113, 149, 185, 226),
        (53, 54, 17, 24, 23, 23, 22, 22, 28, 64, 100, 100, 136),
        ("blue", "bright_blue", "cyan", "bright_cyan", "bright_yellow"),
    ),
    Ink.WARM_RAMP: Ramp(
        ("#6b1d62", "#9c2e6f", "#cd4066", "#f1605d", "#fd9668", "#fec9a4"),
        (89, 125, 126, 161, 162, 167, 168, 203, 204, 209, 210, 216, 223),
        (88, 88, 88, 88, 124, 124, 124, 130, 130, 130, 166, 173, 180),
        ("magenta", "bright_magenta", "bright_red", "yellow", "white"),
    ),
}
FLOOR_SHADES_256 = (237, 236, 234)

TEXTURES: dict[int, str] = {
    Ink.WALL: "#",
    Ink.PENALTY: "~",
    Ink.KNOWN_PENALTY: "~",
    Ink.VISITED: ".",
    Ink.KNOWN: ":",
    Ink.OLD_TRAIL: "=",
    Ink.TRAIL: "=",
    Ink.OPTIMAL: "o",
    Ink.GREEDY: "g",
    Ink.AGREED: "*",
    Ink.PIT: "H",
    Ink.END: "E",
    Ink.CURSOR: "+",
}
