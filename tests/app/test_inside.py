"""Opening a step, the inspector, and the line that tells of a step."""

import re
from dataclasses import replace

import pytest

from mbrl_core import Run, Schedule, load_world, record_step
from mbrl_core.agents.parts.mbie import wilson_upper_bound
from mbrl_core.agents.protocol import Settling
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Maze
from mbrl_core.run.inspection import inspect_state
from mbrl_core.run.recording import next_sweep
from tests.app.driving import ROOM, driving, setup_of
from tui.drawing.colours.palette import palette_for
from tui.drawing.look import Look
from tui.drawing.readouts.inspector import draw_inspector, tell_settling
from tui.drawing.readouts.story import tell_decision
from tui.drawing.sweeps.narrator import Narrator
from tui.drawing.sweeps.page import Page, length
from tui.drawing.sweeps.writer import exact

NEVER = Schedule(10**6, 10**6)


async def test_going_through_a_step_and_leaving_it_as_it_was():
    run = Run(ROOM, "mbie")
    run.advance(next_sweep(run, 100))
    step = next_sweep(run, 100)
    run.advance(step - 1 - run.step)
    which, trace = next((k, t) for k, t in enumerate(record_step(run).traces) if t.updates[2:])
    popped = trace.updates[1]
    async with driving(setup_of(methods=["mbie"]), size=(80, 24)) as app:
        assert "No step has been made" in await app.press("d")
        assert "The experience" in await app.press("N", "N")
        assert app.step == step
        closed = await app.press("d")
        first = await app.press("d", "n", *"D" * which)
        assert "1. Back up" in first
        second = await app.press("n")
        assert f"2. Pop ({ROOM.state_name(popped.state)})" in second
        assert f"V: {exact(popped.value.old)} → {exact(popped.value.new)}" in second
        x, y = app.offset_of(ROOM.cell(popped.state))
        assert "2" in "".join(line[x] for line in second.splitlines()[y - 1 : y + 1])
        assert await app.press("b") == first
        assert "Stop: nothing is left" in await app.press("end")
        assert "did not use its upper" in await app.press(*"D" * (2 - which))
        assert "end of this step" in await app.press("n")
        assert await app.press("escape") == closed

        assert f"inside step {step + 1}" in await app.press("d", "greater_than_sign")
        await app.pilot.press("space")
        await app.until(lambda: "inside step" not in app.text)


async def test_keys_that_come_before_the_recording_count():
    async with driving(setup_of(methods=["frequency"]), at=30) as app:
        slowly = await app.press("d") and await app.press("D") and await app.press("end")
        await app.press("d")
        for action in ("open_step", "next_values", "last_page"):
            getattr(app.stage, f"action_{action}")()
        assert await app.settle() == slowly


async def test_a_steered_step_into_a_wall_that_was_just_built():
    async with driving(setup_of(replace(ROOM, noise=0), ["frequency"])) as app:
        await app.press("e", "up", "number_sign", "e", "h", "up")
        text = await app.press("d")
        assert "a=north by hand" in text
        assert "hit a wall" in text
        assert "Q(i,a): 0 → -2" in await app.press("n")


async def test_a_method_that_does_not_sweep_says_so():
    async with driving(setup_of(methods=["q-learning"]), at=5) as app:
        assert "q-learning does no prioritized sweeping" in await app.press("d")
        assert "inside step 6" in await app.press("n")


@pytest.mark.parametrize("method", ["mbie:planner=moore-atkeson", "prospector", "pooled"])
@pytest.mark.parametrize("world", [ROOM, load_world("garnet:states=30")])
def test_every_page_is_reached_both_ways_and_fits_a_small_panel(world, method, interpreted):
    run = Run(world, method, 0, NEVER)
    run.advance(25)
    recording = record_step(run)
    pages = [Page.at(recording, "exploitation", 0)]
    while (page := pages[-1].turned(1))[1:] != pages[-1][1:]:
        assert page.turned(-1)[1:] == pages[-1][1:]
        assert Page.at(recording, *page.address)[1:] == page[1:]
        pages.append(page)
    assert len(pages) == 1 + sum(map(length, recording.traces))
    for page in pages[:40]:
        lines = Narrator(page, 36, palette_for(Look("none", ascii=True))).tell(13)
        assert len(lines) <= 13
        assert all(line.cell_len <= 36 and line.plain.isascii() for line in lines)


def test_the_inspector_has_counts_rewards_and_p_plus(interpreted):
    run = Run(Maze(Grid(("S.G",)), noise=0.5), "mbie", 0, NEVER)
    arrivals = [d.arrived for d in (run.steer(1) for _ in range(60)) if d.state == 1]
    truth = [run.world.mdp.outcomes(1, action) for action in range(4)]
    lines = draw_inspector(run.snapshot(True, 1), inspect_state(run, 1), 1, truth, (36, 10))
    [row] = [line.plain.split()[2:] for line in lines if line.plain.startswith("to E")]
    count, p = arrivals.count(2), arrivals.count(2) / len(arrivals)
    chances = p, wilson_upper_bound(p, len(arrivals), 1.96), 0.625
    assert row == [str(count), *(f"{round(100 * chance, 1):g}%" for chance in chances), "1000"]
    assert not any(re.search(r"\d/\d", line.plain) for line in lines)


@pytest.mark.parametrize("width", [32, 60])
def test_how_far_the_switch_is(width):
    told = tell_settling(Settling(0.0031, 0.0002, 600), False, width)
    assert re.search(r"0\.31%.*0\.02%", told)
    assert len(told) <= width
    assert "inf" not in tell_settling(Settling(float("inf"), 0.0002, 600), False, width)


@pytest.mark.parametrize(
    "row, words",
    [
        ("GS#", "hit a wall, reward -2"),
        ("GS", "hit the outer wall"),
        ("SG", "reached the goal, reward 1000"),
        ("GSF", "reached a lesser goal"),
        ("GSH", "fell into a pit"),
        ("GS~", "onto a penalty"),
        ("GS.", "no slip, reward -1"),
    ],
)
def test_the_story_names_what_a_step_met(row, words, interpreted):
    decision = Run(Maze(Grid((row,)), noise=0), "frequency", 0, NEVER).steer(1)
    line = tell_decision(decision, 58)
    assert words in line.plain
    assert line.cell_len <= 58
