"""The installed app on a pty, behind lines of several speeds."""

import re
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from mbrl_core.agents.methods import DEFAULT_METHODS
from mbrl_core.maze.generate import generate_maze
from mbrl_core.maze.write import write_maze
from mbrl_core.run.curve import Schedule
from mbrl_core.run.run import Run
from mbrl_core.run.warm_up import warm_up
from mbrl_core.styles import method_styles
from tests.benchmarks.figure import Figure
from tests.command import MBRL
from tests.terminal.harness import Terminal

SIZE = (160, 50)
ENDLESS = 10**9
KEYS = 8
LINES = {
    "local": ({}, 0.1),
    "1 Mbit/s": ({"bits_per_second": 1e6}, 0.4),
    "256 kbit/s": ({"bits_per_second": 256e3}, 1.2),
}
MARKERS = [style.marker for style in method_styles(DEFAULT_METHODS)]


def measure():
    warm_up(DEFAULT_METHODS)
    yield from launches()
    maze = generate_maze(90, 90, seed=11)
    for name, (line, limit) in LINES.items():
        with watching(maze, f"--steps={ENDLESS}", "--every=2000", **line) as app:
            views = {"sweep": sweep_lags(app), "maze": method_lags(app, "vf")}
            views["chart"] = method_lags(app, "t")
        for view, lags in views.items():
            what = f"key to screen, {name}, {view}: worst of {KEYS}"
            yield Figure(what, max(lags), "s", at_most=limit)
    with watching(maze, f"--steps={ENDLESS}", bits_per_second=256e3, answers=False) as app:
        what = f"key to screen, 256 kbit/s, silent terminal: worst of {KEYS}"
        yield Figure(what, max(method_lags(app, "vf")), "s", at_most=1.2)
    yield Figure("fast-forward against headless", pace_against_headless(maze, 400_000), "x", 0.8)
    yield from at_rest(maze)
    with watching(generate_maze(512, 512, seed=12), f"--steps={ENDLESS}") as app:
        yield Figure("512x512: first frame", app.first_frame, "s", at_most=3)
        yield Figure(f"512x512: key to screen, worst of {KEYS}", max(method_lags(app, "vf")), "s")
        yield from stepping_back(app)


@contextmanager
def watching(maze, *arguments, **line):
    """The app, paused, compiled and drawn. Truecolor is the look that costs most to send."""
    with TemporaryDirectory() as folder:
        Path(folder, "maze.txt").write_text(write_maze(maze))
        command = [MBRL, "maze.txt", "--paused", *arguments]
        with Terminal(command, SIZE, env={"COLORTERM": "truecolor"}, cwd=folder, **line) as app:
            app.first_frame, _ = start_up(app)
            app.wait_for_quiet()
            yield app


def start_up(app):
    """Seconds from the launch to the first frame, and to the end of compiling."""
    app.wait_until(lambda: app.text and "step " in app.line(0))
    first_frame = time.monotonic() - app.started
    app.wait_until(lambda: app.text and "compiling" not in app.line(0), timeout=300)
    return first_frame, time.monotonic() - app.started


def launches():
    """From an empty compile cache, and then from the one that this has filled."""
    with TemporaryDirectory() as cache:
        for which, limit in (("first", 10), ("later", 2)):
            with Terminal([MBRL], (120, 35), env={"NUMBA_CACHE_DIR": cache}) as app:
                moved, curve, full_speed = watch_launch(app)
            yield Figure(f"{which} launch: first frame", moved[0], "s", at_most=1)
            longest = max(later - earlier for earlier, later in pairwise(moved))
            yield Figure(f"{which} launch: longest standstill", longest, "s", at_most=1)
            yield Figure(f"{which} launch: the shown method's curve", curve, "s", at_most=10)
            yield Figure(f"{which} launch: full speed", full_speed, "s", at_most=limit)


def watch_launch(app):
    """In seconds from the launch: each move of the step, the first curve, the end of compiling."""
    moved, curve, full_speed = {}, None, None
    while not (curve and full_speed):
        assert time.monotonic() - app.started < 300, app.text
        app.run_for(1)
        for when in app.replay():
            seconds = when - app.started
            if (step := step_shown(app)) is not None:
                moved.setdefault(step, seconds)
                if not full_speed and step and "compiling" not in app.line(0):
                    full_speed = seconds
            if not curve and "score" in app.line(1):
                curve = seconds
    return list(moved.values()), curve, full_speed


def lags_of(app, key, is_answered):
    """From each press of a key until `is_answered(presses so far)` holds on the screen."""
    presses, lags = [], []
    for number in range(KEYS):
        app.run_for(0.6 + number % 7 / 50)  # not in step with the frames
        presses.append(time.monotonic())
        app.press(key)
    while len(lags) < KEYS:
        assert time.monotonic() - presses[-1] < 30, app.text
        app.run_for(1)
        for when in app.replay():
            if len(lags) < KEYS and when > presses[len(lags)] and is_answered(len(lags) + 1):
                lags.append(when - presses[len(lags)])
    return lags


def method_lags(app, keys):
    """While going fast in the view that `keys` open: from each `m` to the next method's marker."""
    first = next(index for index, marker in enumerate(MARKERS) if marker in app.line(0))
    app.press(keys)
    lags = lags_of(app, "m", lambda count: MARKERS[(first + count) % len(MARKERS)] in app.line(0))
    assert "fast" in app.line(0), app.text
    return lags


def sweep_lags(app):
    """In the step that first reaches an end: from each `n` to the next update's number."""
    app.press("N")
    app.wait_for("first reached")
    app.press("d")
    app.wait_for("The experience")
    app.wait_for_quiet()
    lags = lags_of(app, "n", lambda count: f" {count} of " in app.line(1))
    app.press("d")
    app.wait_for_quiet()
    return lags


def stepping_back(app):
    """From going fast: a pause, and then the first step back."""
    pauses, backs = [], []
    for _ in range(KEYS):
        pauses.append(seconds_to_settle(app, " "))
        step = step_shown(app)
        backs.append(seconds_to_settle(app, "b"))
        assert step_shown(app) == step - 1, app.text
        app.press("f")
        app.run_for(2)
    yield Figure(f"512x512: a pause comes to rest, worst of {KEYS}", max(pauses), "s")
    yield Figure(f"512x512: a step back after it, worst of {KEYS}", max(backs), "s", at_most=0.3)


def seconds_to_settle(app, key):
    """From the key to the last change of the step that is shown."""
    began = settled = time.monotonic()
    step = step_shown(app)
    app.press(key)
    app.run_for(3)
    for when in app.replay():
        if step_shown(app) != step:
            step, settled = step_shown(app), when
    return max(settled - began, 0)


def pace_against_headless(maze, steps):
    """The same runs to the same step, evaluations included: in a plain loop, and in the app."""
    schedule = Schedule.for_world(maze, steps)
    runs = [Run(maze, method, 0, schedule) for method in DEFAULT_METHODS]
    started = time.monotonic()
    for run in runs:
        run.advance(steps)
    headless = time.monotonic() - started

    with watching(maze, f"--steps={steps}") as app:
        app.press("v")
        app.wait_for_quiet()
        started = time.monotonic()
        app.press("f")
        app.wait_until(lambda: b"step budget" in app.received[-65536:])
        return headless / (time.monotonic() - started)


def step_shown(app):
    found = re.search(r"step ([\d,]+)", app.line(0))
    return found and int(found[1].replace(",", ""))


def at_rest(maze):
    with watching(maze, "--at=7000", "--steps=10000", "--every=5000") as app:
        app.wait_for("10 other seeds", timeout=300)
        app.wait_for_quiet(1)
        process, sent = psutil.Process(app.process.pid), len(app.received)
        process.cpu_percent()
        app.run_for(3)
        yield Figure("paused: CPU", process.cpu_percent(), "% of a core", at_most=1)
        yield Figure("paused: sent in 3 s", len(app.received) - sent, "bytes", at_most=0)
        sizes = []
        for _ in range(KEYS):
            sent = len(app.received)
            app.press("n")
            app.wait_for_quiet(0.2)
            sizes.append(len(app.received) - sent)
        yield Figure(f"one step, no overlay: largest of {KEYS}", max(sizes), "bytes", at_most=3000)
        started = time.monotonic()
        app.hang_up()
        app.wait_for_exit()
        yield Figure("hang-up to exit", time.monotonic() - started, "s", at_most=2)
