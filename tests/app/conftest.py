import pytest


@pytest.fixture(autouse=True)
def state_directory(tmp_path, monkeypatch):
    """Unsaved mazes go here, and not among the user's own."""
    monkeypatch.setattr("tui.app.rescue.user_state_path", lambda name: tmp_path / "state")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "state" / "mazes"


@pytest.fixture(autouse=True)
def no_head_start(monkeypatch):
    monkeypatch.setattr("tui.app.frame_loop._HEAD_START", 0)


@pytest.fixture(autouse=True)
def no_other_seeds(monkeypatch):
    monkeypatch.setattr("tui.app.other_seeds.SEEDS", 0)


@pytest.fixture(autouse=True)
def quick_keys(monkeypatch):
    """The pilot sleeps twice after each key. These tests wait for the app to settle in any case."""
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.003)
