"""A world from Gymnasium's `P`, where `P[s][a]` lists (probability, s', reward, terminated)."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mbrl_core.errors import InputError
from mbrl_core.worlds.statements import with_defaults
from mbrl_core.worlds.table import TableWorld
from mbrl_core.worlds.transitions import SLACK, as_numbers, check_size

Transition = tuple[float, Any, float, bool]


class ListedOutcome(NamedTuple):
    action: int
    next_state: int
    probability: float
    reward: float
    ends: bool


def world_from_table(
    table: Any,
    *,
    start: int | ArrayLike | None = None,
    discount: float | None = None,
    name: str = "table",
) -> TableWorld:
    """States and actions are numbered in the order of their keys.

    In `P` a transition ends an episode, and here a state does. A state that episodes enter only
    to end is terminal. If some state is entered both ways, its ends go to one more state, the last.
    """
    rows = _entries(table)
    absorbing = [s for s, row in enumerate(rows) if all(e.ends and e.next_state == s for e in row)]
    # In a bandit, the one state is the start although each of its actions ends the episode.
    settings = with_defaults(start, absorbing if len(absorbing) < len(rows) else (), discount)
    odds = as_numbers("the start", settings["start"])
    if odds.ndim and not (odds.shape == (len(rows),) and abs(odds.sum() - 1) <= SLACK):
        raise InputError("the start must be a state, or give each state's probability")
    going_on = _states_acted_in(rows, odds)
    settings["terminal"] = sorted({e.next_state for row in rows for e in row if e.ends} - going_on)
    transitions, end = [], len(rows)
    for state, row in enumerate(rows):
        for action, next_state, probability, reward, ends in row:
            target = end if ends and next_state in going_on else next_state
            transitions.append((state, action, target, probability, reward))
    if any(transition[2] == end for transition in transitions):
        settings["terminal"].append(end)
        if odds.ndim:
            settings["start"] = np.append(odds, 0)
    return TableWorld.from_transitions(list(zip(*transitions, strict=True)), name=name, **settings)


def _keys_of(table: Any) -> Sequence[Any]:
    if not isinstance(table, Mapping | list | tuple) or not table:
        raise InputError(
            "P must be a dict or a list, with a dict or a list of actions for each state"
        )
    return _in_order(table) if isinstance(table, Mapping) else range(len(table))


def _in_order(keys: Iterable[Any]) -> list[Any]:
    try:
        return sorted(keys)
    except TypeError:
        raise InputError("the keys in P must be of one type, so that they have an order") from None


def _lists_nothing(actions: Any) -> bool:
    """So a terminal state is often written."""
    lists = list(actions.values()) if isinstance(actions, Mapping) else actions
    return isinstance(lists, list | tuple) and all(
        isinstance(one, Sized) and not len(one) for one in lists
    )


def _entries(table: Any) -> list[list[ListedOutcome]]:
    numbers = {key: state for state, key in enumerate(_keys_of(table))}
    acting = [key for key in numbers if not _lists_nothing(table[key])]
    actions = _in_order({action for key in acting for action in _keys_of(table[key])})
    check_size(len(numbers), len(actions), 0)
    rows: list[list[ListedOutcome]] = [[] for _ in numbers]
    for key in acting:
        for k, action in enumerate(actions):
            place = f"P[{key}][{action}]"
            try:
                listed = [(s, float(p), float(r), bool(end)) for p, s, r, end in table[key][action]]
                strays = [outcome[0] for outcome in listed if outcome[0] not in numbers]
            except LookupError:
                raise InputError(f"{place} is missing") from None
            except (TypeError, ValueError):
                raise InputError(
                    f"{place} must list (probability, state, reward, terminated)"
                ) from None
            if strays:
                raise InputError(f"{place} leads to {strays[0]}, which is not a state")
            if not abs(sum(outcome[1] for outcome in listed) - 1) <= SLACK:
                raise InputError(f"the probabilities in {place} do not add up to 1")
            rows[numbers[key]] += (
                ListedOutcome(k, numbers[s], p, r, end) for s, p, r, end in listed if p
            )
    return rows


def _states_acted_in(rows: list[list[ListedOutcome]], start: Any) -> set[int]:
    starts = np.ravel(start) if np.ndim(start) == 0 else np.flatnonzero(start)
    waiting = np.flatnonzero(np.isin(np.arange(len(rows)), starts)).tolist()
    found = set(waiting)
    while waiting:
        fresh = {entry.next_state for entry in rows[waiting.pop()] if not entry.ends} - found
        found |= fresh
        waiting += fresh
    return found
