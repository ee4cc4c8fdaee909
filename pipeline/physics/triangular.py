"""Eigenvalues without a field, where the generator is triangular and they are its diagonal (IV.3)."""

from collections.abc import Sequence

import numpy as np
import scipy.sparse

from pipeline.physics.model import Channel, channels, generator, hamiltonian
from pipeline.physics.protocol import TARGETS, Complexes, Floats


def upper_residual(n: int, pair: Floats) -> float:
    """Return the largest magnitude above the diagonal of QuTiP's generator."""
    upper = scipy.sparse.triu(generator(n, 0.0, pair).to("csr").data_as("csr_matrix"), k=1)
    return float(np.abs(upper.data).max(initial=0.0))


class Diagonal:
    """The diagonal of `qutip.liouvillian`, bit for bit, for many rate pairs at once.

    QuTiP adds three terms for each collapse operator. Adding the same terms in the same order keeps its
    rounding, which decides how degenerate modes sort.
    """

    def __init__(self, n: int, order: Sequence[Channel] | None = None) -> None:
        if upper_residual(n, np.ones(len(TARGETS))) != 0:
            raise ValueError("the generator is not triangular, so its diagonal is not its spectrum")
        energies = hamiltonian(n).diag().real
        # QuTiP stacks columns: |i><j| is entry i + j * D.
        self._frequencies = np.subtract.outer(energies, energies).ravel()
        self.multiplicities = np.ones(len(self._frequencies), dtype=np.intp)
        self._terms: list[tuple[int, Floats]] = []
        ones = np.ones_like(energies)
        for rate, operator in order or channels(n):
            jump = operator.diag()
            loss = -0.5 * (operator.dag() * operator).diag().real
            for term in (np.kron(jump.conj(), jump).real, np.kron(ones, loss), np.kron(loss, ones)):
                if term.any():
                    self._terms.append((rate, term))

    def eigenvalues(self, rates: Floats) -> Complexes:
        # The operators carry the square root of each rate, which does not square back exactly.
        rounded = np.sqrt(rates) ** 2
        real = np.zeros((len(rates), len(self._frequencies)))
        for rate, term in self._terms:
            real += rounded[:, [rate]] * term
        return np.asarray(real + 1j * self._frequencies)
