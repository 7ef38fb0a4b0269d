"""Imports run one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import mbrl_core

ROOT = Path(__file__).parent.parent
SOURCES = [path for package in ("mbrl_core", "tui") for path in (ROOT / package).rglob("*.py")]

# A module may import from its own layer and from those above it.
LAYERS = [
    {"__init__", "arrays", "checks", "rng", "errors", "files", "jit", "styles", "text"},
    {"mdp"},
    {"world"},
    {"maze"},
    {"worlds"},
    {"agents"},
    {"run"},
    {"experiment", "gym"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def importers(*modules):
    return {
        path.relative_to(ROOT).as_posix()
        for path in SOURCES
        for name in imports(path)
        if any(f"{name}.".startswith(f"{module}.") for module in modules)
    }


def layer(name):
    return next(depth for depth, names in enumerate(LAYERS) if name in names)


@pytest.mark.parametrize("depth", range(1, len(LAYERS)))
def test_no_layer_imports_a_later_one(depth):
    users = importers(*(f"mbrl_core.{name}" for name in LAYERS[depth]))
    core = [Path(user.split("/")[1]).stem for user in users if user.startswith("mbrl_core/")]
    assert min(map(layer, core)) >= depth


def test_the_core_knows_no_terminal():
    assert all(user.startswith("tui/") for user in importers("textual", "rich", "typer", "tui"))


def test_one_module_knows_the_compiler():
    assert {name.rpartition("/")[0] for name in importers("numba", "llvmlite")} == {
        "mbrl_core/jit/compiler"
    }


def test_agents_never_see_a_grid_or_the_world():
    users = importers(
        "mbrl_core.maze.grid",
        "mbrl_core.maze.maze",
        "mbrl_core.world",
        "mbrl_core.mdp.value_iteration",
    )
    assert not [user for user in users if user.startswith("mbrl_core/agents/")]


def test_every_public_name_exists():
    assert all(callable(getattr(mbrl_core, name)) or name.isupper() for name in mbrl_core.__all__)


def test_help_loads_nothing_heavy():
    code = """
import atexit, sys, tui.cli
atexit.register(lambda: print({"numpy", "numba", "textual"} & set(sys.modules) or "light"))
tui.cli.main()
"""
    output = subprocess.check_output([sys.executable, "-c", code, "--help"], text=True)
    assert output.split()[-1] == "light"
