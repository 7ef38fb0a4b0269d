"""What an MDP file states beside its transitions, and the defaults for what it leaves out."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mbrl_core.arrays import Ints
from mbrl_core.checks import plain
from mbrl_core.errors import InputError
from mbrl_core.maze.limits import SETTINGS, SHARE, STEP
from mbrl_core.worlds.appearance import with_appearance
from mbrl_core.worlds.table import USUAL_DISCOUNT, TableWorld
from mbrl_core.worlds.transitions import MAX_STATES, SLACK, check_size, count_of

AS_TEXT = "'"
"""Put before a name that a spreadsheet would take for a formula."""

_SYNONYMS = {"numstates": "states", "numactions": "actions", "end": "terminal", "gamma": "discount"}
_COUNTS = {
    "states": ("n_states", STEP),
    "actions": ("n_actions", STEP),
    "time_limit": ("steps", STEP),
    "test_steps": ("test_steps", SETTINGS["test_steps"]),
    "episode_steps": ("episode_steps", STEP),
}
_FLAGS = {"classic": ("is_classic", True), "inexact": ("is_exact", False)}
_LISTS = ("start", "terminal", "layout", "directions", "grid")
_TEXTS = ("name", "action_names", "marks")
_IMPLIED = ("mdptype", "episodic", "continuing")  # by the terminal states
_KEYS = {*_SYNONYMS, *_COUNTS, *_FLAGS, *_LISTS, *_TEXTS, *_IMPLIED, "discount"}


def is_statement(word: str) -> bool:
    return word.strip().lower() in _KEYS


def number(what: str, text: str, parse: Callable[[str], float]) -> float:
    try:
        return parse(text)
    except ValueError:
        has_point = parse is not float and "." in text
        kind = "a number with no point, as others have commas" if has_point else "a number"
        raise InputError(f"{what} must be {kind}, not {text.strip()[:40]!r}") from None


def with_defaults(start: Any, terminal: ArrayLike, discount: float | None) -> dict[str, Any]:
    """The start and the discount, as given or else by default, and a notice of each default."""
    notices = []
    if start is None:
        ends = np.ravel(terminal)
        start = int(np.setdiff1d(np.arange(len(ends) + 1), ends)[0])
        notices.append(f"no start is given, so episodes begin in state {start} (--start sets it)")
    if discount is None:
        discount = USUAL_DISCOUNT
        notices.append(f"no discount is given, so it is {discount} (--discount sets it)")
    settings = {"start": start, "terminal": terminal, "discount": plain(discount)}
    return settings | {"notices": tuple(notices)}


class Statements:
    """It collects a file's statements row by row, and then makes the world."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._settings: dict[str, Any] = {}
        self._lists: dict[str, dict[int, list[float]]] = defaultdict(dict)  # by key and line
        self._texts: dict[str, list[str]] = defaultdict(list)
        self._left_out: list[int] = []

    def leave_out(self, line: int) -> None:
        self._left_out.append(line)

    def add(self, words: list[str], line: int, parse: Callable[[str], float]) -> None:
        key = words[0].strip().lower()
        key, given = _SYNONYMS.get(key, key), words[1:]
        if key in _TEXTS:
            self._texts[key] += (word.removeprefix(AS_TEXT) for word in given)
        elif key in _FLAGS:
            self._settings.update([_FLAGS[key]])
        elif key in _LISTS:
            self._lists[key][line] = [number(key, word, parse) for word in given]
        elif key not in _IMPLIED:
            field, allowed = _COUNTS.get(key, (key, SHARE))
            value = number(key, " ".join(given), parse)
            value = int(value) if key in _COUNTS and value.is_integer() else value
            allowed.check(key, value)
            if self._settings.setdefault(field, value) != value:
                raise InputError(f"{key} was given before, as {self._settings[field]}")

    def world(
        self,
        columns: Sequence[Any],
        lines: Ints,
        name: str,
        start: int | None,
        discount: float | None,
    ) -> TableWorld:
        settings = self._settings
        n_states = settings.setdefault("n_states", count_of(MAX_STATES, columns[0], columns[2]))
        check_size(n_states, settings.get("n_actions", 1), 0)
        listed = self._lists["terminal"].items()
        ends = [self._state(s, line) for line, states in listed for s in states if s != -1]
        settings |= with_defaults(
            self._start() if start is None else start,
            ends,
            settings.get("discount") if discount is None else discount,
        )
        if self._left_out:
            count, first = len(self._left_out), self._left_out[0]
            self.notices.append(f"lines of other text are left out ({count:,}, from line {first})")
        settings["notices"] = (*self.notices, *settings["notices"])
        settings["name"] = " ".join(self._texts["name"]) if "name" in self._texts else name
        world = TableWorld.from_transitions(columns, lines=lines, **settings)
        rows = {key: list(by_line.values()) for key, by_line in self._lists.items()}
        return with_appearance(world, self._texts, rows)

    def _state(self, state: float, line: int) -> int:
        last = self._settings["n_states"] - 1
        if not (0 <= state <= last and state.is_integer()):
            raise InputError(f"state {state:.15g} is not one of 0 to {last}", line=line)
        return int(state)

    def _start(self) -> ArrayLike | None:
        if not (by_line := self._lists["start"]):
            return None
        odds = np.zeros(self._settings["n_states"])
        for line, given in by_line.items():
            if not (len(given) == 1 or (len(given) == 2 and given[1] >= 0)):
                raise InputError("a start is a state, and perhaps its chance", line=line)
            odds[self._state(given[0], line)] += given[1] if given[1:] else 1
        if not abs(odds.sum() - 1) <= SLACK:
            cause = f"the chances of the starts add up to {odds.sum():.6g}, not 1"
            raise InputError(cause, line=max(by_line))
        return odds
