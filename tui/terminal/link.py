"""The thread that writes to the terminal: the newest picture, as fast as the link will take it."""

from contextlib import suppress
from threading import Condition, Thread
from time import monotonic
from typing import TextIO

from tui.terminal.mirror import MOVE, Mirror
from tui.terminal.pace import Pace

QUESTION = "\x1b[6n"
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
_POLL = 0.02


class Link(Thread):
    """Takes Textual's output without ever blocking, so keys are read however slow the line is."""

    def __init__(self, terminal: TextIO, mirror: Mirror) -> None:
        super().__init__(name="link", daemon=True)
        self._terminal = terminal
        self._mirror = mirror
        self._pace = Pace()
        self._news = Condition()
        self._commands = ""
        self._whole_frames = False
        self._drawing = self._open = True

    def write(self, data: str) -> None:
        """A frame goes to the mirror. Anything else, such as a change of mode, goes as it is."""
        with self._news:
            if MOVE.match(data):
                self._mirror.paint(data, monotonic())
            elif data in (_BEGIN_FRAME, _END_FRAME):
                self._whole_frames = True  # the terminal can show a piece all at once
                return
            else:
                self._commands += data
            self._news.notify_all()

    def resize(self, width: int, height: int) -> None:
        with self._news:
            self._mirror.resize(width, height, monotonic())
            self._news.notify_all()

    def answered(self) -> None:
        with self._news:
            self._pace.answered(monotonic())
            self._news.notify_all()

    def stop_drawing(self) -> None:
        """Ask no more, and wait for the last answers, which would otherwise land in the shell."""
        with self._news:
            self._drawing = False
            while self._pace.expects_answer(monotonic()):
                self._news.wait(_POLL)

    def close(self) -> None:
        """Send the commands that are left, and end the thread."""
        with self._news:
            self._drawing = self._open = False
            self._news.notify_all()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        # A file of its own: a stalled write must not hold the lock of sys.stderr.
        descriptor, encoding = self._terminal.fileno(), self._terminal.encoding
        with suppress(OSError), open(descriptor, "wb", closefd=False) as output:
            while piece := self._wait_for_piece():
                output.write(piece.encode(encoding, "replace"))
                output.flush()

    def _wait_for_piece(self) -> str:
        with self._news:
            while not (piece := self._next_piece(monotonic())) and self._open:
                self._news.wait(_POLL if self._mirror.behind else None)
            return piece

    def _next_piece(self, now: float) -> str:
        piece, self._commands = self._commands, ""
        if not self._drawing:
            return piece
        if self._mirror.behind and (room := self._pace.room(now)) > 0:
            cells = self._mirror.take(room, now)
            piece += _BEGIN_FRAME + cells + _END_FRAME if cells and self._whole_frames else cells
        if piece:
            asks = self._pace.sent(len(piece.encode(errors="replace")), now)
            return piece + QUESTION if asks else piece
        return QUESTION if self._mirror.behind and self._pace.ask_again(now) else ""
