"""Ends the process when the line drops or a signal asks for it, even if the app is stuck."""

import os
import signal
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from time import monotonic
from typing import NoReturn, Self

from tui.terminal.jobs import in_foreground

_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
_PATROL = 0.1
_LAST_KEYS, _LAST_KEYS_AFTER_HANG_UP = 0.7, 10
"""Seconds in which keys typed before the end, which may be edits, can still act. After a hang-up
nobody is waiting, so they get longer."""
_GRACE = 0.6
"""Seconds that the app gets to end by itself."""

# Undo Textual's modes: key protocol, reports of mouse, focus, paste and size, screen, wrap, cursor.
_RESTORE = (
    b"\x18\x1b[0m\x1b[<u"
    + b"".join(
        b"\x1b[?%dl" % mode for mode in (1000, 1003, 1004, 1006, 1015, 1016, 2004, 2026, 2048)
    )
    + b"\x1b[?1049l\x1b[?7h\x1b[?25h"
)


class Watchdog:
    """A context for the app. A signal calls `ask_to_stop`; every way out calls `on_exit` once."""

    def __init__(
        self,
        ask_to_stop: Callable[[], object],
        on_exit: Callable[[], None],
        has_keys: Callable[[], bool],
    ) -> None:
        self._has_keys = has_keys
        self._status: int | None = None  # the exit status, once something has asked for the end
        self._ask_to_stop = ask_to_stop
        self._on_exit = on_exit
        self._exiting, self._has_exited = Lock(), False
        self._finished = Event()
        self._settings = termios.tcgetattr(0)

    def __enter__(self) -> Self:
        self._handlers = {number: signal.signal(number, self._note) for number in _SIGNALS}
        Thread(target=self._patrol, name="watchdog", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        if not os.isatty(0):
            self._abandon()
        try:
            self._call_on_exit()
            if self._status is not None:  # Python would wait for threads that are in long kernels
                sys.stdout.flush()
                os._exit(self._status)
        finally:
            self._finished.set()
            for number, handler in self._handlers.items():
                signal.signal(number, handler)

    def interrupt(self) -> None:
        """Ctrl+C is a key that quits. Should the app not come to it in time, end it anyway."""
        self._status = 0

    def _note(self, number: int, _: object) -> None:
        self._status = 128 + number

    def _patrol(self) -> None:
        # A pty can close with no SIGHUP, as under nohup or setsid. It then stops being a terminal.
        while self._status is None and os.isatty(0):
            if self._finished.wait(_PATROL):
                return
        if not os.isatty(0):
            os.dup2(os.pipe()[0], 0)  # Textual would spin on the closed terminal.
        deadline = monotonic() + (_LAST_KEYS if os.isatty(0) else _LAST_KEYS_AFTER_HANG_UP)
        while self._has_keys() and monotonic() < deadline:
            if self._finished.wait(_PATROL):
                return
        if os.isatty(0):
            self._ask_to_stop()
            if self._finished.wait(_GRACE):
                return
        self._abandon()

    def _call_on_exit(self) -> None:
        """The second caller waits for the first, so that the process outlives a save."""
        with self._exiting:
            if not self._has_exited:
                self._has_exited = True
                self._on_exit()

    def _abandon(self) -> NoReturn:
        """End now, without the app's help and without waiting for a line that may never move."""
        try:
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
            with suppress(OSError, termios.error):
                os.set_blocking(2, False)
                if in_foreground():
                    termios.tcflush(0, termios.TCIOFLUSH)
                    termios.tcsetattr(0, termios.TCSANOW, self._settings)
                    os.write(2, _RESTORE)
            self._call_on_exit()
        finally:
            with suppress(OSError):
                os.set_blocking(2, True)  # the shell shares this setting
            os._exit(128 + signal.SIGHUP if self._status is None else self._status)
