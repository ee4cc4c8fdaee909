"""Running independent pieces of work on every core, with a progress bar."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS: int = cpu_count()


def map_on_cores(work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
    """Return `work(item)` for each item, in order.

    BLAS gets one thread for each item, so that the number of cores cannot change how a sum is rounded.
    """
    with threadpool_limits(1), ThreadPoolExecutor(WORKERS) as pool:
        return list(tqdm(pool.map(work, items), desc=label, total=len(items), leave=False, disable=None))
