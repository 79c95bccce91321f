"""Lesson 07: teachers that play Camel Up from the odds, and a network that copies them."""

from mclab.learn.camel_up.examples import Examples, encode, record_games
from mclab.learn.camel_up.student import REPAIRED, Recipe, Student
from mclab.learn.camel_up.teachers import simple_teacher, strong_teacher

__all__ = [
    "REPAIRED",
    "Examples",
    "Recipe",
    "Student",
    "encode",
    "record_games",
    "simple_teacher",
    "strong_teacher",
]
