"""The TOML above a file's `---` line, checked, with each fault traced to its line and column."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Any

from mbrl_core.checks import plain
from mbrl_core.errors import InputError
from mbrl_core.maze.limits import MAX_SETTINGS_BYTES, REWARD, SETTINGS, Range
from mbrl_core.maze.maze import Maze, Rewards

VERSION = 1
"""The version of the format. Files that we write state it."""

REWARDS = tuple(field.name for field in fields(Rewards))

_ALLOWED = {
    "version": Range((int,), lambda x: x == VERSION, f"{VERSION} (a later one needs a newer mbrl)"),
    "rewards": Range((dict,), lambda _: True, "a table, as in { goal = 100 }"),
    **SETTINGS,
    **{f"rewards.{name}": REWARD for name in REWARDS},
}
_SETTING_HINT = 'write them as noise = 0.1 or name = "Mine"'
_GRID_HINT = "only settings go above `---`, and a later grid starts with `--- step N`"


def read_settings(text: str) -> dict[str, Any]:
    """What the file states, with rewards under keys such as "rewards.goal"."""
    stated = _parse(text)
    if isinstance(stated.get("rewards"), dict):
        stated |= {f"rewards.{name}": value for name, value in stated.pop("rewards").items()}
    # The version comes first, since a later one explains any setting that is unknown.
    for key in sorted(stated, key=lambda key: key != "version"):
        try:
            _check(key, stated[key])
        except InputError as error:
            raise InputError(error.cause, None, *_place(key, text)) from None
    return stated


def checked_overrides(
    discount: float | None, noise: float | None, rewards: str | Mapping[str, float] | None
) -> dict[str, Any]:
    """Settings given beside a file, keyed as its own are. `rewards` may be "goal=1,step=0"."""
    given = {"discount": discount, "noise": noise}
    stated: dict[str, Any] = {
        key: plain(value) for key, value in given.items() if value is not None
    }
    if not isinstance(rewards, str | Mapping | None):
        raise InputError(f"rewards are a dict, or text such as goal=1,step=0, not {rewards!r:.60}")
    pairs = _parse_rewards(rewards) if isinstance(rewards, str) else (rewards or {}).items()
    for name, value in pairs:
        if f"rewards.{name}" in stated:
            raise InputError(f"the reward {name} is given twice")
        stated[f"rewards.{name}"] = plain(value)
    for key, value in stated.items():
        _check(key, value)
    return stated


def _parse_rewards(text: str) -> Iterator[tuple[str, float]]:
    for part in text.split(","):
        name, _, written = part.partition("=")
        try:
            number = float(written)
        except ValueError:
            raise InputError(f"write rewards as goal=1,step=0, not as {part[:40]!r}") from None
        yield name.strip(), int_if_whole(number)


def int_if_whole(number: float) -> float:
    """So that it is shown and saved as 100, not as 100.0."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _check(key: str, value: object) -> None:
    if key not in _ALLOWED:
        raise InputError(f"unknown setting {key[:40]!r} ({_suggestion(key)})")
    _ALLOWED[key].check(key, value)


def is_setting(line: str) -> bool:
    """Whether a line looks like one of our settings, even a misspelt one."""
    key, equals, _ = line.partition("=")
    return bool(equals and get_close_matches(key.strip().lower(), _ALLOWED, cutoff=0.75))


def with_settings(maze: Maze, settings: dict[str, Any]) -> Maze:
    """The maze with these settings, keyed as `read_settings` gives them."""
    rewards = {name: settings[key] for name in REWARDS if (key := f"rewards.{name}") in settings}
    others = {key: settings[key] for key in SETTINGS if key in settings}
    return replace(maze, **others, rewards=replace(maze.rewards, **rewards))


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_SETTINGS_BYTES:
        raise InputError(f"the settings are longer than {MAX_SETTINGS_BYTES:,} characters")
    if "=" not in text and (row := re.search(r"(?im)^#[#. ~FH]*S[#. ~GFH]*$", text)):
        # Rows that start with a wall would pass for comments.
        raise InputError(_GRID_HINT, line=place_of(row.start(), text)[0])
    return parse_toml(text, _SETTING_HINT if "=" in text else _GRID_HINT)


def parse_toml(text: str, hint: str) -> dict[str, Any]:
    """`hint` follows the cause of a syntax error."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line, column = map(int, re.findall("[0-9]+", place) or (text.count("\n"), 1))
        cause = f"the settings are not TOML: {cause} ({hint})"
        raise InputError(cause, line=line, column=column) from None
    except (RecursionError, ValueError):
        raise InputError("a setting is nested too deeply or has too many digits") from None


def _suggestion(key: str) -> str:
    known = {name.removeprefix("rewards."): name for name in _ALLOWED}
    close = get_close_matches(key.removeprefix("rewards.").lower(), known, n=1)
    if close:
        return f"did you mean {known[close[0]]}?"
    if key.startswith("rewards."):
        return f"the rewards are {', '.join(REWARDS)}"
    return f"the settings are {', '.join(SETTINGS)} and rewards"


def place_of(index: int, text: str) -> tuple[int, int]:
    """The line and column of a character."""
    return text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)


def _place(key: str, text: str) -> tuple[int, int] | tuple[()]:
    """Where `key` is set. TOML's parser keeps no places, so look outside comments and values."""
    bare = re.sub(r"""=[ \t]*("[^"\n]*"|'[^'\n]*')|#.*""", lambda m: "=" * len(m[0]), text)
    name = re.escape(key.removeprefix("rewards."))
    since = max(bare.find("rewards"), 0) if key.startswith("rewards.") else 0
    match = re.compile(rf"""(?<![\w-]){name}["']?\s*[=.\]]""").search(bare, since)
    return place_of(match.start(), bare) if match else ()
