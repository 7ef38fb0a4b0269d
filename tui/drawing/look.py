"""What the terminal can show, and how each method is told apart on it."""

import os
import sys
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style

from mbrl_core.styles import STYLES, MethodStyle

Colours = Literal["truecolor", "256", "16", "none"]

_DEPTHS: dict[str | None, Colours] = {"truecolor": "truecolor", "256": "256", None: "none"}

_STAND_INS = {
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),  # box drawing
    **dict.fromkeys(map(chr, range(0x2580, 0x25A0)), "#"),  # blocks
    **{style.marker: style.ascii_marker for style in STYLES},
    **dict(zip("─━═–—−│┃║░·…•¦≤≥±↑→↓←▶", "--=---|||:..*!<>~^>v<>", strict=True)),
}


@dataclass(frozen=True)
class Look:
    """The colour depth to draw in, and whether to keep to ASCII."""

    colours: Colours = "truecolor"
    ascii: bool = False
    has_braille: bool = True

    @property
    def has_many_colours(self) -> bool:
        return self.colours in ("truecolor", "256")

    @property
    def dots(self) -> bool:
        """Whether curves are in braille. Consoles and PuTTY, which say 16 colours, lack it."""
        return self.has_braille and self.has_many_colours and not self.ascii

    @classmethod
    def detect(cls, ascii: bool = False) -> "Look":
        """The look that the environment asks for; ASCII if forced or if the output is not UTF-8."""
        console = Console(file=sys.__stdout__, force_terminal=True)
        colours = "none" if console.no_color else _DEPTHS.get(console.color_system, "16")
        # Python writes UTF-8 in the C locale too, but whoever sets LC_ALL=C means ASCII.
        ascii = ascii or console.options.ascii_only or os.environ.get("LC_ALL") in ("C", "POSIX")
        return cls(colours, ascii, os.environ.get("MBRL_BRAILLE") != "0")

    @classmethod
    def for_printing(cls) -> "Look":
        """The same for a command's output, which has no colour in a file or a pipe."""
        look = cls.detect()
        return look if Console().is_terminal else cls("none", look.ascii)

    def series(self, style: MethodStyle) -> tuple[Style, str]:
        """A method's colour and marker. The marker alone tells it apart."""
        colours = {"truecolor": style.on_screen, "256": f"color({style.in_256})", "16": style.in_16}
        marker = style.ascii_marker if self.ascii else style.marker
        return Style.parse(colours.get(self.colours, "none")), marker

    def spell(self, text: str) -> str:
        """The text in characters that the terminal has, as wide as it was."""
        if not self.ascii:
            return text
        return "".join(c if c.isascii() else _STAND_INS.get(c, "?" * cell_len(c)) for c in text)
