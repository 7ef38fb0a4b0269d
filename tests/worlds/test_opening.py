"""Worlds from arrays and from Gymnasium, and the options that change a world."""

import json
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import TransformReward
from scipy import sparse

from mbrl_core import (
    METHODS,
    InputError,
    load_world,
    read_maze,
    solve,
    world_from_arrays,
    world_from_env,
    world_from_table,
)
from mbrl_core.maze.edit import edit_maze
from mbrl_core.worlds.csv_writing import as_table
from tui.commands import convert
from tui.commands import list as listing
from tui.commands import solve as solving
from tui.commands.opening import WorldOptions

pytestmark = pytest.mark.usefixtures("interpreted")

RANDOM = np.random.default_rng(0)
P = RANDOM.dirichlet(np.ones(3), (3, 2))  # by state, action and next state
R = RANDOM.normal(size=(3, 2, 3))
MEAN_R = (P * R).sum(axis=2)


def by_action(array):
    return [sparse.csr_array(array[:, action]) for action in range(2)]


def optimal_values(rewards):
    values = np.zeros(3)
    for _ in range(60):
        values = (rewards + 0.5 * P @ values).max(axis=1)
    return values


@pytest.mark.parametrize(
    ("chances", "rewards", "means"),
    [
        (P, R, MEAN_R),
        (P.tolist(), MEAN_R.tolist(), MEAN_R),
        (P.transpose(1, 0, 2), R.transpose(1, 0, 2), MEAN_R),
        (P.transpose(1, 0, 2), MEAN_R[:, 0], MEAN_R[:, :1]),
        (by_action(P), by_action(R), MEAN_R),
        (by_action(P), MEAN_R, MEAN_R),
        (sparse.coo_matrix(P.reshape(6, 3)), MEAN_R.ravel(), MEAN_R),
    ],
)
def test_each_form_of_arrays(chances, rewards, means):
    world = world_from_arrays(chances, rewards, discount=0.5)
    assert solve(world).values == pytest.approx(optimal_values(means))


def test_the_form_of_p_settles_that_of_r():
    square = RANDOM.dirichlet(np.ones(2), (2, 2))
    paid = np.arange(8.0).reshape(2, 2, 2)
    listed = world_from_arrays([*map(sparse.csr_array, square)], paid)
    assert listed == world_from_arrays(square, paid, order="actions-first")


@pytest.mark.parametrize(
    ("chances", "rewards", "cause"),
    [
        (P[:, :, :1], R, "P must have the shape"),
        (P, MEAN_R.T, r"R must have the shape \(3,\), \(3, 2\) or that of P"),
        (P / 2, R, "add up to 0.5"),
        ("P", R, "real numbers"),
        ([[1], [0, 1]], R, "real numbers"),
    ],
)
def test_unfit_arrays_are_refused(chances, rewards, cause):
    with pytest.raises(InputError, match=cause):
        world_from_arrays(chances, rewards)


def test_a_state_that_is_entered_both_to_end_and_to_go_on():
    table = [[[(0.5, 0, 1, False), (0.5, 0, 3, True)]]]
    world = world_from_table(table, start=[1.0], discount=0.5)
    assert solve(world).values == pytest.approx([2 / (1 - 0.25), 0])


@pytest.mark.parametrize("end", [[[(1, 0, 0, True)]], []])
def test_a_table_starts_by_default_in_the_first_state_that_is_not_an_end(end):
    world = world_from_table([end, [[(1, 0, 7, True)]]])
    assert solve(world).start_value == 7
    assert solve(world_from_table([[[(1, 0, 7, True)]]])).start_value == 7  # a bandit


def test_a_file_may_be_named_like_a_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~draft.txt").write_text("S.G")
    assert load_world("~draft.txt").grid.rows == ("S.G",)


def test_taxi_has_the_value_of_its_table():
    env, values = gymnasium.make("Taxi-v4").unwrapped, np.zeros(500)
    _, following, reward, ends = np.array(
        [[env.P[s][a][0] for a in range(6)] for s in range(500)]
    ).T
    for _ in range(30):
        values = (reward + 0.9 * (1 - ends) * values[following.astype(int)]).max(axis=0)
    world = load_world("gym:Taxi-v4", discount=0.9)
    assert (world.n_states, world.action_names[4], world.is_exact) == (500, "pick up", True)
    assert solve(world).start_value == pytest.approx(env.initial_state_distrib @ values)


@pytest.mark.parametrize(
    "name", ["FrozenLake-v1:is_slippery=false,map_name=8x8", "CliffWalking-v1"]
)
def test_actions_point_the_way_that_they_move(name):
    world = load_world(f"gym:{name}")
    (row, column), inner = (1, 1), world.layout.states[1, 1]
    for action, (down, right) in enumerate(world.geometry.moves):
        assert world.cell(world.mdp.outcomes(inner, action)[0][0]) == (row + down, column + right)


def test_a_table_that_leaves_something_out_is_not_exact(capsys):
    assert not world_from_env(TransformReward(gymnasium.make("FrozenLake-v1"), abs)).is_exact
    solving.command("gym:Taxi-v4:fickle_passenger=True", as_json=True, discount=0.1)
    out, err = capsys.readouterr()
    assert json.loads(out)["exact"] is False
    assert "fickle passenger" in err


def test_only_a_typed_id_imports_a_module(tmp_path, monkeypatch):
    (tmp_path / "own_lakes.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="would import a module"):
        load_world("gym:own_lakes:FrozenLake-v1")
    assert "own_lakes" not in sys.modules
    solving.command("gym:own_lakes:FrozenLake-v1", as_json=True, discount=0.1)
    assert sys.modules.pop("own_lakes")


@pytest.mark.parametrize("name", ["riverswim", "deepsea:size=3"])
def test_any_world_is_an_environment(name):
    env = gymnasium.make("mbrl_core.gym:MbrlMaze-v0", maze=name, render_mode="ansi")
    check_env(env.unwrapped)
    world = load_world(name)
    assert solve(world_from_env(env, world.discount)).values == pytest.approx(solve(world).values)


def test_overrides_count_as_if_the_file_stated_them(tmp_path):
    grid = "S" + "." * 200 + "G"
    (tmp_path / "long").write_text(f"noise = 0\n---\n{grid}")
    given = load_world(tmp_path / "long", noise=0.5, rewards="step=-3, bump=0")
    stated = f"noise = 0.5\nrewards = {{ step = -3, bump = 0 }}\n---\n{grid}"
    assert given == read_maze(stated, name="long")
    assert given.test_steps == 4000  # ten trips of 201 / (1 - 0.5) steps
    assert "F still pays 500" in load_world("paper", rewards={"goal": 1}).notices[-1]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("riverswim", {"noise": 0.2}, "--noise is for mazes"),
        ("riverswim", {"discount": 1}, "episodes that must end"),
        ("riverswim", {"discount": float("nan")}, "from 0 to 1"),
        ("tiny", {"discount": 1}, "below 1"),
        ("tiny", {"rewards": "gaol=1"}, "did you mean rewards.goal"),
        ("tiny", {"rewards": "goal"}, "write rewards as goal=1"),
        ("tiny", {"rewards": "goal=1,goal=2"}, "twice"),
        ("riverswimm", {}, "did you mean riverswim"),
        ("gym:Nowhere-v0", {}, "Gymnasium cannot make it"),
        ("gym:CartPole-v1", {}, "has no P"),
    ],
)
def test_a_bad_request_names_its_cause(source, options, cause):
    with pytest.raises(InputError, match=f"^{source}: .*{cause}"):
        load_world(source, **options)


def test_the_words_that_reopen_a_world():
    assert WorldOptions(noise=0.0, goal="1,2").words("-x") == ["./-x", "--goal=1,2", "--noise=0.0"]


def test_several_starts(tmp_path, capsys):
    (tmp_path / "two").write_text("noise = 0\ndiscount = 0.5\n---\nSG.S")
    solving.command(str(tmp_path / "two"), as_json=True)
    answer = json.loads(capsys.readouterr().out)
    assert (answer["starts"], answer["shortest_path"]) == ([[0, 0], [0, 3]], 1)
    assert answer["start_value"] == pytest.approx((1000 + (-1 + 500)) / 2)
    assert read_maze("SG" + "." * 300 + "S").discount > 0.99  # scaled for the farther start
    maze = read_maze("SG.S")
    assert [
        edit_maze(maze, 0, (0, 2), "S").grid.rows,
        edit_maze(maze, 0, (0, 3), ".").grid.rows,
    ] == [("SGSS",), ("SG..",)]
    with pytest.raises(InputError, match="cut off"):
        edit_maze(maze, 0, (0, 2), "#")


def test_solve_prints_any_world(capsys):
    solving.command("riverswim")
    out = capsys.readouterr().out
    assert out.startswith("> > > > > >\n")
    assert "start value    8027.1070" in out


def test_the_outputs_name_decides_what_a_maze_becomes(tmp_path):
    for name, expected in (("a.txt", load_world("tiny")), ("a.CSV", as_table(load_world("tiny")))):
        convert.command("tiny", str(tmp_path / name))
        assert load_world(tmp_path / name) == expected


def test_the_list_describes_worlds_measures_and_what_methods_are_told(capsys, monkeypatch):
    monkeypatch.setitem(METHODS, "mbie", replace(METHODS["mbie"], told=("geometry",)))
    listing.command()
    out = " ".join(capsys.readouterr().out.split())
    assert "7 states, 6 actions, discount 0.95, 5,000 steps" in out
    assert all(words in out for words in ("--measure value", "told nothing", "told the grid"))
