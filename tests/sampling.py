"""Tolerances for tests of random results."""

import math

SIGMAS = 4.5  # a correct result strays this far once in 150,000 seeds


def assert_near(estimate, truth):
    assert abs(estimate.value - truth) <= SIGMAS * estimate.stderr + 1e-12, (estimate, truth)


def assert_share(share, truth, n):
    assert abs(share - truth) <= SIGMAS * math.sqrt(truth * (1 - truth) / n), (share, truth)
