"""`surveyor`: what it is told, what it learns, and a case for each of its ideas."""

import pickle
from dataclasses import astuple, replace

import numpy as np
import pytest

from mbrl_core import InputError, Run, Schedule, generate_maze, load_maze, load_world, read_maze
from mbrl_core.agents.parts.model import NOWHERE
from mbrl_core.agents.surveyor.agenda import ROUTE
from mbrl_core.maze.maze import Rewards
from mbrl_core.run.curve import steps_to, steps_to_recover
from tests.agents import grid_worlds
from tests.agents.grid_worlds import EAST, NORTH, SOUTH, WEST
from tests.benchmarks.studies.doors import door_maze

SMALL = generate_maze(12, 15, seed=1)


def after(steps, world, method="surveyor", seed=0, every=10**6):
    run = Run(world, method, seed, Schedule(steps, every))
    run.advance(steps)
    return run


def walked(text, actions):
    """A surveyor that has been steered through a maze without noise."""
    run = Run(replace(read_maze(text), noise=0), "surveyor")
    for action in actions:
        run.steer(action)
    return run


def test_it_is_told_nothing_of_walls_rewards_noise_or_goals():
    one = read_maze("S..#\n.~.G")
    other = replace(read_maze("FH.S\n#G.."), noise=0.4, rewards=Rewards(-3, -7, -5, 20, 10, -50))
    first, second = (pickle.dumps(Run(maze, "surveyor").learner) for maze in (one, other))
    assert first == second
    assert first != pickle.dumps(Run(read_maze("S.\n..\n..\n.G"), "surveyor").learner)


@pytest.mark.parametrize("name", ["riverswim", "flags", "deepsea:size=4"])
def test_a_world_with_no_grid_refuses_it(name):
    with pytest.raises(InputError, match=r"surveyor.*grid"):
        Run(load_world(name), "surveyor")


@pytest.mark.parametrize("unit", [2.0**-40, 2.0**30])
def test_the_unit_of_reward_changes_no_action(unit):
    scaled = replace(SMALL, rewards=Rewards(*(unit * r for r in astuple(SMALL.rewards))))
    plain, run = after(1500, SMALL), after(1500, scaled)
    assert np.array_equal(run.learner.agenda.last_tried, plain.learner.agenda.last_tried)
    assert np.array_equal(run.q_values(), unit * plain.q_values())


@pytest.mark.parametrize("noise", [0, 0.3])
def test_the_model_that_it_shows_is_the_maze(noise):
    maze = replace(SMALL, noise=noise)
    run = after(6000, maze)
    for state in np.flatnonzero(~maze.mdp.terminal).tolist():
        for action, learned in enumerate(run.snapshot(inspect=state).outcomes):
            truth = {o.next_state: o for o in maze.mdp.outcomes(state, action)}
            for outcome in (o for o in learned if o.probability > 0.02):
                assert outcome == pytest.approx(truth[outcome.next_state], abs=0.03)
            assert sum(outcome.probability for outcome in learned) == pytest.approx(1)


def test_its_values_solve_its_own_model():
    run = after(1000, generate_maze(15, 15, seed=2, pits=0.06))
    rows, v = run.learner.insight().model.transitions(), np.zeros(15 * 15)
    for _ in range(1000):
        q = np.zeros((len(v), 4))
        gains = rows.reward + run.world.discount * v[rows.next_state] * ~rows.terminated
        np.add.at(q, (rows.state, rows.action), rows.probability * gains)
        v = q.max(axis=1)
    assert (v - q[np.arange(len(v)), run.policy()]).max() < 0.5


def test_it_solves_mazes_like_the_papers_in_a_few_thousand_steps():
    runs = [after(5000, generate_maze(50, 50, seed), every=500) for seed in range(200, 204)]
    assert np.mean([steps_to(run.curve, 0.998) or 10_000 for run in runs]) < 4000


def test_one_entry_tells_all_of_a_cells_neighbours():
    run = walked("S~.\n..G", [SOUTH, EAST, NORTH])
    assert run.snapshot(inspect=0).outcomes[EAST][0].next_state == 1
    assert run.snapshot(inspect=0).outcomes[EAST][0].reward == -10


def test_a_cell_that_was_never_entered_has_a_way_back():
    run = walked("...G\nS...", [EAST, EAST, EAST, NORTH])
    assert run.policy()[1] == SOUTH


def test_slips_that_were_learned_elsewhere_reach_a_cell_left_long_ago():
    run = walked("S......G", [EAST] * 5 + [WEST, EAST] * 50)
    assert run.snapshot(inspect=0).outcomes[EAST][0].probability > 0.95


def test_a_wall_is_bumped_until_it_is_sure():
    run = walked("S#.\n..G", [EAST])
    assert 0.5 < run.learner.model.survey.blocked[0, EAST] < 0.9
    assert run.explain_step().action == EAST


def test_ties_go_to_the_cell_farthest_from_the_start():
    run = after(
        12, replace(read_maze("\n".join(["S" + "." * 19, *["." * 20] * 18, "G" * 20])), noise=0)
    )
    assert sum(divmod(run.snapshot().agent, 20)) == 12


def test_once_a_goal_is_known_the_shortest_way_to_it_comes_first():
    rows = ["." * 15] * 7
    detour = [NORTH] * 4 + [EAST] * 6 + [SOUTH] * 4
    run = walked("\n".join([*rows, "....S.....G....", *rows]), detour)
    run.advance(30)
    assert run.learner.model.survey.entered[7 * 15 + 5 : 7 * 15 + 10].all()


def test_of_two_equal_routes_the_known_one_is_hoped_more_of():
    corridor = walked("S..\n...\n..G", [EAST, EAST, SOUTH, SOUTH]).learner.agenda.corridor
    assert corridor.slack[1] == 0 < corridor.slack[3]


def test_a_search_for_nothing_is_given_up_early():
    model, _, agenda, trip, rng = after(3000, generate_maze(30, 30, seed=1)).learner
    agenda.stage[0] = ROUTE
    trip.abandon()
    trip.reached[:] = 0
    assert trip.search(model, agenda, model.counted.episode_start(), rng) == NOWHERE
    assert np.count_nonzero(trip.reached) < model.survey.entered.sum() / 10


def trip_to(maze, state, action, through):
    """The trip to this one try in a mapped maze, after the agent has been in these states."""
    model, _, agenda, trip, rng = after(3000, maze).learner
    agenda.last_tried[:] = agenda.round_began[0]
    agenda.last_tried[state, action] = 0
    trip.abandon()
    for here in through:
        trip.plan_from(model, agenda, here, rng)
    return trip.nearness


def test_a_trip_keeps_away_from_pits():
    maze = replace(read_maze("..........G\nS..........\n.HHHHHHHHH."), noise=0.5)
    assert trip_to(maze, 21, WEST, through=[11])[2:8, EAST].all()


def test_after_a_slip_it_rejoins_the_trip_ahead_and_not_through_a_pit():
    maze = replace(read_maze("S......G\n###.####\n##H.####"), noise=0)
    nearness = trip_to(maze, 6, EAST, through=[0, 3, 19])
    assert nearness[19].argmax() == NORTH
    assert nearness[0, EAST] > 0  # A new trip would not pass the start.


def test_a_thin_wall_closes_only_the_moves_through_it(interpreted):
    run = after(500, grid_worlds.thin_walls())
    seems_open = run.learner.model.survey.blocked < 0.5
    assert seems_open[10:15, NORTH].tolist() == [False] * 4 + [True]
    assert seems_open[6:10, WEST].all()
    assert run.curve[-1].share > 0.99


@pytest.mark.parametrize(
    "world", [grid_worlds.icy_patch(), load_world("grid5")], ids=["ice", "a jump"]
)
def test_counts_prevail_where_the_survey_is_wrong(world, interpreted):
    assert after(300, world).curve[-1].share > 0.99


def test_a_cell_with_no_fixed_reward_pays_each_move_its_own(interpreted):
    run = after(300, grid_worlds.tolls())
    for cell in (1, 2):
        assert run.snapshot(inspect=cell - 1).outcomes[EAST][0].reward < -4
        assert run.snapshot(inspect=cell + 1).outcomes[WEST][0].reward > -2


@pytest.mark.parametrize("kind", ["blocking", "shortcut"])
def test_it_recovers_when_doors_change(kind):
    for maze in (load_maze(kind), door_maze(kind, 1)):
        run = after(maze.changes[0].step + 800, maze, every=100)
        assert steps_to_recover(run.curve, maze)[0] is not None
        assert run.curve[-1].share > 0.99


def test_it_follows_new_rewards_and_a_goal_that_moves():
    maze = read_maze("S....G\n......\n......\n--- step 2000\nS~~~..\n.~~~.G\n......")
    assert after(2400, maze).curve[-1].share > 0.99


def test_it_tells_when_the_map_is_done():
    run = after(600, SMALL)
    step = next(event.step for event in run.events() if "mapped" in event.text)
    assert after(step, SMALL).learner.model.survey.entered[:-1][~SMALL.mdp.terminal].all()
    assert run.snapshot().phase == "patrolling"
