"""Importing a user's code, and knowing which version of it has been imported.

A *version* is a digest of a module's file and of the user's own files that it imports. It is part
of a method's key, so saved runs of edited code are never mixed with new ones. Workers outlive an
edit, so each compares the files with those that it imported, and imports them anew if they differ.
"""

import ast
import hashlib
import os
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from itertools import accumulate
from pathlib import Path
from threading import RLock, current_thread, main_thread
from types import ModuleType

from mbrl_core.errors import AgentError, InputError
from mbrl_core.jit import NotOnDiskError

_LIBRARIES = {"site-packages", "dist-packages", "mbrl_core"}
_OUR_CODE = Path(__file__).parents[2]

_imported: dict[Path, bytes] = {}
"""The user's files, as they were when they were imported."""
_importing = RLock()


def is_file(module: str) -> bool:
    return module.endswith(".py")


def digest(sources: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:12]


def version_of(module: str) -> str:
    """That of the files as they are now."""
    return digest(_sources(module).values())


@cache
def import_version(module: str, version: str) -> ModuleType:
    """Import as `python file.py` or `python -m module` would."""
    with _importing:
        sources = _sources(module)
        if digest(sources.values()) != version:
            raise AgentError(f"{module} or a file that it imports has changed since it was chosen")
        if any(_imported.get(path, source) != source for path, source in sources.items()):
            _forget_imports()
        _imported.update(sources)
        with their_code():
            return _run_file(module) if is_file(module) else import_module(module)


@contextmanager
def their_code() -> Iterator[None]:
    """Turn whatever the user's code raises into an AgentError that shows only their frames."""
    try:
        yield
    except NotOnDiskError:
        raise
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and current_thread() is main_thread():
            raise  # Only there can it be a real Ctrl+C.
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            frame
            for frame in report.stack
            if not Path(frame.filename).is_relative_to(_OUR_CODE)
            and "importlib" not in frame.filename
        ]
        raise AgentError("".join(report.format()).rstrip()) from None


def _run_file(path: str) -> ModuleType:
    """Caches and pickles find a module by its name, so that must be the same in every process.

    It is the file's own name, unless that means another module.
    """
    stem, unique = Path(path).stem, f"mbrl_user_{digest([os.fsencode(path)])}"
    importable = stem.isidentifier() and stem not in sys.modules and find_spec(stem)
    is_own = importable and importable.origin == path
    spec = spec_from_file_location(stem if is_own else unique, path)
    assert spec and spec.loader
    loaded = sys.modules[spec.name] = sys.modules[unique] = module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded


def _forget_imports() -> None:
    for name, loaded in sys.modules.copy().items():
        if name != "__main__" and Path(getattr(loaded, "__file__", None) or "") in _imported:
            del sys.modules[name]
    _imported.clear()


def _sources(module: str) -> dict[Path, bytes]:
    """The module's file and the user's own files that it imports, found without running them."""
    file, root = _locate(module)
    waiting, sources = [file], {}
    while waiting:
        if (path := waiting.pop()) not in sources:
            sources[path] = path.read_bytes()
            with suppress(SyntaxError, ValueError):  # Importing it will tell.
                waiting += _own_imports(ast.parse(sources[path]), path, root)
    return sources


def _own_imports(tree: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    """For `a.b`, whichever exist of a.py, a/b.py and the `__init__.py` of a and a/b."""
    for level, name in _imported_names(tree):
        stem = file.joinpath(*[".."] * level).resolve() if level else root
        for part in filter(None, name.split(".")):
            stem /= part
            found = filter(Path.is_file, (stem / "__init__.py", Path(f"{stem}.py")))
            yield from (path for path in found if _LIBRARIES.isdisjoint(path.parts))


def _imported_names(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Each dotted name, after the number of dots that make it relative."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{alias.name}") for alias in node.names)


def _locate(module: str) -> tuple[Path, Path]:
    """The module's file, and the folder where its absolute imports start. Extends sys.path."""
    folder = str(Path(module).parent.resolve())  # For a dotted name, the current folder.
    if folder not in sys.path:
        sys.path.append(folder)
    if is_file(module):
        if not Path(module).is_file():
            raise InputError(f"there is no file {module}")
        return Path(module), Path(folder)
    if not all(part.isidentifier() for part in module.split(".")):
        raise InputError(f"{module!r} is not a method, a module or a .py file")
    for name in accumulate(module.split("."), "{}.{}".format):  # a, a.b, a.b.c
        with their_code():
            spec = find_spec(name)
        if spec is None:
            raise InputError(f"{module!r} is neither a method nor a module")
    if not (spec and spec.origin and spec.has_location):
        raise InputError(f"{module!r} has no file of its own")
    file = Path(spec.origin)
    return file, file.parents[module.count(".") + (file.name == "__init__.py")]
