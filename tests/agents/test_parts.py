"""The paper's rules, against numbers worked out by hand or found another way."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mbrl_core.agents.methods import parse_method
from mbrl_core.agents.parts.action_rules import MaxRandom, greedy
from mbrl_core.agents.parts.backups import converge
from mbrl_core.agents.parts.mbie import IntervalEstimation, Switch, wilson_upper_bound
from mbrl_core.agents.parts.model import Model
from mbrl_core.agents.parts.queue import PriorityQueue
from mbrl_core.agents.parts.threshold import Threshold
from mbrl_core.agents.parts.values import Values
from mbrl_core.agents.protocol import Task, with_room
from mbrl_core.rng import Rng
from tests.core.oracles import policy_iteration


def taught(method, experiences, n_states=4, n_actions=1, discount=0.5):
    """Parts are plain Python until a kernel calls them, so nothing here is compiled."""
    agent = parse_method(method).learner(Task(n_states, n_actions, discount, 0))
    for experience in experiences:
        agent.observe(*experience)
        agent = with_room(agent)
    return agent


def test_the_model_is_equation_1():
    model = Model.empty(3, 2)
    for action, reward, next_state in [(0, 1, 1), (0, 5, 2), (1, 7, 2), (0, 2, 1), (0, 6, 1)]:
        model.record(0, action, reward, next_state, False)
    assert np.allclose(model.outcomes(0, 0), [(1, 3 / 4, 9 / 3), (2, 1 / 4, 5)])
    assert model.outcomes(0, 1) == [(2, 1, 7)]
    assert model.outcomes(1, 0) == []


def test_forgetting_weighs_an_experience_by_its_age():
    model = Model.empty(3, 1, forget=0.5)
    for state, next_state in [(0, 1), (1, 0), (0, 2)]:
        model.record(state, 0, 0.0, next_state, False)
    assert np.allclose(model.outcomes(0, 0), [(2, 1 / 1.25, 0), (1, 0.25 / 1.25, 0)])


def test_memory_follows_the_transitions_even_with_a_hub():
    to_the_hub = [(state, 0, -1.0, 0, False) for state in range(1, 3000)]
    links = taught("max-random:sweeps=1,threshold=1e9", to_the_hub[:300], 10**5).model.links
    assert 300 < len(links.source) < 1000


def test_the_mbie_backup_by_hand():
    """With z = 2 and 4 tries, P = 1/4 rises to (1/4 + 1/2 + sqrt(3/16 + 1/4)) / 2."""
    model, values = Model.empty(4, 1), Values.initial(4, 1)
    for reward, next_state in [(-1, 1), (-1, 1), (-2, 2), (-3, 3)]:
        model.record(0, 0, reward, next_state, False)
    values.v[:] = 0, 10, 40, 2  # So the outcomes are worth 4, 18 and -2.
    best = 0.7057189139
    delta = best - 1 / 4
    expected = best * 18 + (1 / 2 - delta * 2 / 3) * 4 + (1 / 4 - delta / 3) * -2
    assert IntervalEstimation(0.5, 2.0).q_value(model, values, 0, 0) == pytest.approx(expected)


def test_the_wilson_bound_is_where_the_estimate_lies_z_errors_below():
    bound = wilson_upper_bound(0.3, 17, 1.96)
    assert (bound - 0.3) / np.sqrt(bound * (1 - bound) / 17) == pytest.approx(1.96)


def test_mbie_moves_nothing_with_one_outcome_or_none():
    model, values = Model.empty(2, 2), Values.initial(2, 2, 8)
    model.record(0, 0, -1.0, 1, False)
    assert [IntervalEstimation(0.5, 2.0).q_value(model, values, 0, a) for a in (0, 1)] == [3, 0]


def test_iterating_mbie_ends_where_it_has_no_fixed_point():
    """Staying is the best outcome above V = -8.5. The backup gives -9.8 there, and -7.3 below."""
    model, values = Model.empty(3, 1), Values.initial(3, 1)
    for reward, next_state in [(4.25, 0), (0, 1), (0, 1), (-100, 2)]:
        model.record(0, 0, reward, next_state, next_state > 0)
    converge(IntervalEstimation(0.5, 2.0), model, values, Threshold.fixed(0.1))
    assert -9.9 < values.v[0] < -7.3


CHAIN = [(0, 0, 0.0, 1, False), (1, 0, 0.0, 2, False), (2, 0, 8.0, 3, True)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [("sweeps=1", [0, 4, 8]), ("sweeps=2", [2, 4, 8]), ("threshold=4", [0, 4, 8])],
)
def test_a_short_sweep_by_hand(options, expected):
    assert taught(f"max-random:{options}", CHAIN).q_values()[:3, 0].tolist() == expected


def test_small_changes_add_up_until_they_are_passed_on():
    rewards = [(2, 0, reward, 3, True) for reward in (1.0, 3.0, 5.0)]  # Means 1, 2 and 3.
    agents = [taught("max-random:threshold=1.2", CHAIN[:2] + rewards[:n]) for n in (2, 3)]
    assert [agent.q_values()[:2, 0].tolist() for agent in agents] == [[0, 1], [0.75, 1.5]]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 6), st.integers(1, 5))
def test_sweeping_with_no_budget_is_value_iteration_on_the_model(seed, n_states, n_actions):
    random, experiences = np.random.default_rng(seed), []
    counts, sums = np.zeros((n_actions, n_states, n_states + 1)), np.zeros((n_actions, n_states))
    for _ in range(50):
        i, a, j = (int(random.integers(n)) for n in (n_states, n_actions, n_states))
        reward, ends = random.normal(), random.random() < 0.2
        experiences.append((i, a, reward, j, ends))
        counts[a, i, -1 if ends else j] += 1
        sums[a, i] += reward
    tries = np.maximum(counts.sum(axis=2), 1)
    expected = policy_iteration(counts[..., :-1] / tries[..., None], sums / tries, 0.5)
    agent = taught("max-random:sweeps=1e9,threshold=1e-10", experiences, n_states, n_actions)
    assert agent.q_values().max(axis=1) == pytest.approx(expected, abs=1e-8)


def test_what_the_budget_leaves_in_the_queue_is_passed_on_after_later_steps():
    elsewhere = (3, 0, 0.0, 3, False)
    long_chain = [(4, 0, 0.0, 0, False), *CHAIN]
    assert taught("max-random:sweeps=2", long_chain, 5).q_values()[4, 0] == 0
    assert taught("max-random:sweeps=2", [*long_chain, elsewhere], 5).q_values()[4, 0] == 1


def test_nothing_is_bootstrapped_past_a_goal_even_where_there_was_floor():
    agent = taught("frequency", [(1, 0, 100.0, 2, False), (0, 0, 3.0, 1, True)] * 2)
    assert agent.q_values()[:2, 0].tolist() == [3, 100]
    assert agent.insight().exploration[0, 0] == pytest.approx(-2 / 50)


def test_the_newest_recency_reward_replaces_the_old():
    agent = taught("recency:k_t=10", [(state, 0, 1.0, 3, True) for state in (0, 1, 0)])
    assert agent.insight().exploration[:3, 0].tolist() == [-0.3, -0.2, 0]


def test_the_switch_waits_for_a_calm_window_with_values_in_it():
    switch = Switch.armed(window=2, ratio=0.01)
    for step, seen in enumerate([(0, 0), (0, 0), (-3, 100), (0, 100), (1, 100), (0, -100)], 1):
        assert not switch.has_tripped()
        switch.watch(step, *seen)
    assert switch.step[0] == 6


def test_after_the_switch_the_upper_bounds_are_converged_and_optimistic():
    tosses = [
        (1, 0, 0.0, 2, True),
        (1, 0, 8.0, 3, True),
        (0, 0, 0.0, 1, False),
        (0, 0, 0.0, 1, False),
    ]
    insight = taught("mbie:switch=1,threshold=0", tosses * 150).insight()
    upper = 8 * wilson_upper_bound(0.5, 300, 1.96)
    assert insight.events == ((600, "switched to interval estimation"),)
    assert insight.upper[:2, 0] == pytest.approx([upper / 2, upper])


def test_the_inspector_gets_p_plus_and_the_state_of_the_switch():
    tries = [(0, 0, 8.0, 1, True), *[(0, 0, 1.0, 2, True)] * 3]
    insight = taught("mbie:z=2", tries).insight()
    raised = insight.optimistic_outcomes(insight.model, 0, 0)
    assert np.allclose(raised, [(1, 0.7057189139, 8), (2, 1 - 0.7057189139, 1)])
    assert insight.settling == (np.inf, 0.0002, 600)

    steady = taught("mbie", [(0, 0, 4.0, 1, True)] * 600).insight()
    assert steady.settling.change == pytest.approx(4 / (600 * 4))
    assert not steady.events


def shares(choose):
    rng = Rng.seeded(0)
    counts = Counter(choose(rng) for _ in range(6000))
    return pytest.approx([counts[action] / 6000 for action in range(4)], abs=0.02)


def test_ties_break_evenly():
    q = np.array([[2.0, 1.0, 2.0, 2.0]])
    assert shares(lambda rng: greedy(q, 0, range(4), rng)) == [1 / 3, 0, 1 / 3, 1 / 3]


def test_max_random_is_greedy_with_probability_p_max():
    q = np.array([[0.0, 1.0, 0.0, 0.0]])
    assert shares(lambda rng: MaxRandom(0.2).choose(q, 0, range(4), rng)) == [0.2, 0.4, 0.2, 0.2]


@given(st.lists(st.none() | st.tuples(st.integers(0, 11), st.floats(0, 9)), max_size=60))
def test_the_queue_pops_the_highest_priority(operations):
    queue, waiting = PriorityQueue.empty(12), {}
    for operation in operations:
        if operation:
            state, priority = operation
            queue.promote(state, priority)
            waiting[state] = max(waiting.get(state, 0), priority)
        elif waiting:
            assert max(waiting.values()) == waiting.pop(queue.pop())
        assert queue.is_empty() == (not waiting)
    queue.clear()
    assert queue.is_empty()
    assert not queue.slot_of.any()


@pytest.mark.parametrize(
    ("n_states", "exploiting", "exploring"),
    [(9, 0.1, 0.1), (2_500, 0.1, 0.1), (25_000, 0.316, 0.141), (10**6, 1, 0.2)],
)
def test_thresholds_grow_with_the_world_unless_they_are_given(n_states, exploiting, exploring):
    def thresholds(method):
        agent = parse_method(method).learner(Task(n_states, 4, 0.99, 0))
        return [part.planner.threshold.size_at(1000) for part in (agent, agent.explorer)]

    assert thresholds("frequency") == pytest.approx([exploiting, exploring], rel=0.01)
    assert thresholds("frequency:threshold=0.5") == [0.5, 0.5]
