"""Every key of the main screen. The help is made from these lists."""

from textual.binding import Binding

from mbrl_core.maze.grid import FREE, MOVES, SYMBOLS
from tui.drawing.scenes.overlays import OVERLAYS
from tui.drawing.scenes.scene import NAMES

TIME = [
    Binding("space", "play", "pause or play"),
    Binding("n", "step(1)", "one step"),
    Binding("b", "step(-1)", "one step back"),
    Binding("plus,equals_sign", "speed(1)", "faster", key_display="+"),
    Binding("minus", "speed(-1)", "slower", key_display="-"),
    Binding("f", "fast", "fast-forward"),
    Binding("N", "next_event", "go to the shown method's next event"),
    Binding("j", "jump", "jump to a step"),
    Binding("r", "restart", "restart"),
]

OVERLAY = [
    Binding(
        "v,1" if index == 0 else str(index + 1), f"overlay({index})", f"{one.name}: {one.meaning}"
    )
    for index, one in enumerate(OVERLAYS)
] + [Binding("p", "routes", "routes: where it would go, and the best way")]

_ARROW_KEYS = dict(zip(("up", "right", "down", "left"), MOVES, strict=True))

LOOK = [
    Binding("m", "method(1)", "next method"),
    Binding("M", "method(-1)", "previous method"),
    Binding("a", "race", "race: all methods side by side"),
    Binding("t", "table", "curves and full table"),
    Binding("l", "scale", "curves: gap, plain or regret"),
    Binding("L", "dots", "curves in dots or lines"),
    Binding("z", "zoom(True)", "zoom in (or mouse wheel)"),
    Binding("x", "zoom(False)", "zoom out"),
    Binding("0", "whole", "show the whole world"),
    Binding("i", "inspect", "inspect a cell (or click)"),
    Binding(
        "up", "move(-1, 0)", "pan, or move the cursor; further with Shift", key_display="arrows"
    ),
    Binding("I", "next_outcomes", "inspect the next action's outcomes"),
    *(Binding(key, f"move{move}") for key, move in _ARROW_KEYS.items() if key != "up"),
    *(Binding(f"shift+{key}", f"move({8 * y}, {8 * x})") for key, (y, x) in _ARROW_KEYS.items()),
    Binding("escape", "leave", "put the cursor away", key_display="esc"),
]

INSIDE = [
    Binding("d", "open_step", "open the last step: n and b go through its updates"),
    Binding("D", "next_values", "exploitation, exploration or upper values"),
    Binding("home", "first_page", "the experience"),
    Binding("end", "last_page", "why the sweep stopped"),
    Binding("greater_than_sign", "other_step(1)", "next step (N: next that pops)", key_display=">"),
    Binding("less_than_sign", "other_step(-1)", "the step before", key_display="<"),
]

# In a step that is open, the keys of time go by updates and by sweeps.
WHILE_INSIDE = [
    Binding("n", "turn_page(1)"),
    Binding("b", "turn_page(-1)"),
    Binding("N", "next_sweep"),
]

STEER = [Binding("h", "steer", "steer by hand: the arrows choose the actions, and u undoes one")]

EDIT = [
    Binding("e", "edit", "start or stop editing a maze"),
    *(
        Binding(symbol, f"paint('{symbol}')", name, key_display=symbol)
        for symbol, name in {FREE: "free", **NAMES}.items()
        if symbol in SYMBOLS
    ),
    Binding("u", "undo", "undo an edit"),
]

# While editing, a symbol may be typed without Shift, and no slip of a finger moves far in time.
WHILE_EDITING = [
    *(
        Binding(symbol.lower(), f"paint_lower('{symbol}')")
        for symbol in SYMBOLS
        if symbol.isalpha()
    ),
    Binding("r,N", "stay"),
]

TOUR = [
    Binding("T", "contents", "take the tour: short lessons on real runs"),
    Binding("right_square_bracket", "lesson(1)", "next lesson (or Page Down)", key_display="]"),
    Binding("left_square_bracket", "lesson(-1)", "previous lesson (or Page Up)", key_display="["),
    Binding("pagedown", "lesson(1)"),
    Binding("pageup", "lesson(-1)"),
    Binding("enter", "read_on", "read on in the lesson", key_display="enter"),
    Binding("tab", "hide_lesson", "hide the lesson's text, or show it"),
    Binding("W", "save_lesson", "write this moment to a file, as a lesson"),
]

RUN = [
    Binding("o", "open", "open a maze, a benchmark or a file"),
    Binding("g", "generate", "generate a maze"),
    Binding("w", "save", "write the world to a file"),
    Binding("P", "picture", "save a picture of the screen"),
    Binding("E", "settings", "see or change noise, discount and rewards"),
    Binding("s", "setup", "choose the methods and the seed"),
    Binding("c", "compare", "compare over many seeds"),
    Binding("question_mark", "help", "help", key_display="?"),
    Binding("q", "quit", "quit (or Ctrl+C); Ctrl+Z suspends"),
]

SECTIONS = {
    "The tour": TOUR,
    "Time": TIME,
    "Overlays": OVERLAY,
    "Looking": LOOK,
    "Inside a step": INSIDE,
    "Steering": STEER,
    "Editing": EDIT,
    "Session": RUN,
}
