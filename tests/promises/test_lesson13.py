"""What lesson 13 tells the reader to try, on seeds other than its own."""

import numpy as np
import pytest
from promises.lesson_code import code_of

from mclab import Estimate, cipher, magnet
from mclab.markov import effective_size

lesson = code_of("13", "people")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_a_long_walk_comes_within_two_points(rng):
    shares = np.bincount(lesson.island_walk(lesson.people, 30_000, rng)) / 30_000
    assert shares == pytest.approx(lesson.people / 2_000, abs=0.025)


def test_a_middling_step_is_best(rng):
    chains = {
        s: lesson.metropolis(lesson.log_jar, 0.6, s, 2_000, rng) for s in [0.001, 0.03, 0.1, 3]
    }
    moved = {step: np.mean(np.diff(chain) != 0) for step, chain in chains.items()}
    worth = {step: effective_size(chain) for step, chain in chains.items()}
    assert moved[0.001] > 0.97 and 0.43 < moved[0.1] < 0.56 and moved[3] < 0.04
    assert worth[0.001] < 15 and 280 < worth[0.1] == max(worth.values()) < 620


def test_two_timid_chains_are_warned_of(rng):
    timid = [lesson.metropolis(lesson.either_colour, p, 0.05, 3_000, rng) for p in [0.1, 0.9]]
    with pytest.warns(UserWarning, match="disagree"):
        Estimate.of_chain(timid)


def run(spins, temperature, sweeps, rng):
    means = []
    for _ in range(sweeps):
        spins = magnet.sweep(spins, temperature, rng)
        means.append(spins.mean())
    return spins, np.array(means)


def test_the_magnet_melts_between_2_2_and_2_6(rng):
    spins, means = run(np.ones((64, 64)), 2.0, 300, rng)
    assert means[50:].mean() == pytest.approx(magnet.endless_magnetisation(2.0), abs=0.015)
    spins, means = run(spins, 2.2, 300, rng)
    assert means.mean() > 0.65
    spins, means = run(spins, 2.3, 1_000, rng)
    assert effective_size(means) < 20
    assert abs(run(spins, 2.6, 450, rng)[1][150:].mean()) < 0.2


def test_a_hot_magnet_is_a_fine_speckle(rng):
    spins, _ = run(np.ones((64, 64)), 4.0, 100, rng)
    near, far = (np.mean(spins * np.roll(spins, gap, axis=0)) for gap in (1, 5))
    assert near < 0.35 and abs(far) < 0.08


def test_a_scrambled_cold_magnet_grows_patches(rng):
    spins, _ = run(rng.choice([-1, 1], (64, 64)), 1.5, 600, rng)
    assert magnet.energy(spins) < -1.75


def test_annealing_makes_the_message_readable(rng):
    _, text = max(lesson.anneal(cipher.secret(), 8_000, rng) for _ in range(3))
    assert "when the evening" in text
