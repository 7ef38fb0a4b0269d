"""Where the commands write, and in which encoding."""

import os

import pytest

from mbrl_core import InputError, load_world
from mbrl_core.worlds.csv_writing import write_table
from tests.command import mbrl
from tui.commands.writing import check_target, deliver, make_folder


def test_a_tilde_is_a_home_folder_only_where_a_shell_would_say_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for folder in ("~/set", "~drafts.d"):
        make_folder(folder)
    for name in ("~/set/a.txt", "~drafts.d/a.txt", "~draft.txt"):
        deliver("text", name, force=False)
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.txt")}
    assert written == {"home/set/a.txt", "~drafts.d/a.txt", "~draft.txt"}


def test_a_read_only_folder_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: not path.samefile(tmp_path))  # Even root.
    with pytest.raises(InputError, match="read-only"):
        check_target(str(tmp_path / "a.csv"), force=False)


def test_a_name_that_the_locale_lacks_does_not_stop_the_output():
    table = write_table(load_world("riverswim")).replace("right", "вправо")
    done = mbrl("solve", "-", stdin=table, env={**os.environ, "PYTHONIOENCODING": "latin-1"})
    assert done.returncode == 0, done.stderr
    assert "??????" in done.stdout
