"""The slow end of the spectrum for many rate pairs, by the fastest exact route for the size and the field."""

import os
from collections.abc import Callable
from functools import partial
from itertools import accumulate

import numpy as np

from pipeline.parallel import WORKERS, Result, map_on_cores
from pipeline.physics.closed_form import CountedModes
from pipeline.physics.coordinates import slowest_modes
from pipeline.physics.protocol import STEADY_CUTOFF, Complexes, Floats
from pipeline.physics.symmetry import SymmetryBlocks, block_size, diagrams
from pipeline.physics.triangular import Diagonal

Route = Diagonal | CountedModes | SymmetryBlocks

# Past this size the 4^n diagonal entries cost seconds, and equation 1 takes over.
LARGEST_DIAGONAL = 7
# A batch holds about this many eigenvalues, which keeps its arrays in the processor's cache.
BATCH_EIGENVALUES = 2**13
# A mode is held as a complex number, and again as two columns of a table that is copied on writing.
BYTES_PER_MODE = 80
# Sixteen collective operators at two sizes, their products, and the eigenvectors that lead to them.
BYTES_PER_BLOCK_ENTRY = 8 * (64 + 4 * WORKERS)
GIB = 2**30
ASSUMED_MEMORY = 8 * GIB


def _installed_memory() -> int:
    if not hasattr(os, "sysconf"):
        return ASSUMED_MEMORY
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def require_feasible(n: int, field: float, pairs: int, k: int) -> None:
    """Refuse, before any work, a request for modes that do not exist, fit in memory or resolve."""
    if k.bit_length() > 2 * n:
        raise ValueError(f"asked for {k} modes, but n={n} has only {4**n - 1} that are not steady")
    memory = _installed_memory()
    too_much = f"more than this machine's {memory / GIB:.0f} GiB of memory"
    if pairs * k * BYTES_PER_MODE > memory:
        raise ValueError(f"{k} modes for each of {pairs} pairs need {too_much}; ask for fewer")
    entries = accumulate(block_size(diagram) ** 2 for diagram in diagrams(n))
    if field and any(count * BYTES_PER_BLOCK_ENTRY > memory for count in entries):
        raise ValueError(f"the symmetry blocks of n={n} in a field need {too_much}; lower n or use no field")
    # An eigensolver errs by about epsilon times the largest eigenvalue.
    if field and 2 * n * abs(field) * np.finfo(float).eps > -STEADY_CUTOFF:
        raise ValueError(f"at a field of {field:g}, rounding errors exceed the steady-mode cutoff; lower it")


def choose_route(n: int, field: float, k: int) -> Route:
    """Pick the fastest exact route to the k slowest modes."""
    if field:
        return SymmetryBlocks(n, field, k)
    return Diagonal(n) if n <= LARGEST_DIAGONAL else CountedModes(n, k)


def in_batches(
    route: Route, rates: Floats, digest: Callable[[Complexes], Result], label: str
) -> list[Result]:
    """Digest the eigenvalues of one batch of rate pairs at a time, so that they are never all in memory."""
    size = max(1, BATCH_EIGENVALUES // len(route.multiplicities))
    batches = [rates[start : start + size] for start in range(0, len(rates), size)]
    return map_on_cores(lambda batch: digest(route.eigenvalues(batch)), batches, label)


def slow_spectrum(n: int, field: float, rates: Floats, k: int) -> Complexes:
    """Return the k slowest non-steady eigenvalues of each rate pair, sorted, in double precision."""
    require_feasible(n, field, len(rates), k)
    route = choose_route(n, field, k)
    truncate = partial(slowest_modes, k=k, multiplicities=route.multiplicities)
    return np.vstack(in_batches(route, rates, truncate, f"spectra, n={n}, h={field:g}"))
