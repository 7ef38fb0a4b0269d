"""A method's colour and marker, which are the same in the app, in the terminal and in plots."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple


class MethodStyle(NamedTuple):
    on_paper: str
    on_screen: str
    """The same hue, light enough for a black background."""
    in_256: int
    in_16: str
    marker: str
    """In the WGL4 set, which even PuTTY's default font has."""
    ascii_marker: str
    plot_marker: str
    """Its likeness in matplotlib. One that ends in a space is drawn hollow."""
    dashes: tuple[float, ...]


# The first eight hues are Okabe and Ito's, for colour-blind readers.
STYLES = [
    MethodStyle("#777777", "#aaaaaa", 248, "default", "×", "x", "x", (1, 1.5)),
    MethodStyle("#b8a500", "#f0e442", 227, "yellow", "○", "o", "o ", (3, 1.5)),
    MethodStyle("#e69f00", "#e69f00", 214, "red", "▲", "^", "^", (6, 2)),
    MethodStyle("#56b4e9", "#56b4e9", 75, "cyan", "■", "#", "s", (5, 1.5, 1, 1.5)),
    MethodStyle("#cc79a7", "#e08cc0", 175, "magenta", "♦", "*", "D", (2, 1)),
    MethodStyle("#009e73", "#1fc496", 43, "green", "●", "@", "o", ()),
    MethodStyle("#d55e00", "#f4603a", 202, "bright_blue", "▼", "v", "v", ()),
    MethodStyle("#0072b2", "#5c7cff", 69, "bright_red", "□", "=", "s ", ()),
    MethodStyle("#7b3fb3", "#b48cff", 141, "bright_magenta", "►", ">", ">", (6, 2)),
    MethodStyle("#5a8a1e", "#a4d65e", 149, "cyan", "◊", "%", "D ", (3, 1.5)),
    MethodStyle("#008b99", "#4ee0e6", 87, "green", "◄", "<", "<", (5, 1.5, 1, 1.5)),
    MethodStyle("#8c564b", "#d1a080", 180, "yellow", "+", "+", "+", (2, 1)),
]
_OWNERS = (
    *("max-random", "max-random:p_max=0.4", "frequency", "recency", "mbie", "pooled"),
    *("prospector", "surveyor", "psrl", "ucrl2", "mbie-eb", "r-max", "ucbvi", "oim", "mbie-l1"),
    *("boltzmann", "q-learning", "q-directed", "q-interval"),
)


def method_styles(methods: Iterable[str]) -> list[MethodStyle]:
    """A style for each. A second setting of a method, or a user's agent, gets one that is free."""
    methods, numbers = list(methods), dict[int, int]()
    for name_of in (str, lambda text: text.partition(":")[0]):
        for place, name in enumerate(map(name_of, methods)):
            is_free = name in _OWNERS and _OWNERS.index(name) not in numbers.values()
            if is_free and place not in numbers:
                numbers[place] = _OWNERS.index(name)
    for place, number in numbers.copy().items():
        if number - len(STYLES) in numbers.values():  # Its colour is that of one of the dozen.
            del numbers[place]
    for place in sorted({*range(len(methods))} - {*numbers}):
        hues = {number % len(STYLES) for number in numbers.values()}
        free = (n for n in count() if n not in hues and n not in numbers.values())
        numbers[place] = next(free)
    return [_style(numbers[place]) for place in range(len(methods))]


def _style(number: int) -> MethodStyle:
    """Past the dozen, the colours come round again with other markers."""
    lap, place = divmod(number, len(STYLES))
    return MethodStyle._make(STYLES[place][:4] + STYLES[(place + 7 * lap) % len(STYLES)][4:])
