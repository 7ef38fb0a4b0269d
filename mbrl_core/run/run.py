"""One method learning one world: a pure function of world, method and seed."""

from copy import copy, deepcopy
from operator import index
from typing import Any, Self

import numpy as np

from mbrl_core.agents.methods import Method, MethodLike, parse_method
from mbrl_core.agents.protocol import Insight, Task, with_room
from mbrl_core.arrays import Floats, Ints
from mbrl_core.checks import of_type, whole_number
from mbrl_core.errors import InputError
from mbrl_core.rng import Rng
from mbrl_core.run.curve import Point, Schedule
from mbrl_core.run.loop import FREE_CHOICE, TRAIL, Tally, learn
from mbrl_core.run.measures import BestReward, checked_measure, evaluate
from mbrl_core.run.snapshot import CHANGED, Decision, Event, Maps, Snapshot
from mbrl_core.world import World, checked_world, scorer, solve

WORLD_STREAM = 1
"""The world's noise has its own random numbers, apart from the agent's."""
GOALS, ENDS = "GF", "GFHE"
"""The symbols of the states that end an episode: see `World.symbols`."""


class Run:
    """However its steps are split between calls, a run comes out the same, bit for bit."""

    def __init__(
        self,
        maze: World,
        method: MethodLike,
        seed: int = 0,
        schedule: Schedule | None = None,
        measure: str | None = None,
    ) -> None:
        self.world, self.method = checked_world(maze), parse_method(method)
        self.seed, self._measure = whole_number("the seed", seed), checked_measure(measure)
        schedule = schedule or Schedule.for_world(maze)
        self.schedule = of_type(schedule, Schedule, "a Schedule(steps, every)")
        self.curve: list[Point] = []
        self.steering: dict[int, int] = {}
        """Actions chosen by hand, by the number of steps made before each."""
        self.failure: str | None = None
        self._enter_stage(0)
        self.learner = self.method.learner(task_of(maze, self.method, self.seed))
        self._learn = self.method.kernel(learn)
        self._rng = Rng.seeded(self.seed, WORLD_STREAM)
        self._tally = Tally.at_start(self._mdp, self._rng)
        self._best_reward = BestReward()
        self._decision: Decision | None = None
        self._evaluated: tuple[World, Ints, tuple[float, float | None, float | None]] | None = None

    @property
    def measure(self) -> str:
        """What the curve's shares are of."""
        return self._measure or self.world.usual_measure

    @property
    def state(self) -> tuple[object, ...]:
        """All that learning changes."""
        return self.learner, self._rng, self._tally

    @property
    def step(self) -> int:
        """The learning steps made so far."""
        return self._tally.step.item()

    @property
    def reward(self) -> float:
        """All the reward collected while learning."""
        return self._tally.reward.item()

    @property
    def switch_step(self) -> int | None:
        return self._insight().switch_step

    def q_values(self) -> Floats:
        """The exploitation Q-values, by state and action. The array is the agent's own."""
        return self.learner.q_values()

    def policy(self) -> Ints:
        """The greedy action of each state. Ties go to the first."""
        policy: Ints = self.q_values().argmax(axis=1)
        return policy

    def score(self) -> float:
        """The exact score of the greedy policy, in the world as it is now."""
        return scorer(self._stage).score(self.policy())

    def advance(self, steps: int = 1) -> None:
        """Learn for `steps` more steps, evaluating and changing the world when that is due."""
        if index(steps) < 0:
            raise InputError(f"a run cannot advance by {steps} steps; a Timeline can go back")
        step, self._decision = self.step, None
        end = step + index(steps)
        while step < end:
            evaluation = self.schedule.next_evaluation(step)
            steered = self.steering.get(step, FREE_CHOICE)
            by_hand = (max(at, step + 1) for at in self.steering if at >= step)
            stop = min(end, evaluation, self._stage_end or end, *by_hand)
            tally, symbols = self._tally, self._symbols
            self._learn(self.learner, self._mdp, symbols, self._rng, tally, stop - step, steered)
            self.learner = with_room(self.learner)
            step = self.step
            if step == self._stage_end:
                self._enter_stage(step)
            if step == evaluation:
                self._evaluate()

    def steer(self, action: int) -> Decision:
        """Make one step with this action. The agent learns from it as from its own."""
        self.steering[self.step] = whole_number("the action", action, 0, self.world.n_actions - 1)
        return self.explain_step()

    def explain_step(self) -> Decision:
        """Make one step, and tell what was chosen, why, and what came of it."""
        mdp, stage, insight = self._mdp, self._stage, self._insight()
        state, steered = self._tally.position(mdp), self.step in self.steering
        options = tuple(insight.followed[state].tolist())
        self.advance(1)
        action, branch = self._tally.last_move.tolist()
        self._decision = Decision(
            world=stage,
            state=int(state),
            action=action,
            options=options,
            measure=insight.followed_name,
            moved=mdp.carried_out(action, branch),
            reward=float(mdp.reward[branch]),
            arrived=int(mdp.successor[branch]),
            steered=steered,
        )
        return self._decision

    def events(self) -> list[Event]:
        """What has happened so far that is worth stopping for, in order."""
        tally, world = self._tally, self.world
        events = [(tally.first_arrival[ord(goal)], f"first reached {goal}") for goal in GOALS]
        if tally.best_reward[0] >= world.reward_bound and not any(step for step, _ in events):
            events.append((tally.best_reward_step[0], "first earned the top reward"))
        events += [(step, CHANGED) for step in world.change_steps]
        events += self._insight().events
        return sorted(Event(int(step), text) for step, text in events if 0 < step <= self.step)

    def snapshot(self, maps: bool = False, inspect: int | None = None) -> Snapshot:
        """The run as it is now. `maps` adds copies of its arrays, `inspect` a state's model."""
        tally, mdp, insight = self._tally, self._mdp, self._insight()
        recent = range(max(0, self.step - TRAIL + 1), self.step)
        tries = tally.tries.compress(~mdp.terminal, axis=0)
        outcomes = None
        if inspect is not None and insight.model:
            outcomes = tuple(insight.model.outcomes(inspect, action) for action in mdp.actions)
        return Snapshot(
            method=self.method.label,
            step=self.step,
            world=self._stage,
            agent=int(tally.position(mdp)),
            trail=tuple(int(tally.trail[step % TRAIL]) for step in recent),
            measure=self.measure if self.curve else self._measure,
            steered=any(step < self.step for step in self.steering),
            curve=tuple(self.curve),
            reward=self.reward,
            tried=int(np.count_nonzero(tries)) / tries.size,
            arrivals={symbol: int(tally.arrivals[ord(symbol)]) for symbol in ENDS},
            events=tuple(self.events()),
            switch_step=insight.switch_step,
            phase=insight.phase,
            decision=self._decision,
            maps=self._maps(insight) if maps else None,
            outcomes=outcomes,
            failure=self.failure,
        )

    def copy(self, memo: dict[int, Any] | None = None) -> Self:
        """A run that goes on from here on its own. `memo` is as for `deepcopy`."""
        twin = copy(self)
        twin.learner, twin._rng, twin._tally = deepcopy(
            (self.learner, self._rng, self._tally), memo
        )
        twin.curve, twin.steering = self.curve.copy(), self.steering.copy()
        twin._best_reward, twin._evaluated = deepcopy(self._best_reward), None
        return twin

    def change_world(self, world: World, schedule: Schedule) -> None:
        """Go on in a world that was the same as this one up to the current step."""
        if world is self.world:
            return
        self.world, self.schedule = world, schedule
        self._enter_stage(self.step)
        if self.curve and self.curve[-1].step == self.step:
            self.curve.pop()
            self._evaluate()

    def _enter_stage(self, step: int) -> None:
        self._stage, self._stage_end = self.world.at(step), self.world.next_change(step)
        self._mdp, self._symbols = self._stage.mdp, self._stage.symbols
        self._symbols.flags.writeable = False  # Pickling loses this, and the loop would recompile.

    def _evaluate(self) -> None:
        stage, policy, last = self._stage, self.policy(), self._evaluated
        if not (last and last[0] is stage and np.array_equal(last[1], policy)):
            last = self._evaluated = stage, policy, evaluate(stage, policy, self.measure)
        score, value, share = last[2]
        regret = self._best_reward.by(self.step, self.world) - self.reward
        figures = {"value": value, "value_share": share, "reward": self.reward, "regret": regret}
        self.curve.append(Point(self.step, score, solve(stage).score, **figures))

    def _insight(self) -> Insight:
        if self.failure:
            return Insight(np.zeros(self._tally.tries.shape))
        return self.learner.insight()

    def _maps(self, insight: Insight) -> Maps:
        q = insight.followed if self.failure else self.learner.q_values()
        tally = self._tally
        return deepcopy(Maps(tally.tries, tally.last_visit, q, insight.exploration, insight.upper))


def task_of(world: World, method: Method, seed: int) -> Task:
    if world.discount == 1:
        raise InputError("learning needs a discount below 1; give one, as in --discount 0.99")
    hints = {hint: getattr(world, hint) for hint in method.told}
    return Task(world.n_states, world.n_actions, float(world.discount), seed, **hints)
