import pytest

from mbrl_core import InputError, Point, Schedule, load_maze, read_maze, steps_to
from mbrl_core.run.curve import steps_to_recover


def steps_tested(schedule, until):
    step, steps = 0, []
    while (step := schedule.next_evaluation(step)) <= until:
        steps.append(step)
    return steps


def test_the_schedule_is_the_papers_on_its_maze_and_shrinks_with_the_maze():
    assert Schedule.for_world(load_maze("paper")) == Schedule(100_000, 2000)
    assert Schedule.for_world(load_maze("tiny")).every <= 50


def test_the_last_step_of_the_budget_is_tested():
    assert steps_tested(Schedule(25, 10), 40) == [10, 20, 25, 30, 40]


def test_a_curve_stays_short_over_100_million_steps():
    assert len(steps_tested(Schedule(2000, 40), 10**8)) < 4000


def test_an_empty_budget_is_refused():
    with pytest.raises(InputError, match="every must be a whole number from 1"):
        Schedule(10, 0)


def test_levels_hold_for_a_negative_optimum_and_are_not_clipped():
    curve = [Point(1, -120, -100), Point(2, -104, -100), Point(3, -99, -100)]
    assert [steps_to(curve, level) for level in (0.95, 0.99, 1.02)] == [2, 3, None]
    assert curve[2].share == pytest.approx(1.01)


def test_a_recovery_must_come_before_the_next_change():
    maze = read_maze("S.G\n...\n--- step 10\nS#G\n...\n--- step 30\nS.G\n...")
    curve = [Point(step, score, 100) for step, score in [(5, 99), (20, 50), (30, 50), (45, 96)]]
    assert steps_to_recover(curve, maze) == [None, 15]
