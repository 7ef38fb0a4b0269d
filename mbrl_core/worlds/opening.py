"""Opening a world of any kind. The content of a file decides its kind."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mbrl_core.checks import plain
from mbrl_core.errors import InputError
from mbrl_core.maze import limits
from mbrl_core.maze.load import decode, errors_in, maze_from_bytes, open_source, world_name
from mbrl_core.maze.settings import checked_overrides
from mbrl_core.world import Cell, World, checked_world
from mbrl_core.worlds import environments, npz
from mbrl_core.worlds.catalogue import CLASSICS, classic_world, names_a_classic
from mbrl_core.worlds.matrices import ORDERS
from mbrl_core.worlds.mdp_text import (
    HEAD,
    MAX_BYTES,
    TOO_MANY_BYTES,
    find_dialect,
    lacks_header,
    read_table,
)
from mbrl_core.worlds.table import TableWorld

_NO_HEADER = "a table of transitions needs a header, such as s,a,s',r,p"


def load_world(
    source: str | Path,
    *,
    discount: float | None = None,
    noise: float | None = None,
    rewards: str | Mapping[str, float] | None = None,
    format: str | None = None,
    legend: str | None = None,
    start: str | int | Cell | None = None,
    goal: str | Cell | None = None,
    imports: bool = False,
) -> World:
    """Open a path, "-" for standard input, a bundled name or `gym:ID`. A file wins over a name.

    `discount`, and for a maze `noise` and `rewards`, replace the world's own. The next four are
    `read_maze`'s, and an MDP file takes a state as its `start`. Only with `imports` may the
    source be `gym:module:Env`, which runs that module.
    """
    source = str(source)
    reading: dict[str, Any] = {"format": format, "legend": legend, "start": start, "goal": goal}
    for_mazes = {**reading, "noise": noise, "rewards": rewards}
    with errors_in(source):
        is_gym = source.startswith(environments.PREFIX)
        if (is_gym or names_a_classic(source)) and not os.path.isfile(source):  # noqa: PTH113
            _refuse(for_mazes)
            if is_gym:
                return environments.gym_world(source, discount, imports)
            world = classic_world(source)
            return world if discount is None else replace(world, discount=plain(discount))
        with open_source(source, CLASSICS) as file:
            data = file.read(limits.MAX_BYTES + 1)
            if data.startswith(npz.ONE_ARRAY):
                raise InputError("an .npy has one array: save both, by numpy.savez(file, P=P, R=R)")
            if data.startswith(npz.MAGIC) or find_dialect(decode(data[:HEAD])):
                data += file.read(MAX_BYTES + 1 - len(data))
                return _mdp_file(data, world_name(source), discount, for_mazes)
        settings = checked_overrides(discount, noise, rewards)
        try:
            return maze_from_bytes(data, name=world_name(source), settings=settings, **reading)
        except InputError:
            if lacks_header(decode(data[:HEAD])):
                raise InputError(_NO_HEADER) from None
            raise


def as_world(source: World | str | Path) -> World:
    return load_world(source) if isinstance(source, str | Path) else checked_world(source)


def _mdp_file(data: bytes, name: str, discount: float | None, given: dict[str, Any]) -> TableWorld:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is {TOO_MANY_BYTES}")
    start, is_npz = given.pop("start"), data.startswith(npz.MAGIC)
    if start is not None and not re.fullmatch(r"\s*[0-9]{1,9}\s*", str(start)):
        raise InputError(f"the start of an MDP file is the number of a state, not {start!r}")
    state = None if start is None else int(start)
    order = given.pop("format") if is_npz and given["format"] in ORDERS else None
    _refuse(given)
    if is_npz:
        return npz.read_npz(data, name=name, start=state, discount=discount, order=order)
    return read_table(decode(data), name=name, start=state, discount=discount)


def _refuse(for_mazes: dict[str, Any]) -> None:
    for option, value in for_mazes.items():
        if value is not None:
            raise InputError(f"--{option} is for mazes, and this is not one")
