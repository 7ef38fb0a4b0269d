"""How the user has chosen to look at the runs. None of it affects learning."""

from dataclasses import dataclass
from fractions import Fraction

from mbrl_core.run.recording import EXPLOITATION
from mbrl_core.world import Cell
from tui.drawing.scenes.overlays import Overlay


@dataclass
class View:
    shown: int = 0
    """The method that the world's panel shows."""
    overlay: Overlay | None = None
    routes: bool = False
    race: bool = False
    table: bool = False
    """Whether the curves and statistics have the screen to themselves."""
    scale: str | None = None
    """That of the curves, if not the world's usual one."""
    dots: bool = True
    cursor: Cell | None = None
    brush: str | None = None
    """The symbol that a click paints, while editing."""
    steering: bool = False
    """Whether the arrow keys choose the shown method's actions."""
    action: int = 0
    """The one under the cursor while steering, where actions have no directions."""
    update: int | None = None
    """Where the last step is open: at 0, its experience, or at an update of `values`, from 1."""
    values: str = EXPLOITATION
    """Whose updates those are: exploitation, exploration or upper."""
    turn: int = 0
    """The inspector leads with the outcomes of the action this many after the best tried."""
    zoom: Fraction | None = None
    """Pixels to a cell, or 0 for the whole world. With None, a huge one's known part."""
    centre: Cell | None = None
    """The cell in the middle of the picture. Setting it moves the picture."""
    following: bool = True
    """Whether a zoomed world scrolls to keep the cursor, or else the agent, in sight."""

    def forget_world(self) -> None:
        """Drop all that was about the world that has gone."""
        self.cursor = self.brush = self.zoom = self.centre = None
        self.following, self.action = True, 0
