"""`prospector`: acts greedily on a hopeful model, and so explores only where that may pay.

It is told a bound R on rewards. Throughout, n is a pair's count, and g is the task's discount or
1 - 1 / horizon, whichever is higher. After each step:

    1. Forget the state if it has changed (C1, C2).                           parts/change.py
    2. Count the step, and learn how noisy the world is (R1, R2).             variety.py
    3. Sweep the counted model. Its greedy policy is evaluated.
    4. Now and then, judge afresh what the unknown is worth (R3, R4),         outlook.py
       and which old walls are to be tried again (R8).                        patrol.py
    5. Tilt the model towards what may yet be true (R5 to R7): in every
       known state after step 4, and otherwise in this one.                   hopeful_model.py
    6. Sweep the tilted model. Its greedy policy is followed.

The hope fades with the counts and does not grow with time, so there is no bound on its regret.
"""

from typing import NamedTuple

import numpy as np

from mbrl_core.agents.parts.action_rules import greedy
from mbrl_core.agents.parts.backups import Bellman
from mbrl_core.agents.parts.change import forget_state
from mbrl_core.agents.parts.sweeping import Sweeping
from mbrl_core.agents.parts.threshold import Threshold
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.prospector.constants import PARAMETERS, Constants
from mbrl_core.agents.prospector.hopeful_model import HopefulModel
from mbrl_core.agents.prospector.outlook import Outlook
from mbrl_core.agents.prospector.patrol import Patrol
from mbrl_core.agents.protocol import Insight, Task
from mbrl_core.agents.recipe import Parameter, Recipe, Settings
from mbrl_core.arrays import Floats, Ints, signed
from mbrl_core.jit import jitable
from mbrl_core.rng import Rng

COARSENESS = 5
"""The hopeful values are guesses, so their threshold is this many times the usual one."""


@jitable
class Prospector(NamedTuple):
    model: HopefulModel
    exploit: Sweeping
    """Plans on the counts alone. Its greedy policy is the one that is evaluated."""
    hopeful: Sweeping
    """Plans on the tilted model."""
    next_review: Ints
    """The step at which step 4 is next due."""
    rng: Rng

    def act(self, state: int) -> int:
        return greedy(self.hopeful.values.q, state, self.model.counted.actions, self.rng)

    def observe(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        model, counted, seen = self.model, self.model.counted, self.model.counted.seen
        is_highest = reward > seen.highest_reward() or not seen.any_seen[0]
        is_first_nonzero = reward != 0 and seen.largest_size() == 0
        if is_highest:
            model.outlook.highest_ends[0] = terminated
        self.reach(state)
        if not terminated:
            self.reach(next_state)
        has_changed = self.count_step(state, action, reward, next_state, terminated)
        self.exploit.update(counted, state, action)
        model.patrol.note_check(counted, self.exploit.values, state, action, next_state == state)

        territory, n_stale = model.outlook.territory, 0
        is_news = is_first_nonzero or is_highest or has_changed
        if is_news or counted.clock[0] >= self.next_review[0]:
            self.review_all(is_first_nonzero)
            n_stale = territory.n_reached[0]
        for k in range(n_stale + 1):  # One loop, so that `tilt` compiles once.
            stale = signed(territory.reached[k]) if k < n_stale else state
            model.tilt(self.hopeful.values, stale)
            self.hopeful.mark_stale(model.tilted, stale)
        self.hopeful.update(model.tilted, state, action)

    def reach(self, state: int) -> None:
        """Add the state if it is new. Its pairs are untried, so each is worth the prize."""
        if self.model.outlook.territory.discovers(state):
            self.model.patrol.wasted[0] = 0.0  # It is still exploring, which is no round's fault.
            values, prize = self.hopeful.values, self.model.outlook.prize[0]
            values.v[state] = values.propagated[state] = prize
            for action in range(len(self.model.counted.actions)):
                values.q[state, action] = values.reward[state, action] = prize

    def count_step(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> bool:
        """Learn from one step, and say whether it showed that the state has changed."""
        model, counted, values = self.model, self.model.counted, self.exploit.values
        link = counted.link_to(state, next_state, terminated)
        chance = model.variety.link_chance(counted, link, action)
        has_changed = model.detector.notices(state, action, reward, next_state, terminated, chance)
        if has_changed:
            forget_state(counted, state)
            for forgotten in range(len(counted.actions)):
                values.reward[state, forgotten] = 0.0
            self.exploit.mark_stale(counted, state)
        model.variety.note_retry(counted, link, action, reward)
        counted.record(state, action, reward, next_state, terminated)
        model.tilted.seen.note_reward(reward)
        values.average_in(counted, state, action, reward)
        return has_changed

    def review_all(self, start_afresh: bool) -> None:
        """Step 4. Reviews are as many steps apart as there are known states, to spread the cost."""
        model, outlook, values = self.model, self.model.outlook, self.hopeful.values
        reached, n_reached = outlook.territory.reached, outlook.territory.n_reached[0]
        self.next_review[0] = model.counted.clock[0] + n_reached
        if start_afresh:  # The values so far may be in a unit that was only a guess.
            self.hopeful.drop_queue()
            highest = outlook.highest_value(model.counted.seen)
            for k in range(n_reached):
                values.v[reached[k]] = values.propagated[reached[k]] = highest
        exploit = self.exploit.values
        best = outlook.take_stock(model.counted, exploit.v)
        if outlook.highest_ends[0]:
            model.patrol.consider_round(model.counted, outlook.territory, exploit, best)
        # Sweeping would take hundreds of passes to bring the values down to a lower prize.
        for k in range(n_reached):
            values.propagated[reached[k]] = min(values.propagated[reached[k]], outlook.prize[0])

    def q_values(self) -> Floats:
        return self.exploit.values.q

    def insight(self) -> Insight:
        q, changed_at = self.hopeful.values.q, int(self.model.detector.changed_at[0])
        events = ((changed_at, "noticed a change"),) if changed_at else ()
        return Insight(q, "hopeful value", upper=q, model=self.model.counted, events=events)


def prospector(task: Task, settings: Settings) -> Prospector:
    pairs, constants = (task.n_states, task.n_actions), Constants.of(settings, task.discount)
    outlook = Outlook.of(constants, task.n_states, task.discount, task.reward_bound)
    patrol = Patrol.of(*pairs, constants.recheck, task.discount)
    fine = Threshold.following_rewards(constants.discount)
    return Prospector(
        model=HopefulModel.empty(*pairs, outlook, patrol),
        exploit=Sweeping.of(
            Values.initial(*pairs),
            Bellman(task.discount),
            settings["sweeps"],
            Threshold.following_rewards(task.discount),
        ),
        hopeful=Sweeping.of(
            Values.initial(*pairs),
            Bellman(constants.discount),
            settings["sweeps"],
            fine._replace(per_value=COARSENESS * fine.per_value),
        ),
        next_review=np.zeros(1, np.int64),
        rng=Rng.seeded(task.seed),
    )


SWEEPS = Parameter("sweeps", 200, "most states popped from each queue after each step", low=1)
RECIPE = Recipe(
    "prospector",
    "Earns the most while learning: explores only where that may pay",
    (*PARAMETERS, SWEEPS),
    prospector,
    told=("reward_bound",),
)
