"""Fitting things into a width, by leaving out the least needed or by taking more lines."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from rich.align import AlignMethod
from rich.text import Text

T = TypeVar("T")

_GAP = Text("  ")


class Part(NamedTuple):
    text: Text
    need: int
    """Where room is short, the part with the lowest need goes first."""


def most_needed(things: Sequence[tuple[T, int]], fits: Callable[[list[T]], bool]) -> list[T]:
    """As many as fit, in their order, and at least one. Each comes with how much it is needed."""
    kept = list(range(len(things)))
    while len(kept) > 1 and not fits([things[index][0] for index in kept]):
        kept.remove(min(reversed(kept), key=lambda index: things[index][1]))
    return [things[index][0] for index in kept]


def fitted(parts: Sequence[Part], width: int, gap: str = "  ") -> Text:
    """One line of the parts."""

    def fits(texts: list[Text]) -> bool:
        return sum(text.cell_len + len(gap) for text in texts) <= width + len(gap)

    return Text(gap).join(most_needed([part for part in parts if part.text], fits))


def flow(entries: list[Text], width: int, align: AlignMethod = "center") -> list[Text]:
    """The entries, on as few lines as hold them, and those as even in length as can be."""
    lengths = [entry.cell_len for entry in entries]
    fewest = len(_line_starts(lengths, width))
    even = bisect_left(range(width), True, key=lambda n: len(_line_starts(lengths, n)) <= fewest)
    starts = [*_line_starts(lengths, even), len(entries)]
    lines = [_GAP.join(entries[start:end]) for start, end in pairwise(starts)]
    for line in lines:
        line.align(align, width)
    return lines


def _line_starts(lengths: list[int], width: int) -> list[int]:
    starts, used = list[int](), 0
    for index, length in enumerate(lengths):
        used += len(_GAP) + length
        if not starts or used > width:
            starts.append(index)
            used = length
    return starts


def dim(text: str) -> Text:
    return Text.assemble((text, "dim"))


def bold(text: str) -> Text:
    return Text.assemble((text, "bold"))
