"""`mbrl solve`."""

import json
from io import StringIO

import pytest
from rich.console import Console

from mbrl_core.maze.load import load_maze
from mbrl_core.world import solve
from tui.commands.solve import command
from tui.drawing.look import Look
from tui.reporting.solution import draw_solution


def test_the_paper_maze_as_json(capsys):
    command("paper", as_json=True)
    answer = json.loads(capsys.readouterr().out)
    assert answer["start_value"] == pytest.approx(254.291, abs=5e-4)
    assert answer["optimal_score"] == pytest.approx(7587.75, abs=5e-3)
    assert (answer["rows"], answer["cols"], answer["start"]) == (50, 50, [48, 1])
    assert answer["goals"] == [[1, 1], [1, 48], [48, 48]]
    assert [len(row) for row in answer["policy"]] == [50] * 50


def test_piped_output_is_the_maze_with_its_route_around_the_pit(tmp_path, capsys):
    (tmp_path / "bend.txt").write_text("...\nSHG\n")
    command("bend.txt")
    out = capsys.readouterr().out
    assert out.startswith(">>v\nSHG\n")
    assert "4 moves, to the goal at 1,2" in out
    assert "4 moves, to the nearest goal" in out


@pytest.mark.parametrize("width, picture", [(120, 100), (80, 50), (40, 40)])
def test_the_colour_picture_fits_the_terminal(width, picture):
    maze, console = load_maze("paper"), Console(file=StringIO(), width=width)
    console.print(draw_solution(maze, solve(maze), width, Look()), soft_wrap=True)
    assert len(console.file.getvalue().splitlines()[0]) == picture
