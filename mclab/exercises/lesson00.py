"""Checks for lesson 00, the Python that you will need."""

import numpy as np

from mclab.exercises.feedback import Function, compare, number


def first_answer(answer: object) -> str:
    compare(
        number(answer),
        16,
        'Read the section "Masks".',
        (3, 'That is how many are above 3, and not their sum. Read the section "Masks".'),
        (19, 'The 3 itself is not above 3. Read the section "Masks".'),
    )
    return "The mask keeps 6, 6 and 4."


def second_answer(answer: object) -> str:
    compare(
        number(answer),
        50,
        'Read the section "Rows and columns".',
        (4, 'That is one for each column, as axis=0 gives. Read the section "Rows and columns".'),
    )
    return "There is one for each row."


def third_answer(answer: object) -> str:
    compare(
        number(answer),
        6,
        'Read the section "Broadcasting".',
        (5, 'Lists are joined by +, but arrays are added. Read the section "Broadcasting".'),
    )
    return "A column and a row make a table, of shape (3, 2)."


def fourth_answer(answer: object) -> str:
    compare(
        number(answer),
        -4,
        'Read the sections "Comprehensions" and "Lambda".',
        (16, 'max returns the item itself, and not its key. Read the section "Lambda".'),
        (2, 'That is the largest item, but the key compares squares. Read the section "Lambda".'),
    )
    return "Of the numbers from -4 to 2, it has the largest square."


def mean_without_ones(answer: Function) -> str:
    compare(
        number(answer(np.array([1, 6, 1, 2, 4]))),
        4,
        "For the rolls 1, 6, 1, 2 and 4, the answer should be the mean of 6, 2 and 4.",
        (0.6, "That is the mean of the mask, which is a share. Use the mask to select rolls."),
        (1, "You kept the ones. Keep the others."),
        (2.4, "You turned the ones into zeros, but they still count. Leave them out."),
    )
    return "For a fair die, it is 4 in the long run."


def share_with_a_six(answer: Function) -> str:
    table = np.array([[6, 6, 1, 2], [6, 3, 4, 5], [1, 1, 2, 2], [3, 4, 5, 1], [2, 2, 2, 3]])
    compare(
        number(answer(table)),
        2 / 5,
        "In my table, two of the five rows hold a six, so the answer should be 0.4.",
        (3 / 20, "That is the share of all the rolls that are sixes. Ask of each row first."),
        (2 / 4, "That is the share of the columns. To work across each row, use axis=1."),
        (3 / 5, "A row with two sixes should count only once. Use .any, and not .sum."),
        (2, "That is the number of rows. Give their share."),
    )
    return "Try share_with_a_six(rng.integers(1, 7, (100_000, 4))). The exact chance is 0.518."
