"""Any world as a CSV of transitions, which reads back as an equal table."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np

from mbrl_core.errors import InputError
from mbrl_core.world import World, checked_world
from mbrl_core.worlds.appearance import appearance_rows
from mbrl_core.worlds.mdp_text import MAX_BYTES, TOO_MANY_BYTES
from mbrl_core.worlds.statements import AS_TEXT
from mbrl_core.worlds.table import TableWorld
from mbrl_core.worlds.transitions import check_size

_BATCH = 2**16  # rows that are Python numbers at one time


def as_table(world: World) -> TableWorld:
    """The same MDP with the same settings, as a table."""
    if isinstance(world, TableWorld):
        return world
    if checked_world(world).change_steps:
        raise InputError("it changes as it is learned, which a table of transitions cannot say")
    mdp, start = world.mdp, np.zeros(world.n_states)
    check_size(world.n_states, world.n_actions, int((~mdp.terminal).sum()) * world.n_actions**2)
    start[mdp.starts.states] = mdp.starts.odds
    return TableWorld.from_transitions(
        mdp.transitions(),
        n_states=world.n_states,
        start=start,
        terminal=np.flatnonzero(mdp.terminal),
        name=world.name,
        discount=world.discount,
        test_steps=world.test_steps,
        steps=world.usual_schedule[0],
        actions=tuple(world.action_names),
        floorplan=world.layout,
        grid=world.geometry,
        marks=world.symbols.tobytes().decode(),
    )


def write_table(world: World) -> str:
    """The transitions under the header `s,a,s',r,p`, and then a statement for each setting."""
    table, text = as_table(world), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("s", "a", "s'", "r", "p"))
    rows = table.transitions()
    columns = rows.state, rows.action, rows.next_state, rows.reward, rows.probability
    for first in range(0, len(rows.state), _BATCH):
        batch = (column[first : first + _BATCH].tolist() for column in columns)
        writer.writerows(zip(*batch, strict=True))
        if text.tell() > MAX_BYTES:
            break
    writer.writerows(map(_as_text, row) for row in _statements(table))
    if text.tell() > MAX_BYTES:
        raise InputError(f"its CSV would be {TOO_MANY_BYTES}")
    return text.getvalue()


def _statements(world: TableWorld) -> Iterator[Sequence[object]]:
    states, odds = world.table.starts
    yield from (("start", *start) for start in zip(states.tolist(), odds.tolist(), strict=True))
    yield from (("terminal", state) for state in np.flatnonzero(world.table.terminal).tolist())
    settings = {
        "discount": world.discount,
        "name": world.name,
        "states": world.n_states,
        "time_limit": world.steps,
        "test_steps": world.test_steps,
        "episode_steps": world.episode_steps,
    }
    yield from (setting for setting in settings.items() if setting[1] is not None)
    flags = {"classic": world.is_classic, "inexact": not world.is_exact}
    yield from ([flag] for flag, holds in flags.items() if holds)
    yield from appearance_rows(world)


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name, and the reader from trimming it."""
    is_risky = isinstance(cell, str) and not (
        cell[:1].isalnum() or cell.startswith(("#", ".", "~"))
    )
    return f"{AS_TEXT}{cell}" if is_risky else cell
