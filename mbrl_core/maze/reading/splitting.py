"""A file's parts: the settings above `---`, the first grid, and one grid per `--- step N`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from mbrl_core.errors import InputError
from mbrl_core.maze.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_CHANGES,
    TOO_MANY_BYTES,
    TOO_MANY_CELLS,
    check_size,
)
from mbrl_core.maze.settings import place_of

_RULE = re.compile(r"^[ \t]{0,80}---[ \t,;]*$", re.MULTILINE)
_STEP_RULE = re.compile(r"^[ \t]{0,80}---(?:[ \t]*step| +[0-9]).*", re.MULTILINE | re.IGNORECASE)
_STEP = re.compile(r"\s*---\s*step\s*([0-9][0-9_]{0,24})[\s,;-]*(#.*)?", re.IGNORECASE)
_SIMPLE_RL_ROW = re.compile(r"[-wagl]{3}\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Lines:
    """Some lines of a file, with their numbers in it and the characters cut from their fronts."""

    texts: list[str]
    numbers: Sequence[int]
    indents: Sequence[int]

    def __getitem__(self, part: slice) -> "Lines":
        return Lines(self.texts[part], self.numbers[part], self.indents[part])

    def error(self, cause: str, index: int, column: int | None = None) -> InputError:
        column = column and column + self.indents[index]
        return InputError(cause, line=self.numbers[index], column=column)


class GridText(NamedTuple):
    """The text of one grid. `line` is where its `--- step N` stands, or would."""

    step: int
    line: int
    lines: Lines


def split_sections(text: str) -> tuple[str | None, list[GridText]]:
    """The text of the settings, if the file has a `---` line, and the grids."""
    text = _checked_text(text)
    rules = list(islice(_STEP_RULE.finditer(text), MAX_CHANGES + 1))
    check_size(1, 1, grids=len(rules) + 1)
    ends = [*(rule.start() for rule in rules), len(text)]
    settings, first = _split_settings(text[: ends[0]])
    sections = [_section(0, 0 if settings is None else settings.count("\n") + 1, first)]
    line = text.count("\n", 0, ends[0]) + 1
    for rule, end in zip(rules, ends[1:], strict=True):
        sections.append(_section(_step(rule[0], line), line, text[rule.end() + 1 : end]))
        line += text.count("\n", rule.start(), end)
    return settings, sections


def _split_settings(text: str) -> tuple[str | None, str]:
    rule = _RULE.search(text)
    if rule is None:
        return None, text
    above, below = text[: rule.start()], text[rule.end() + 1 :]
    beside = above[:-1].rpartition("\n")[2], below.partition("\n")[0]
    if "=" not in above and any(map(_SIMPLE_RL_ROW.fullmatch, beside)):
        return None, text  # in a simple_rl grid, --- is three cells of floor
    return above, below


def plain_text(text: str) -> str:
    """Text with one kind of line end and one kind of space. No symbol changes its column."""
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl+Z
    for old, new in (("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " ")):
        text = text.replace(old, new)
    return text


def _checked_text(text: str) -> str:
    if len(text) > MAX_BYTES:
        raise InputError(f"the text is {TOO_MANY_BYTES}")
    text = plain_text(text)
    if (nul := text.find("\0")) >= 0:
        cause = "a NUL byte, so this is a binary file (text is UTF-8, or UTF-16 with a BOM)"
        raise InputError(cause, None, *place_of(nul, text))
    if not text.strip():
        raise InputError("the file is empty")
    return text


def _section(step: int, line: int, text: str) -> GridText:
    # In any layout a line, or one of these symbols, is at least a cell. Captions get some room.
    if max(text.count("\n"), sum(map(text.count, "#.~@%█"))) > MAX_CELLS + 10_000:
        raise InputError(f"the grid is {TOO_MANY_CELLS}")
    texts = text.split("\n")
    numbers = range(line + 1, line + 1 + len(texts))
    return GridText(step, line, Lines(texts, numbers, bytes(len(texts))))


def _step(rule: str, line: int) -> int:
    if match := _STEP.fullmatch(rule):
        return int(match[1].replace("_", ""))
    raise InputError("a later grid starts with `--- step N`, N being a whole number", line=line)
