"""The app without a terminal, and a way to press its keys and read its screen."""

import asyncio
from contextlib import asynccontextmanager

from mbrl_core.agents.methods import parse_method
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.maze import Maze
from mbrl_core.run.curve import Schedule
from mbrl_core.worlds.opening import load_world
from tui.app.app import MazeApp
from tui.app.player import Player
from tui.app.setup import Setup
from tui.drawing.look import Look

TIMEOUT = 120
ROOM = Maze(Grid(("....G", ".#~#.", "S....")), name="room")


def setup_of(maze=ROOM, methods=("frequency", "mbie"), seed=0, steps=None, every=None):
    source = (maze,) if isinstance(maze, str) else ("room.txt",)
    maze = load_world(maze) if isinstance(maze, str) else maze
    schedule = Schedule.for_world(maze, steps, every)
    return Setup(maze, tuple(map(parse_method, methods)), seed, schedule, source)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app, self.session = pilot, pilot.app, pilot.app.session
        self.stage = pilot.app.screen.stage

    @property
    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    @property
    def step(self):
        return self.session.frame.status.step

    @property
    def grid(self):
        return self.session.frame.snapshots[0].world.grid

    async def press(self, *keys):
        """Press keys that leave the app at rest, and return what it then shows."""
        await self.pilot.press(*keys)
        return await self.settle()

    async def settle(self):
        await asyncio.wait_for(self.session.settled.wait(), TIMEOUT)
        await self.pilot.pause(0)
        await asyncio.wait_for(self.session.settled.wait(), TIMEOUT)
        return self.text

    async def until(self, condition):
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                await asyncio.sleep(0.005)

    def mouse(self, event, x, y, across=0):
        """The pilot has no wheel and cannot drag."""
        self.app.post_message(event(None, x, y, across, 0, 1, False, False, False, x, y))

    def offset_of(self, cell):
        """Where on the screen a cell is drawn."""
        y, x = self.stage.world.viewport.middle(cell)
        return tuple(self.stage.world.content_region.offset + (x, y))  # noqa: RUF005


@asynccontextmanager
async def driving(setup=None, size=(120, 35), at=0, look=None):
    """The app, paused at step `at`."""
    app = MazeApp(Player(setup or setup_of(), at, "paused"), look or Look())
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
