"""Paths as users type them."""

import os
from pathlib import Path


def path_of(text: str) -> Path:
    """As a shell would read it: `~/a` is in the home folder, and `~draft.txt` is just a name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on the second)
