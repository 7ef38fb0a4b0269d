"""Several methods learning one world in step, with a way back to any earlier step.

Runs are deterministic, so going back is exact: take the last checkpoint and learn on from there.
"""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from copy import copy
from operator import methodcaller
from time import perf_counter

from mbrl_core.agents.methods import MethodLike, parse_method
from mbrl_core.checks import whole_number
from mbrl_core.errors import AgentError
from mbrl_core.run.checkpoints import Checkpoints
from mbrl_core.run.curve import Schedule
from mbrl_core.run.memory import check_memory
from mbrl_core.run.run import Run
from mbrl_core.run.snapshot import CHANGED, Event, Snapshot
from mbrl_core.world import World, checked_world

RUN_UP = 256
"""A checkpoint is left this far short of where a move ends, as the next is often one step back."""
GAP, LONGEST_GAP = 4096, 32_768
"""The steps between checkpoints grow with the world, as their cost does, from one to the other."""
LEARNING_PER_CHECKPOINT = 3
"""Learning takes at least this many times as long as saving checkpoints."""
QUICK = 0.05
"""Seconds of learning that a step back may have to do again, and still feel immediate."""


class Timeline:
    """A user's agent that raises stops there, with its traceback, while the others go on."""

    def __init__(
        self,
        maze: World,
        methods: MethodLike | Iterable[MethodLike],
        seed: int = 0,
        schedule: Schedule | None = None,
        measure: str | None = None,
    ) -> None:
        self.world, self.seed = checked_world(maze), seed
        self._given_schedule, self._given_measure = schedule, measure
        given = [methods] if isinstance(methods, MethodLike) else methods
        self.methods = [parse_method(method) for method in given]
        check_memory(maze, self.methods)
        self.steering: list[dict[int, int]] = [{} for _ in self.methods]
        """For each run, its `Run.steering`. Going back keeps it, so it is replayed."""
        self.held: Collection[int] = ()
        self._checkpoints, self._seconds_to_save = Checkpoints(), 0.0
        self._restore(0)

    @property
    def schedule(self) -> Schedule:
        return self._given_schedule or Schedule.for_world(self.world)

    @property
    def is_slow_to_go_back(self) -> bool:
        """As where checkpoints are dear, and so rare. A `seek` forward then leaves one behind."""
        is_dear = self._seconds_to_save > QUICK / 2
        return is_dear and self._seconds_unsaved > QUICK and self._steps_unsaved > RUN_UP

    def advance(self, steps: int = 1) -> None:
        """Take every run `steps` further. Each explains its last step."""
        run_up = min(steps, RUN_UP)
        self._learn(steps - run_up)
        self._save_if_due()
        self._learn(run_up)

    def steer(self, index: int, action: int) -> None:
        """Make one step, with this action for one of the runs. Its later steering is dropped."""
        action = whole_number("the action", action, 0, self.world.n_actions - 1)
        earlier = {step: one for step, one in self.steering[index].items() if step < self.step}
        self.set_steering(index, {**earlier, self.step: action})
        self.advance(1)

    def set_steering(self, index: int, steering: Mapping[int, int]) -> None:
        """Replace a run's steering. If its past differs, the timeline goes back to before that."""
        if differences := self.steering[index].items() ^ steering.items():
            first = min(differences)[0]
            self.steering[index].clear()
            self.steering[index].update(steering)
            self._checkpoints.drop_after(first)
            self.seek(min(first, self.step), 0)

    def hold(self, indices: Collection[int]) -> None:
        """Let these runs stand still, as while they are being compiled. All others catch up."""
        self.held = indices
        self._each_run(self._catch_up)

    def seek(self, target: int, limit: int | None = None) -> bool:
        """Go towards any step, learning for at most `limit` steps now. True once it is there."""
        checkpoint = self._checkpoints.latest(target)
        if target < self.step or checkpoint > self.step:
            self._restore(checkpoint)
        end = target if limit is None else min(target, self.step + limit)
        run_up = target - RUN_UP
        while self.step < end:
            if self.step >= run_up and self.is_slow_to_go_back:
                self._save()
            elif self.step < run_up - GAP:
                self._save_if_due()
            stop = min(end, self.step + GAP)
            self._learn((run_up if self.step < run_up < stop else stop) - self.step)
            if self.step == run_up and self._seconds_unsaved > min(QUICK, self._seconds_to_save):
                self._save()
        return self.step == target

    def run_at(self, index: int, step: int) -> Run:
        """A copy of one of the runs as it was at an earlier step. The timeline stays as it is."""
        step = whole_number("the step", step, 0, self.step - 1)
        past = copy(self)  # Going back gives it runs of its own, from the same checkpoints.
        past.held = set(range(len(self.runs))) - {index}
        past.seek(step)
        return past.runs[index]

    def seek_event(self, limit: int, only: int | None = None) -> Event | None:
        """Go forward by `limit` steps, but stop on the next event: of any run, or `only` of one."""
        since = self.step
        self.advance(limit)
        events = [
            Event(step, text if text == CHANGED else f"{run.method.label} {text}")
            for run in (self.runs if only is None else [self.runs[only]])
            for step, text in run.events()
            if step > since
        ]
        if events:
            self.seek(min(events).step)
        return min(events, default=None)

    def edit(self, world: World, catch_up: bool = True) -> None:
        """Swap in the maze with other grids. What was learned after they part is learned again.

        Without `catch_up` that is left to the next `seek`, and the timeline may have gone back.
        """
        old, now = self.world, self.step
        steps = sorted({0, *old.change_steps, *world.change_steps})
        parting = next((step for step in steps if world.at(step) != old.at(step)), None)
        evaluated = any(run.curve for run in self.runs)
        if evaluated and not self._given_measure and world.usual_measure != old.usual_measure:
            parting = 0  # The whole curve must be in the new measure.
        self.world = world
        if parting is not None:
            self._checkpoints.drop_after(parting)
        if parting == 0 or (parting is not None and parting < now):
            self._restore(self._checkpoints.latest(parting))
            self.seek(now, None if catch_up else 0)
        else:
            self._tell_runs_of_world()

    def snapshots(
        self, maps: Container[int] = (), inspect: int | None = None
    ) -> tuple[Snapshot, ...]:
        """One for each run. Those whose index is in `maps` come with their arrays."""
        self._each_run(methodcaller("q_values"))  # A user's agent may fail here too.
        return tuple(run.snapshot(i in maps, inspect) for i, run in enumerate(self.runs))

    @property
    def _steps_unsaved(self) -> int:
        return self.step - self._checkpoints.latest(self.step)

    def _learn(self, steps: int) -> None:
        if steps > 0:
            self.step += steps
            began = perf_counter()
            self._each_run(self._catch_up)
            self._seconds_unsaved += perf_counter() - began

    def _save_if_due(self) -> None:
        if (
            self._steps_unsaved >= min(max(GAP, 3 * self.world.n_states), LONGEST_GAP)
            and self._seconds_unsaved >= LEARNING_PER_CHECKPOINT * self._seconds_to_save
        ):
            self._save()

    def _save(self) -> None:
        began = perf_counter()
        self._checkpoints.save(self.step, self.runs)
        self._seconds_unsaved, self._seconds_to_save = 0.0, perf_counter() - began

    def _restore(self, step: int) -> None:
        self.runs: list[Run] = []  # First, so that memory never holds two of each.
        self.step: int = step
        self._seconds_unsaved = 0.0
        saved = self._checkpoints.load(step) or [None] * len(self.methods)
        for run, method, steering in zip(saved, self.methods, self.steering, strict=True):
            run = run or Run(self.world, method, self.seed, self.schedule, self._given_measure)
            run.steering = steering
            self.runs.append(run)
        self._tell_runs_of_world()
        self._each_run(self._catch_up)

    def _tell_runs_of_world(self) -> None:
        self._each_run(methodcaller("change_world", self.world, self.schedule))

    def _catch_up(self, run: Run) -> None:
        if run.step < self.step and self.runs.index(run) not in self.held:
            run.advance(self.step - 1 - run.step)
            run.explain_step()

    def _each_run(self, action: Callable[[Run], object]) -> None:
        for run in self.runs:
            if not run.failure:
                try:
                    action(run)
                except AgentError as error:
                    run.failure = str(error)
