"""Running independent pieces of work on every core, with a progress bar."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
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


def run_on_kernel(kernel: str, work: Callable[[], Result]) -> Result:
    """Do the work in a new process, whose OpenBLAS uses this x86 kernel. Other processors ignore the name."""
    # OpenBLAS reads this once, as it loads.
    os.environ["OPENBLAS_CORETYPE"] = kernel
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()
