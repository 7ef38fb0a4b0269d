"""What the screen asks of the worker, and what it gets. Neither changes once it is made."""

from dataclasses import dataclass
from typing import Literal

from mbrl_core.run.curve import Curve
from mbrl_core.run.inspection import Inspection, inspect_state
from mbrl_core.run.recording import Recording
from mbrl_core.run.snapshot import Snapshot
from mbrl_core.run.timeline import Timeline
from mbrl_core.styles import MethodStyle, method_styles
from mbrl_core.world import Cell, Solution, World, solve
from tui.app.recorder import last_step
from tui.app.setup import Setup
from tui.drawing.readouts.inspector import Outcomes
from tui.drawing.scenes.board import board_of

Mode = Literal["paused", "playing", "fast"]


@dataclass(frozen=True)
class Request:
    """The costly parts of a frame, which are made only when they are on screen."""

    shown: int = 0
    """The method whose model is inspected."""
    maps: tuple[int, ...] = ()
    """The methods whose tables are wanted."""
    cursor: Cell | None = None
    """The cell to inspect, if not the agent's."""
    solution: bool = False
    recording: bool = False
    """Whether the shown method's last step is wanted, update by update."""


@dataclass(frozen=True)
class Status:
    step: int
    mode: Mode
    speed: float
    """Steps a second: as set, or as measured while fast."""
    errand: str = ""
    """Where it is going, if it is on its way to a step or an event."""
    compiling: bool = False

    @property
    def at_rest(self) -> bool:
        """Whether the next frame would be the same as this one."""
        return self.mode == "paused" and not self.errand and not self.compiling


@dataclass(frozen=True)
class Frame:
    setup: Setup
    status: Status
    snapshots: tuple[Snapshot, ...]
    waiting: frozenset[int]
    """The methods that stand still until they are compiled."""
    inspected: int | None
    """A state, unless the cursor is on a cell that has none."""
    true_outcomes: Outcomes
    solution: Solution | None
    optimal_value: float | None
    """The start's, at the shown method's last evaluation, if that took its value."""
    inspection: Inspection
    recording: Recording | str
    """Or why there is none, which is empty if none was asked for or the runs are on the move."""

    @property
    def styles(self) -> list[MethodStyle]:
        return method_styles(snapshot.method for snapshot in self.snapshots)

    def of(self, method: int) -> Snapshot:
        """A method's snapshot. The number may have been chosen among other methods than these."""
        return self.snapshots[method % len(self.snapshots)]


def take_frame(
    timeline: Timeline, setup: Setup, status: Status, request: Request, can_solve: bool
) -> Frame:
    index = request.shown % len(timeline.runs)
    shown = timeline.runs[index].snapshot()
    is_still = status.mode == "paused" and not status.errand
    world = shown.world
    state = shown.agent if request.cursor is None else board_of(world).state(request.cursor)
    mdp, actions = world.mdp, range(world.n_actions)
    return Frame(
        setup,
        status,
        timeline.snapshots(request.maps, state),
        frozenset(timeline.held),
        inspected=state,
        true_outcomes=[] if state is None else [mdp.outcomes(state, action) for action in actions],
        solution=solve(world) if request.solution and can_solve else None,
        optimal_value=_optimal_value(timeline.world, shown.curve),
        inspection=inspect_state(timeline.runs[index], state),
        recording=last_step(timeline, index) if request.recording and is_still else "",
    )


def _optimal_value(world: World, curve: Curve) -> float | None:
    if not curve or curve[-1].value is None:
        return None
    return solve(world.at(curve[-1].step)).start_value  # The evaluation has solved it already.
