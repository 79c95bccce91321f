"""Sharing the games of a contest among processes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from joblib import Parallel, delayed

from mclab.arena.fixtures import Fixture
from mclab.workshop.parallel import draws_from_a_copy, safe_jobs
from mclab.workshop.progress import progress

T = TypeVar("T")


def play_all(
    play: Callable[[Fixture], T],
    fixtures: Iterable[Fixture],
    count: int,
    n_jobs: int | None,
    batch_size: int | str = "auto",
) -> Iterator[T]:
    """The result of each of the `count` fixtures, in order, however many processes there are."""
    jobs = (delayed(play)(fixture) for fixture in fixtures)
    parallel = Parallel(n_jobs, return_as="generator", batch_size=batch_size)
    return progress(parallel(jobs), count, "game")


def play_safely(
    play: Callable[[Fixture], T], fixtures: list[Fixture], n_jobs: int | None
) -> list[T]:
    """`play_all`, but in one process if an agent draws from a generator other than its `rng`.

    Each process would get a copy of that generator, and the copies would repeat the same games.
    """

    def try_each_meeting() -> None:
        one_for_each = {fixture.names: fixture for fixture in fixtures}
        for fixture in one_for_each.values():
            play(fixture)

    n_jobs = safe_jobs(n_jobs, lambda: draws_from_a_copy(try_each_meeting))
    return list(play_all(play, fixtures, len(fixtures), n_jobs))
