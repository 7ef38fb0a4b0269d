"""The rivals' rules, against hand-worked numbers, dense linear algebra and published figures."""

import math
from statistics import fmean

import numpy as np
import pytest

from mbrl_core import Run, Schedule
from mbrl_core.agents.baselines.episodic import DONE, PASS
from mbrl_core.agents.baselines.l1_ball import best_in_ball
from mbrl_core.agents.parts.model import Model
from mbrl_core.worlds.opening import load_world
from tests.agents.test_baselines import followed, taught


def test_oim_counts_a_pretended_visit_to_the_best_state():
    experiences = [(0, 0, 1.0, 1, False)] + [(1, a, 4.0, 2, True) for a in (0, 0, 0, 1, 1, 1)]
    q = followed("oim:visits=1,v_max=100,threshold=0", experiences)
    assert q[1].tolist() == [(3 * 4 + 100) / 4] * 2
    assert q[0].tolist() == pytest.approx([(1 + 28 / 2 + 100) / 2, 100])


@pytest.mark.parametrize(("bonus", "deviation"), [("simple", 50), ("bernstein", 3)])
def test_ucbvi_adds_its_bonus_up_to_the_bound(bonus, deviation):
    experiences = [(0, 0, 2.0, 1, True), (0, 0, 8.0, 2, True)] * 8 + [(0, 1, 90.0, 1, True)]
    q = followed(f"ucbvi:scale=1,bonus={bonus},optimism=1", experiences, value_bound=100)
    assert q[0].tolist() == pytest.approx([5 + deviation / 4 + 100 / 16, 100])


@pytest.mark.parametrize("distance", [0, 0.1, 0.5, 1.3, 2, 7])
def test_the_best_p_in_an_l1_ball_is_that_found_by_sorting(distance):
    random = np.random.default_rng(0)
    for _ in range(20):
        model, v = Model.empty(6, 2), random.integers(-2, 3, 6).astype(float)
        targets = random.integers(5, size=9)
        for target in targets:
            model.record(0, 0, 0.0, target, False)
        model.record(0, 1, 0.0, 5, False)
        p, order = np.bincount(targets, minlength=6) / 9, np.argsort(v)
        p[order[-1]] += distance / 2
        for state in order:
            p[state] -= min(p[state], max(p.sum() - 1, 0))
        assert best_in_ball(model, v, 0, 0, distance, v.max(), 0.0) == pytest.approx(p @ v)


def test_mbie_l1_moves_probability_to_the_best_state_as_that_changes():
    method = "mbie-l1:beta=2,b=1,v_max=100,threshold=0"
    first = [(0, 0, 1.0, 1, True)] * 4
    assert followed(method, first, n_states=2)[0, 0] == 1 + 2 / 2 + 0.5 * (0.25 * 100)

    others = [(0, 1, 1.0, 1, True), (1, 0, 6.0, 1, True), (1, 1, 6.0, 1, True)] * 4
    learner = taught(method, first + others, n_states=2)
    for _ in range(12):
        learner.observe(0, 1, 0.0, 1, True)
    best = (6 + 1) / (1 - 0.5 * 0.25)
    assert learner.insight().followed[0, 0] == pytest.approx(2 + 0.5 * 0.25 * best)


def test_ucrl2_uses_the_published_bonus_and_distance_and_waits_for_a_count_to_double():
    learner, planned_at = taught("ucrl2:scale=0.1,radius=1,delta=0.05", [], reward_bound=10), []
    for step in range(1, 40):
        before = learner.plan.distances[0, 0]
        learner.observe(0, 0, 2.0, 0, False)
        planned_at += [step] * int(learner.plan.distances[0, 0] != before)
    assert planned_at == [1, 2, 4, 8, 16, 32]
    bonus = math.sqrt(7 * math.log(2 * 4 * 2 * 32 / 0.05) / (2 * 32))
    distance = math.sqrt(14 * 4 * math.log(2 * 2 * 32 / 0.05) / 32)
    assert learner.plan.values.reward[0, 0] == pytest.approx(0.2 + 0.1 * bonus)
    assert learner.plan.distances[0, 0] == pytest.approx(distance)


@pytest.mark.parametrize(("prize", "action"), [(2.7, 0), (3.3, 1)])
def test_ucrl2_seeks_reward_per_step_whatever_the_discount(prize, action):
    """Staying pays 1 a step. Leaving pays the prize after three, and ends the episode."""
    stay, leave = (0, 0, 1.0, 0, False), (0, 1, 0.0, 1, False)
    rounds = [[stay, leave, (1, a, 0.0, 2, False), (2, a, prize, 3, True)] for a in (0, 1)]
    experiences = (rounds[0] + rounds[1]) * 256
    learner = taught("ucrl2:scale=0,radius=0", experiences, discount=0.1, reward_bound=prize)
    assert learner.act(0) == action
    assert learner.q_values()[0].argmax() == 0


def drawn_world(learner):
    """PSRL's last draw of P, as a dense array, without the outcomes that end an episode."""
    world, model = learner.plan.world, learner.model
    p = np.zeros((*model.counts.shape, len(model.counts)))
    for (state, action, piece), target in np.ndenumerate(world.jump_targets):
        p[state, action, target] += world.jump_probability[state, action, piece]
    for link in range(1, model.n_links[0]):
        if not model.links.terminal[link]:
            p[model.links.source[link], :, model.links.target[link]] += world.probability[link]
    return p


@pytest.mark.parametrize("prior", [1, 0.3])
def test_psrl_draws_from_the_dirichlet_and_the_normal_gamma_posterior(prior):
    rewards = np.array([1.0, 3.0, 2.0, 6.0, 3.0])
    experiences = [(0, 0, r, j, False) for r, j in zip(rewards, (1, 1, 1, 2, 2), strict=True)]
    learner = taught(f"psrl:prior={prior},spread=0.5", experiences, reward_bound=8)
    p, r = [], []
    for _ in range(2500):
        learner.plan.prepare(learner.model, learner.planner.values, 0, learner.rng)
        p.append(drawn_world(learner)[0, 0])
        r.append(learner.plan.values.reward[0, 0])
    expected = np.random.default_rng(0).dirichlet(prior / 4 + np.array([0, 3, 2, 0]), 20_000)
    assert np.mean(p, axis=0) == pytest.approx(expected.mean(axis=0), abs=0.012)
    assert np.std(p, axis=0) == pytest.approx(expected.std(axis=0), abs=0.012)

    rate = 4**2 + (5 * rewards.var() + 5 * rewards.mean() ** 2 / 6) / 2
    assert fmean(r) == pytest.approx(rewards.sum() / 6, abs=0.1)
    assert np.var(r) == pytest.approx(rate / (6 * (3.5 - 1)), rel=0.12)


def test_psrl_follows_the_solution_of_its_draw():
    random = np.random.default_rng(1)
    steps = [(s, a, float(j), j, j == 3) for s, a, j in random.integers((4, 2, 4), size=(60, 3))]
    learner = taught("psrl:mend=no", steps, discount=0.9, reward_bound=3)
    p, r, v = drawn_world(learner), learner.plan.values.reward, np.zeros(4)
    for _ in range(300):
        v = (r + 0.9 * p @ v).max(axis=1)
    assert learner.insight().followed == pytest.approx(r + 0.9 * p @ v, rel=0.1)


@pytest.mark.parametrize(("ends", "share"), [(False, 0.2), (True, 1)])
def test_psrl_draws_again_at_an_end_or_by_the_discount(ends, share):
    learner, draws = taught("psrl:mend=no", [], n_states=1, discount=0.8, reward_bound=1), set()
    for _ in range(600):
        learner.observe(0, 0, 1.0, 0, ends)
        draws.add(learner.plan.values.reward[0, 1])
    assert len(draws) / 600 == pytest.approx(share, abs=0.04)


def test_psrl_mends_a_plan_that_would_repeat_a_costly_action():
    def bumps(method):
        learner = taught(method, [(1, 0, 0.0, 1, False)], discount=0.999, reward_bound=1)
        action = learner.act(0)
        for _ in range(4):
            learner.observe(0, action, -1e6, 0, False)
        return learner.act(0) == action

    assert bumps("psrl:mend=no,prior=0.01,backups=10")
    assert not bumps("psrl:mend=yes,prior=0.01,backups=10")


def test_a_plan_too_large_for_one_step_is_spread_over_the_next():
    learner = taught("psrl:backups=2,mend=no", [(0, 0, 1.0, 1, False)], n_states=30, reward_bound=1)
    drawn = [np.count_nonzero(learner.plan.values.reward[:, 0])]
    while learner.planning.progress[PASS] != DONE:
        learner.observe(0, 0, 1.0, 1, False)
        drawn.append(np.count_nonzero(learner.plan.values.reward[:, 0]))
    assert (drawn[0], max(np.diff(drawn)), drawn[-1]) == (10, 1, 30)


@pytest.mark.parametrize(
    ("method", "figure"),
    [("r-max:m=16", 2.98e6), ("mbie-eb:c=0.4", 3.10e6), ("mbie-l1:c=0.3,b=0", 3.17e6)],
)
def test_strehl_and_littmans_settings_earn_the_known_totals_on_riverswim(method, figure):
    """The figures are from stand-alone programs that solve the model after every step."""
    world, never = load_world("riverswim"), Schedule(10**6, 10**6)
    runs = [Run(world, f"{method},optimism=1", seed, never) for seed in range(150)]
    for run in runs:
        run.advance(5000)
    assert fmean(run.reward for run in runs) == pytest.approx(figure, rel=0.03)
