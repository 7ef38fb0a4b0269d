"""Summaries, tables and mean curves of runs that are made up, so that the answers are known."""

from dataclasses import replace

import pytest

from mbrl_core import (
    Point,
    Results,
    RunResult,
    Schedule,
    read_maze,
    summarise,
    summarise_overall,
    world_from_arrays,
)
from mbrl_core.experiment.report.entries import amount
from mbrl_core.experiment.report.estimates import Estimate
from mbrl_core.experiment.report.mean_curves import panel_of
from mbrl_core.experiment.report.regret_unit import regret_units
from mbrl_core.experiment.report.sections import notes, sections
from mbrl_core.experiment.results import MethodRecord, Problem, Program
from mbrl_core.maze.maze import Change


def results_of(scores_by_maze, every=(10, 10)):
    """One method's runs, from each run's scores. The optimum is 100, and so is the best total."""
    problems, runs = [], []
    for place, scores in enumerate(scores_by_maze):
        schedule = Schedule(every[place] * len(scores[0]), every[place])
        problems.append(Problem(f"m{place}", read_maze(f"S{'.' * place}G"), schedule, "score"))
        for seed, row in enumerate(scores):
            curve = tuple(
                Point(every[place] * k, score, 100, reward=seed, regret=100 - seed)
                for k, score in enumerate(row, 1)
            )
            runs.append(RunResult(f"m{place}", "a", seed, 100, curve, (), seed, None))
    return Results(tuple(problems), {"a": MethodRecord("a:")}, 0, Program("", ""), tuple(runs))


def cells(table):
    return dict(zip(table.headings, map(str, table.rows[0][1]), strict=True))


def changing(results, steps):
    (problem,) = results.problems
    world = replace(problem.world, changes=tuple(Change(s, problem.world.grid) for s in steps))
    return replace(results, problems=(replace(problem, world=world),))


def test_a_summary_by_hand():
    (one,) = summarise(results_of([[(95, 99, 90), (0, 96, 96), (0, 0, 93)]]))
    figures = [(a.reached, a.lost, a.steps_if_reached, a.steps.mean) for a in one.levels.values()]
    assert figures == [(2, 1, 15, 20), (1, 1, 20, pytest.approx(80 / 3)), (0, 0, None, 30)]
    assert (one.best_score, one.best_score_sd, one.reward.mean, one.regret.mean) == (96, 3, 1, 99)
    assert one.final_share.mean == pytest.approx(0.93)
    assert one.final_share.low is None  # Three runs are too few.


def test_the_first_table_counts_misses_and_the_second_shows_what_was_lost():
    first, second, *_ = sections(results_of([[(99, 0, 0)] + [(0, 0, 0)] * 4]))[0].tables
    assert cells(first)["95%"].startswith("26.0 ")
    assert cells(second)["99%"] == "1 (1 lost)"


def test_five_misses_do_not_claim_that_every_run_misses():
    steps = summarise(results_of([[(0, 0, 0)] * 5]))[0].levels[0.95].steps
    chance_not_ruled_out = 1 - 0.025 ** (1 / 5)
    assert (steps.low, steps.high) == pytest.approx((30 - 20 * chance_not_ruled_out, 30), abs=0.5)


def test_over_several_mazes_a_seed_counts_once_it_has_met_them_all():
    (one,) = summarise_overall(results_of([[(100,) * 3, (0,) * 3], [(0, 100, 100)]]))
    assert (one.runs, one.levels[0.95].steps.mean, one.regret.mean) == (2, 15, 100)


def test_a_world_counts_once_under_any_number_of_names():
    results = results_of([[(99,)], [(0,)]])
    first, second = results.problems
    again = replace(first, label="again", world=replace(first.world, name="other"))
    assert replace(results, problems=(first, again, second)).distinct_problems() == [first, second]


def overall_regret(bandits, lost):
    """Of a run that loses `lost` in 20,000 steps of each bandit, given by what its arms pay."""
    problems, runs, steps = [], [], 20_000
    for name, pays in zip("ab", bandits, strict=True):
        world = world_from_arrays([[[1], [1]]], [pays], discount=0.5 + len(runs) / 10)
        problems.append(Problem(name, world, Schedule(steps, steps), "score"))
        reward = steps * max(pays) - lost
        curve = (Point(steps, 1, 1, reward=reward, regret=lost),)
        runs.append(RunResult(name, "m", 0, 1, curve, (), reward, None))
    results = Results(tuple(problems), {"m": MethodRecord("m:")}, 0, Program("", ""), tuple(runs))
    share = summarise_overall(results)[0].regret_share.mean
    assert panel_of(results, problems, "regret").curves["m"].means[-1] == pytest.approx(100 * share)
    return share


@pytest.mark.parametrize("best", [5, 1e-6, 0, -3])
def test_overall_regret_does_not_depend_on_how_near_0_a_best_total_is(best):
    """Acting at random loses 1 in every other step."""
    assert overall_regret([(1, 0), (best, best - 1)], lost=2000) == pytest.approx(0.2)


def test_where_every_policy_is_optimal_regret_is_measured_against_luck():
    assert overall_regret([(2, 2), (2, 2)], lost=20) == pytest.approx(20 / (2 * 20_000**0.5))


def test_the_regret_of_acting_at_random_follows_a_maze_that_changes():
    maze = read_maze("rewards = { step = 0, bump = 0, goal = 1 }\n---\nSG#\n--- step 400\nGSG")
    problem = Problem("m", maze, Schedule(1000, 1000), "score")
    run = RunResult("m", "a", 0, 1, (Point(1000, 1, 1, regret=0),), (), 900, None)
    results = Results((problem,), {}, 0, Program("", ""), (run,))
    assert regret_units(results, [problem]) == {"m": pytest.approx(900 - 400 / 4 - 600 / 2)}


def test_a_maze_whose_optimal_score_is_near_0_is_measured_by_value():
    def measure(goal):
        return read_maze(f"noise = 0\nrewards.goal = {goal}\n---\nS....G").usual_measure

    assert [measure(4.01), measure(10)] == ["value", "score"]


def test_recovery_counts_from_each_change_until_the_next():
    results = changing(results_of([[(99, 0, 99, 0, 0, 0)]]), [15, 32, 35])
    (one,) = summarise(results)
    assert {step: a.steps.mean for step, a in one.recoveries.items()} == {15: 15, 35: 25}
    assert one.recovery.mean == 20


def test_thousands_of_changes_make_one_table():
    results = changing(results_of([[(99,) * 2001]]), range(5, 20_000, 10))
    table = sections(results)[0].tables[-1]
    assert "2,000 changes" in table.title and cells(table) == {"steps": "5.00"}


def test_every_table_shows_what_a_method_was_told():
    results = results_of([[(99,)], [(99,)]])
    results = replace(results, methods={"a": MethodRecord("a:", ("geometry",))})
    assert {cells(t)["told"] for section in sections(results) for t in section.tables} == {"grid"}
    assert "grid" in notes(results)[-1]


def test_the_mean_curve_of_worlds_goes_by_the_share_of_their_budgets():
    results = results_of([[(0, 20, 40, 60)], [(100, 0)]], every=(10, 500))
    steps, means, _ = panel_of(results, results.problems).curves["a"]
    assert (list(steps), list(means)) == ([50, 75, 100], pytest.approx([0.6, 0.45, 0.3]))


@pytest.mark.parametrize(
    ("figures", "text"),
    [
        ((17_300, 11_800, 32_600), "17.3K 12–33K"),
        ((3.25e6, 3.2e6, 3.3e6), "3.25M 3.20–3.30M"),
        ((2.5e-7, -1e-7, 4e-7), "2.50e-7 -1.00 to 4.00e-7"),
        ((400, 400, 400), "400"),
    ],
)
def test_a_figure_of_any_size_has_three_digits(figures, text):
    assert str(amount(Estimate(*figures))) == text
