"""The scan and the baselines, against plain fits written out here."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from pipeline.experiments.other_sizes import linear_recovery
from pipeline.fitting.estimators import fit_and_score, least_squares
from pipeline.fitting.partitions import benchmark_partition
from pipeline.fitting.readings import through_shortest_text
from pipeline.fitting.threshold import held_out_errors, onsets
from pipeline.physics.coordinates import predictors, quantize
from pipeline.physics.protocol import rate_pairs
from pipeline.physics.routes import slow_spectrum


@pytest.mark.parametrize("field", [0.0, 0.01])
def test_skipping_repeated_columns_changes_no_error(field):
    rates = rate_pairs()
    real = quantize(slow_spectrum(4, field, rates, 24).real)
    errors = held_out_errors(rates, real).set_index(["seed", "k"]).sort_index().mae
    x_train, x_test, y_train, y_test = train_test_split(real, rates, test_size=0.2, random_state=43)
    for k in range(1, 25):
        weights = np.linalg.lstsq(np.c_[np.ones(800), x_train[:, :k]], y_train)[0]
        expected = np.abs(np.c_[np.ones(200), x_test[:, :k]] @ weights - y_test).mean(axis=0)
        np.testing.assert_allclose(errors[43, k], expected, rtol=1e-4)


def test_onset_is_the_first_budget_below_the_cutoff_or_else_censored():
    errors = pd.DataFrame(
        {"target": list("aaaabbbb"), "k": [1, 2, 3, 4] * 2, "mae": [1e-7, 9e-8, 1, 0, 1, 1, 1, 1e-7]}
    )
    table = onsets(errors)
    assert table.k_star.tolist() == [2, pd.NA]
    assert table.k_star_at_least.tolist() == [2, 5]


@pytest.mark.parametrize("n", [2, 3, 4, 7])
def test_rank_test_agrees_with_a_scan_of_fresh_random_rates(n):
    rates = np.random.default_rng(7).uniform(0.005, 0.05, (1500, 2))
    real = slow_spectrum(n, 0.0, rates, min(2 ** (n + 1), 4**n - 1)).real
    measured = onsets(held_out_errors(rates, real)).groupby("target").k_star.max()
    predicted = linear_recovery(n)
    assert [predicted["gamma1_spanned_at"], predicted["gammaphi_spanned_at"]] == measured.tolist()


def test_least_squares_is_scored_on_the_test_rows_alone():
    rates = rate_pairs()
    features = predictors(slow_spectrum(3, 0.0, rates, 12))
    train, validation, test = benchmark_partition(len(rates), 42)
    shifted = rates.copy()
    shifted[test] += [1, 3]
    shifted[validation] = 100
    scores = fit_and_score(least_squares(), features, shifted, train, test)
    assert [scores["gamma1_mae"], scores["gammaphi_mae"], scores["joint_mae"]] == pytest.approx([1, 3, 2])


def test_shortest_text_reading_differs_from_exact_widening():
    stored = quantize(np.array([[0.1, -0.3], [0.1, 0.5]]))
    assert stored[0, 0] != 0.1
    assert through_shortest_text(stored).tolist() == [[0.1, -0.3], [0.1, 0.5]]
