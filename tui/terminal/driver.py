"""Textual's terminal driver, with output sent through the link and input kept in order.

Textual does not promise that the members used here will stay. This module alone relies on
them, and a test holds each to its place.
"""

import asyncio
import os
import shutil
import signal
import sys
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.drawing.look import Look
from tui.terminal.jobs import wait_for_foreground
from tui.terminal.link import Link
from tui.terminal.mirror import Mirror
from tui.terminal.typeahead import Typeahead
from tui.terminal.watchdog import Watchdog

_OWN_GROUP = 0


def keys_waiting(app: App[Any]) -> int:
    """How many keys have yet to finish acting."""
    return driver.typeahead.waiting if isinstance(driver := app._driver, PacedDriver) else 0


class PacedDriver(LinuxDriver):
    look: ClassVar[Look]
    watchdog: ClassVar[Watchdog]
    """Hears of Ctrl+C as soon as it is read, however many keys wait before it."""

    @cached_property
    def mirror(self) -> Mirror:
        """Outlives a link, since Textual does not repaint when a stopped process goes on."""
        width, height = shutil.get_terminal_size()
        return Mirror(width, height, self.look)

    @cached_property
    def typeahead(self) -> Typeahead:
        return Typeahead()

    def _sigtstp_application(self, *_: object) -> None:
        # A signal can arrive in the middle of painting, so the work is left to the loop.
        self._loop.call_soon_threadsafe(self.suspend, os.getpid())

    def _sigcont_application(self, *_: object) -> None:
        """After SIGSTOP, which gave no chance to hand the terminal back."""
        self._loop.call_soon_threadsafe(self.suspend, None)

    def suspend(self, stopping: int | None) -> None:
        """Give the shell the terminal, stop the process or group `stopping`, and return on `fg`."""
        # A hang-up sends SIGCONT too. Suspending then would hold up the last keys.
        if not (self.link.is_alive() and os.isatty(0)):
            return
        handlers = {n: signal.signal(n, signal.SIG_DFL) for n in (signal.SIGTSTP, signal.SIGCONT)}
        wait_for_foreground()
        self.suspend_application_mode()
        if stopping is not None:
            os.kill(stopping, signal.SIGTSTP)
        wait_for_foreground()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        self.resume_application_mode()
        self.link.resize(*shutil.get_terminal_size())

    def start_application_mode(self) -> None:
        assert sys.__stderr__ is not None
        self.link = Link(sys.__stderr__, self.mirror)
        self._delivery = asyncio.create_task(self.typeahead.deliver(self._app))
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.link.start()  # only now is echo off, which would print the answers

        tell_textual = signal.getsignal(signal.SIGWINCH)

        def resized(*arguments: Any) -> None:
            self._loop.call_soon_threadsafe(self.link.resize, *shutil.get_terminal_size())
            if callable(tell_textual):
                tell_textual(*arguments)

        signal.signal(signal.SIGWINCH, resized)

    def write(self, data: str) -> None:
        self.link.write(data)

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self.link.answered()
            return
        if isinstance(message, events.Resize):  # reported in the input, by terminals that can
            self.link.resize(*message.size)
        elif isinstance(message, events.Key) and message.key == "ctrl+l":
            self.link.resize(*shutil.get_terminal_size())  # sends all again, over stray output
        elif isinstance(message, events.Key) and message.key == "ctrl+z":
            self._loop.call_soon_threadsafe(self.suspend, _OWN_GROUP)
            return
        elif isinstance(message, events.Key) and message.key == "ctrl+c":
            self.watchdog.interrupt()
        super().process_message(message)

    def send_message(self, message: Message) -> None:
        if isinstance(message, events.InputEvent | events.Paste):
            self._loop.call_soon_threadsafe(self.typeahead.put, message)
        else:
            super().send_message(message)

    def run_input_thread(self) -> None:
        """Read keys, past any that are not UTF-8: Textual would crash on a Latin-1 `é`."""
        while True:
            with suppress(UnicodeDecodeError):
                return super().run_input_thread()

    def disable_input(self) -> None:
        self._delivery.cancel()
        self.link.stop_drawing()
        self.write("\x1b[?1016l")  # Textual turns on mouse reports in pixels, but never off.
        super().disable_input()

    def close(self) -> None:
        self.link.close()
        super().close()
