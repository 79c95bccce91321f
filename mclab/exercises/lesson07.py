"""Checks for lesson 07, Camel Up."""

from typing import Any

import numpy as np

from mclab.exercises.feedback import Function, compare, instance, number, require
from mclab.learn import Dense, Network, ReLU
from mclab.learn.camel_up import Student, record_games, strong_teacher


def tile_worth(answer: Function) -> str:
    for value, first, second in [(5, 0.3, 0.25), (2, 0.6, 0.1)]:
        wins, loses = value * first, 1 - first - second
        compare(
            number(answer(value, first, second)),
            wins + second - loses,
            "Add up: value times first, 1 times second, and -1 times the chance of neither.",
            (wins + second, "A camel that is neither first nor second costs you a coin."),
            (wins - (1 - first), "That counts second place as a loss, but it pays 1."),
            (wins + second - (1 - first), "The chance of losing is 1 - first - second."),
        )
    return "A roll pays 1 for certain, so that is the figure for a tile to beat."


def relu_layer_backward(answer: Function) -> str:
    rng = np.random.default_rng(0)
    x, weights, biases, gradient = (rng.normal(size=s) for s in [(5, 3), (3, 4), (4,), (5, 4)])
    layer = Network([Dense(weights, biases), ReLU()])
    layer(x)
    to_x, got = layer.backward(gradient), answer(x, weights, biases, gradient)
    require(isinstance(got, tuple | list) and len(got) == 2, "Return two arrays: for W, and for x.")
    compare(
        got[0],
        layer.gradients[0],
        "W's gradient has W's shape. It is the inputs, turned by .T, times the sums' gradient.",
        (x.T @ gradient, "The gradient must pass through ReLU's slope first."),
        (x.T @ (gradient * (x @ weights > 0)), "The sums include the bias b."),
        (layer.gradients[0] / 5, "`grad_output` is already a share of the mean: don't divide."),
        (x.T @ (gradient * layer(x)), "Multiply by ReLU's slope, 1 or 0, and not by its output."),
        (to_x, "Return the gradient for W first."),
    )
    compare(
        got[1],
        to_x,
        "W's gradient is right. For x, multiply the sums' gradient by the weights, turned by .T.",
        (gradient @ weights.T, "The gradient for x must pass through ReLU's slope, too."),
    )
    return "Stack that function, layer on layer, and you have all of backpropagation."


def balanced_agreement(answer: Function) -> str:
    labels, choices = np.array([0, 0, 0, 0, 0, 3, 3, 9]), np.array([0, 0, 0, 0, 3, 3, 0, 0])
    compare(
        number(answer(labels, choices)),
        (4 / 5 + 1 / 2 + 0) / 3,
        f"For labels {labels} and choices {choices} it is the mean of 4/5, 1/2 and 0.",
        (5 / 8, "That is plain agreement. Find it for each action, then take the mean."),
        (1.3 / 16, "Average over only the actions that are among the labels."),
        ((4 / 6 + 1 / 2) / 2, "Group the turns by the teacher's action, not the student's."),
    )
    return "Now a rare action counts for as much as a common one."


def small_student(answer: Any) -> str:
    student = instance(answer, Student, "Give a trained Student, as from Student(recipe).study().")
    require(student.recipe.width <= 16, f"Its width is {student.recipe.width}. Use 16 at most.")
    agreement = student.agreement(record_games(strong_teacher(), 200, rng=0))
    require(
        agreement.value >= 0.78,
        f"Over 200 games it agrees {agreement.value:.1%}. Use the last recipe, and train longer.",
    )
    return f"Over 200 games it agrees {agreement}. {student.network}."


def dead_neurons(answer: Function) -> str:
    table = np.array([[0, 0, 2.5, 0, 0], [0, 1.5, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0.5, 1, 0, 0]])
    compare(
        number(answer(table)),
        3,
        f"Three of the five neurons in this table are dead.\n{table}",
        (1, "That counts the examples for which every neuron is 0. A neuron is a column."),
        (5, "That counts the neurons that are ever 0. A dead one is always 0."),
        (16, "That counts all the zeros. Count the neurons that give nothing else."),
        (2, "Those are the living ones."),
        (0.6, "That is their share. Give their number."),
    )
    return "A few dead neurons are normal. If most are dead, lower the learning rate."


def games_needed(answer: object) -> str:
    """For older hand-outs."""
    compare(
        number(answer),
        390,
        "Set 1.96 standard errors equal to 0.05, and solve for n.",
        (99, "That makes one standard error 0.05. The interval reaches 1.96 of them."),
        within=12,
    )
    return "About 400 games, and even then the interval only just clears one half."
