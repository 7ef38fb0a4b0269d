import math
import os
import subprocess
import sys
from types import FunctionType
from typing import NamedTuple

import numpy as np
import pytest

from mbrl_core import Run, read_maze
from mbrl_core.arrays import LinkedList
from mbrl_core.jit import CompileError, Kernel, jitable
from mbrl_core.jit.cache import cache_key

PART = """
from typing import NamedTuple
from mbrl_core.jit import jitable
from limits import LIMIT

@jitable
class Part(NamedTuple):
    offset: int

    def shifted(self):
        return self.offset + LIMIT
"""
CALL = """
from mbrl_core.jit import Kernel, is_compiled
from part import Part
def call(part):
    return part.shifted()
print(is_compiled(lambda: Kernel(call)(Part(1))), Kernel(call)(Part(1)))
"""


def python(code, cwd=None, **environment):
    options = {"cwd": cwd, "env": os.environ | environment, "text": True}
    return subprocess.check_output([sys.executable, "-B", "-c", code], **options).strip()


@pytest.fixture
def call(tmp_path):
    """Runs a kernel in a new process. Tells whether it was in the cache, and its result."""
    (tmp_path / "part.py").write_text(PART)
    (tmp_path / "limits.py").write_text("LIMIT = 10")
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    return lambda **environment: python(CALL, tmp_path, **cache | environment)


def allocate(n):
    return np.zeros(n).sum()


def add_up(first, following):
    total = 0
    for outer in LinkedList(first[0], following):
        for inner in LinkedList(following[outer], following):
            total += 10 * int(outer) + int(inner)
    return total


@jitable
def tell(number):
    print("told", number)
    return number + 1


def call_tell(number):
    return tell(number)


@jitable
class Inner(NamedTuple):
    flag: bool
    table: np.ndarray
    small: np.uint8

    def total(self, row):
        return self.table[row, -1] + self.small + self.flag


@jitable
class Outer(NamedTuple):
    pair: tuple
    inner: Inner
    factor: float

    def total(self):
        pair, inner, _ = self
        rebuilt = Inner(False, inner.table, inner.small)
        return self[2] * inner.total(pair[0] if inner.flag else 0) + rebuilt.total(row=pair[1])


def call_total(part):
    return part.total()


def test_a_part_that_is_passed_by_reference_is_still_a_tuple():
    table = np.arange(12.0).reshape(3, 4)
    assert Kernel(call_total)(Outer((1, 2), Inner(True, table, np.uint8(5)), 0.5)) == 6.5 + 16


@jitable
class Faulty(NamedTuple):
    table: np.ndarray

    def misspelt(self):
        return self.tabel[0]

    def largest(self):
        return self.table.max()

    def rooted(self):
        return math.sqr(self.table[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda part: part.misspelt(), r"'tabel' of type Faulty\n.*line \d+: return self.tabel"),
        (lambda part: part.largest(), r"write max\(a\).*\n.*line \d+: return self.table.max"),
        (lambda part: part.rooted(), r"no attribute 'sqr'.*\n.*test_jit.py, line \d+"),
    ],
)
def test_a_fault_in_a_part_is_told_once_with_its_line(call, message):
    with pytest.raises(CompileError, match=message) as caught:
        Kernel(call)(Faulty(np.ones(2)))
    assert str(caught.value).count("\n") == 1


def test_a_part_can_print(capsys):
    assert Kernel(call_tell)(3) == 4
    assert capsys.readouterr().out == "told 3\n"


def test_reference_counting_is_off():
    with pytest.raises(CompileError, match="cannot make an array"):
        Kernel(allocate)(3)


@pytest.mark.parametrize(("first", "total"), [(0, 0), (2, 0), (3, 31 + 32 + 12)])
def test_compiled_code_walks_a_linked_list_as_python_does(first, total):
    arguments = np.array([first], np.uint32), np.array([0, 2, 0, 1], np.uint32)
    assert Kernel(add_up)(*arguments) == add_up(*arguments) == total


def test_the_cache_heals_itself_and_follows_the_code_and_the_processor(call, tmp_path):
    assert call() == "False 11"
    (entry,) = (tmp_path / "cache" / "kernels").iterdir()
    entry.write_bytes(entry.read_bytes()[:1000])
    assert call() == "False 11"
    (tmp_path / "part.py").write_text("# A remark.\n" + PART)
    assert call() == "True 11"
    assert call(NUMBA_CPU_NAME="generic") == "False 11"
    (tmp_path / "limits.py").write_text("LIMIT = 20")
    assert call() == "False 21"


def test_code_that_has_moved_to_another_module_has_another_key():
    twins = [
        FunctionType(add_up.__code__, {"__name__": name}) for name in ("here", "here", "there")
    ]
    keys = [cache_key(twin, (), None) for twin in twins]
    assert keys[0] == keys[1] != keys[2]


def test_it_compiles_with_nowhere_to_keep_a_cache(call):
    assert call(NUMBA_CACHE_DIR=os.devnull) == "False 11"


def test_without_numba_the_numbers_are_the_same():
    code = """
import sys
sys.modules["numba"] = None
from mbrl_core import Run, read_maze
run = Run(read_maze("S.~\\n#.G"), "mbie")
run.advance(30)
print(run.curve, run.q_values().tolist())
"""
    run = Run(read_maze("S.~\n#.G"), "mbie")
    run.advance(30)
    assert python(code) == f"{run.curve} {run.q_values().tolist()}"


def test_precompiling_fills_the_cache_and_leaves_no_child(tmp_path):
    code = """
import psutil
from mbrl_core.agents.methods import parse_method
from mbrl_core.experiment.execution.precompile import precompile
from mbrl_core.jit import is_compiled
from mbrl_core.run.warm_up import warm_up
print(is_compiled(lambda: warm_up([])))
precompile([parse_method("q-learning")])
print(is_compiled(lambda: warm_up(["q-learning"])), psutil.Process().children())
"""
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path)).split() == ["False", "True", "[]"]
    assert len(list(tmp_path.rglob("learn_*"))) == 1
