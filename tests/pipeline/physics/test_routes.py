"""Each fast route against QuTiP's dense eigenvalues, with the model written out again here."""

from functools import reduce

import numpy as np
import pytest
import qutip
from scipy.optimize import linear_sum_assignment
from threadpoolctl import threadpool_limits

from pipeline.physics import model, triangular
from pipeline.physics.closed_form import CountedModes, every_eigenvalue
from pipeline.physics.coordinates import slowest_modes
from pipeline.physics.protocol import rate_pairs
from pipeline.physics.routes import slow_spectrum
from pipeline.physics.symmetry import block_copies, block_size, diagrams
from pipeline.physics.triangular import Diagonal

# One pair from each regime: coherences first, mixed, and populations first.
RATES = np.array([[0.047, 0.006], [0.021, 0.017], [0.0053, 0.049]])


def reference_generator(n, field, gamma1, gammaphi):
    def at(operator, site):
        return qutip.expand_operator(operator, [2] * n, site)

    z = [at(qutip.sigmaz(), site) for site in range(n)]
    terms = [0.5 * z[i] + field * at(qutip.sigmax(), i) for i in range(n)]
    terms += [0.05 * z[i] * z[j] for i in range(n) for j in range(i)]
    collapse = []
    for site in range(n):
        collapse += [np.sqrt(gamma1) * at(qutip.sigmam(), site), np.sqrt(gammaphi) * z[site]]
    return qutip.liouvillian(reduce(lambda a, b: a + b, terms), collapse)


def matched_distance(first, second):
    distances = np.abs(np.subtract.outer(first, second))
    return distances[linear_sum_assignment(distances)].max()


@pytest.mark.parametrize("field", [0.0, 1e-4, 0.01, -0.5])
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_whole_spectrum_matches_dense_eigenvalues(n, field):
    spectra = slow_spectrum(n, field, RATES, 4**n - 1)
    for pair, modes in zip(RATES, spectra, strict=True):
        # BLAS threads that wait for a busy core make this many times slower.
        with threadpool_limits(1):
            dense = np.linalg.eigvals(reference_generator(n, field, *pair).full())
        assert matched_distance(np.append(modes, 0), dense) < 1e-11


@pytest.mark.parametrize("n", [5, 7])
def test_blocks_too_large_to_diagonalize_densely_have_the_generators_moments(n):
    generator = reference_generator(n, 0.3, *RATES[1]).to("csr").data_as("csr_matrix")
    modes = slow_spectrum(n, 0.3, RATES[1:2], 4**n - 1)[0]
    assert modes.sum() == pytest.approx(generator.trace(), rel=1e-11)
    assert (modes**2).sum() == pytest.approx(generator.multiply(generator.T).sum(), rel=1e-11)
    assert (modes**3).sum() == pytest.approx((generator @ generator).multiply(generator.T).sum(), rel=1e-11)


@pytest.mark.parametrize("n", range(1, 13))
def test_blocks_and_their_copies_fill_the_space(n):
    assert sum(block_size(diagram) * block_copies(diagram) for diagram in diagrams(n)) == 4**n


@pytest.mark.parametrize("n", [2, 6])
def test_diagonal_has_the_bits_of_qutips_generator(n):
    rates = rate_pairs(10)
    expected = [model.generator(n, 0.0, pair).diag() for pair in rates]
    np.testing.assert_array_equal(Diagonal(n).eigenvalues(rates), expected)


def test_diagonal_refuses_a_generator_that_is_not_triangular(monkeypatch):
    monkeypatch.setattr(model, "channels", lambda n: [(0, qutip.sigmax())])
    with pytest.raises(ValueError, match="not triangular"):
        triangular.Diagonal(1)


def test_closed_form_matches_the_diagonal_entry_by_entry():
    expected = [reference_generator(3, 0.0, *pair).diag() for pair in RATES]
    np.testing.assert_allclose(every_eigenvalue(3, RATES), expected, rtol=0, atol=1e-14)


@pytest.mark.parametrize(("n", "k"), [(2, 15), (5, 1), (5, 5), (5, 31), (5, 32), (5, 1023), (8, 300)])
def test_counted_modes_are_the_slowest_of_all_modes(n, k):
    route = CountedModes(n, k)
    counted = slowest_modes(route.eigenvalues(RATES), k, route.multiplicities)
    np.testing.assert_array_equal(counted, slowest_modes(every_eigenvalue(n, RATES), k))


def test_modes_sort_by_falling_real_part_and_then_rising_imaginary_part():
    eigenvalues = np.array([[-2, -1 + 3j, -1e-11, -1 - 3j, -0.5]])
    modes = slowest_modes(eigenvalues, 5, np.array([9, 1, 1, 2, 1]))
    assert modes.tolist() == [[-0.5, -1 - 3j, -1 - 3j, -1 + 3j, -2]]


def test_more_modes_than_exist_is_an_error():
    with pytest.raises(ValueError, match="only 1 that are not steady"):
        slowest_modes(np.array([[0j, -1]]), 2)
