"""Worlds that are not mazes, huge mazes, settings, steering and other seeds."""

import pickle
import re
import shlex
from dataclasses import replace

import numba
import pytest

from mbrl_core.agents.methods import DEFAULT_METHODS
from mbrl_core.errors import InputError
from mbrl_core.maze.generate import generate_maze
from mbrl_core.maze.load import load_maze
from mbrl_core.run.run import Run
from mbrl_core.worlds.opening import load_world
from tests.app.driving import ROOM, driving, setup_of
from tui.app.setup import Steer, parse_steering
from tui.drawing.scenes.board import board_of


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("riverswim", (".SS...",)),
        ("sixarms", ("...", " S ", "...")),
        ("garnet:states=12", ("S.........", "..        ")),
        ("gym:FrozenLake-v1", ("S...", ".H.H", "...H", "H..G")),
    ],
)
def test_a_world_lies_in_its_natural_shape_or_in_numbered_rows(name, rows):
    board = board_of(load_world(name))
    assert board.grid.rows == rows
    assert all(board.state(board.cell(state)) == state for state in range(board.world.n_states))


def test_hundreds_of_starts_do_not_hide_the_states():
    board = board_of(load_world("gym:Taxi-v4"))
    assert (board.shape, board.grid.find("S")) == ((20, 25), [])


async def test_every_view_of_a_world_that_is_no_maze():
    run = Run(load_world("riverswim"), "frequency")
    run.advance(300)
    async with driving(setup_of("riverswim", ["frequency"]), size=(160, 50), at=300) as app:
        assert re.search(r"regret +usual +now", app.text)
        assert re.search(rf"frequency +{run.curve[-1].regret / 1000:.0f}K", app.text)
        assert "value, % of optimal" in app.text
        for key in "123456pa0tzx":
            await app.press(key)
        assert "cursor at 5" in await app.press("i", "shift+right")
        assert "only a maze can be edited" in await app.press("e")
        assert re.search(r"(left|right) from \d .*: to \d, reward", await app.press("n"))

        await app.pilot.press("o", *"tiny", "enter")
        await app.until(lambda: "tiny" in app.text.splitlines()[0])
        assert app.stage.view.cursor is None


def test_the_usual_methods_follow_the_world_and_a_directed_one_is_shown():
    maze = setup_of("paper", DEFAULT_METHODS)
    assert maze.methods[maze.first_shown].name == "frequency"
    river = maze.with_world(load_world("riverswim"), ["riverswim"])
    assert river.methods != maze.methods
    assert river.command(0) == "mbrl watch riverswim --seed 0 --at 0 --paused"
    assert setup_of(methods=["max-random", "mbie"]).first_shown == 0


async def test_a_huge_maze_opens_on_its_known_part():
    async with driving(setup_of(generate_maze(200, 200, seed=0), ["frequency"]), (80, 24)) as app:
        assert app.stage.world.viewport.scale == 2
        assert "0: the whole maze" in app.text
        await app.press("0")
        assert app.stage.world.viewport.is_whole


async def test_settings_restart_the_runs_and_reach_the_command_or_the_kept_file(state_directory):
    async with driving(at=20) as app:
        assert "noise 10%" in app.text
        await app.pilot.press("E", "0", "enter")
        await app.until(lambda: "noise 0%" in app.text)
        assert (app.step, app.session.setup.world) == (0, replace(ROOM, noise=0))
        assert "--noise=0" in app.session.setup.source

        await app.press("e", "right", "~", "e")
        await app.pilot.press("E", "5", "percent_sign", "enter")
        await app.until(lambda: "noise 5%" in app.text)
        await app.pilot.press("g", "enter")
        await app.until(lambda: "Your unsaved maze is in" in app.text)
    (kept,) = map(load_maze, state_directory.glob("*.txt"))
    assert (kept.noise, kept.grid.rows[2]) == (0.05, "S~...")


async def test_steering_is_learned_from_replayed_marked_and_undone():
    still = replace(ROOM, noise=0)
    async with driving(setup_of(still)) as app:
        steered = await app.press("h", "up", "up", "right")
        shown, other = app.session.frame.snapshots
        assert (shown.agent, shown.steered, other.steered) == (1, True, False)
        assert shown.maps.q[10].tolist() == [-1, 0, 0, 0]
        assert "steered" in steered.splitlines()[0]
        assert await app.press("b", "b", "n", "n") == steered
        assert re.search(r"frequency +yes", await app.press("m"))
        assert "frequency steered" in await app.press("a")
        await app.press("a", "M")

        words = shlex.split(app.session.setup.command(3))
        assert words[words.index("--steer") + 1] == "1@0:0,0,1"
        assert parse_steering(["1@0:0,0,1"]) == app.session.setup.steering
        await app.press("u", "u", "down")
        assert app.session.setup.steering == (Steer(0, 0, 0), Steer(0, 1, 2))
        assert app.session.frame.snapshots[0].agent == 10


async def test_actions_without_directions_are_chosen_from_a_list():
    async with driving(setup_of("garnet:states=9,actions=2", ["frequency"])) as app:
        assert "act 1" in await app.press("h", "right")
        await app.press("up")
        assert app.session.frame.snapshots[0].decision.action == 1


@pytest.mark.parametrize("text", ["1@0", "0@0:1", "3@0:1", "1@0:4", "1@-1:0"])
def test_steering_that_cannot_be_is_refused(text):
    with pytest.raises(InputError, match="steering"):
        replace(setup_of(), steering=parse_steering([text]))


@pytest.mark.parametrize("world", [ROOM, "riverswim"])
def test_a_world_that_is_sent_to_another_process_needs_no_compiling_there(world):
    """Compiled code is kept by its arguments' types, and being writeable is part of those."""
    setup = setup_of(world)
    here = Run(setup.world, "frequency")
    there = Run(pickle.loads(pickle.dumps(setup.world)), "frequency")
    for ours, theirs in zip(
        (here._symbols, *here._mdp), (there._symbols, *there._mdp), strict=True
    ):
        assert numba.typeof(ours) == numba.typeof(theirs)


async def test_other_seeds_give_each_method_its_usual_result(monkeypatch):
    monkeypatch.setattr("tui.app.other_seeds.SEEDS", 2)
    monkeypatch.setattr("tui.app.other_seeds._SETTLING", 0)
    runs = [Run(ROOM, "frequency", seed) for seed in (6, 7)]
    for run in runs:
        run.advance(run.schedule.steps)
    async with driving(setup_of(methods=["frequency"], seed=5)) as app:
        await app.until(lambda: "usual: mean of 2 other seeds" in app.text)
        assert app.session.other_seeds.curves == [tuple(run.curve for run in runs)]
