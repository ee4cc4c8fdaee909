"""Eigenvalues in a transverse field, from one copy of each permutation-symmetry block (IV.10).

The generator commutes with permutations of the qubits. By Schur-Weyl duality it splits into one block for
each Young diagram with n boxes and at most four rows, repeated once for each standard tableau. Its terms act
on one qubit or on two, so each block is a polynomial in the collective operators E_ab = sum_i |a><b|_i,
where a and b run over the Pauli matrices. Those are Hermitian, which makes the blocks real.
"""

from collections.abc import Iterator
from itertools import combinations, product
from math import factorial, prod

import numpy as np
import qutip
from threadpoolctl import threadpool_limits

from pipeline.physics.model import generator
from pipeline.physics.protocol import Complexes, Floats

PAULIS = 4

# The lengths of a Young diagram's four rows.
Diagram = tuple[int, ...]


def diagrams(boxes: int, rows: int = PAULIS, widest: int | None = None) -> Iterator[Diagram]:
    if rows == 0:
        yield ()
        return
    narrowest = -(-boxes // rows)
    for width in range(boxes if widest is None else min(boxes, widest), narrowest - 1, -1):
        for rest in diagrams(boxes - width, rows - 1, width):
            yield (width, *rest)


def _hooks(diagram: Diagram) -> list[int]:
    return [width + PAULIS - 1 - row for row, width in enumerate(diagram)]


def _vandermonde(diagram: Diagram) -> int:
    return prod(a - b for a, b in combinations(_hooks(diagram), 2))


def block_size(diagram: Diagram) -> int:
    """Weyl's dimension formula."""
    return _vandermonde(diagram) // _vandermonde((0,) * PAULIS)


def block_copies(diagram: Diagram) -> int:
    """Frobenius's count of standard tableaux."""
    return factorial(sum(diagram)) * _vandermonde(diagram) // prod(map(factorial, _hooks(diagram)))


def _add_qubit(smaller: dict[Diagram, Floats], n: int) -> dict[Diagram, Floats]:
    """From the collective operators in each block of n - 1 qubits, make those of n qubits."""
    larger = {}
    for diagram in diagrams(n):
        row = max(index for index, width in enumerate(diagram) if width)
        parent = smaller[tuple(width - (index == row) for index, width in enumerate(diagram))]
        size = parent.shape[-1]
        # The Jucys-Murphy element sum_ab E_ab (x) |b><a| swaps the new qubit with each of the others.
        # Its eigenvalue is the column minus the row of the added box.
        contents, vectors = np.linalg.eigh(parent.transpose(1, 2, 0, 3).reshape(PAULIS * size, -1))
        basis = vectors[:, np.rint(contents) == diagram[row] - 1 - row].reshape(PAULIS, size, -1)
        on_old_qubits = sum(part.T @ parent @ part for part in basis)
        on_new_qubit = basis.transpose(0, 2, 1)[:, None] @ basis
        larger[diagram] = on_old_qubits + on_new_qubit
    return larger


def _in_pauli_basis(n: int, field: float, pair: Floats) -> Floats:
    paulis = (qutip.qeye(2), qutip.sigmax(), qutip.sigmay(), qutip.sigmaz())
    basis = np.column_stack([qutip.tensor(*word).full().ravel("F") for word in product(paulis, repeat=n)])
    return np.asarray((basis.conj().T @ generator(n, field, pair).full() @ basis).real / 2**n)


def _local_terms(field: float, pair: Floats) -> tuple[Floats, Floats]:
    """Return the generator's term for one qubit, indexed [a, b], and for two, indexed [a, c, b, d]."""
    one, identity = _in_pauli_basis(1, field, pair), np.eye(PAULIS)
    two = _in_pauli_basis(2, field, pair) - np.kron(one, identity) - np.kron(identity, one)
    return one, two.reshape((PAULIS,) * 4)


def _block(collective: Floats, one: Floats, two: Floats) -> Floats:
    # E_ab E_cd also holds the terms in which both act on the same qubit; take those out again.
    single = np.tensordot(one - np.einsum("abbd->ad", two) / 2, collective)
    partners = np.tensordot(two, collective, axes=([1, 3], [0, 1]))
    return np.asarray(single + (collective @ partners).sum(axis=(0, 1)) / 2)


class SymmetryBlocks:
    """The generator's blocks, each split into a constant part and a part for each rate."""

    def __init__(self, n: int, field: float, k: int) -> None:
        with threadpool_limits(1):
            collective = {(0,) * PAULIS: np.zeros((PAULIS, PAULIS, 1, 1))}
            for qubits in range(1, n + 1):
                collective = _add_qubit(collective, qubits)
            terms = [_local_terms(field, pair) for pair in (np.zeros(2), *np.eye(2))]
            self._parts = []
            for operators in collective.values():
                constant, damped, dephased = (_block(operators, *term) for term in terms)
                self._parts.append((constant, damped - constant, dephased - constant))
        self.multiplicities = np.repeat(
            [min(k, block_copies(diagram)) for diagram in collective], list(map(block_size, collective))
        )

    def eigenvalues(self, rates: Floats) -> Complexes:
        gamma1, gammaphi = rates.T[:, :, None, None]
        blocks = (
            constant + gamma1 * damping + gammaphi * dephasing for constant, damping, dephasing in self._parts
        )
        return np.hstack([np.linalg.eigvals(block) for block in blocks], dtype=np.complex128)
