"""A user's own method: a plain class with `act`, `observe` and `q_values`, or a `Recipe`.

A `Definition` checks its parameters and builds its agents. Experiments run in other processes, so
it must also get there: one that was named is imported again, and one that was given is pickled.
"""

import ast
import inspect
import os
import pickle
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from types import FunctionType
from typing import Any, Self

from mbrl_core.agents.protocol import HINTS, Learner, Task
from mbrl_core.agents.recipe import Recipe, Settings
from mbrl_core.agents.user.adapter import UserAgent
from mbrl_core.agents.user.importing import digest, import_version, is_file, their_code, version_of
from mbrl_core.errors import AgentError, InputError
from mbrl_core.files import path_of
from mbrl_core.jit import jitable

POSITIONAL = "n_states", "n_actions", "discount", "seed"


@dataclass(frozen=True)
class Definition(ABC):
    name: str
    version: str
    """Results of edited code are told apart by this."""

    @abstractmethod
    def load(self) -> Any:
        """The class or the recipe."""

    @property
    def is_recipe(self) -> bool:
        return isinstance(self.load(), Recipe)

    def hints(self, settings: Settings) -> dict[str, bool]:
        """The hints that it asks for, and whether it has to have each. A class asks by name."""
        if self.is_recipe:
            return dict.fromkeys(self.load().told, True)
        wanted = inspect.signature(self.load()).parameters.values()
        return {p.name: p.default is p.empty for p in wanted if p.name in HINTS.keys() - settings}

    def settle(self, given: Mapping[str, str]) -> dict[str, Any]:
        """Check that it is a method, and that it takes these parameters."""
        found = self.load()
        if isinstance(found, Recipe):
            return found.settle(given)
        for method in ("act", "observe", "q_values"):
            if not callable(getattr(found, method, None)):
                raise InputError(f"{self.name} has no method {method!r}, which an agent needs")
        settings = {name: _literal(text) for name, text in given.items()}
        try:
            inspect.signature(found).bind(*POSITIONAL, **settings, **self.hints(settings))
        except TypeError as error:
            call = ", ".join([*POSITIONAL, *(f"{name}=..." for name in settings)])
            raise InputError(f"cannot call {self.name}({call}): {error}") from None
        return settings

    def build(self, task: Task, settings: Settings) -> Learner:
        found = self.load()
        if isinstance(found, Recipe):
            with their_code():
                learner = found.build(task, settings)
            if not (isinstance(learner, tuple) and hasattr(learner, "model")):
                raise AgentError(
                    f"{self.name} must build an agent of parts, such as model_based does"
                )
            return learner
        hints = {
            hint: getattr(task, hint)
            for hint, required in self.hints(settings).items()
            if required or getattr(task, hint) is not None
        }
        with their_code():
            return UserAgent(found(*task[: len(POSITIONAL)], **settings, **hints), task)


@dataclass(frozen=True)
class NamedDefinition(Definition):
    """Found by `file.py:Name` or `package.module:Name`. Another process loads it from there."""

    module: str
    """A module's name, or a file's absolute path."""

    @classmethod
    def find(cls, module: str, name: str) -> Self:
        if is_file(module):
            module = os.path.realpath(path_of(module))
        return cls(name, version_of(module), module)

    def load(self) -> Any:
        module = import_version(self.module, self.version)
        if not hasattr(module, self.name):
            raise InputError(f"{self.module} has no class or recipe {self.name!r}")
        return getattr(module, self.name)


@dataclass(frozen=True)
class GivenDefinition(Definition):
    """Handed over as an object, perhaps from a script or a notebook that no worker can import."""

    given: type | Recipe

    @classmethod
    def of(cls, given: type | Recipe) -> Self:
        name, code = (
            (given.name, given.build) if isinstance(given, Recipe) else (given.__name__, given)
        )
        module = sys.modules.get(code.__module__)
        file = getattr(module, "__file__", None) or ""
        at_top_level = getattr(module, getattr(code, "__qualname__", ""), None) is code
        if at_top_level and is_file(file):
            version = version_of(file if code.__module__ == "__main__" else code.__module__)
        else:
            version = digest([_pickled(given)])
        return cls(name, version, given)

    def load(self) -> Any:
        return self.given

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self.version, _pickled(self.given))


def _pickled(given: type | Recipe) -> bytes:
    """The object, and then the classes and functions of a script that travel with it."""
    from cloudpickle import Pickler

    carried = []

    class ListingPickler(Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, type | FunctionType) and thing.__module__ == "__main__":
                carried.append(thing)
            return super().reducer_override(thing)

    pickler = ListingPickler(stream := BytesIO())
    with their_code():
        pickler.dump(given)
    pickler.dump(carried.copy() if isinstance(given, Recipe) else [])
    return stream.getvalue()


def _unpickled(name: str, version: str, data: bytes) -> GivenDefinition:
    unpickler = pickle.Unpickler(BytesIO(data))
    given = unpickler.load()
    for part in unpickler.load():
        jitable(part)  # Its decorator ran in the other process.
    return GivenDefinition(name, version, given)


def _literal(text: str) -> object:
    """`0.5` is a number and `True` is a flag. What is no Python literal stays text."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
