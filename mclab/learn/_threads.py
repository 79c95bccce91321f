"""Keep NumPy's matrix products on one thread."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from threadpoolctl import ThreadpoolController

F = TypeVar("F", bound=Callable[..., Any])
_POOLS = ThreadpoolController()


def one_thread(function: F) -> F:
    """Our matrices are too small to share out. On a busy machine, trying is five times slower."""

    @wraps(function)
    def limited(*args: Any, **kwargs: Any) -> Any:
        with _POOLS.limit(limits=1, user_api="blas"):
            return function(*args, **kwargs)

    return cast(F, limited)
