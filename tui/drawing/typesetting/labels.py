"""A method's name, in as few characters as there is room for."""

from rich.style import Style
from rich.text import Text

from mbrl_core.styles import MethodStyle
from mbrl_core.text import printable
from tui.drawing.look import Look


def method_label(method: str, style: MethodStyle, shown: bool, room: int, look: Look) -> Text:
    """A method's marker and name. The end of a long name is kept, as its parameters are there."""
    name = printable(method)
    if len(name) > room:
        name = short_name(name)
    if len(name) > room:
        name = f"{name[: max(room - 5, 1)]}…{name[-4:]}"
    colour, marker = look.series(style)
    # The terminal's own sixteen colours may stand on a light background, where some cannot be read.
    ink = Style() if look.colours == "16" else colour
    return Text.assemble((marker, colour), " ", (name, ink + Style(reverse=shown or None)))


def short_name(method: str) -> str:
    """A lone parameter goes by its value, as in the paper's "Max-Random 0.2"."""
    if method.count("=") != 1:
        return method
    return f"{method.rpartition(':')[0]} {method.rpartition('=')[2]}"
