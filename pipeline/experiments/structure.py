"""The model's constants and structure, read back from the operators that QuTiP built (IV.1 to IV.3)."""

import numpy as np
import qutip

from pipeline.physics.model import DAMPING, DEPHASING, channels, generator, hamiltonian, on_each_qubit
from pipeline.physics.protocol import QUBITS, rate_pairs
from pipeline.storage.files import ARTIFACTS, write_json

# Projecting an operator leaves an error in the last bit, which would fail an exact comparison.
DECIMALS = 12


def largest_entry(operator: qutip.Qobj) -> float:
    """Return the largest magnitude in the operator."""
    return float(np.abs(operator.to("csr").data_as("csr_matrix").data).max(initial=0.0))


def single_qubit_decay(row: int, column: int) -> dict[str, float]:
    """Return the coefficient of each rate in the decay of one element of a lone qubit's density matrix."""
    # QuTiP stacks columns.
    element = row + 2 * column
    damping, dephasing = (-generator(1, 0.0, unit).diag()[element].real for unit in np.eye(2))
    return {"gamma1": damping + 0.0, "gammaphi": dephasing + 0.0}


def main() -> None:
    energy, z = hamiltonian(QUBITS), on_each_qubit(qutip.sigmaz(), QUBITS)
    dimension = energy.shape[0]
    collapse = channels(QUBITS)
    damping, dephasing = ([op for rate, op in collapse if rate == kind] for kind in (DAMPING, DEPHASING))
    excitations = sum((spin + 1) / 2 for spin in z)
    liouvillian = generator(QUBITS, 0.0, rate_pairs()[0])
    trace = qutip.operator_to_vector(qutip.qeye_like(energy))
    lowered_to, lowered_from = np.argwhere(channels(1)[DAMPING][1].full())[0]
    record = {
        "qubits": len(energy.dims[0]),
        "dimension": dimension,
        "generator_dimension": liouvillian.shape[0],
        "omega": round(2 * (energy * z[0]).tr().real / dimension, DECIMALS),
        "coupling": round((energy * z[0] * z[-1]).tr().real / dimension, DECIMALS),
        "collapse_operators": len(collapse),
        "channel_kinds": len({rate for rate, _ in collapse}),
        "largest_off_diagonal": max(
            largest_entry(op - qutip.qdiags(op.diag(), 0, dims=op.dims)) for op in (energy, *dephasing)
        ),
        "dephasing_commutator": max(largest_entry(qutip.commutator(energy, op)) for op in dephasing),
        "dephasing_commutator_in_unit_field": min(
            largest_entry(qutip.commutator(hamiltonian(QUBITS, 1.0), op)) for op in dephasing
        ),
        # [N, L] = -L says that L removes exactly one excitation.
        "lowering_residual": max(largest_entry(qutip.commutator(excitations, op) + op) for op in damping),
        "lowering_from_index": lowered_from,
        "lowering_to_index": lowered_to,
        "trace_leak": largest_entry(liouvillian.dag() * trace),
        "non_normality": largest_entry(qutip.commutator(liouvillian, liouvillian.dag())),
        "coherence_decay": single_qubit_decay(0, 1),
        "population_decay": single_qubit_decay(lowered_from, lowered_from),
    }
    write_json(ARTIFACTS / "model" / "structure.json", record)


if __name__ == "__main__":
    main()
