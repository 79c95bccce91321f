import numpy as np
import pytest
from scipy.special import log_softmax

from mclab.games import Gomoku, after
from mclab.learn import (
    SGD,
    Adam,
    Dense,
    Network,
    ReLU,
    Sigmoid,
    convolution,
    cross_entropy,
    fit,
    sharing,
    squared_error,
)
from mclab.learn.gomoku import TwoHeads, features


def in_float64(network, rng):
    """Finite differences need the digits, and biases that keep ReLU off its corner."""
    for layer in network.layers:
        layer.parameters = [p + rng.normal(0, 0.1, p.shape) for p in layer.parameters]
    return network


def nudged(cost, array):
    slopes = np.zeros(array.shape)
    for place in np.ndindex(array.shape):
        for step in (1e-6, -1e-6):
            array[place] += step
            slopes[place] += cost() / (2 * step)
            array[place] -= step
    return slopes


@pytest.mark.parametrize("leading", [(), (5,), (2, 3)])
@pytest.mark.parametrize("hidden", [Sigmoid, ReLU])
@pytest.mark.parametrize(("loss", "last"), [(squared_error, Sigmoid), (cross_entropy, None)])
def test_gradients_match_finite_differences(leading, hidden, loss, last):
    rng = np.random.default_rng(0)
    network = in_float64(Network.random([4, 5, 5, 3], rng, hidden=hidden, last=last), rng)
    x, y = rng.normal(size=(*leading, 4)), rng.dirichlet(np.ones(3), leading)
    to_x = network.backward(loss(network(x), y)[1])
    for array, gradient in zip([x, *network.parameters], [to_x, *network.gradients], strict=True):
        assert gradient == pytest.approx(nudged(lambda: loss(network(x), y)[0], array), abs=1e-6)


def gomoku_heads(rng):
    x = features([Gomoku(4, 3), after(Gomoku(4, 3), [5, 0, 6])])
    return TwoHeads(3, width=4, rng=0), x, x[..., -1] / x[..., -1].sum(axis=1, keepdims=True)


def shared_heads(rng, rows, columns):
    x = rng.normal(size=(2, 2, rows, columns))
    return sharing.SharedHeads(x, 3, rng=0), x, rng.dirichlet(np.ones(3), 2)


@pytest.mark.parametrize("board", [None, (3, 4), (1, 2)])
def test_gradients_through_sharing_pooling_and_two_heads(board, monkeypatch):
    for name in ("PLACE_CHANNELS", "TRUNK_CHANNELS", "VOTE_CHANNELS"):
        monkeypatch.setattr(sharing, name, 3)
    monkeypatch.setattr(convolution, "HIDDEN", 3)
    rng, value = np.random.default_rng(0), np.array([[1.0], [-1.0]])
    network, x, policy = shared_heads(rng, *board) if board else gomoku_heads(rng)
    for part in network.parts.values():
        in_float64(part, rng)

    def losses():
        scores, values = network(x)
        return cross_entropy(scores, policy), squared_error(values, value)

    network.backward(*(gradient for _, gradient in losses()))
    for array, gradient in zip(network.parameters, network.gradients, strict=True):
        slopes = nudged(lambda: sum(cost for cost, _ in losses()), array)
        assert gradient == pytest.approx(slopes, abs=1e-6)


def test_cross_entropy_matches_scipy_even_for_huge_scores():
    scores, targets = np.array([[1000.0, -1000, 0], [1, 2, 3]]), np.eye(3)[[1, 2]]
    expected = -np.sum(targets * log_softmax(scores, axis=1)) / 2
    assert cross_entropy(scores, targets)[0] == pytest.approx(expected)


@pytest.mark.parametrize("optimiser", [SGD(0.05), Adam(0.03)], ids=["SGD", "Adam"])
def test_one_layer_finds_the_least_squares_line(optimiser):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 2))
    y = x @ [[2], [-1]] + 0.5 + rng.normal(0, 0.3, (300, 1))
    network = Network.random([2, 1], rng)
    fit(network, x, y, 1_500, rng, optimiser=optimiser)
    exact = np.linalg.lstsq(np.c_[x, np.ones(300)], y)[0].ravel()
    assert np.concatenate(network.parameters, axis=None) == pytest.approx(exact, abs=0.02)


def test_adams_first_step_is_its_rate_whatever_the_slope():
    layer = Dense(np.zeros((1, 2)), np.zeros(2))
    layer.gradients = [np.array([[1e3, -1e-2]]), np.ones(2)]
    Adam(0.1).step(layer)
    assert layer.parameters[0].ravel() == pytest.approx([-0.1, 0.1], rel=1e-3)


def test_hes_rule_keeps_the_signal_the_same_size():
    x = np.random.default_rng(0).normal(size=(200, 300))
    assert 0.3 < np.mean(Network.random([300] * 7, 0, last=ReLU)(x) ** 2) < 3


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (np.ones((9, 3)), np.ones((9, 1)), "rows of 2"),
        (np.ones((9, 2)), np.ones(9), "shape"),
        (np.ones((9, 2)), np.ones((8, 1)), "one target for each"),
        (np.full((9, 2), np.nan), np.ones((9, 1)), "finite"),
    ],
)
def test_bad_data_is_refused_and_harms_no_weight(x, y, cause):
    network = Network.random([2, 1], 0)
    with pytest.raises(ValueError, match=cause):
        fit(network, x, y, 5, 0)
    assert np.array_equal(network.parameters[0], Network.random([2, 1], 0).parameters[0])
