"""The transport controls, with no screen and no thread."""

import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from mbrl_core.agents.methods import DEFAULT_METHODS
from mbrl_core.errors import InputError
from mbrl_core.maze.load import load_maze
from mbrl_core.run.curve import Schedule
from mbrl_core.run.run import Run
from tests.app.driving import ROOM, setup_of
from tui.app import rescue
from tui.app.compiler import EVALUATING, Compiler
from tui.app.farewell import farewell
from tui.app.frame import Request
from tui.app.metronome import Metronome
from tui.app.player import Player
from tui.app.session import Session
from tui.app.worker import Worker


def finish(player):
    while player.work() is not None:
        pass
    return player.frame(Request(maps=(0,))).snapshots[0]


def same_run(snapshot, maze, schedule):
    run = Run(maze, "frequency", schedule=schedule)
    run.advance(snapshot.step)
    return snapshot.curve == tuple(run.curve) and (snapshot.maps.q == run.q_values()).all()


def test_an_edit_and_its_undoing_both_give_the_run_of_that_maze():
    setup = setup_of()
    player = Player(setup, at=100, mode="paused")
    finish(player)
    player.edit((2, 2), "#")
    player.jump(6000)
    assert same_run(finish(player), player.setup.world, setup.schedule)
    assert not same_run(finish(player), ROOM, setup.schedule)
    player.undo()
    assert finish(player).step == 6000
    assert same_run(finish(player), ROOM, setup.schedule)
    assert player.setup == setup
    with pytest.raises(InputError, match="no edit"):
        player.undo()


def test_it_plays_on_while_compiling_and_each_method_joins_when_it_is_ready(monkeypatch):
    lacking = set()
    monkeypatch.setattr(Compiler, "prepare", lambda *arguments: None)
    monkeypatch.setattr(Compiler, "lacking", lacking)
    setup = setup_of(methods=["mbie", "frequency"], every=10)
    mbie, frequency = (method.key for method in setup.methods)
    player = Player(setup, mode="paused")
    lacking |= {EVALUATING, mbie, frequency}
    player.compile(shown=1)
    player.steer(1, 2)
    player.jump(25)

    def progress():
        finish(player)
        return [(one.step, len(one.curve)) for one in player.frame(Request()).snapshots]

    assert progress() == [(0, 0), (25, 0)]
    rehearsed = player.frame(Request()).snapshots[1]
    lacking -= {EVALUATING, frequency}
    assert progress() == [(0, 0), (25, 2)]
    assert player.frame(Request()).snapshots[1].trail == rehearsed.trail
    lacking.clear()
    assert progress() == [(25, 2), (25, 2)]
    assert not player.status().compiling


@pytest.mark.parametrize("world", ["tiny", "lure", "paper", "riverswim", "deepsea:size=20"])
def test_the_first_speed_moves_the_curves_in_3_s_and_ends_in_about_two_minutes(world):
    schedule = setup_of(world).schedule
    speed = Metronome(schedule).speed
    assert schedule.every / speed <= 3
    assert 45 <= schedule.steps / speed <= 150


def test_the_next_event_is_the_shown_methods():
    for shown, name in enumerate(methods := ["frequency", "q-learning"]):
        player, run = Player(setup_of(methods=methods), mode="paused"), Run(ROOM, name)
        run.advance(500)
        player.next_event(shown)
        assert finish(player).step == run.events()[0].step
        assert name in player.news


def test_saving_over_the_file_that_was_opened_leaves_the_original_unsaved():
    player = Player(setup_of(), mode="paused")
    player.edit((0, 0), "~")
    assert player.edited
    player.saved(player.setup.world, Path("room.txt"))
    assert not player.edited
    player.undo()
    assert player.edited
    assert player.setup.source == ()


def test_the_metronome_keeps_its_speed_and_builds_no_backlog(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("tui.app.metronome.monotonic", lambda: now[0])
    metronome, steps = Metronome(Schedule(2000, 50)), 0
    for _ in range(301):
        now[0] += 0.01
        steps += metronome.take(most=5)
    assert steps == 3 * metronome.speed
    now[0] += 60
    assert [metronome.take(most=5), metronome.take(most=5)] == [5, 0]


def test_a_fault_in_learning_reaches_the_next_job():
    player = Player(setup_of())
    player.work = lambda: 1 / 0
    worker = Worker(player)
    worker.start()
    with pytest.raises(ZeroDivisionError):
        while True:
            worker.send(Player.status).result(timeout=60)
    worker.stop()


def test_the_command_names_only_what_is_not_the_default():
    assert (
        setup_of("paper", DEFAULT_METHODS).command(7) == "mbrl watch paper --seed 0 --at 7 --paused"
    )
    odd = replace(setup_of(methods=["max-random:p_max=0.3"], every=7), source=("it's $HOME.txt",))
    assert shlex.split(odd.command(0))[2:7] == [
        *("it's $HOME.txt", "-m", "max-random:p_max=0.3", "--every", "7")
    ]


def test_quitting_keeps_edits_and_prints_the_way_back(capsys, monkeypatch):
    monkeypatch.setattr("os.isatty", lambda descriptor: True)
    player = Player(setup_of(), at=900, mode="paused")
    finish(player)
    player.edit((0, 0), "H")
    farewell(Session(player))
    out, err = capsys.readouterr()
    words = shlex.split(out)
    assert f"Your unsaved maze is in {words[2]}" in err
    assert load_maze(words[2]) == player.setup.world
    assert words[-7:] == ["--steps", "500", "--seed", "0", "--at", "900", "--paused"]
    assert rescue.untold() == []


def test_after_a_dropped_line_the_next_launch_tells_where_the_edits_are(monkeypatch):
    monkeypatch.setattr("os.isatty", lambda descriptor: False)
    player = Player(setup_of(), mode="paused")
    player.edit((0, 0), "H")
    farewell(Session(player))
    (kept,) = rescue.untold()
    assert str(kept) in Session(Player(setup_of())).notice
    kept.unlink()
    assert Session(Player(setup_of())).notice == ""


def test_a_kept_maze_stays_in_its_folder_and_replaces_nothing(state_directory):
    maze = replace(ROOM, name="../../etc/x")
    first = rescue.keep(maze)
    assert first.parent == state_directory
    assert rescue.keep(maze) == first
    first.write_text("changed by hand")
    assert load_maze(rescue.keep(maze)) == maze
    assert first.read_text() == "changed by hand"
    rescue.keep(maze).write_text("changed too")
    assert rescue.keep(maze).stem == f"{first.stem}-3"


def test_a_maze_that_cannot_be_kept_is_printed(state_directory, capsys):
    state_directory.parent.write_text("a file in the way")
    player = Player(setup_of(), mode="paused")
    player.edit((0, 0), "H")
    farewell(Session(player))
    assert "H...G" in capsys.readouterr().err


@pytest.mark.parametrize("pauses_first", [True, False])
def test_a_step_back_after_playing_a_slow_world_replays_little(monkeypatch, pauses_first):
    monkeypatch.setattr("mbrl_core.run.timeline.QUICK", 0)
    monkeypatch.setattr("mbrl_core.run.timeline.LEARNING_PER_CHECKPOINT", 10**9)
    setup = replace(setup_of(), schedule=Schedule(10**9, 10**5))
    player = Player(setup, mode="fast")
    while player.position < 50_000:
        player.work()
    began, replayed, advance = player.position, [], Run.advance
    monkeypatch.setattr(Run, "advance", lambda run, n: (replayed.append(n), advance(run, n)))
    if pauses_first:
        player.set_mode("paused")
        finish(player)
    player.step(-1)
    snapshot = finish(player)
    assert began <= snapshot.step < began + 256
    assert sum(replayed) <= 2 * 256 * len(setup.methods)
    assert same_run(snapshot, setup.world, setup.schedule)
