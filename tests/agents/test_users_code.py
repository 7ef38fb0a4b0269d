"""Users' own agents: which code runs, and what is said when it goes wrong."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from mbrl_core import AgentError, Experiment, InputError, Run, read_maze

MAZE = read_maze("noise = 0\n---\nS.G")
AGENT = """
import numpy as np
{imports}

class Agent:
    def __init__(self, n_states, n_actions, discount, seed):
        self.q = np.zeros((n_states, n_actions))

    def act(self, state):
        return {action}

    def observe(self, *step):
        pass

    def q_values(self):
        return self.q
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return tmp_path


def experiment(method):
    return Experiment(MAZE, method, runs=1, steps=2, every=2)


@pytest.mark.parametrize(
    ("method", "file", "helper", "imports"),
    [
        ("one.py:Agent", "one.py", "first.py", "from first import ACTION"),
        ("two.py:Agent", "two.py", "bare/aid.py", "from bare.aid import ACTION"),
        ("pack.three:Agent", "pack/three.py", "pack/aid.py", "from .aid import ACTION"),
    ],
)
def test_an_edited_import_is_run_and_never_mixed_in(folder, method, file, helper, imports):
    (folder / helper).parent.mkdir(exist_ok=True)
    (folder / file).write_text(AGENT.format(imports=imports, action="ACTION"))
    (folder / helper).write_text("ACTION = 1")
    with ThreadPoolExecutor(1) as lasting_worker:
        east = experiment(method).run(executor=lasting_worker, out="out")
        (folder / helper).write_text("ACTION = 3")
        west = experiment(method).run(executor=lasting_worker)
    assert (east.runs[0].reward, west.runs[0].reward) == (-1 + 1000, -2 - 2)
    with pytest.raises(InputError, match="has changed"):
        experiment(method).run(out="out")


def test_an_edit_after_the_choice_is_not_run_under_the_old_name(folder):
    (folder / "late.py").write_text(AGENT.format(imports="", action=1))
    chosen = experiment("late.py:Agent")
    (folder / "late.py").write_text(AGENT.format(imports="", action=3))
    assert "has changed since it was chosen" in chosen.run().failures["late.py:Agent"]


@pytest.mark.parametrize("action", ["np.array([1, 2])", "np.array(1.0)", "1.0", "None", "4", "-1"])
def test_what_is_no_action_is_the_agents_fault(folder, action):
    (folder / "odd.py").write_text(AGENT.format(imports="", action=action))
    with pytest.raises(AgentError, match=r"act returned .* not one of 0 to 3"):
        Run(MAZE, "odd.py:Agent").advance(1)


def test_an_agent_that_asks_for_input_fails_instead_of_waiting(folder):
    (folder / "asks.py").write_text(AGENT.format(imports="", action="int(input())"))
    assert "EOFError" in experiment("asks.py:Agent").run().failures["asks.py:Agent"]


@pytest.mark.parametrize("module", ["nowhere", "nowhere.deep", "json.nowhere"])
def test_a_missing_module_is_named(folder, module):
    with pytest.raises(InputError, match="neither a method nor a module"):
        Run(MAZE, f"{module}:Agent")


def test_a_keyboard_interrupt_that_an_agent_raises_in_a_thread_is_its_fault(folder):
    raising = "def stop():\n    raise KeyboardInterrupt"
    (folder / "stops.py").write_text(AGENT.format(imports=raising, action="stop()"))
    run = Run(MAZE, "stops.py:Agent")
    with ThreadPoolExecutor(1) as thread:
        assert isinstance(thread.submit(run.advance).exception(), AgentError)
    with pytest.raises(KeyboardInterrupt):
        run.advance()


def test_an_agent_can_use_numbas_cache(folder):
    cached = "import numba\n@numba.njit(cache=True)\ndef east():\n    return int(np.ones(1)[0])"
    (folder / "quick.py").write_text(AGENT.format(imports=cached, action="east()"))
    assert Run(MAZE, "quick.py:Agent").explain_step().action == 1
    assert list(folder.rglob("*.nbc")) or os.environ.get("NUMBA_CACHE_DIR")
    assert experiment("quick.py:Agent").run().failures == {}  # Another process loads the cache.


def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    (folder / "~draft.py").write_text(AGENT.format(imports="", action=1))
    for file in ("~draft.py", "~/~draft.py"):
        assert Run(MAZE, f"{file}:Agent").explain_step().action == 1


def test_a_file_that_is_named_like_a_library_leaves_the_library_alone(folder):
    (folder / "wave.py").write_text(AGENT.format(imports="", action=1))
    assert Run(MAZE, "wave.py:Agent").explain_step().action == 1
    assert not hasattr(import_module("wave"), "Agent")
