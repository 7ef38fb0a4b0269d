"""Telling a grid from what surrounds it: blank lines, titles, comments and size lines.

A row with a typing error must stay a row, so that it is reported and not dropped.
"""

import re
from typing import NamedTuple

from mbrl_core.errors import InputError
from mbrl_core.maze.limits import MAX_CELLS
from mbrl_core.maze.reading.kinds import KINDS, PUNCTUATION, count_symbols, is_numeric
from mbrl_core.maze.reading.meanings import Legend
from mbrl_core.maze.reading.pasted import find_pasted
from mbrl_core.maze.reading.splitting import GridText, Lines
from mbrl_core.maze.settings import is_setting

_NEAR_EDGE = 50  # lines at either end that may be captions
_LONGEST = 1000  # characters of a line that are looked at
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\x00-\x7f]{2,}")
_NUMBERS = re.compile(r"[0-9]+([ \t,;xX×]+[0-9]+){0,5}")
_COLUMN_LABELS = re.compile(r"0[,;\t]1[,;\t]2[,;\t]3[,;\t]4([,;\t]5|\s*$)")  # as pandas writes them
_TRIM = re.compile(r"\s*(```|=+\s*$)")  # a code fence, or the line under a title
_COMMENT = re.compile(r"\s*([#%/])\1* +[^\W\d_]{3}")
_DATE_OR_TIME = re.compile(r"[0-9]+(?:[-:/][0-9]+)+")
_NO_GRID = "found no grid of maze symbols here"
MAP_HEADER = re.compile(r"\s*(type\s+\S+|(height|width)\s+([0-9]{1,9})|map)\s*", re.IGNORECASE)

Numbered = dict[int, str]
"""Some lines of a section, by their index in it."""


class Caption(NamedTuple):
    line: int
    text: str


def split_captions(section: GridText, overrides: Legend) -> tuple[Lines, list[Caption]]:
    """The rows of the grid, and the lines above and below it that say something else."""
    lines = section.lines
    filled = [index for index, text in enumerate(lines.texts) if text.strip(PUNCTUATION)]
    if not filled:
        raise InputError(_NO_GRID, line=section.line or None)
    edges = {i: lines.texts[i][:_LONGEST] for i in filled[:_NEAR_EDGE] + filled[-_NEAR_EDGE:]}
    rows, others = _pasted(lines, edges, overrides) or _typed(lines, filled, edges, overrides)
    captions = [Caption(lines.numbers[i], text.strip(PUNCTUATION)) for i, text in others.items()]
    for line, text in captions:
        if is_setting(text):
            raise InputError("settings go at the top, with a line of --- below them", line=line)
    return rows, captions


def _pasted(lines: Lines, edges: Numbered, overrides: Legend) -> tuple[Lines, Numbered] | None:
    """A pasted list is the grid if only code and prose stand around it."""
    if not (found := find_pasted(lines)):
        return None
    rows, span = found
    others = {i: text for i, text in edges.items() if i not in span}
    unexplained = others.keys() - _not_rows(others, overrides)
    return (rows, others) if all("=" in others[i] for i in unexplained) else None


def _typed(
    lines: Lines, filled: list[int], edges: Numbered, overrides: Legend
) -> tuple[Lines, Numbered]:
    others = _not_rows(edges, overrides)
    top = next((i for i in filled if i not in others), None)
    if top is None:
        raise lines.error(_NO_GRID, filled[0])
    bottom = next(i for i in reversed(filled) if i not in others)
    rows = lines[_open_edge(lines.texts, top, -1) : _open_edge(lines.texts, bottom, 1) + 1]
    if len(rows.texts) >= 3 and not any(rows.texts[1::2]):
        rows = rows[::2]  # double spaced
    rows = rows[_header_of_numbers(rows) :]
    return rows, {i: text for i, text in edges.items() if lines.numbers[i] not in rows.numbers}


def _not_rows(lines: Numbered, overrides: Legend) -> set[int]:
    """Which of these lines are headers, numbers beside a grid of symbols, or prose."""
    alphabets = [set(PUNCTUATION).union(kind.symbols, *overrides) for kind in KINDS]
    wordy = {i for i, text in lines.items() if _is_wordy(text, alphabets)}
    others = {i for i, text in lines.items() if MAP_HEADER.fullmatch(text)}
    others |= {i for i, text in lines.items() if _TRIM.match(text) and text[0] not in overrides}
    plain = {i: lines[i] for i in lines.keys() - wordy - others}
    others |= _numbers_beside_symbols(plain)
    rows = [plain[i] for i in plain.keys() - others]
    symbols = set("SG").union(*rows) - set(PUNCTUATION)
    width = max((count_symbols(row).total() for row in rows), default=_LONGEST)

    def is_prose(text: str) -> bool:
        """A mistyped row is still half made of the grid's symbols, or holds a row's worth."""
        if (comment := _COMMENT.match(text)) and comment[1] not in symbols:
            return True
        shared = sum(character in symbols for character in _DATE_OR_TIME.sub("", text))
        return shared < min(width, count_symbols(text).total() / 2)

    return others | {i for i in wordy if is_prose(lines[i])}


def _is_wordy(text: str, alphabets: list[set[str]]) -> bool:
    """Whether a line holds a word, and no kind of file could spell it."""
    has_word = any(len(set(word)) >= min(len(word), 3) for word in _WORD.findall(text))
    return has_word and not any(set(text) <= alphabet for alphabet in alphabets)


def _numbers_beside_symbols(lines: Numbered) -> set[int]:
    """The lines of a few numbers, if the other lines are the grid and are not numbers."""
    numeric = {i for i, text in lines.items() if _NUMBERS.fullmatch(text.strip(PUNCTUATION))}
    numbers = sum(len(re.findall("[0-9]+", lines[i])) for i in numeric)
    symbols = count_symbols("".join(lines[i] for i in lines.keys() - numeric))
    return numeric if symbols.total() >= numbers and not is_numeric(symbols) else set()


def _open_edge(texts: list[str], edge: int, outwards: int) -> int:
    """Where blanks are the floor, a blank line of the grid's exact width is one of its rows."""
    row = texts[edge]
    if re.search("[-.0F]", row) or not re.search(r" |^[,;\t]|[,;\t]{2}", row):
        return edge
    while 0 <= edge + outwards < len(texts):
        beyond = texts[edge + outwards]
        if beyond.strip(PUNCTUATION) or _width(beyond) != _width(row):
            break
        edge += outwards
    return edge


def _width(row: str) -> int:
    return sum(map(row.count, ",;\t")) or len(row)


def _header_of_numbers(rows: Lines) -> int:
    """How many lines head a grid of numbers. A size line is known only by agreeing with it."""
    if _COLUMN_LABELS.match(rows.texts[0]):
        return 1
    if not _NUMBERS.fullmatch(rows.texts[0][:_LONGEST].strip(PUNCTUATION)):
        return 0
    cells = re.split(r"[ \t,;]+", rows.texts[-1].strip(PUNCTUATION), maxsplit=MAX_CELLS)
    width = len(cells) if len(cells) > 1 else len(cells[0])
    stated: list[int] = []
    for count, text in enumerate(rows.texts[:-1][:4], 1):
        numbers = re.findall("[0-9]+", text[:_LONGEST])
        if len(numbers) > 2 or width == (len(numbers) if len(cells) > 1 else len(text.strip())):
            break
        stated += map(int, numbers)
        if set(stated[:2]) == {len(rows.texts) - count, width}:
            return count
    if stated and len(cells) > 3:
        raise rows.error("this is too short for a row, and is not the size of the grid below", 0)
    return 0
