"""Giving the terminal to the app, for `mbrl watch` and `mbrl tour`."""

import sys
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from tui.app.lessons.tour import Tour
    from tui.app.player import Player
    from tui.app.view import View

_SWITCH_INTERVAL = 0.001
"""Seconds that a thread may keep the interpreter from another. The default makes keys lag."""


def run_app(player: "Player", view: "View", ascii: bool, tour: "Tour | None" = None) -> NoReturn:
    from tui.app.app import MazeApp
    from tui.app.farewell import farewell
    from tui.drawing.look import Look
    from tui.terminal.guard import require_terminal, run_guarded

    require_terminal()
    app = MazeApp(player, Look.detect(ascii), view, tour)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    raise typer.Exit(run_guarded(app, app.look, lambda: farewell(app.session, app.main.tour)))
