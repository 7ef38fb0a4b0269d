"""Our methods in any Gymnasium environment that has discrete states and actions."""

from typing import Any

from gymnasium import Env

from mbrl_core.agents.methods import MethodLike
from mbrl_core.agents.standalone import make_agent
from mbrl_core.checks import whole_amount
from mbrl_core.gym.spaces import Numbering, Observation
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.worlds.environments import DISCOUNT


class Training:
    """One method learning one environment. The seed is the agent's, and the first reset's."""

    def __init__(
        self,
        env: Env[Any, Any],
        method: MethodLike,
        discount: float = DISCOUNT,
        seed: int = 0,
        *,
        reward_bound: float | None = None,
        geometry: Geometry | None = None,
    ) -> None:
        self.env, self._numbering = env, Numbering(env)
        n_states, n_actions = len(self._numbering.observations), len(self._numbering.actions)
        self.agent = make_agent(
            method,
            n_states,
            n_actions,
            discount,
            seed,
            reward_bound=reward_bound,
            geometry=geometry,
        )
        self.step = 0
        self.returns: list[float] = []
        """The undiscounted reward of each finished episode."""
        self._state, self._return = self._reset(int(seed)), 0.0

    def advance(self, steps: int = 1) -> None:
        """Learn for `steps` more steps, going on with the episode under way."""
        agent, numbering = self.agent, self._numbering
        for _ in range(whole_amount("steps", steps)):
            action = agent.act(self._state)
            observation, reward, terminated, truncated, _ = self.env.step(numbering.actions[action])
            next_state = numbering.state(observation)
            # A time limit ends the episode, but the state that the agent was in keeps its value.
            agent.observe(self._state, action, reward, next_state, terminated)
            self.step += 1
            self._state = next_state
            self._return += float(reward)
            if terminated or truncated:
                self.returns.append(self._return)
                self._state, self._return = self._reset(), 0.0

    def policy(self) -> dict[Observation, int]:
        """The greedy action for each observation, as the environment numbers them."""
        return self._numbering.policy(self.agent.q_values().argmax(axis=1))

    def _reset(self, seed: int | None = None) -> int:
        return self._numbering.state(self.env.reset(seed=seed)[0])


def train(
    env: Env[Any, Any],
    method: MethodLike,
    steps: int,
    *,
    discount: float = DISCOUNT,
    seed: int = 0,
    reward_bound: float | None = None,
    geometry: Geometry | None = None,
) -> Training:
    """Let a method learn for `steps` steps. What comes back has its policy, and can go on."""
    training = Training(env, method, discount, seed, reward_bound=reward_bound, geometry=geometry)
    training.advance(steps)
    return training
