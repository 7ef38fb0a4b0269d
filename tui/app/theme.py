"""The app's colours."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from tui.drawing.look import Look

# All among the 256 colours, so that the app looks the same without truecolor.
_DARK = Theme(
    name="mbrl",
    primary="#5fafd7",
    secondary="#8787af",
    accent="#ffaf00",
    warning="#ffaf00",
    error="#ff875f",
    success="#5fd7af",
    foreground="#d0d0d0",
    background="#121212",
    surface="#1c1c1c",
    panel="#303030",
    variables={"frame": "#444444"},
)

_ANSI = BUILTIN_THEMES["ansi-dark"]


def key_style(look: Look, plain: str = "bold") -> str:
    """How a key's name stands out; `plain` where our colours are not to be had."""
    return f"bold {_DARK.primary}" if look.has_many_colours else plain


def theme_for(look: Look) -> Theme:
    """With sixteen colours or none, the terminal's own are used."""
    if look.has_many_colours:
        return _DARK
    return replace(
        _ANSI,
        name=_DARK.name,
        primary="ansi_cyan",
        accent="ansi_magenta",  # Yellow cannot be read on a light background.
        variables={**_ANSI.variables, "frame": "ansi_bright_black"},
    )
