"""What a policy earns, without sampling: its score, and its discounted value from the start.

Following the agent's distribution through one episode gives

    r(t), the expected reward of its step t, and f(t), the chance that it ends with step t.

The *value* is the sum of discount^t * r(t). The *score* is the undiscounted reward in `horizon`
steps, restarting at each end; the paper estimates it from 1,000 samples. The renewal equation gives
u(t), the chance that an episode begins after t steps,

    u(0) = 1,    u(t) = sum over k of u(t - 1 - k) * f(k),

and each episode that begins adds the part of r that fits before the horizon.
"""

from math import ceil, log

import numpy as np

from mbrl_core.arrays import Floats, Ints
from mbrl_core.jit import Kernel
from mbrl_core.mdp.mdp import MDP, Episode, reward_sizes

OVER = 1e-9
"""An episode this unlikely to be going on is over, unless the rewards differ hugely in size."""
USUAL_STEPS = 1000
"""What is left out at each step adds up, so over more steps less may be left out."""
USUAL_RANGE = 1e4
"""Of the largest reward to the smallest. A wider one makes rarer events count."""
ROUNDING = 1e-12
"""A chance below this is the rounding left by a difference of two sums."""
MOST_PRODUCTS = 10**7
"""A renewal equation that takes more is solved with Fourier transforms."""
LONGEST_EPISODE = 100_000
"""Steps to follow for a value. Past them the rewards are taken to go on fading as they last did."""


class Scorer:
    """Scores and values in one MDP, to about seven digits."""

    def __init__(self, mdp: MDP, horizon: int) -> None:
        self.mdp, self.horizon = mdp, horizon
        smallest, self._largest = reward_sizes(mdp)
        steps = max(horizon, 1 / max(1 - mdp.discount, 1 / LONGEST_EPISODE))
        self._over = (
            OVER * min(1, USUAL_RANGE * smallest / self._largest) * min(1, USUAL_STEPS / steps)
        )

    def score(self, policy: Ints) -> float:
        return _score(self.mdp.follow_episode(policy, self.horizon, self._over))

    def rewards_by_step(self, policy: Ints, steps: int) -> Floats:
        """The expected reward of each step, restarting at each end."""
        rewards, going = self.mdp.follow_episode(policy, steps, self._over)
        return _convolve(_beginnings(going, steps), rewards)[:steps]

    def value(self, policy: Ints, scale: float) -> float:
        """It is precise to seven digits of `scale`, however far off the rewards lie."""
        episode = self.mdp.follow_episode(policy, self._steps_for_value(scale), self._over)
        return _value(episode, self.mdp.discount)

    def score_and_value(self, policy: Ints, scale: float) -> tuple[float, float]:
        """Both from one episode."""
        steps = self._steps_for_value(scale)
        episode = self.mdp.follow_episode(policy, max(steps, self.horizon), self._over)
        return _score(episode.first(self.horizon)), _value(episode.first(steps), self.mdp.discount)

    def _steps_for_value(self, scale: float) -> int:
        discount = self.mdp.discount
        unseen = max(OVER * min(1, scale * (1 - discount) / self._largest), 1e-300)
        steps = ceil(log(unseen) / log(discount)) + 1 if discount else 1
        return min(steps, max(LONGEST_EPISODE, 3 * self.horizon))


def _score(episode: Episode) -> float:
    beginnings = _beginnings(episode.going, len(episode.rewards))
    return _rounded((beginnings * np.cumsum(episode.rewards)[::-1]).sum())


def _value(episode: Episode, discount: float) -> float:
    steps, made = len(episode.rewards), len(episode.going) - 1
    rest = _rest(episode, discount) * discount**steps if made == steps > 1 else 0
    return _rounded((discount ** np.arange(made) * episode.rewards[:made]).sum() + rest)


def _rounded(figure: float) -> float:
    """To ten digits, as the last bits of numpy's sums depend on the processor."""
    return float(f"{figure:.9e}")


def _rest(episode: Episode, discount: float) -> float:
    """The value of going on, at the mean reward and chance of ending of the last half."""
    half = len(episode.rewards) // 2
    steps_made = episode.going[half:-1].sum()
    reward = episode.rewards[half:].sum() / steps_made
    ending = max(0, episode.going[half] - episode.going[-1] - ROUNDING) / steps_made
    return float(episode.going[-1] * reward / (1 - discount * (1 - ending)))


def _beginnings(going: Floats, horizon: int) -> Floats:
    """u, from the chance that an episode is still going."""
    endings = going[:-1] - going[1:]
    if len(endings) < horizon:  # It is over. What is left must end too, or each restart would leak.
        endings[-1] += going[-1]
    if horizon * len(endings) <= MOST_PRODUCTS:
        u = np.zeros(horizon)
        _renew(endings, int(np.argmax(endings > ROUNDING)), u)
        return u
    # As power series, u = 1 / d with d = 1 - z * f. Each of Newton's steps doubles the known terms.
    d, u = np.concatenate([[1], -endings]), np.ones(1)
    while len(u) < horizon:
        known = min(2 * len(u), horizon)
        error = _convolve(d[:known], u)[len(u) : known]
        u = np.concatenate([u, -_convolve(u, error)[: known - len(u)]])
    return u


def _convolve(a: Floats, b: Floats) -> Floats:
    size = 1 << (len(a) + len(b)).bit_length()
    return np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size), size)


@Kernel
def _renew(endings: Floats, shortest: int, beginnings: Floats) -> None:
    """No episode ends before step `shortest`."""
    beginnings[0] = 1.0
    for t in range(len(beginnings) - shortest - 1):
        chance, later, ends = beginnings[t], beginnings[t + 1 + shortest :], endings[shortest:]
        if chance > ROUNDING:
            for k in range(min(len(ends), len(later))):
                later[k] += chance * ends[k]
