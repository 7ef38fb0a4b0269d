"""What the colours and characters of a picture mean."""

from rich.style import Style
from rich.text import Text

from mbrl_core.maze.grid import PENALTY, WALL
from tui.drawing.colours.inks import ON_PENALTY, Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.colours.scale import Scale
from tui.drawing.painting.lettering import arrows, trail_dot
from tui.drawing.painting.painter import AGENT
from tui.drawing.painting.pixels import ARROWS_FROM, NUMBERS_FROM
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.scene import LANDMARKS, Scene
from tui.drawing.typesetting.numbers import figure

_LONGEST_RAMP = 24


def draw_key(scene: Scene, view: Viewport, palette: Palette) -> list[Text]:
    """An entry for each thing that the picture shows, as it shows it, the least obvious first."""
    side, swatch = view.cell_size, palette.swatch
    entries = []
    if scene.greedy_route:
        names = {Ink.GREEDY: "greedy route", Ink.OPTIMAL: "optimal", Ink.AGREED: "both"}
        entries += [([swatch(ink)], name) for ink, name in names.items()]
    elif scene.optimal_route:
        entries.append(([swatch(Ink.OPTIMAL)], "optimal route"))
    is_blank = palette.textured and side >= NUMBERS_FROM
    if (scene.scale is not None or scene.tried is not None) and not is_blank:
        entries.append(([swatch(Ink.FLOOR)], "unknown"))
        if scene.scale is None:
            entries += [([swatch(Ink.VISITED)], "visited"), ([swatch(Ink.KNOWN)], "all tried")]
    if scene.agent is not None:
        entries.append(([swatch(Ink.AGENT, AGENT)], "agent"))
    if scene.trail:
        dot = swatch(Ink.TRAIL) if side == 1 else swatch(Ink.FLOOR, trail_dot(palette))
        entries.append(([dot], "trail"))
    present = "".join(scene.grid.rows)
    entries += [
        (_sample(symbol, scene, side, palette), name)
        for symbol, name in scene.names.items()
        if symbol in present
    ]
    if scene.policy is not None and side >= ARROWS_FROM:
        entries.append(([swatch(Ink.FLOOR, arrows(palette)[1])], "best actions"))
    if scene.numbers is not None and scene.scale is None and side >= NUMBERS_FROM:
        entries.append(([], "bottom number: value" if scene.label else "number: value"))
    return [Text.assemble(*sample, " " * bool(sample), (name, "dim")) for sample, name in entries]


def _sample(symbol: str, scene: Scene, side: int, palette: Palette) -> list[tuple[str, Style]]:
    if symbol == WALL:  # Between two pieces of floor, or black could not be seen.
        floor = [palette.swatch(Ink.FLOOR)] * palette.has_floor
        return [*floor, palette.swatch(Ink.WALL), *floor]
    if symbol != PENALTY:
        return [palette.swatch(LANDMARKS[symbol], symbol)]
    inks: list[int] = [Ink.PENALTY]
    if scene.scale is not None:
        inks.append(scene.scale.ramp + ON_PENALTY * (side == 1) + palette.levels // 2)
    elif scene.tried is not None:
        inks.append(Ink.KNOWN_PENALTY)
    return list(dict.fromkeys(palette.swatch(ink, PENALTY * (side > 1)) for ink in inks))


def draw_scale(scale: Scale, palette: Palette, width: int) -> Text:
    """The ramp, broken by the numbers that its colours stand for: five, or else three."""
    labels = [figure(mark) for mark in scale.marks(5)]
    if len(labels) < 2:
        return Text.assemble(palette.swatch(scale.ramp), " ", *labels) if labels else Text()
    if len("    ".join(labels)) > width:
        labels = [figure(mark) for mark in scale.marks(3)]
    stretches = len(labels) - 1
    each = max(min(width - len("  ".join(labels)), _LONGEST_RAMP) // stretches, 1)
    swatches = each * stretches
    levels = ((2 * place + 1) * palette.levels // (2 * swatches) for place in range(swatches))
    ramp = [palette.swatch(scale.ramp + level) for level in levels]
    if palette.look.colours == "none":  # digits beside numbers need setting apart
        ramp = [(digit, style + Style(reverse=True)) for digit, style in ramp]
    line = Text(labels[0])
    for stretch, label in enumerate(labels[1:]):
        line += Text.assemble(" ", *ramp[stretch * each : (stretch + 1) * each], " ", label)
    return line
