"""The end of a session: nothing is lost, and the user learns how to come back."""

import os
import sys
from contextlib import suppress
from dataclasses import replace

from mbrl_core.maze.maze import Maze
from mbrl_core.maze.write import write_maze
from mbrl_core.text import printable
from tui.app import rescue
from tui.app.lessons.tour import Tour
from tui.app.session import Session
from tui.app.setup import Setup
from tui.app.view_text import spell_view


def farewell(session: Session, tour: Tour | None = None) -> None:
    """Saves first and prints afterwards, as the terminal may be gone."""
    session.close()
    setup, step, notes = session.setup, session.position, []
    is_in_a_file = setup.source or (tour and tour.lesson.setup == setup)
    if not is_in_a_file and isinstance(maze := setup.world, Maze):
        try:
            session.kept.append(rescue.keep(maze))
            setup = replace(setup, source=(str(session.kept[-1]),))
        except OSError as error:
            notes += [f"The unsaved maze could not be kept ({error}). Here it is:"]
            notes += write_maze(maze).splitlines()
    for snapshot in session.frame.snapshots if session.frame else ():
        if snapshot.failure:
            notes += [f"{snapshot.method} failed:", *snapshot.failure.splitlines()]
    notes += [rescue.tell_of(path) for path in dict.fromkeys(session.kept) if path.exists()]

    with suppress(OSError):
        for note in notes:
            print(printable(note), file=sys.stderr)
        if way_back := _way_back(setup, step, spell_view(session.view, setup), tour):
            print(way_back[0], file=sys.stderr, flush=True)
            print(printable(way_back[1]), flush=True)
        if os.isatty(2):
            for path in session.kept:
                rescue.mark_told(path)


def _way_back(setup: Setup, step: int, view: str, tour: Tour | None) -> tuple[str, str] | None:
    """A heading, and a command."""
    heading = f"To come back to this moment{', steering included' * bool(setup.steering)}:"
    if tour and tour.lesson.setup == setup:
        return heading, tour.command("--at", str(step), "--view", view)
    if setup.source:
        return heading, setup.command(step, view)
    return ("To begin the lesson again:", tour.command()) if tour else None
