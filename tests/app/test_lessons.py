"""Lesson files, views in words, and the tour in the app."""

import re
import shlex
from contextlib import asynccontextmanager
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path

import pytest

from mbrl_core.errors import InputError
from mbrl_core.worlds.opening import load_world
from tests.app.driving import Driver, driving, setup_of
from tests.test_architecture import ROOT
from tui.app.app import MazeApp
from tui.app.farewell import farewell
from tui.app.lessons.lesson import Lesson, write_lesson
from tui.app.lessons.lesson_file import load_lesson
from tui.app.lessons.lesson_panel import _pages
from tui.app.lessons.tour import Tour
from tui.app.setup import Steer
from tui.app.view import View
from tui.app.view_text import parse_view, spell_view
from tui.commands import tour as tour_command
from tui.commands import watch
from tui.drawing.look import Look
from tui.drawing.scenes.overlays import AGE, VALUE
from tui.drawing.sweeps.page import LAST

HEAD = 'world = "tiny"\nmethods = ["frequency"]\n'


def lesson_of(text, name="mine.lesson", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return load_lesson(Path(name))


@pytest.fixture
def started(monkeypatch):
    """Runs a command up to where it would take the terminal, and then the app without one."""
    apps = []

    def run_app(player, view, ascii, tour=None):
        apps.append(MazeApp(player, Look(), view, tour))

    monkeypatch.setattr(watch, "run_app", run_app)
    monkeypatch.setattr(tour_command, "run_app", run_app)

    @asynccontextmanager
    async def start(command, *arguments, **options):
        command(*arguments, **options)
        async with apps[-1].run_test(size=(80, 24)) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            yield driver

    return start


def test_every_field_of_a_view_comes_back_from_its_words():
    setup = setup_of("rooms")
    view = View(
        shown=1, overlay=AGE, routes=True, race=True, table=True, scale="regret", dots=False,
        cursor=(3, 14), steering=True, update=0, values="upper", turn=2, zoom=Fraction(1, 2),
        centre=(10, 0), following=False,
    )  # fmt: skip
    assert parse_view(spell_view(view, setup), setup) == view
    untouched = {f.name for f in fields(View) if getattr(view, f.name) == f.default}
    assert untouched == {"brush", "action"}
    assert spell_view(View(), setup) == ""
    assert parse_view(spell_view(View(update=LAST), setup), setup) == View(update=0)
    typed = parse_view("Overlay = value, cursor=3, 4,routes", setup)
    assert typed == View(overlay=VALUE, cursor=(3, 4), routes=True)


@pytest.mark.parametrize("world", ["tiny", "deepsea:size=3", "edited", "table"])
def test_a_lesson_reads_back_as_it_was_written(world):
    setup = setup_of(world if ":" in world or world == "tiny" else "blocking", steps=70, every=7)
    if world in ("edited", "table"):
        other = load_world("chain" if world == "table" else "blocking", discount=0.5)
        setup = replace(setup, world=other, source=())
    setup = replace(setup, seed=10**30, measure="value", steering=(Steer(1, 4, 1), Steer(1, 5, 0)))
    lesson = Lesson('"a\\b" \x7f\x1b 🙂', setup, 12, "method=2", "x = 1\n\n --- maze\n---x")
    again = lesson_of(write_lesson(lesson))
    assert again == replace(lesson, text=again.text)
    assert again.text.split() == lesson.text.split()


def test_the_manuals_lesson_opens_however_it_is_saved():
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/tour.md").read_text("utf-8"), re.S)[1]
    lesson = lesson_of(text)
    assert (lesson.setup.world, lesson.step) == (load_world("rooms"), 2000)
    for encoding, end in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
        assert lesson_of(text.replace("\n", end), encoding=encoding) == lesson


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "Look!", 1, "then a line `---`"),
        (HEAD + "sede = 1\n---", 3, "Did you mean seed?"),
        (HEAD + "title = “Mine”\n---", 3, "straight quotes"),
        (HEAD + "steer = [\n---", 3, "not TOML"),
        (HEAD + "seed = true\n---", 3, "seed must be a whole number"),
        (HEAD + 'step = "soon"\n---', 3, '"first event"'),
        (HEAD + 'view = "method=2"\n---', 3, "method 2 of only 1"),
        (HEAD + 'view = "overlay=values"\n---', 3, "one of value,"),
        (HEAD + 'view = "cursor=7,0"\n---', 3, "outside the 7x7"),
        (HEAD + 'view = "zoom=1/0"\n---', 3, "zoom must be"),
        (HEAD + 'steer = ["1@0:4"]\n---', 3, "actions 0 to 3"),
        (HEAD + 'measure = "regret"\n---', 3, "score or value"),
        ('world = "tiny"\nmethods = ["mbie:z=-1"]\n---', 2, "z"),
        ('world = "chain"\nmethods = ["surveyor"]\n---', 2, "must be told a grid"),
        ('\nworld = "-"\n---', 2, "neither a bundled world nor a file"),
        ("seed = 1\n---", 2, "has one world"),
        (HEAD + "---\n--- maze\nS.G", 1, "has one world"),
        ("---\ntext\n--- maze\nnoise = 7\n---\nS.G", 4, "noise must be"),
    ],
)
def test_a_bad_lesson_is_refused_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as refusal:
        lesson_of(text)
    assert (refusal.value.source, refusal.value.line) == ("mine.lesson", line)


@pytest.mark.parametrize(
    "head",
    [
        'world = "tiny"\nmethods = ["own.py:Agent"]',
        'world = "tiny"\nmethods = ["mbie=own:Agent"]',
        'world = "gym:own:Env-v0"',
        'world = "gym:own:Env-v0:size=3"',
    ],
)
def test_opening_a_lesson_runs_no_code(head, monkeypatch):
    Path("own.py").write_text("open('ran', 'w').close()")
    monkeypatch.syspath_prepend(".")
    with pytest.raises(InputError, match="a lesson never runs code"):
        lesson_of(head + "\n---\n")
    assert not Path("ran").exists()


def test_a_folder_is_a_tour_and_its_worlds_are_found_beside_it(capsys):
    Path("tiny").write_text("S..G")
    lesson_of(HEAD + "---\n", "course/10-last.lesson.txt")
    Path("course/hall.txt").write_text("S.G")
    lesson_of('title = "\\u001b[2J"\nworld = "hall.txt"\n---\n', "course/2-first.lesson")
    shapes = [lesson.setup.world.grid.shape for lesson in Tour.open("course").lessons]
    assert shapes == [(1, 3), (7, 7)]
    tour_command.command("course", listing=True)
    assert capsys.readouterr().out.splitlines()[0].split() == ["1", "first", "\\x1b[2J"]
    assert replace(Tour.open("course"), place=1).command() == "mbrl tour course --lesson 2"
    assert Tour.open("3").place == Tour.open("lure").place == 2
    with pytest.raises(InputError, match="counting, sweeping"):
        Tour.open("lur")


def test_pages_hold_every_word_as_it_was_written():
    text = "[bold]a[/] :smile: `n` \x1b[31m\n- one\n- two\n\n" + "word " * 100
    pages = _pages(text, 30, 4, Look())
    lines = [line.plain.rstrip() for page in pages for line in page]
    assert lines[:3] == ["[bold]a[/] :smile: n \\x1b[31m", "- one", "- two"]
    assert " ".join(lines[3:]).split() == ["word"] * 100
    assert max(map(len, pages)) == 4


async def test_the_tour_is_taken_from_the_app(capsys):
    async with driving(size=(80, 24)) as app:
        assert "T tour" in app.text
        assert "watch the counts" in await app.press("T", "enter")
        assert "Its model is those counts" in await app.press("n", "enter")
        assert (app.step, "Its model" in await app.press("tab")) == (1, False)
        text = await app.press("]")
        assert "news · 2 of 8" in text and "got reward 1000" in text
        assert "Pop" in await app.press("n", "n")
        step = app.step
        assert "counts · 1 of 8" in await app.press("[") and app.step == 0
        await app.press("]", "m")
    farewell(app.session, app.app.main.tour)
    assert shlex.split(capsys.readouterr().out)[:5] == [
        "mbrl",
        "tour",
        "sweeping",
        "--at",
        f"{step}",
    ]


async def test_a_saved_moment_opens_as_it_was(started):
    Path("room-3.lesson").write_text("mine")
    async with driving(size=(80, 24)) as app:
        await app.press("n", "e", "right", "~", "e", "h", "up", "right", "h", "v", "m", "i")
        before = app.session.frame, replace(app.session.view, centre=None)
        assert "exists already" in await app.press("W", "down", "down", "o", "k", "enter")
        assert Path("room-3.lesson").read_text() == "mine"
        await app.press("y")
    async with started(tour_command.command, "room-3.lesson") as app:
        frame = app.session.frame
        assert (frame.setup, replace(app.session.view, centre=None)) == (before[0].setup, before[1])
        assert frame.setup.steering and frame.setup.world.change_steps
        assert [one.decision for one in frame.snapshots] == [
            one.decision for one in before[0].snapshots
        ]
        assert "│ ok" in app.text


async def test_the_reopen_command_restores_a_zoomed_and_panned_view(started, capsys):
    async with driving(setup_of("paper", ["frequency"]), size=(80, 24), at=20) as app:
        await app.press("3", "z", "z", "z", "up", "up", "right")
        before = app.stage.world.viewport
    farewell(app.session)
    words = shlex.split(capsys.readouterr().out)
    view = words[words.index("--view") + 1]
    async with started(watch.command, "paper", ["frequency"], at=20, paused=True, view=view) as app:
        after = app.stage.world.viewport
        assert (after.scale, after.centre) == (before.scale, before.centre)
        assert "visits" in app.text
