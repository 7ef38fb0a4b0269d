"""Every key of the main screen, pressed as a user would."""

import re
from dataclasses import replace

from PIL import Image
from textual.events import MouseDown, MouseMove, MouseScrollUp, MouseUp

from mbrl_core.maze.load import load_maze
from mbrl_core.run.run import Run
from tests.app.driving import ROOM, driving, setup_of
from tui.app import keys
from tui.drawing.look import Look
from tui.drawing.scenes.overlays import OVERLAYS


async def test_stepping_tells_what_the_same_run_does_headless():
    run = Run(ROOM, "frequency")
    run.advance(2)
    decision = run.explain_step()
    async with driving() as app:
        assert re.search(r"step 0 +paused", app.text)
        third = await app.press("n", "n", "n")
        assert "step 3 " in third
        assert decision.why in third
        assert f"reward {decision.reward:g}" in third
        assert await app.press("n", "b") == third
        assert "step 0 " in await app.press("r", "b")


async def test_playing_speed_and_fast_forward():
    async with driving(setup_of(steps=300)) as app:
        assert "20/s" in await app.press("plus", "equals_sign")
        assert "10/s" in await app.press("minus")
        await app.pilot.press("space")
        await app.until(lambda: app.step > 1 and "playing" in app.text)
        assert "paused" in await app.press("space")

        assert "step budget" in await app.press("r", "f")
        assert app.step == 300
        await app.pilot.press("f")
        await app.until(lambda: app.step > 300 and " fast " in app.text.splitlines()[0])
        await app.pilot.press("f")
        await app.until(lambda: "playing" in app.text)


async def test_going_to_an_event_and_to_a_step():
    run = Run(ROOM, "frequency")
    run.advance(500)
    async with driving(setup_of(methods=["frequency"])) as app:
        assert "frequency first reached G" in await app.press("N")
        assert app.step == run.events()[0].step
        await app.pilot.press("j", "5", "0", "0", "enter")
        await app.until(lambda: app.step == 500)
        assert app.session.frame.snapshots[0].curve == tuple(run.curve)


async def test_the_search_for_an_event_ends_though_there_is_none():
    async with driving(setup_of(methods=["frequency"], steps=400), at=399) as app:
        for end in (400, 800):
            assert "no further event" in await app.press("N")
            assert app.step == end


async def test_overlays_routes_and_methods():
    async with driving(at=200) as app:
        plain = app.text
        assert "value · reward expected from here" in await app.press("v")
        assert await app.press("v") == plain
        for key, overlay in zip("123456", OVERLAYS, strict=True):
            text = await app.press(key)
            assert overlay.meaning in text
            assert ("has no upper bounds" in text) == (overlay.name == "optimism")
            assert "solving" not in text
        assert "greedy" in await app.press("p")
        assert "mbie" in (await app.press("m")).splitlines()[0]
        assert "frequency  seed" in (await app.press("M")).splitlines()[0]

        race = await app.press("6", "a")
        assert "2 of 2 methods" in race
        assert race.count("@") == 2 + race.count("@ agent")
        assert "@" not in await app.press("t")


async def test_zoom_pan_and_inspect_on_a_small_screen():
    async with driving(setup_of("paper"), size=(80, 24)) as app:
        maze = app.stage.world
        whole = app.text
        assert maze.viewport.is_whole
        await app.press("z", "z", "z", "x")
        assert maze.viewport.scale == 2
        assert "G→" in app.text

        top, left = maze.viewport.origin
        await app.press("up", "right")
        assert maze.viewport.origin[0] < top
        assert maze.viewport.origin[1] > left
        assert await app.press("0") == whole

        text = await app.press("i", "shift+up", "shift+right", "down", "left")
        assert "cursor at 41,8" in text
        assert "cursor" not in await app.press("escape")


async def test_the_maze_follows_the_agent():
    async with driving(setup_of("paper", every=5000), size=(80, 24)) as app:
        await app.press("z", "z", "z", "z")
        for step in (300, 900):
            app.session.command(lambda player, step=step: player.jump(step))
            await app.settle()
            assert app.stage.world.viewport.shows(divmod(app.session.frame.snapshots[0].agent, 50))


async def test_the_mouse_inspects_pans_zooms_and_paints():
    async with driving(size=(80, 24)) as app:
        await app.pilot.click(offset=app.offset_of((1, 2)))
        assert "cursor at 1,2 · penalty" in await app.settle()

        await app.press("e")
        await app.pilot.click(offset=app.offset_of((0, 1)))
        await app.pilot.click(offset=app.offset_of((1, 3)), button=3)
        await app.settle()
        assert app.grid.rows == (".#..G", ".#~..", "S....")

        await app.press("e")
        maze, scale = app.stage.world, app.stage.world.viewport.scale
        x, y = app.offset_of((1, 0))
        app.mouse(MouseScrollUp, x, y)
        await app.until(lambda: maze.viewport.scale > scale)
        left = maze.viewport.origin[1]
        app.mouse(MouseDown, x + 3, y)
        app.mouse(MouseMove, x, y, across=-3)
        app.mouse(MouseUp, x, y)
        await app.until(lambda: maze.viewport.origin[1] == left + 3)
        assert app.stage.view.cursor is None


async def test_editing_undoing_and_saving(tmp_path):
    async with driving(at=40) as app:
        assert "Press e to edit" in await app.press("#")
        await app.press("e")
        app.stage.view.cursor = (0, 0)
        await app.press("H", "right", "F", "right", "~", "right", "#", "down", ".", "down", "G")
        await app.press("left", "S")
        assert app.grid.rows == ("HF~#G", ".#~..", "..SG.")
        assert "would remove the start" in await app.press("#")
        assert "room*" in app.text
        assert "recover" in app.text

        await app.press("u", "b")
        assert app.grid == ROOM.grid
        await app.press("n", "w", "enter")
        await app.until(lambda: "Saved as" in app.text and "room*" not in app.text)
        saved = load_maze(tmp_path / "room-edited.txt")
        assert [(step, grid.rows) for step, grid in saved.changes] == [
            (40, ("HF~#G", ".#~..", "S..G."))
        ]
        await app.press("e", "T", "enter")
        await app.press("w")
        await app.until(lambda: "Save the world" in app.text)
        assert "tiny.txt" in app.text


async def test_a_tilde_that_names_no_user_is_part_of_a_files_name(tmp_path):
    async with driving(replace(setup_of(), source=("~old.txt",))) as app:
        await app.press("w", "~", "a", "enter")
        await app.until(lambda: "Saved as ~a" in app.text)
        assert load_maze(tmp_path / "~a") == ROOM


async def test_opening_another_maze_keeps_unsaved_edits(state_directory):
    async with driving() as app:
        await app.press("e", "right", "~", "e", "o", *"tiny", "enter")
        await app.until(lambda: "7x7" in app.text)
        (kept,) = state_directory.glob("*.txt")
        assert load_maze(kept).grid.rows[2] == "S~..."
        assert "Your unsaved maze is in" in app.text
        assert app.session.setup.source == ("tiny",)


async def test_each_dialog_opens_and_leaves_the_run_as_it_was():
    async with driving(at=5) as app:
        before = app.text
        for key, name in {"?": "Help", "o": "Open", "g": "Generate", "s": "Setup"}.items():
            await app.pilot.press(key)
            assert type(app.app.screen).__name__.startswith(name)
            assert await app.press("escape") == before

        await app.pilot.press("g", "enter")
        await app.until(lambda: not app.session.setup.source)


async def test_compare_opens_on_the_present_setup():
    async with driving(setup_of(steps=20)) as app:
        await app.pilot.press("c")
        screen, setup = app.app.screen, app.session.setup
        assert screen.compares(setup)
        await app.pilot.press("escape", "c")
        assert app.app.screen is screen
        await app.pilot.press("escape")
        app.session.load(lambda setup: replace(setup, seed=1))
        await app.pilot.press("c")
        await app.until(lambda: "seeds 1 to 20" in app.text)
        assert not screen.is_running


async def test_q_and_ctrl_c_quit():
    for key in ("q", "ctrl+c"):
        async with driving() as app:
            await app.pilot.press(key)
            await app.until(lambda app=app: app.app.return_code == 0)


async def test_any_size_in_any_view_and_names_stay_text():
    hostile = replace(ROOM, name="[b]\x1b[2J")
    async with driving(setup_of(hostile), at=50, look=Look("none", ascii=True)) as app:
        assert r"[b]\x1b[2J" in app.text
        for key, size in zip(
            "viatpe", [(1, 1), (9, 4), (30, 8), (200, 5), (60, 20), (80, 24)], strict=True
        ):
            await app.pilot.resize_terminal(*size)
            await app.press(key)
        assert re.search(r"step 50 +paused", app.text)
        assert "[" in app.text.partition("\n")[2]


async def test_a_failing_agent_shows_its_traceback_and_stops_no_other(tmp_path):
    (tmp_path / "clumsy.py").write_text(
        "import numpy\n"
        "class Clumsy:\n"
        "    def __init__(self, states, actions, discount, seed):\n"
        "        self.q = numpy.zeros((states, actions))\n"
        "    def act(self, state): raise RuntimeError('tripped')\n"
        "    def observe(self, *transition): pass\n"
        "    def q_values(self): return self.q\n"
    )
    async with driving(setup_of(methods=["clumsy.py:Clumsy", "frequency"]), at=30) as app:
        assert "failed: RuntimeError: tripped" in app.text
        assert app.session.frame.snapshots[1].step == 30


def test_no_key_has_two_meanings():
    bound = [key for group in keys.SECTIONS.values() for one in group for key in one.key.split(",")]
    assert len(bound) == len(set(bound))


async def test_capital_p_saves_the_screen():
    async with driving() as app:
        await app.press("n", "P")
        await app.until(lambda: "Saved the screen" in app.text)
        assert Image.open("room-1.png").size == (12 * app.app.size.width, 24 * app.app.size.height)
