"""Our own format, errors and their places, limits, and properties of any input."""

import io
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mbrl_core.errors import InputError
from mbrl_core.maze.grid import Grid
from mbrl_core.maze.limits import MAX_BYTES
from mbrl_core.maze.load import load_maze
from mbrl_core.maze.maze import Change, Maze, Rewards
from mbrl_core.maze.paths import shortest_path
from mbrl_core.maze.reading.read import read_maze
from mbrl_core.maze.write import write_maze


def test_settings_and_later_grids():
    text = 'name = "Mine"\nnoise = 0\n[rewards]\ngoal = 7.5\n---\nS.G\n\n--- step 30\nS~G\n'
    later = (Change(30, Grid(("S~G",))),)
    assert read_maze(text) == Maze(Grid(("S.G",)), "Mine", 0, 0.99, 1000, Rewards(goal=7.5), later)


def test_a_given_or_chosen_cell_holds_in_later_grids():
    maze = read_maze("...\n...\n--- step 5\n.#.\n...", goal="1,2")
    assert [grid.rows for grid in maze.grids] == [("S..", "..G"), ("S#.", "..G")]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("S.?\n..G", 1, 3, "unknown symbol '?'"),
        ("SFQH\nFFFG", 1, 3, "unknown symbol 'Q'"),  # a row with a slip, not a title
        ("S.G # start here\n...", 1, 8, "unknown symbols"),
        ("\nA title\n\nS..\n.?G", 5, 2, "unknown symbol"),
        ("S . .\n. ? G", 2, 3, "unknown symbol"),
        (",2, 0,  7\n,1, 0,  3", 1, 9, "unknown symbol '7'"),
        ("2  0\n1  10", 2, 4, "unknown symbol '10'"),
        ("2,,0\n1,0,3", 1, 3, "unknown symbol ' '"),
        ("A,B,C\n2,0,0\n1,0,3", 1, 5, "unknown symbol 'C'"),
        ("+---+---+\n| S   ? |\n+---+---+", 2, 7, "unknown symbol '?'"),
        (" - - \n|S G|\n - - ", 2, 1, "unknown symbol '|'"),  # without posts, the walls would leak
        ("#####\n#S*E#\n#####", 2, 3, "unknown symbol '*'"),
        ("S\x1b.G", 1, 2, r"unknown symbol '\x1b'"),
        ("S.\ufffdG", 1, 3, "save the file as UTF-8"),
        ("S.G\n###\n.S.", 3, 2, "no goal can be reached from the start 2,1"),
        ('M = ["S..",\n     ".?G"]', 2, 8, "unknown symbol '?'"),
        ("[[2, 0], [7, 3]]", 1, 11, "unknown symbol '7'"),
        ("2,0\n,\n7,3", 3, 1, "unknown symbol '7'"),
        ("a-l-g", 1, 5, "no goal can be reached"),  # lava ends the episode
        ("S#G", 1, 3, "no goal can be reached"),
        ("S.H.G", 1, 5, "no goal can be reached"),
        ("2 1 3", 1, 5, "0=wall,1=free"),
        ("S..\n\n...\n..G", 2, None, "blank line inside"),
        ("S,.,#\n.,.,.\n  \n.,.,G", 3, None, "blank line inside"),
        ("4 4\n2 0 0 0\n1 0 0 3", 1, None, "not the size of the grid"),
        ("height 3\nwidth 2\nmap\n..\n..", 1, None, "says height 3, but the map's is 2"),
        ("", None, None, "empty"),
        ("S.G\n\0", 2, 1, "binary"),
        ("Dear diary", 1, None, "no grid"),
        ("#.#", None, None, "no two connected open cells"),
        ("# noise = 1\n  nosie = 0.2\n---\nSG", 2, 3, "'nosie' (did you mean noise?)"),
        ("rewards = { goal = 1, pti = 3 }\n---\nSG", 1, 23, "did you mean rewards.pit?"),
        ("goal = 3\n---\nSG", 1, 1, "did you mean rewards.goal?"),
        ('name = "noise = 2"\nnoise = 2\n---\nSG', 2, 1, "noise must be a number from 0 to 1"),
        ("noise = nan\n---\nSG", 1, 1, "not nan"),
        ("noise = true\n---\nSG", 1, 1, "not True"),
        ("[rewards]\ngoal = inf\n---\nSG", 2, 1, "rewards.goal must be"),
        ("rewards = 3\n---\nSG", 1, 1, "a table"),
        ("discount = 1\n---\nSG", 1, 1, "below 1"),
        ("test_steps = 1.5\n---\nSG", 1, 1, "whole number"),
        ("test_steps = 10000001\n---\nSG", 1, 1, "to 10,000,000"),
        ("colour = 1\nversion = 2\n---\nSG", 2, 1, "newer mbrl"),
        ("name = Mine\n---\nSG", 1, 8, "not TOML"),
        ("a = " + "[" * 5000 + "\n---\nSG", None, None, "nested too deeply"),
        ("nosie = 0.2\nS.G", 1, None, "a line of --- below them"),
        ("####\n#SG#\n---\nSG", 2, None, "--- step N"),
        ("SG\n--- step soon\nSG", 2, None, "--- step N"),
        ("SG\n--- step 0\nSG", 2, None, "from 1"),
        ("SG\n--- step 5\nSG\n--- step 4\nSG", 4, None, "step 4 must come after step 5"),
        ("SG\n--- step 5\nS.G", 2, None, "is 1 x 3, not 1 x 2"),
        ("SG\n--- step 5\n", 2, None, "no grid"),
        ("SG\n--- step 5\n.G", 3, 1, "no start"),
        ("S.G\n--- step 5\n\nS#G", 4, 3, "no goal can be reached"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_error_has_its_cause_and_true_place(text, line, column, cause):
    with pytest.raises(InputError) as raised:
        read_maze(text)
    assert (raised.value.line, raised.value.column) == (line, column)
    assert cause in raised.value.cause


@pytest.mark.parametrize(
    "make",
    [
        lambda: ("." * 1500 + "\n") * 1500,
        lambda: ("0," * 1500 + "\n") * 1500,
        lambda: "." * 100_000 + "\n" + ".\n" * 100_000,  # ten billion cells once padded
        lambda: "SG\n" + "".join(f"--- step {n}\nSG\n" for n in range(1, 10_002)),
        lambda: ("." * 999 + "\n" + ".\n" * 999 + "--- step 1\n") * 20 + "SG",
    ],
)
def test_limits(make):
    with pytest.raises(InputError, match="than the limit"):
        read_maze(make())


def test_an_endless_stream_is_refused_at_the_limit(monkeypatch):
    class Endless(io.RawIOBase):
        served = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.served += len(buffer)
            assert self.served < 2 * MAX_BYTES
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(InputError, match=r"standard input: .* 16 MB"):
        load_maze("-")


def test_a_long_route_needs_no_recursion():
    assert shortest_path(read_maze("S" + "." * 50_000 + "G").grid) == 50_001


def test_files_come_before_bundled_names_and_errors_name_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper").write_text("SG")
    (tmp_path / "tiny").mkdir()
    (tmp_path / "bad.txt").write_text("S?G")
    assert load_maze("paper").grid.shape == (1, 2)
    assert load_maze("tiny").grid.shape == (7, 7)
    for source, message in [
        ("bad.txt", "bad.txt, line 1, column 2"),
        ("clif", "did you mean cliff"),
        (".", "cannot be read"),
    ]:
        with pytest.raises(InputError, match=message):
            load_maze(source)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Grid(("S.", "G")),
        lambda: Grid(("S?G",)),
        lambda: Grid(()),
        lambda: Maze(Grid((".G",))),
        lambda: Maze(Grid(("SG",)), discount=1),
        lambda: Maze(Grid(("SG",)), changes=(Change(3, Grid(("S.G",))),)),
        lambda: Rewards(goal=float("nan")),
    ],
)
def test_mazes_built_in_python_are_checked(build):
    with pytest.raises(InputError):
        build()


@st.composite
def mazes(draw):
    height, width = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    alphabet = draw(st.sampled_from(["#.~GFH", "FHG", "F", "#"]))

    def grid():
        rows = [
            list(draw(st.text(alphabet, min_size=width, max_size=width))) for _ in range(height)
        ]
        row, column = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 2))
        rows[row][column : column + 2] = "S", draw(st.sampled_from("GF"))
        return Grid(tuple(map("".join, rows)))

    reward = st.integers(-(10**9), 10**9) | st.floats(-1e15, 1e15)
    return Maze(
        grid(),
        name=draw(st.text('a "\\\n\0\x7f\u2028é🙂#=-') | st.just('"\n---\n\\')),
        noise=draw(st.floats(0, 1)),
        discount=draw(st.floats(0, 1, exclude_max=True)),
        test_steps=draw(st.integers(1, 10**7)),
        rewards=Rewards(*(draw(reward) for _ in range(6))),
        changes=tuple(
            Change(step, grid())
            for step in sorted(draw(st.sets(st.integers(1, 10**18), max_size=2)))
        ),
    )


@given(mazes())
def test_a_written_maze_reads_back_equal(maze):
    assert read_maze(write_maze(maze)) == maze


PIECES = [
    *'#.~SGFH \n\n\n\t,;01234%P+-|owagAB*X@T\r[]"█',
    *(
        "---\n",
        "\n--- step 5\n",
        "noise = 0\n",
        "height 1\nwidth 2\nmap\n",
        "Title\n",
        "+--+",
        "1.0",
    ),
]


@settings(max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_give_our_error_or_a_maze_that_converts(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any bytes"
    path.write_bytes(data)
    maze = None
    with suppress(InputError):
        maze = load_maze(path)
    if maze:
        assert shortest_path(maze.grid) > 0
        assert read_maze(write_maze(maze)) == maze


@pytest.mark.parametrize("separator", [",", " ", ""])
@pytest.mark.parametrize("caption", ["Saved 2021-01-02 10:00", "# seed 1001001", "// seed 1001001"])
def test_digits_in_a_caption_do_not_make_it_a_row_of_numbers(caption, separator):
    maze = read_maze("\n".join([caption, *map(separator.join, ["201", "103"])]))
    assert maze.grid.rows == ("S.#", "#.G")
    assert "left out: line 1" in maze.notices[1]
