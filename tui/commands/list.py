"""`mbrl list`: what can be named on the command line."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mbrl_core.agents.recipe import Recipe

Listed = tuple[str, str, str]
"""A name, what it is, and the small print."""


def command() -> None:
    """List the bundled worlds, the methods with their parameters, and the measures."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from mbrl_core.agents.methods import METHODS
    from mbrl_core.run.measures import MEASURES

    parameters = {
        (p.name, f"{p.meaning} ({p.allowed})", "") for r in METHODS.values() for p in r.parameters
    }
    sections = {
        "Mazes": list(_mazes()),
        "Classic worlds, as in deepsea:size=20": list(_classics()),
        "Other worlds": [
            ("FILE", "A maze, or an MDP as CSV, CS747 text or .npz", ""),
            ("gym:ID", "A Gymnasium environment with a table P, as in gym:Taxi-v4", ""),
        ],
        "Methods, as in -m max-random:p_max=0.4,sweeps=20 or -m my_agent.py:MyAgent": [
            (r.name, r.summary, f"told {_told(r)}\n{r.defaults}".strip()) for r in METHODS.values()
        ],
        "Parameters": sorted(parameters),
        "Measures": [
            (m.name, m.meaning, f"--measure {m.name}" if m.is_share else "")
            for m in MEASURES.values()
        ],
    }
    console = Console(markup=False, highlight=False)
    for title, entries in sections.items():
        table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
        table.add_column(style="cyan", no_wrap=True)
        table.add_column()
        for name, about, details in entries:
            table.add_row(name, Text.assemble(about, (details and f"\n{details}", "dim")))
        console.print(title, style="bold")
        console.print(table, "")


def _mazes() -> Iterator[Listed]:
    from mbrl_core.maze.load import bundled_maze, bundled_mazes

    for name, about in bundled_mazes().items():
        size = "{}x{}".format(*bundled_maze(name).grid.shape)
        yield f"{name:<9}{size:>5}", about, ""


def _classics() -> Iterator[Listed]:
    from mbrl_core.worlds.catalogue import CLASSICS, classic_world

    for name, classic in CLASSICS.items():
        world = classic_world(name)
        facts = (
            f"{world.n_states} states, {world.n_actions} actions, discount {world.discount}, "
            f"{world.usual_schedule[0]:,} steps"
        )
        defaults = " ".join(f"{key}={value}" for key, value in classic.defaults.items())
        yield name, classic.summary, f"{facts}\n{defaults}".strip()


def _told(recipe: "Recipe") -> str:
    from mbrl_core.agents.protocol import HINTS

    return " and ".join(HINTS[hint] for hint in recipe.told) or "nothing"
