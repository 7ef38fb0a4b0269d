"""A view in words, such as `method=2 overlay=value routes`, for lessons and for `--view`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

from mbrl_core.agents.recipe import unknown
from mbrl_core.errors import InputError
from mbrl_core.maze.grid import cell_text
from mbrl_core.run.recording import EXPLOITATION, EXPLORATION, UPPER
from mbrl_core.run.scales import SCALES
from tui.app.setup import Setup
from tui.app.view import View
from tui.drawing.painting.viewport import LARGEST_CELL, clamped
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.overlays import OVERLAYS


class _Word(NamedTuple):
    """How a field of `View` is written after `=`."""

    field: str
    pattern: str
    wording: str
    parse: Callable[[str], Any]
    spell: Callable[[Any], str] = str


def _flag(field: str, value: bool = True) -> _Word:
    return _Word(field, "", "given no value", lambda _: value, lambda _: "")


def _choice(field: str, options: Mapping[str, Any], spell: Callable[[Any], str] = str) -> _Word:
    return _Word(field, "|".join(options), f"one of {', '.join(options)}", options.get, spell)


def _cell(field: str) -> _Word:
    def parse(text: str) -> tuple[int, ...]:
        return tuple(map(int, text.split(",")))

    wording = "a row and a column, as in 3,4"
    return _Word(field, r"\d{1,9},\d{1,9}", wording, parse, cell_text)


_WORDS = {
    "method": _Word(
        "shown", r"[1-9]\d{0,8}", "a number from 1", lambda n: int(n) - 1, lambda n: str(n + 1)
    ),
    "overlay": _choice("overlay", {one.name: one for one in OVERLAYS}, attrgetter("name")),
    "routes": _flag("routes"),
    "race": _flag("race"),
    "table": _flag("table"),
    "scale": _choice("scale", {name: name for name in SCALES}),
    "lines": _flag("dots", False),
    "cursor": _cell("cursor"),
    "zoom": _Word(
        "zoom",
        r"\d{1,9}(/[1-9]\d{0,8})?",
        "a cell's width, such as 4 or 1/2",
        lambda text: min(Fraction(text), Fraction(LARGEST_CELL)),
    ),
    "centre": _cell("centre"),
    # The last page has no number until the step has been recorded, so it is spelled as the first.
    "inside": _Word(
        "update", r"\d{1,9}", "the number of an update, from 0", int, lambda n: str(max(n, 0))
    ),
    "values": _choice("values", {name: name for name in (EXPLOITATION, EXPLORATION, UPPER)}),
    "outcomes": _Word("turn", r"\d{1,9}", "a number from 0", int),
    "steer": _flag("steering"),
}


def spell_view(view: View, setup: Setup) -> str:
    """Only what differs from the view with which this setup opens."""
    usual, words = View(shown=setup.first_shown), []
    if view.following or not view.zoom:  # The picture then finds its own centre.
        view = replace(view, centre=None)
    for name, word in _WORDS.items():
        if (value := getattr(view, word.field)) != getattr(usual, word.field):
            words.append(f"{name}={word.spell(value)}".removesuffix("="))
    return " ".join(words)


def parse_view(text: str, setup: Setup) -> View:
    stated: dict[str, Any] = {}
    for written in re.sub(r" ?([=,]) ?(?=\w)", _joined, " ".join(text.lower().split())).split():
        name, _, value = written.partition("=")
        if (word := _WORDS.get(name)) is None:
            raise InputError(unknown("view word", name[:40], _WORDS))
        if word.field in stated:
            raise InputError(f"the view gives {name} twice")
        if not re.fullmatch(word.pattern, value):
            raise InputError(f"the view's {name} must be {word.wording}, not {value[:40]!r}")
        stated[word.field] = word.parse(value)
    view = View(**{"shown": setup.first_shown, "following": "centre" not in stated, **stated})
    _check(view, setup)
    return view


def _joined(match: re.Match[str]) -> str:
    """A comma joins a row to its column, and anywhere else it parts two words."""
    return match[1] if match[1] == "=" or match.string[match.end()].isdigit() else " "


def _check(view: View, setup: Setup) -> None:
    if view.shown >= len(setup.methods):
        raise InputError(f"the view shows method {view.shown + 1} of only {len(setup.methods)}")
    shape = board_of(setup.world.at(0)).shape
    for name, cell in (("cursor", view.cursor), ("centre", view.centre)):
        if cell and cell != clamped(cell, shape):
            raise InputError(f"the view's {name} is outside the {shape[0]}x{shape[1]} picture")
