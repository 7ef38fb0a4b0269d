"""Paths as users type them, and writing a file so that a crash never leaves a part of it."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def path_of(text: str | os.PathLike[str]) -> Path:
    """As a shell would read it: `~/a` is in the home folder, and `~draft.txt` is just a name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on the second)


def as_argument(path: str) -> str:
    """The same path, in a form that a command cannot take for an option."""
    return f"./{path}" if path.startswith("-") else path


def write_atomically(path: str | Path, data: str | bytes, *, replace: bool) -> None:
    """Write `data` (text as UTF-8). Unless `replace`, an existing file is a FileExistsError."""
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    if target.exists() and not (replace and target.is_file()):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        if replace or not _link(draft, target):
            draft.replace(target)
    except OSError as error:  # name the file that was asked for, not the draft
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def _link(draft: Path, target: Path) -> bool:
    """Unlike a rename, a hard link fails if another writer got there first. FAT has none."""
    try:
        target.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:
        return False
    return True


def _sync_folder(folder: Path) -> None:
    """Make the new name survive a power cut, where the system lets a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
