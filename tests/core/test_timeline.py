import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mbrl_core import METHODS as METHODS_OF_ALL_KINDS
from mbrl_core import InputError, Run, Schedule, Timeline, generate_maze, load_maze, read_maze
from mbrl_core.maze.edit import edit_maze
from mbrl_core.run import memory
from mbrl_core.run.checkpoints import MOST, Checkpoints

MAZE = read_maze("\n".join(["S.......", *["..~..~.."] * 6, ".......G"]))
METHODS = ["max-random", "mbie"]
SCHEDULE = Schedule(20_000, 1000)


def moment(timeline):
    return timeline.snapshots(), [run.q_values().tobytes() for run in timeline.runs]


def straight_to(step, maze=MAZE):
    timeline = Timeline(maze, METHODS, 1, SCHEDULE)
    timeline.advance(step)
    return timeline


def pit_under_the_agent(timeline):
    cell = MAZE.cell(timeline.snapshots()[0].agent)
    return edit_maze(timeline.world, timeline.step, cell, "H")


@settings(max_examples=10)
@given(st.lists(st.integers(0, 20_000), min_size=2, max_size=5))
def test_any_series_of_jumps_ends_where_going_straight_does(targets):
    timeline = straight_to(0)
    for target in targets:
        while not timeline.seek(target, limit=3000):
            pass
    assert moment(timeline) == moment(straight_to(targets[-1]))


@pytest.mark.parametrize("move", [Timeline.seek, Timeline.advance])
def test_stepping_back_far_into_a_run_replays_little(monkeypatch, move):
    monkeypatch.setattr("mbrl_core.run.timeline.QUICK", 0)
    timeline = Timeline(load_maze("tiny"), ["frequency"], 0, Schedule(10**7, 10**6))
    move(timeline, 2_000_000)
    replayed, advance = [], Run.advance
    monkeypatch.setattr(Run, "advance", lambda run, n: (replayed.append(n), advance(run, n)))
    timeline.seek(1_999_999)
    assert 0 < sum(replayed) <= 256


def test_an_earlier_run_is_a_copy_that_leaves_the_timeline_alone():
    timeline = straight_to(300)
    assert timeline.run_at(1, 120).snapshot() == straight_to(120).snapshots()[1]
    assert moment(timeline) == moment(straight_to(300))
    with pytest.raises(InputError, match="the step"):
        timeline.run_at(0, 300)


def test_one_method_needs_no_list():
    assert [method.name for method in Timeline(MAZE, "mbie").methods] == ["mbie"]


def test_checkpoints_are_bounded_and_thin_out_into_the_past():
    checkpoints, runs = Checkpoints(), straight_to(0).runs
    for step in range(1, 1001):
        checkpoints.save(step, runs)
    assert len(checkpoints) == MOST
    for back in (1, 10, 100, 400):
        assert checkpoints.latest(1000 - back) >= 1000 - 2.5 * back


def test_seeking_events_stops_on_each_in_turn():
    timeline, stops = straight_to(0), []
    while timeline.step < 20_000:
        if event := timeline.seek_event(5000):
            assert timeline.step == event.step
            stops.append(event.step)
    assert stops == sorted({event.step for run in timeline.runs for event in run.events()})
    assert timeline.runs[1].switch_step in stops


@pytest.mark.parametrize("step", [1000, 5011])
def test_an_edit_replays_as_a_later_grid_and_can_be_undone(step):
    timeline = straight_to(step)
    edited = pit_under_the_agent(timeline)
    timeline.edit(edited)
    assert moment(timeline) == moment(straight_to(step, edited))
    timeline.seek(12_000)
    assert moment(timeline) == moment(straight_to(12_000, edited))
    timeline.edit(MAZE)
    assert moment(timeline) == moment(straight_to(12_000))


def test_an_edit_in_the_past_discards_the_future_that_was_saved():
    timeline = straight_to(0)
    timeline.seek(15_000)
    timeline.seek(3000)
    timeline.edit(edited := pit_under_the_agent(timeline))
    timeline.seek(15_000)
    assert moment(timeline) == moment(straight_to(15_000, edited))


def test_steering_is_learned_from_and_replayed():
    timeline = straight_to(5)
    for action in (1, 1, 2):
        timeline.steer(1, action)
        assert timeline.runs[1].snapshot().decision.action == action
    timeline.seek(9000)
    steered, free = moment(timeline), moment(straight_to(9000))
    assert [snapshot.steered for snapshot in steered[0]] == [False, True]
    assert [a == b for a, b in zip(steered[1], free[1], strict=True)] == [True, False]
    timeline.seek(2)
    assert not timeline.snapshots()[1].steered
    timeline.advance(8998)
    assert moment(timeline) == steered


def test_an_edit_that_changes_the_measure_changes_the_whole_curve():
    timeline = straight_to(2500)
    timeline.edit(edited := edit_maze(MAZE, 2500, (0, 1), "F"))
    assert timeline.snapshots()[0].measure == "value"
    assert (
        timeline.runs[0].curve[0].value == straight_to(1000, edited).runs[0].curve[0].value < 1000
    )


def test_a_checkpoint_of_a_large_maze_holds_only_what_was_visited():
    run = Run(generate_maze(300, 300, 0), "pooled")
    run.advance(500)
    checkpoints = Checkpoints()
    checkpoints.save(500, [run])
    assert checkpoints.nbytes < memory.run_bytes(run.world, run.method) / 5
    (twin,) = checkpoints.load(500)
    for each in (run, twin):
        each.advance(2000)
    assert np.array_equal(twin.q_values(), run.q_values())


@pytest.mark.parametrize("method", METHODS_OF_ALL_KINDS)
def test_every_method_comes_out_of_a_checkpoint_as_it_went_in(method, monkeypatch, interpreted):
    monkeypatch.setattr("mbrl_core.run.checkpoints.FEWEST_TO_PACK", 4000)
    run, checkpoints = Run(load_maze("paper"), method), Checkpoints()
    run.advance(2)
    checkpoints.save(2, [run])
    arrays = [memory.leaves(each.state, np.ndarray) for each in (run, *checkpoints.load(2))]
    assert all(ours.tobytes() == theirs.tobytes() for ours, theirs in zip(*arrays, strict=True))


@pytest.mark.parametrize("kept", [0, 2])
def test_checkpoints_keep_to_their_share_of_the_memory(monkeypatch, kept):
    runs, checkpoints = [Run(load_maze("paper"), "frequency")], Checkpoints()
    checkpoints.save(1, runs)
    size = checkpoints.nbytes
    monkeypatch.setattr("mbrl_core.run.checkpoints.memory_limit", lambda: 8 * size * (kept + 0.5))
    checkpoints = Checkpoints()
    for step in range(1, 9):
        checkpoints.save(step, runs)
    assert len(checkpoints) == kept


def test_methods_that_cannot_fit_are_refused_before_they_start(monkeypatch):
    monkeypatch.setattr(memory, "memory_limit", lambda: 2**20)
    Timeline(load_maze("paper"), ["q-learning"])
    with pytest.raises(InputError, match="fewer methods"):
        Timeline(load_maze("paper"), ["pooled", "mbie"])
