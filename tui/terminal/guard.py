"""Starting the app only on a terminal, and ending it well whatever becomes of that terminal."""

import os
import sys
from collections.abc import Callable
from io import StringIO
from typing import Any

from textual.app import App

from mbrl_core.errors import InputError
from tui.drawing.look import Look
from tui.terminal.driver import PacedDriver, keys_waiting
from tui.terminal.watchdog import Watchdog

_HEADLESS = "`mbrl compare` and `mbrl solve` work without one"


def require_terminal() -> None:
    """Textual reads keys from stdin, takes its size from stdout and draws on stderr."""
    for descriptor, name in enumerate(("input", "output", "error")):
        if not os.isatty(descriptor):
            raise InputError(
                f"the app needs a terminal, and standard {name} is not one (over ssh, add -t). "
                + _HEADLESS
            )
    if (kind := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise InputError(f"the app needs a terminal that can draw, and TERM is {kind}. {_HEADLESS}")


def run_guarded(app: App[Any], look: Look, on_exit: Callable[[], None]) -> int:
    """Run the app, paced to the link, and return the exit status. A signal ends the process.

    However the app ends, `on_exit` is called once. That may be from another thread and with the
    terminal gone, so it should save first and print afterwards.
    """
    sys.stdin = StringIO()  # Or a user's agent that calls `input` would wait for the app's keys.
    with Watchdog(
        lambda: app.call_later(app.exit), on_exit, lambda: keys_waiting(app) > 0
    ) as watchdog:
        PacedDriver.look, PacedDriver.watchdog = look, watchdog  # Textual makes the driver.
        app.driver_class = PacedDriver
        app.run()
    return app.return_code or 0
