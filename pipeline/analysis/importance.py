"""Which coordinates the explained XGBoost models use, and how those coordinates correlate (IV.14)."""

import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

CLUSTER_CORRELATION = 0.9  # clusters merge while their mean |rho| is at least this


def coordinate_columns(table: pd.DataFrame) -> list[str]:
    """Name the table's predictors."""
    return [column for column in table if column.startswith("eig_")]


def importances(shap: pd.DataFrame, permutation: pd.DataFrame) -> pd.DataFrame:
    """A row for each target and coordinate, ranked by mean absolute SHAP value."""
    sizes = shap[coordinate_columns(shap)].abs().groupby(shap["target"]).mean()
    table = sizes.rename_axis(columns="feature").stack().to_frame("mean_absolute_shap")
    by_target = table.groupby("target")["mean_absolute_shap"]
    shuffles = permutation.groupby(["target", "feature"])["mae_increase"]
    table = table.assign(
        shap_share=table["mean_absolute_shap"] / by_target.transform("sum"),
        shap_rank=by_target.rank(method="first", ascending=False).astype(int),
        permutation_mae_increase=shuffles.mean(),
        permutation_std=shuffles.std(),
    )
    return table.reset_index().sort_values(["target", "shap_rank"])


def clustered_correlations(features: pd.DataFrame, shap: pd.DataFrame) -> pd.DataFrame:
    """Spearman correlations on the explained rows, in the order of an average-linkage tree."""
    explained = features.loc[shap["row"].unique(), coordinate_columns(shap)]
    rho = explained.loc[:, explained.nunique() > 1].corr(method="spearman")
    distances = squareform((1 - rho.abs()).clip(lower=0).round(12), checks=False)  # rounding settles ties
    tree = hierarchy.linkage(distances, method="average")
    order = rho.index[hierarchy.leaves_list(tree)]
    clusters = pd.Series(
        hierarchy.fcluster(tree, 1 - CLUSTER_CORRELATION, "distance"), rho.index, name="cluster"
    )
    return pd.concat([clusters[order], rho.loc[order, order]], axis=1).reset_index(names="feature")
