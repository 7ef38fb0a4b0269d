"""The comparison screen, on a maze small enough to finish at once."""

from dataclasses import replace

from mbrl_core.experiment.experiment import Experiment
from mbrl_core.experiment.storage.folder import load_results
from tests.app.driving import setup_of
from tests.dialogs.host import opened
from tui.app.dialogs.comparison import ComparisonScreen
from tui.drawing.look import Look


async def test_it_saves_the_runs_that_the_command_would_make():
    kept = []
    setup = setup_of("tiny", ["frequency"], 3, 200, 50)
    screen = ComparisonScreen(setup, Look(), kept.append)
    async with opened(screen) as (app, press):
        await app.shows("done  20 of 20 runs")
        assert len(load_results(kept[0]).runs) == 20
        await press("s", "enter")
        await app.shows("Saved in results-1")
        await press("r")  # There is nothing to resume.
        assert "Saved in results-1" in app.text
    expected = Experiment("tiny", "frequency", seed=3, steps=200, every=50).run()
    assert load_results("results-1").runs == expected.runs
    assert not kept[0].exists()
    assert screen.compares(setup)
    assert not screen.compares(replace(setup, seed=4))


async def test_it_goes_on_behind_the_maze_until_cancelled():
    screen = ComparisonScreen(setup_of("tiny", ["frequency"], 0, 10**11, 10**6), Look(), id)
    async with opened(screen) as (app, press):
        app.install_screen(screen, "comparison")
        await press("s")
        await app.shows("No run has finished")
        await press("escape")
        assert await app.answer() is None
        await app.push_screen("comparison")
        await app.shows("running")
        await press("x")
        await app.shows("cancelled")
        await press("r")
        await app.shows("running")
