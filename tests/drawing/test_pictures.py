"""`mbrl picture` and the app's P, read back with other people's readers."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from rich.segment import Segment
from rich.style import Style

from mbrl_core import InputError
from tests.command import mbrl
from tui.commands.picture import command
from tui.pictures.glyphs import HEIGHT, WIDTH, screenful
from tui.pictures.raster import to_png
from tui.pictures.screenshot import save_screen


def texts(path):
    return "".join(node.text or "" for node in ElementTree.parse(path).findall(".//{*}text"))


def test_a_half_block_fills_exactly_half_of_its_cell(tmp_path):
    (tmp_path / "a.png").write_bytes(
        to_png(screenful([[Segment("▀", Style.parse("#ff0000 on #0000ff"))]]))
    )
    pixels = np.asarray(Image.open(tmp_path / "a.png"))
    assert pixels.shape == (HEIGHT, WIDTH, 3)
    assert (pixels[: HEIGHT // 2] == (255, 0, 0)).all()
    assert (pixels[HEIGHT // 2 :] == (0, 0, 255)).all()


def test_an_svg_shows_the_step_and_keeps_a_name_as_text(tmp_path):
    (tmp_path / "m.txt").write_text('name = "<b>&\\u001b"\n---\nS..G')
    done = mbrl("picture", tmp_path / "m.txt", "--at", 40, "--curves", "-o", tmp_path / "a.svg")
    assert done.returncode == 0, done.stderr
    assert texts(tmp_path / "a.svg").startswith(r"<b>&\x1bstep40▲frequency100.0%")


def test_a_narrow_picture_has_its_whole_key(tmp_path):
    (tmp_path / "m.txt").write_text("S..G\n~H.F")
    command(str(tmp_path / "a.svg"), str(tmp_path / "m.txt"), at=40, routes=True, size=24)
    assert all(word in texts(tmp_path / "a.svg") for word in ("greedy", "pit", "lessergoal"))


@pytest.mark.parametrize("world", ["blocking", "riverswim"])
def test_a_gif_moves(tmp_path, world):
    command(
        str(tmp_path / "a.gif"),
        world,
        ["frequency", "recency"],
        at=400,
        frames=4,
        size=24,
        curves=True,
        routes=True,
    )
    assert Image.open(tmp_path / "a.gif").n_frames == 4


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.jpg", {}, "must end in"),
        ("old.png", {}, "exists already"),
        ("a.png", {"overlay": "vlaue"}, "Did you mean value"),
        ("a.gif", {"size": 256, "frames": 200}, "too large"),
    ],
)
def test_what_cannot_be_written_is_refused(tmp_path, name, options, message):
    (tmp_path / "old.png").write_text("mine")
    with pytest.raises(InputError, match=message):
        command(str(tmp_path / name), "tiny", **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_saved_screen_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [save_screen([[Segment("x")]], "a").name for _ in range(2)] == ["a.png", "a-2.png"]
