"""Each dialog, driven by plain keys at 60x20."""

import os
import re
from pathlib import Path
from threading import Event

import pytest

from mbrl_core.agents.methods import METHODS, parse_method
from mbrl_core.errors import InputError
from mbrl_core.maze.generate import generate_maze
from mbrl_core.maze.grid import SYMBOLS
from mbrl_core.maze.load import bundled_mazes, load_maze
from tests.dialogs.host import opened
from tui.app.dialogs import help as help_screen
from tui.app.dialogs.base import Field
from tui.app.dialogs.jump import JumpDialog, parse_step
from tui.app.dialogs.lineup import SetupDialog
from tui.app.dialogs.new_maze import GenerateDialog
from tui.app.dialogs.open import OpenDialog
from tui.app.dialogs.save import SaveWorldDialog


@pytest.mark.parametrize(
    ("text", "step"),
    [("0", 0), ("31,204", 31204), ("31 204", 31204), ("22k", 22000), ("1.25M", 1_250_000),
     ("1e6", 10**6), ("+500", 1500), ("-5", 995), ("-2K", 0)],
)  # fmt: skip
def test_steps_as_people_type_them(text, step):
    assert parse_step(text, 1000) == step


@pytest.mark.parametrize("text", ["soon", "31.000", "1,5", "1.2345k", "1e99", "9" * 5000])
def test_unclear_or_endless_steps_are_refused(text):
    with pytest.raises(InputError):
        parse_step(text, 0)


async def test_jump_explains_bad_input_as_text_and_then_takes_good():
    async with opened(JumpDialog(7)) as (app, press):
        await app.type("[b]x")
        await press("enter")
        await app.shows("'[b]x'")
        await app.type("+3")
        await press("enter")
        assert await app.answer() == 10


async def test_generate_passes_on_every_field():
    async with opened(GenerateDialog()) as (app, press):
        for text in ("9x12", "4", "10%"):
            await app.type(text)
            await press("down")
        await app.type("0.3")
        await press("enter")
        assert await app.answer() == generate_maze(9, 12, 4, walls=0.1, penalties=0.3)


async def test_the_focused_field_alone_has_its_label_in_bold():
    async with opened(GenerateDialog()) as (app, press):
        await press("tab")
        bold = [bool(field.label.rich_style.bold) for field in app.screen.query(Field)]
        assert bold == [False, True, False, False]


async def test_open_lists_the_bundled_mazes():
    async with opened(OpenDialog()) as (app, press):
        await press("down", "enter")
        name = list(bundled_mazes())[1]
        assert await app.answer() == (load_maze(name), [name])


async def test_open_browses_completes_and_applies_overrides():
    Path("work").mkdir()
    Path("work/[red]one.txt").write_text("S..\n..G\n")
    async with opened(OpenDialog()) as (app, press):
        await app.type("wo")
        await press("down", "enter")
        await app.shows("[red]one.txt")
        await press("[", "tab", "tab", "tab", "tab")
        await app.type("0,1")
        await press("enter")
        maze, arguments = await app.answer()
    assert maze.grid.start == (0, 1)
    assert arguments == ["work/[red]one.txt", "--start=0,1"]


async def test_open_keeps_its_errors_and_never_reads_the_keyboard_or_a_pipe():
    os.mkfifo("pipe")
    async with opened(OpenDialog()) as (app, press):
        for typed, error in (("-", "no such file"), ("pipe", "not an ordinary file")):
            await app.type(typed)
            await press("enter")
            await app.shows(error)


async def test_a_slow_file_can_be_abandoned(monkeypatch):
    release = Event()
    monkeypatch.setattr("tui.app.dialogs.open.load_world", lambda source: release.wait())
    async with opened(OpenDialog()) as (app, press):
        await press("enter")
        await app.shows("Reading")
        await press("escape")
        assert await app.answer() is None
        release.set()


async def test_save_replaces_a_file_only_after_a_yes():
    path, maze = Path("mine.txt"), load_maze("tiny")
    path.write_text("precious")
    async with opened(SaveWorldDialog(maze, Path("no/folder.txt"))) as (app, press):
        await press("enter")
        await app.shows("cannot save")
        await app.type("mine.txt")
        await press("enter")
        await app.shows("exists already")
        await press("enter")
        assert path.read_text() == "precious"
        await press("enter", "y")
        assert await app.answer() == path
    assert load_maze(path).grid == maze.grid


async def test_setup_ticks_copies_and_edits_methods():
    lineup = parse_method("recency"), parse_method("max-random:p_max=0.4")
    async with opened(SetupDialog(lineup, 0)) as (app, press):
        await press("space", "down", "a", "enter")
        await app.shows("ticked twice")
        await app.type("7")
        await press("enter")
        await app.shows("p_max must be")
        await app.type("0.7")
        await press("up", "s")
        await app.type("12")
        await press("enter")
        methods, seed = await app.answer()
    assert [method.text for method in methods] == ["max-random:p_max=0.4", "max-random:p_max=0.7"]
    assert seed == 12


async def test_setup_needs_a_method_and_says_why_an_agent_does_not_load():
    async with opened(SetupDialog([parse_method("mbie")], 0)) as (app, press):
        await press("space", "enter")
        await app.shows("at least one")
        await press("end", "space")
        await app.type("absent.py:Agent")
        await press("enter")
        await app.shows("Error: method 'absent.py:Agent'")


async def test_help_shows_the_keys_and_every_method():
    async with opened(help_screen.HelpScreen(), size=(140, 52)) as (app, press):
        await app.shows("previous lesson")
        assert re.search(r"v 1 +value", app.text)
        seen = app.text
        await press("end")
        await app.shows("Measures")
        assert all(name in seen + app.text for name in METHODS)
        await press("question_mark")
        assert await app.answer() is None
    assert set(help_screen.SYMBOLS) == set(SYMBOLS)


async def test_open_pages_on_a_screen_with_no_room_for_its_list():
    async with opened(OpenDialog(), size=(80, 6)) as (app, press):
        await press("pagedown", "pageup", "escape")
        assert await app.answer() is None
