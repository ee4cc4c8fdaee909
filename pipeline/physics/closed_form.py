"""Equation 1, written without QuTiP so that it checks the generator independently."""

from itertools import accumulate
from math import comb

import numpy as np

from pipeline.physics.protocol import COUPLING, OMEGA, Complexes, Floats, Indices

# The paper compares equation 1 with the generator on this many rate pairs, taken here to be the first.
CHECKED_PAIRS = 25


def frequency(n: int, left: Indices, right: Indices) -> Floats:
    """Return -(E_i - E_j) for states with `left` and `right` excited qubits (equation 3)."""
    spin = 2.0 * np.stack([left, right]) - n
    energy = OMEGA / 2 * spin + COUPLING * ((spin**2 - n) / 2)
    return np.asarray(energy[1] - energy[0])


def real_part(rates: Floats, excitations: Indices, distance: Indices) -> Floats:
    """Return a row for each rate pair, given each mode's n_i + n_j and Hamming distance."""
    gamma1, gammaphi = rates[:, [0]], rates[:, [1]]
    return -gamma1 / 2 * excitations - 2 * gammaphi * distance


def mode_labels(n: int) -> tuple[Indices, Indices, Indices]:
    """Return n_i, n_j and the Hamming distance of each |i><j|, in the order of QuTiP's generator."""
    j, i = np.divmod(np.arange(4**n), 2**n)
    ground_i, ground_j, distance = np.bitwise_count([i, j, i ^ j]).astype(np.intp)
    # In QuTiP a clear bit is an excited qubit.
    return n - ground_i, n - ground_j, distance


def every_eigenvalue(n: int, rates: Floats) -> Complexes:
    """Return a row of all 4^n eigenvalues for each rate pair."""
    left, right, distance = mode_labels(n)
    return real_part(rates, left + right, distance) + 1j * frequency(n, left, right)


class CountedModes:
    """The eigenvalues that can be among the k slowest, each once with its multiplicity.

    A mode is fixed by how many qubits are excited in both states, in the left alone and in the right alone.
    Nothing here grows as 4^n.
    """

    def __init__(self, n: int, k: int) -> None:
        # Once more than k populations have at most `top` excitations, every mode with more is too fast.
        populations = enumerate(accumulate(comb(n, excited) for excited in range(n + 1)))
        top = next((excited for excited, count in populations if count > k), n)
        classes = [
            (both, left, right)
            for both in range(top + 1)
            for left in range(min(n - both, 2 * (top - both)) + 1)
            for right in range(min(n - both, 2 * (top - both)) - left + 1)
        ]
        self.multiplicities = np.array(
            [min(k, comb(n, a) * comb(n - a, b) * comb(n - a - b, c)) for a, b, c in classes], dtype=np.intp
        )
        both, left, right = np.array(classes).T
        self._excitations, self._distance = 2 * both + left + right, left + right
        self._frequencies = frequency(n, both + left, both + right)

    def eigenvalues(self, rates: Floats) -> Complexes:
        return real_part(rates, self._excitations, self._distance) + 1j * self._frequencies
