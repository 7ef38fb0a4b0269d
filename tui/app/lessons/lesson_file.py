"""Reading a lesson: settings in TOML, `---`, the text, and perhaps `--- maze` or `--- table`.

Lessons are passed around, so nothing here imports or runs what a file names.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from mbrl_core.agents.methods import METHODS, Method, parse_method, split_label
from mbrl_core.agents.recipe import unknown
from mbrl_core.errors import InputError
from mbrl_core.maze.limits import MAX_STEP, STEP, Range
from mbrl_core.maze.load import decode, errors_in, maze_from_bytes, world_name
from mbrl_core.maze.reading.splitting import plain_text
from mbrl_core.maze.settings import parse_toml
from mbrl_core.run.curve import Schedule
from mbrl_core.run.measures import checked_measure
from mbrl_core.run.memory import check_memory, run_bytes
from mbrl_core.world import World
from mbrl_core.worlds import environments
from mbrl_core.worlds.mdp_text import MAX_BYTES, TOO_MANY_BYTES, read_table
from mbrl_core.worlds.opening import load_world
from tui.app.lessons.lesson import FIRST_EVENT, NO_CODE, Lesson, named_world
from tui.app.setup import Setup, parse_steering, usual_methods
from tui.app.view_text import parse_view

MOST_CHARACTERS = 200_000
"""Of the settings, and of the text."""

_RULE = re.compile(r"^[ \t]{0,80}-{3,80}[ \t]*$", re.MULTILINE)
_WORLD_RULE = re.compile(r"^---[ \t]*(maze|table)[ \t]*$", re.MULTILINE | re.IGNORECASE)

_TEXT = Range((str,), lambda _: True, "text in quotes")
_TEXTS = Range((list,), lambda xs: all(isinstance(x, str) for x in xs), 'a list, as in ["a", "b"]')
_SETTINGS = {
    "title": _TEXT,
    "world": _TEXT,
    "methods": Range(
        (list,), lambda xs: bool(xs) and _TEXTS.holds(xs), 'a list, as in ["frequency", "mbie"]'
    ),
    "seed": Range((int,), lambda x: x >= 0, "a whole number from 0 up"),
    "step": Range(
        (int, str),
        lambda x: x == FIRST_EVENT if isinstance(x, str) else 0 <= x <= MAX_STEP,
        f'a whole number from 0 to {MAX_STEP:.0e}, or "{FIRST_EVENT}"',
    ),
    "view": _TEXT,
    "steps": STEP,
    "every": STEP,
    "measure": _TEXT,
    "steer": _TEXTS,
}


def load_lesson(path: Path) -> Lesson:
    with errors_in(str(path)):
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"the file is {TOO_MANY_BYTES}")
        return read_lesson(decode(data), path)


def read_lesson(text: str, path: Path) -> Lesson:
    """`path` gives the title if the text has none, and the folder where a world's file is."""
    text = plain_text(text)
    if not (rule := _RULE.search(text)):
        raise InputError("a lesson is settings, then a line `---`, then its text", line=1)
    head, name = text[: rule.start()], world_name(str(path))
    world_rule = _WORLD_RULE.search(text, rule.end())
    body = text[rule.end() : world_rule.start() if world_rule else None]
    if max(len(head), len(body)) > MOST_CHARACTERS:
        raise InputError(f"the settings or the text are over {MOST_CHARACTERS:,} characters")
    stated = _settings(head)
    with _at("world", head):
        if ("world" in stated) == bool(world_rule):
            raise InputError('a lesson has one world: either world = "NAME", or `--- maze` below')
    if world_rule:
        world, source = _written_out(text, world_rule, name), tuple[str, ...]()
    else:
        with _at("world", head):
            world, source = _named(stated["world"], path.parent)
    setup = _setup(world, source, stated, head)
    with _at("view", head):
        parse_view(view := stated.get("view", ""), setup)
    return Lesson(stated.get("title", name), setup, stated.get("step", 0), view, body.strip())


def _settings(head: str) -> dict[str, Any]:
    stated = parse_toml(head, 'write them as seed = 3 or world = "lure", with straight quotes')
    for key, value in stated.items():
        with _at(key, head):
            if key not in _SETTINGS:
                raise InputError(unknown("setting", key[:40], _SETTINGS))
            _SETTINGS[key].check(key, value)
    return stated


def _setup(world: World, source: tuple[str, ...], stated: dict[str, Any], head: str) -> Setup:
    with _at("methods", head):
        methods = tuple(map(_built_in, stated.get("methods", ()))) or usual_methods(world)
        check_memory(world, methods)
        for method in methods:
            run_bytes(world, method)  # It makes a small learner, which may refuse this world.
    with _at("measure", head):
        measure = checked_measure(stated.get("measure"))
    schedule = Schedule.for_world(world, stated.get("steps"), stated.get("every"))
    setup = Setup(world, methods, stated.get("seed", 0), schedule, source, measure)
    with _at("steer", head):
        return replace(setup, steering=parse_steering(stated.get("steer", ())))


def _built_in(text: str) -> Method:
    if (name := split_label(text)[1].partition(":")[0].strip()) not in METHODS:
        hint = unknown("method", name[:80], METHODS)
        raise InputError(f"{NO_CODE}, so its methods must be built in: {hint}")
    return parse_method(text)


def _named(name: str, folder: Path) -> tuple[World, tuple[str, ...]]:
    """A world, and the arguments of `mbrl watch` that open it."""
    if world := named_world(name):
        return world, (name,)
    if not name.startswith(environments.PREFIX):
        path = folder.absolute() / name
        if not path.is_file():
            raise InputError(f"{name[:80]!r} is neither a bundled world nor a file at {path}")
        name = str(path)
    try:
        return load_world(name), (name,)
    except InputError as error:
        if "imports=True" in error.cause:
            raise InputError(f"{NO_CODE}, and {name} would import a module") from None
        raise


def _written_out(text: str, rule: re.Match[str], name: str) -> World:
    rest, above = text[rule.end() + 1 :], text.count("\n", 0, rule.end()) + 1
    try:
        if rule[1].lower() == "maze":
            return maze_from_bytes(rest.encode(), name=name)
        return read_table(rest, name=name)
    except InputError as error:
        raise InputError(error.cause, None, above + (error.line or 0), error.column) from None


@contextmanager
def _at(key: str, head: str) -> Iterator[None]:
    """Give an error the line where `key` is set, or else that of the `---` after the settings."""
    try:
        yield
    except InputError as error:
        match = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}["' \t]*[=.\]]""", head)
        line = head.count("\n", 0, match.start() if match else None) + 1
        raise InputError(str(error), line=line) from None
