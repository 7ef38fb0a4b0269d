"""Fetching frames from the worker and drawing them, at a rate that leaves it time to learn."""

import asyncio
from contextlib import suppress
from time import monotonic, thread_time
from typing import Protocol

from tui.app.frame import Frame, Request, Status
from tui.app.session import Session

_PATIENCE = 0.15
"""Seconds that the stage waits for a new frame, before a key's effect is drawn on the old one."""

_LONGEST_BURST = 0.5
"""Seconds for which keys that were typed ahead may hold up the next frame."""

_HEAD_START = 0.15
"""Seconds for which the first frame has the interpreter to itself, before compiling begins."""


class Display(Protocol):
    def is_typed_ahead(self) -> bool: ...
    def request(self) -> Request: ...
    def draw_stage(self, frame: Frame) -> None: ...
    def draw_bars(self, frame: Frame) -> None: ...


class FrameLoop:
    def __init__(self, session: Session, display: Display) -> None:
        self._session, self._display = session, display
        self._loop = asyncio.get_running_loop()
        self._stale = asyncio.Event()
        self._has_undrawn_change = False
        session.on_change = self._redraw

    async def run(self) -> None:
        """Draw frames until cancelled: at once after a change, and on a cadence unless at rest."""
        session = self._session
        session.worker.player.compile(session.view.shown, _HEAD_START)
        session.worker.start(on_rest=self._wake)
        clock = thread_time()
        while True:
            await self._let_keys_pass()
            frame = await self._fetch(asked := self._display.request())
            session.run_other_seeds(frame, self._wake)
            self._draw()
            if self._display.request() != asked:  # A new world has come, and needs other things.
                self._stale.set()
            rest, clock = _rest(frame.status, thread_time() - clock), thread_time()
            if rest is None and not self._stale.is_set():
                session.settled.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), rest)

    def _redraw(self) -> None:
        """The bars are drawn at once, so that a key is answered however busy the worker is."""
        if frame := self._session.frame:
            self._display.draw_bars(frame)
        self._has_undrawn_change = True
        self._session.settled.clear()
        self._stale.set()

    def _wake(self) -> None:
        """Ask for a frame from another thread."""
        with suppress(RuntimeError):  # The app has ended.
            self._loop.call_soon_threadsafe(self._stale.set)

    async def _let_keys_pass(self) -> None:
        """A burst of keys acts before the next frame, which on a huge world would hold up each."""
        deadline = monotonic() + _LONGEST_BURST
        while self._display.is_typed_ahead() and monotonic() < deadline:
            await asyncio.sleep(0.005)

    async def _fetch(self, request: Request) -> Frame:
        self._stale.clear()
        coming = asyncio.create_task(self._session.next_frame(request))
        while not (await asyncio.wait([coming], timeout=_PATIENCE))[0]:
            if self._has_undrawn_change:
                self._draw()
        return coming.result()

    def _draw(self) -> None:
        if frame := self._session.frame:
            self._has_undrawn_change = False
            self._display.draw_stage(frame)
            self._display.draw_bars(frame)


def _rest(status: Status, cost: float) -> float | None:
    """Seconds until the next frame, after one that took `cost`; None if there need be no next.

    Drawing holds the interpreter's lock, which learning needs between its slices. So at full speed
    the screen takes only a tenth of the time.
    """
    if status.at_rest:
        return None
    if status.mode == "fast":
        return min(max(10 * cost, 0.125), 1)
    if status.compiling:  # Both cores are taken.
        return 0.15
    between_steps = 1 / status.speed if status.mode == "playing" else 1
    return max(2 * cost, min(between_steps / 2, 0.125), 0.04)
