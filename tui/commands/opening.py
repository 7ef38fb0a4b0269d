"""Opening the world that a command names."""

from typing import TYPE_CHECKING, NamedTuple

from mbrl_core.files import as_argument
from tui.commands.writing import tell_notices

if TYPE_CHECKING:
    from mbrl_core.world import World


class WorldOptions(NamedTuple):
    """What the user gave beside a world's name. Each field is the option of that name."""

    format: str | None = None
    legend: str | None = None
    start: str | None = None
    goal: str | None = None
    discount: float | None = None
    noise: float | None = None
    rewards: str | None = None

    def words(self, source: str) -> list[str]:
        """The words of a command that open the same world again."""
        given = [f"--{name}={value}" for name, value in self._asdict().items() if value is not None]
        return [as_argument(source), *given]


def open_world(source: str, given: WorldOptions) -> "World":
    """Load a world that the user typed, and say on standard error what was assumed about it."""
    from mbrl_core.maze.load import source_name
    from mbrl_core.worlds.opening import load_world

    world = load_world(source, **given._asdict(), imports=True)
    tell_notices(source_name(source), world.notices)
    return world
