"""Run the app, press some keys, and save its screen as screenshot.png beside this file.

python docs/screenshot.py
"""

import asyncio
from pathlib import Path

from mbrl_core.agents.methods import DEFAULT_METHODS, parse_method
from mbrl_core.run.curve import Schedule
from mbrl_core.worlds.opening import load_world
from tui.app.app import MazeApp
from tui.app.other_seeds import SEEDS
from tui.app.player import Player
from tui.app.setup import Setup
from tui.drawing.look import Look
from tui.pictures.glyphs import screenful
from tui.pictures.raster import to_png

SIZE, STEP, KEYS = (120, 35), 70_000, ("v", "p", "m", "m")


async def capture():
    maze, methods = load_world("paper"), tuple(map(parse_method, DEFAULT_METHODS))
    setup = Setup(maze, methods, 0, Schedule.for_world(maze), ("paper",))
    app = MazeApp(Player(setup, STEP, "paused"), Look())
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press(*KEYS)
        while not (others := app.session.other_seeds) or len(others.curves[-1]) < SEEDS:
            await asyncio.sleep(0.5)
        await pilot.pause(0.5)
        await app.session.settled.wait()
        return app.screen._compositor.render_strips()


if __name__ == "__main__":
    Path(__file__).with_suffix(".png").write_bytes(to_png(screenful(asyncio.run(capture()))))
