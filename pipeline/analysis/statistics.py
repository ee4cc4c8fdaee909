"""Intervals, paired comparisons and residual shapes of the learner benchmark (II.4, IV.13)."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from pipeline.learners.protocol import FAMILIES, FULL, LOW_BUDGET_FAMILY, TARGETS

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
RESAMPLES = 10_000
BOOTSTRAP_SEED = 42
ERRORS = [f"{target}_mae" for target in (*TARGETS, "joint")]
OPERATING_BUDGET = min(FULL.matched_budgets)


def _matched(runs: pd.DataFrame, metric: str) -> pd.DataFrame:
    """A row for each (k, seed) block and a column for each family."""
    return runs[runs["grid"] == "matched"].pivot(index=["k", "seed"], columns="family", values=metric)


def bootstrap_intervals(runs: pd.DataFrame) -> pd.DataFrame:
    """Give a percentile interval of each family's mean errors over the matched runs."""
    rows = []
    for metric in ERRORS:
        for family, errors in _matched(runs, metric).items():
            result = stats.bootstrap(
                (errors.to_numpy(),),
                np.mean,
                n_resamples=RESAMPLES,
                confidence_level=CONFIDENCE,
                method="percentile",
                rng=np.random.default_rng(BOOTSTRAP_SEED),
            )
            rows.append(
                {
                    "family": family,
                    "metric": metric,
                    "mean": errors.mean(),
                    "low": result.confidence_interval.low,
                    "high": result.confidence_interval.high,
                    "confidence": CONFIDENCE,
                    "resamples": len(result.bootstrap_distribution),
                    "bootstrap_seed": BOOTSTRAP_SEED,
                }
            )
    return pd.DataFrame(rows)


def _compare(first: pd.Series, second: pd.Series, *, pretest: bool) -> dict[str, object]:
    """Differences are first minus second, and a win is a smaller error of the first."""
    differences = first - second
    shapiro_p = stats.shapiro(differences).pvalue
    by_rank = pretest and shapiro_p < SIGNIFICANCE
    result = stats.wilcoxon(differences) if by_rank else stats.ttest_rel(first, second)
    return {
        "blocks": len(differences),
        "wins": int((differences < 0).sum()),
        "mean_difference": differences.mean(),
        "shapiro_p": shapiro_p,
        "test": "wilcoxon" if by_rank else "paired-t",
        "statistic": result.statistic,
        "p": result.pvalue,
        "cohen_dz": differences.mean() / differences.std(),
        "cliff_delta": np.sign(np.subtract.outer(first.to_numpy(), second.to_numpy())).mean(),
    }


def _all_pairs(errors: pd.DataFrame, *, pretest: bool) -> pd.DataFrame:
    pairs = pd.DataFrame(
        {"first": first, "second": second} | _compare(errors[first], errors[second], pretest=pretest)
        for first, second in combinations(FAMILIES, 2)
    )
    return pairs.assign(
        p_holm=multipletests(pairs["p"], method="holm")[1],
        p_benjamini_hochberg=multipletests(pairs["p"], method="fdr_bh")[1],
    )


def effective_blocks(between: pd.Series, within: pd.Series) -> pd.Series:
    """Divide the blocks by the design effect, given the sums of squares between and within budgets."""
    budgets, splits = len(FULL.matched_budgets), len(FULL.split_seeds)
    square_between, square_within = between / (budgets - 1), within / (budgets * (splits - 1))
    correlation = (square_between - square_within) / (square_between + (splits - 1) * square_within)
    return budgets * splits / (1 + (splits - 1) * correlation.clip(lower=0))


def pairs_by_run(runs: pd.DataFrame) -> pd.DataFrame:
    """Compare the families' joint MAE block by block, and say how much of the scatter the budget explains."""
    errors = _matched(runs, "joint_mae")
    pairs = _all_pairs(errors, pretest=True)
    differences = pd.DataFrame(
        errors[pairs["first"]].to_numpy() - errors[pairs["second"]].to_numpy(), errors.index
    )
    centred = differences - differences.mean()
    between = (centred.groupby("k").transform("mean") ** 2).sum()
    total = (centred**2).sum()
    return pairs.assign(
        budget_sum_of_squares=between,
        total_sum_of_squares=total,
        effective_blocks=effective_blocks(between, total - between),
    )


def pairs_by_budget(runs: pd.DataFrame) -> pd.DataFrame:
    """Compare the families with the splits averaged."""
    # No pretest: on five pairs, the Wilcoxon test could never reach the 5% level.
    return _all_pairs(_matched(runs, "joint_mae").groupby("k").mean(), pretest=False)


def places(runs: pd.DataFrame) -> pd.DataFrame:
    """Give each family's place at each matched budget, by mean joint MAE."""
    means = _matched(runs, "joint_mae").groupby("k").mean()
    return means.rank(axis="columns").astype(int).stack().reset_index(name="place")


def grid_boundary(runs: pd.DataFrame) -> pd.DataFrame:
    """Compare the last low budget with the first matched one, split by split."""
    below = max(FULL.low_budgets)
    errors = runs[runs["family"] == LOW_BUDGET_FAMILY].set_index(["k", "seed"])
    return pd.DataFrame(
        {"family": LOW_BUDGET_FAMILY, "metric": metric, "first_k": below, "second_k": OPERATING_BUDGET}
        | _compare(errors.loc[below, metric], errors.loc[OPERATING_BUDGET, metric], pretest=False)
        for metric in ERRORS
    )


def residual_shapes(predictions: pd.DataFrame) -> pd.DataFrame:
    """Moments and the D'Agostino–Pearson test at the operating budget, pooled over the splits."""
    rows = []
    for (family, k), pooled in predictions[predictions["k"] == OPERATING_BUDGET].groupby(["family", "k"]):
        for target in TARGETS:
            residuals = pooled[f"{target}_residual"]
            normality = stats.normaltest(residuals)
            rows.append(
                {
                    "family": family,
                    "k": k,
                    "target": target,
                    "residuals": len(residuals),
                    "distinct_pairs": pooled["row"].nunique(),
                    "skewness": stats.skew(residuals),
                    "excess_kurtosis": stats.kurtosis(residuals),
                    "dagostino_pearson": normality.statistic,
                    "p": normality.pvalue,
                }
            )
    return pd.DataFrame(rows)
