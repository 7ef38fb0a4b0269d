"""Any finite MDP as a world, given by a table of its transitions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mbrl_core.maze.grid import FREE, START
from mbrl_core.maze.limits import SETTINGS, SHARE
from mbrl_core.maze.maze import to_one_digit
from mbrl_core.mdp.endings import check_episodes_end
from mbrl_core.mdp.mdp import Geometry, Transitions
from mbrl_core.mdp.sparse import SparseMDP
from mbrl_core.world import EVALUATIONS, Floorplan, World
from mbrl_core.worlds.transitions import checked_mdp

END = "E"
"""The mark of a terminal state that is not known to be a goal or a pit."""
USUAL_DISCOUNT = 0.95
TRIES_OF_EACH_PAIR = 50
"""The usual budget allows about this many."""


@dataclass(frozen=True, eq=False)
class TableWorld(World):
    """`dataclasses.replace` gives it other settings. Tables with the same content are equal."""

    table: SparseMDP = field(repr=False)
    name: str = "table"
    discount: float = USUAL_DISCOUNT
    """Only `solve` takes 1, where episodes must end."""
    test_steps: int = 1000
    steps: int | None = None
    """Its usual budget, if it has one."""
    actions: tuple[str, ...] = ()
    """Their names, if they have any."""
    floorplan: Floorplan | None = field(default=None, repr=False)
    grid: Geometry | None = None
    marks: str = field(default="", repr=False)
    """A maze's symbol for each state, if some are a start, a goal or a pit."""
    episode_steps: int | None = None
    is_classic: bool = False
    is_exact: bool = True
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        SHARE.check("discount", self.discount)
        for name in ("name", "test_steps"):
            SETTINGS[name].check(name, getattr(self, name))
        if self.discount == 1:
            check_episodes_end(self.table)

    @classmethod
    def from_transitions(
        cls,
        transitions: Sequence[ArrayLike],
        *,
        n_states: int | None = None,
        n_actions: int | None = None,
        start: int | ArrayLike = 0,
        terminal: ArrayLike = (),
        lines: ArrayLike | None = None,
        **settings: Any,
    ) -> Self:
        """From five columns: state, action, next state, probability and reward.

        `start` is a state or a chance for each, `terminal` lists the states that end an episode,
        and `lines` has each row's line in a file, for messages. `settings` are this class's fields.
        """
        return cls(
            checked_mdp(transitions, n_states, n_actions, start, terminal, lines), **settings
        )

    def transitions(self) -> Transitions:
        return self.table.transitions()

    @property
    def mdp(self) -> SparseMDP:
        return self.table._replace(discount=float(self.discount))

    @property
    def action_names(self) -> Sequence[str]:
        return self.actions or tuple(map(str, range(len(self.table.actions))))

    @cached_property
    def symbols(self) -> NDArray[np.uint8]:
        if self.marks:
            return np.frombuffer(self.marks.encode(), np.uint8)
        codes = np.where(self.table.terminal, ord(END), ord(FREE))
        codes[self.table.starts.states] = ord(START)
        return np.frombuffer(codes.astype(np.uint8).tobytes(), np.uint8)

    @property
    def acting_pairs(self) -> int:
        """How many pairs have a state that is not terminal."""
        return int((~self.table.terminal).sum()) * self.n_actions

    @property
    def usual_schedule(self) -> tuple[int, int]:
        steps = self.steps or max(5000, to_one_digit(TRIES_OF_EACH_PAIR * self.acting_pairs))
        return steps, max(1, steps // EVALUATIONS)

    @property
    def layout(self) -> Floorplan | None:
        return self.floorplan

    @property
    def geometry(self) -> Geometry | None:
        return self.grid

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableWorld) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    @cached_property
    def _content(self) -> tuple[object, ...]:
        """As for a maze, the name counts and the notices do not."""
        table, digest = self.table, sha256()
        rows = table.first, table.successor, table.probability, table.reward
        for array in (*rows, table.terminal, *table.starts, *(self.floorplan or ())):
            digest.update(np.asarray(array).tobytes())
        settings = {field.name for field in fields(self)} - {"table", "floorplan", "notices"}
        return digest.digest(), *(getattr(self, name) for name in sorted(settings))
