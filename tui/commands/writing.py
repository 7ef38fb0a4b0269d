"""Writing what a command has made, to a file or to standard output, and its notices."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import typer

from mbrl_core.errors import InputError
from mbrl_core.files import path_of, write_atomically
from mbrl_core.text import printable

STANDARD_OUTPUT = "-"


def real_path(target: str) -> Path:
    """With its links followed. `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path_of(target)))


def check_target(target: str, force: bool) -> None:
    """Refuse now what `deliver` would refuse later."""
    if target == STANDARD_OUTPUT:
        return
    if target.startswith("--"):
        raise InputError(f"expected a file's name, or - for standard output, before {target}")
    path, folder = path_of(target), real_path(target).parent
    if path.exists() and not path.is_file():
        raise InputError("is not a regular file", target or '""')
    if path.exists() and not force:
        raise InputError("exists already (--force replaces it)", target)
    if not folder.is_dir():
        raise InputError("cannot be written: there is no such folder", target)
    if not os.access(folder, os.W_OK):
        raise InputError("cannot be written: its folder is read-only", target)


def make_folder(target: str) -> None:
    try:
        path_of(target).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made a folder: {error.strerror}", target) from None


def deliver(data: str | bytes, target: str, force: bool) -> None:
    """Text is written as UTF-8, whatever the locale."""
    check_target(target, force)
    if target == STANDARD_OUTPUT:
        typer.echo(data.encode() if isinstance(data, str) else data, nl=False)
        return
    try:
        write_atomically(path_of(target), data, replace=force)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", target) from None


def tell(line: str) -> None:
    print(printable(line), file=sys.stderr)


def tell_notices(source: str, notices: Iterable[str]) -> None:
    for notice in notices:
        tell(f"{source}: {notice}")
