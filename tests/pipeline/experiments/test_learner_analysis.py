"""The analysis stage on the committed predictions, against answers worked out another way."""

import json
import math
import statistics
import subprocess
import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from pipeline.learners.protocol import FULL, TARGETS
from pipeline.physics import protocol

FAMILIES = ["autogluon", "lightgbm", "xgboost", "catboost"]
INPUTS = ["features.csv.xz", "attribution", *FAMILIES]


def analyse(project):
    command = [sys.executable, "-W", "error", "-m", "pipeline.experiments.learner_analysis"]
    return subprocess.run(command, cwd=project, capture_output=True, text=True)


@pytest.fixture(scope="module")
def table(copy_project):
    project = copy_project(*INPUTS)
    result = analyse(project)
    assert result.returncode == 0, result.stderr
    return lambda name: pd.read_csv(project / "artifacts/learners" / name)


@pytest.fixture(scope="module")
def features(table):
    return table("features.csv.xz")


@pytest.fixture(scope="module")
def joint_errors(table):
    """For each family, a row for each matched budget and a column for each split."""
    runs = table("runs.csv").query("k >= 80").sort_values(["k", "seed"])
    return {family: rows["joint_mae"].to_numpy().reshape(5, 3) for family, rows in runs.groupby("family")}


def close(expected, rel=1e-9):
    return pytest.approx(expected, rel=rel, abs=0)


def test_the_isolated_package_has_the_pipelines_grid():
    assert (FULL.low_budgets, FULL.matched_budgets) == (protocol.LOW_BUDGETS, protocol.MATCHED_BUDGETS)
    assert (FULL.split_seeds, TARGETS) == (protocol.SPLIT_SEEDS, protocol.TARGETS)


def test_errors_agree_with_scikit_learn(table, features):
    runs = table("runs.csv").set_index(["family", "k", "seed"])
    assert len(runs) == 81
    predictions = pd.concat(table(f"{family}/predictions.csv") for family in FAMILIES)
    for key, rows in predictions.groupby(["family", "k", "seed"]):
        run = runs.loc[key]
        pair = features.loc[rows["row"], ["gamma1", "gammaphi"]].to_numpy(), rows.iloc[:, -2:].to_numpy()
        scores = {"mae": metrics.mean_absolute_error, "rmse": metrics.root_mean_squared_error}
        for name, score in (scores | {"r2": metrics.r2_score}).items():
            assert [run[f"gamma1_{name}"], run[f"gammaphi_{name}"]] == close(
                score(*pair, multioutput="raw_values")
            )
        for name, score in scores.items():
            assert run[f"joint_{name}"] == close(score(pair[0].ravel(), pair[1].ravel()))


def test_intervals_agree_with_another_resampling(table, joint_errors):
    intervals = table("intervals.csv").query("metric == 'joint_mae'")
    assert len(intervals) == 4
    for row in intervals.itertuples():
        means = np.random.default_rng(1).choice(joint_errors[row.family].ravel(), (200_000, 15)).mean(axis=1)
        low, high = np.quantile(means, [0.025, 0.975])
        assert [row.low, row.high] == pytest.approx([low, high], abs=0.03 * (high - low))


def t_test(differences):
    t = statistics.mean(differences) / statistics.stdev(differences) * math.sqrt(len(differences))
    return 2 * stats.t.sf(abs(t), len(differences) - 1)


def signed_rank_test(differences):
    """Exactly, over every assignment of signs."""
    ranks = np.abs(differences).argsort().argsort() + 1
    sums = np.array(list(product((0, 1), repeat=len(ranks)))) @ ranks
    return min(1, 2 * np.mean(sums <= min(ranks[differences > 0].sum(), ranks[differences < 0].sum())))


@pytest.mark.parametrize("unit", ["run", "budget"])
def test_paired_comparisons_follow_their_definitions(table, joint_errors, unit):
    pairs = table(f"pairs_by_{unit}.csv").sort_values("p")
    assert len({frozenset(pair) for pair in zip(pairs["first"], pairs["second"], strict=True)}) == 6
    for row in pairs.itertuples():
        first, second = (
            joint_errors[family].ravel() if unit == "run" else joint_errors[family].mean(axis=1)
            for family in (row.first, row.second)
        )
        differences = first - second
        by_rank = unit == "run" and stats.shapiro(differences).pvalue < 0.05
        assert row.p == close((signed_rank_test if by_rank else t_test)(differences))
        assert row.wins == sum(first < second)
        assert row.cohen_dz == close(statistics.mean(differences) / statistics.stdev(differences))
        u = stats.mannwhitneyu(first, second).statistic
        assert row.cliff_delta == pytest.approx(2 * u / len(first) ** 2 - 1)
    p = pairs["p"].to_numpy()
    assert list(pairs["p_holm"]) == close(np.maximum.accumulate(p * [6, 5, 4, 3, 2, 1]).clip(max=1))
    assert list(pairs["p_benjamini_hochberg"]) == close(stats.false_discovery_control(p))


def test_the_budget_effect_agrees_with_an_analysis_of_variance(table, joint_errors):
    for row in table("pairs_by_run.csv").itertuples():
        within = row.total_sum_of_squares - row.budget_sum_of_squares
        f = stats.f_oneway(*(joint_errors[row.first] - joint_errors[row.second])).statistic
        assert (row.budget_sum_of_squares / 4) / (within / 10) == close(f)
        # With F above 1, the design effect of three splits is 3F / (F + 2).
        assert row.effective_blocks == close(min(15, 5 * (f + 2) / f))


def test_the_boundary_test_pairs_the_splits(table):
    errors = table("runs.csv").query("family == 'autogluon'").set_index(["k", "seed"])["joint_mae"]
    (p,) = table("grid_boundary.csv").query("metric == 'joint_mae'")["p"]
    assert p == close(t_test([errors[70, seed] - errors[80, seed] for seed in (42, 43, 44)]))


@pytest.mark.parametrize("target", ["gamma1", "gammaphi"])
def test_residual_moments_follow_their_definitions(table, features, target):
    rows = table("autogluon/predictions.csv").query("k == 80")
    residuals = rows[f"{target}_predicted"].to_numpy() - features.loc[rows["row"], target].to_numpy()
    z = (residuals - residuals.mean()) / residuals.std()
    shape = table("residual_shapes.csv").set_index(["family", "target"]).loc["autogluon", target]
    assert [shape["skewness"], shape["excess_kurtosis"]] == close([np.mean(z**3), np.mean(z**4) - 3])
    assert shape["dagostino_pearson"] == close(stats.skewtest(z)[0] ** 2 + stats.kurtosistest(z)[0] ** 2)
    assert shape["p"] == close(math.exp(-shape["dagostino_pearson"] / 2))


@pytest.mark.parametrize("target", ["gamma1", "gammaphi"])
def test_shap_values_add_up_to_the_saved_predictions(table, target):
    shap = table("attribution/shap.csv").query("target == @target")
    saved = table("xgboost/predictions.csv").query("k == 80 and seed == 42")
    totals = shap.filter(regex="eig_|base_value").sum(axis=1)
    assert list(totals) == pytest.approx(list(saved[f"{target}_predicted"]), abs=1e-6)
    sizes = shap.filter(like="eig_").abs().sum()
    leader = table("importances.csv").query("target == @target and shap_rank == 1").squeeze()
    assert (leader["feature"], leader["shap_share"]) == (sizes.idxmax(), close(sizes.max() / sizes.sum()))
    assert leader["permutation_mae_increase"] > 10 * leader["permutation_std"] > 0


def test_correlations_are_spearmans_on_the_test_rows(table, features):
    correlations = table("correlations.csv").set_index("feature")
    clusters = correlations.pop("cluster")
    rho = stats.spearmanr(features.query("split_42 == 'test'")[correlations.index]).statistic
    assert correlations.to_numpy() == pytest.approx(rho)
    together = np.equal.outer(clusters.to_numpy(), clusters.to_numpy())
    assert together[np.abs(rho) > 0.999].all()
    assert not together[np.abs(rho) < 0.5].any()


def mark_quick(folder):
    record = json.loads((folder / "protocol.json").read_text())
    record["profile"]["name"] = "quick"
    (folder / "protocol.json").write_text(json.dumps(record))


def drop_last_lines(count):
    def drop(folder):
        path = folder / "predictions.csv"
        path.write_text("".join(path.read_text().splitlines(keepends=True)[:-count]))

    return drop


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (mark_quick, "come from the quick profile"),
        (drop_last_lines(200), "the run k=400 seed=44 is missing"),
        (drop_last_lines(1), "one finite prediction for each test row"),
    ],
)
def test_quick_or_incomplete_results_are_refused(copy_project, damage, message):
    project = copy_project(*INPUTS)
    damage(project / "artifacts/learners/autogluon")
    result = analyse(project)
    assert result.returncode == 2
    assert message in result.stderr
    assert not (project / "artifacts/learners/runs.csv").exists()
