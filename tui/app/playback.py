"""The transport controls of a timeline: play, pause, step and seek.

Commands only say where to go and in which world, so they are quick and can all be obeyed before
quitting. The learning is done by `work`, a short slice at a time.
"""

from math import ceil
from time import monotonic

from mbrl_core.run.recording import next_sweep
from mbrl_core.run.stride import Stride
from mbrl_core.run.timeline import RUN_UP
from tui.app.compiler import Compiler
from tui.app.frame import Frame, Mode, Request, Status, take_frame
from tui.app.metronome import Metronome
from tui.app.runs import Runs
from tui.app.setup import Setup

_BLINK = 0.06
"""A seek that takes less than this many seconds is done at once, and its way is not shown."""

_YIELD_TO_COMPILER = 2
"""Compiling needs the cores and the interpreter, so a rehearsal rests this many times its work."""

_SWEEP_SEARCH = 2000

_AT_THE_BUDGET = "That was the step budget. Press f or space to go on."
_NO_EVENT = "This method had no further event up to here. Press N to look further."


class Playback:
    def __init__(self, setup: Setup, at: int = 0, mode: Mode = "playing") -> None:
        self.setup, self.mode = setup, mode
        self.compiler = Compiler()
        self.news = ""
        """Why it stopped by itself, for whoever takes the next frame."""
        self._runs = Runs(setup, set(), 0)
        self._step, self._is_new_target = 0, True
        self._target: int | None = at or None
        self._limit: int | None = None
        """Where going fast ends."""
        self._awaited: int | None = None
        """The method at whose next event going fast ends."""
        self._metronome, self._stride = Metronome(setup.schedule), Stride()

    @property
    def position(self) -> int:
        """The step that it is at, or on its way to."""
        return self._step if self._target is None else self._target

    def compile(self, shown: int, delay: float = 0) -> None:
        """Compile in the background, the shown method first, and play on meanwhile."""
        self._runs = self._prepared(self.setup, shown, delay)

    def load(self, setup: Setup, shown: int = 0) -> None:
        """Start afresh. If that fails, nothing has changed."""
        try:
            self._runs = self._prepared(setup, shown)
        except Exception:
            self.compiler.prepare(self.setup.world, self.setup.methods)
            raise
        if setup.schedule != self.setup.schedule:
            self._metronome = Metronome(setup.schedule)
        self.setup, self._stride = setup, Stride()
        self.restart()

    def set_mode(self, mode: Mode) -> None:
        """Cuts a long seek short. Going fast ends at the step budget, unless it begins there."""
        if self._is_far_from_target() and not self._is_new_target:
            self._target = None
        elif mode == "paused" and (run_on := self._run_on()):
            self._seek(self._step + run_on)
        budget = self.setup.schedule.steps
        self._limit = budget if self.position < budget else None
        self.mode, self._awaited = mode, None
        self._metronome.reset()

    def change_speed(self, notches: int) -> None:
        self._metronome.shift(notches)
        if self.mode == "fast":
            self.set_mode("playing")

    def step(self, steps: int) -> None:
        self.jump(max(self.position + self._run_on() + steps, 0))

    def jump(self, step: int) -> None:
        self.set_mode("paused")
        self._seek(step)

    def next_event(self, method: int) -> None:
        """There may be none, so past the budget it looks only as far again."""
        self.set_mode("fast")
        self._limit = self._limit or self.position + self.setup.schedule.steps
        self._awaited = method % len(self.setup.methods)

    def next_sweep(self, method: int) -> None:
        """Go to the next step in which a method pops a state."""
        self._blink()
        if (step := next_sweep(self._runs.compiled(method), _SWEEP_SEARCH)) is None:
            self.news = f"No state is popped in the next {_SWEEP_SEARCH:,} steps."
        else:
            self.jump(step)

    def restart(self) -> None:
        self.set_mode("paused" if self.mode == "paused" else "playing")
        self._seek(0)

    def agent(self, method: int) -> int:
        """The state in which a method makes its next step, once the steps asked for are made."""
        self._blink()
        runs = self._runs.timeline.runs
        return runs[method % len(runs)].snapshot().agent

    def status(self) -> Status:
        errand = "" if self._awaited is None else "to the next event"
        if self._target is not None:
            errand = f"to {self._target:,}"
        mode = "fast" if self._is_far_from_target() else self.mode
        speed = self._stride.rate if mode == "fast" else self._metronome.speed
        return Status(self._step, mode, speed, errand, self._runs.is_compiling)

    def frame(self, request: Request) -> Frame:
        self._blink()
        self._is_new_target = False
        with self._runs.engine():
            can_solve = not self._runs.is_rehearsing
            return take_frame(self._runs.timeline, self.setup, self.status(), request, can_solve)

    def work(self) -> float | None:
        """Learn for one slice. Returns the seconds until the next is due, or None if none is."""
        self._follow()
        timeline, began = self._runs.timeline, monotonic()
        before, most = timeline.step, self._stride.steps
        with self._runs.engine():
            if self._target is not None:
                timeline.seek(self._target, most)
            elif self.mode == "fast":
                self._hurry(most)
            elif self.mode == "playing":
                timeline.advance(self._metronome.take(most))
            else:
                return None
        self._step = timeline.step
        if self._step == self._target:
            self._target = None
            self._metronome.reset()
        seconds = monotonic() - began
        if timeline.step > before:
            self._stride.record(min(timeline.step - before, most), seconds)
        wait = self._metronome.wait() if self.mode == "playing" and self._target is None else 0
        return max(wait, _YIELD_TO_COMPILER * seconds) if self._runs.is_rehearsing else wait

    def _prepared(self, setup: Setup, shown: int, delay: float = 0) -> Runs:
        first = setup.methods[shown % len(setup.methods)]
        self.compiler.prepare(setup.world, [first, *setup.methods], delay)
        return Runs(setup, self.compiler.lacking, shown)

    def _follow(self) -> None:
        self._runs.follow(self.setup, self.compiler.lacking)
        if self._runs.timeline.step != self._step:
            self._seek(self.position)
            self._step = self._runs.timeline.step

    def _blink(self) -> None:
        self._follow()
        deadline = monotonic() + _BLINK
        while self._is_new_target and self._target is not None and monotonic() < deadline:
            self.work()

    def _is_far_from_target(self) -> bool:
        return abs(self.position - self._step) > 1

    def _run_on(self) -> int:
        """A moment's steps to make before pausing, which leave a checkpoint just behind."""
        is_moving = self.mode != "paused" and self._target is None
        if not (is_moving and self._runs.timeline.is_slow_to_go_back):
            return 0
        due = RUN_UP if self.mode == "fast" else ceil(_BLINK * self._metronome.speed)
        return min(RUN_UP, due, self._stride.steps)

    def _hurry(self, steps: int) -> None:
        timeline = self._runs.timeline
        if self._limit is not None:
            steps = min(steps, self._limit - timeline.step)
        event = None
        if self._awaited is not None:
            event = timeline.seek_event(steps, self._awaited)
        elif self._limit is not None:
            timeline.seek(self._limit, steps)
        else:
            timeline.advance(steps)
        self._step = timeline.step
        if event or timeline.step == self._limit:
            end = _AT_THE_BUDGET if self._awaited is None else _NO_EVENT
            self.news = f"At {event.step:,}: {event.text}" if event else end
            self.jump(timeline.step)

    def _seek(self, step: int) -> None:
        self._target, self._is_new_target = step, True
