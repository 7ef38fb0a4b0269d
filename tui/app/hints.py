"""The lines that teach the keys."""

from functools import lru_cache

from rich.text import Text

from tui.app.theme import key_style
from tui.drawing.look import Look
from tui.drawing.typesetting.fitting import Part, dim, fitted

Hints = tuple[tuple[str, str, int], ...]
"""Each is a key, a word for it, and how much it is needed when room is short."""

USUAL: Hints = (
    ("n", "step", 7), ("b", "back", 3), ("d", "see sweep", 6), ("+ -", "speed", 2),
    ("f", "fast", 8), ("v", "value", 7), ("2-6", "overlays", 3), ("p", "routes", 1),
    ("m", "method", 6), ("a", "race", 2), ("z x", "zoom", 2), ("i", "inspect", 1),
    ("h", "steer", 4), ("e", "edit", 1), ("t", "table", 1), ("c", "compare", 2),
    ("s", "methods", 1), ("N", "event", 0), ("j", "jump", 0), ("l", "curves", 0),
    ("g", "generate", 0), ("E", "settings", 0), ("P", "picture", 0), ("o", "open", 4),
    ("T", "tour", 8), ("?", "help", 9), ("q", "quit", 9),
)  # fmt: skip
INSIDE: Hints = (
    ("n", "next", 9), ("b", "back", 8), ("D", "other values", 7), ("N", "next sweep", 6),
    ("end", "last", 3), ("< >", "steps", 5), ("z x", "zoom", 2), ("m", "method", 1),
    ("d", "close", 9), ("?", "help", 4),
)  # fmt: skip
STEERING: Hints = (
    ("u", "undo", 7), ("n", "let it choose", 6), ("b", "back", 5),
    ("v", "value", 4), ("m", "method", 3), ("h", "done", 9), ("?", "help", 2),
)  # fmt: skip
EDITING: Hints = (
    ("#", "wall", 8), (".", "free", 8), ("~", "penalty", 6), ("H", "pit", 3), ("S", "start", 4),
    ("G", "goal", 4), ("F", "lesser goal", 1), ("u", "undo", 7), ("w", "write", 5),
    ("e", "done", 9), ("?", "help", 2),
)  # fmt: skip


@lru_cache(maxsize=8)
def draw_hints(hints: Hints, width: int, look: Look) -> Text:
    parts = [
        Part(Text.assemble((key, key_style(look)), " ", dim(word)), need)
        for key, word, need in hints
    ]
    return fitted(parts, width)
