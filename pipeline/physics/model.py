"""The Lindblad model of equations 2 to 4, with the transverse field of IV.10."""

from itertools import combinations

import numpy as np
import qutip

from pipeline.physics.protocol import COUPLING, OMEGA, Complexes, Floats

DAMPING, DEPHASING = 0, 1

# The column of a rate pair that drives a collapse operator, and that operator at unit rate.
Channel = tuple[int, qutip.Qobj]


def on_each_qubit(operator: qutip.Qobj, n: int) -> list[qutip.Qobj]:
    """List the operator acting on each qubit in turn."""
    return [
        qutip.tensor([operator if other == site else qutip.qeye(2) for other in range(n)]).to("csr")
        for site in range(n)
    ]


def hamiltonian(n: int, field: float = 0.0) -> qutip.Qobj:
    """Build equation 3, with the transverse field."""
    z = on_each_qubit(qutip.sigmaz(), n)
    commuting = OMEGA / 2 * sum(z) + COUPLING * sum(a * b for a, b in combinations(z, 2))
    return commuting + field * sum(on_each_qubit(qutip.sigmax(), n))


def channels(n: int) -> list[Channel]:
    """List the collapse operators, qubit by qubit.

    Their order decides the last bit of each real part, and so the order of degenerate modes.
    """
    operators = zip(on_each_qubit(qutip.sigmam(), n), on_each_qubit(qutip.sigmaz(), n), strict=True)
    return [channel for lower, z in operators for channel in ((DAMPING, lower), (DEPHASING, z))]


def generator(n: int, field: float, pair: Floats) -> qutip.Qobj:
    """Build the Liouvillian of one (gamma1, gammaphi) pair."""
    collapse = [np.sqrt(pair[rate]) * operator for rate, operator in channels(n)]
    return qutip.liouvillian(hamiltonian(n, field), collapse)


def dense_eigenvalues(n: int, field: float, pair: Floats) -> Complexes:
    """Diagonalize the whole generator, as the paper does. The fast routes are checked against this."""
    return np.asarray(np.linalg.eigvals(generator(n, field, pair).full()), dtype=np.complex128)
