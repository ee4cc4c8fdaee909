"""Recompute every metric and statistic of the learner benchmark from its saved predictions (II.4)."""

import sys

from pipeline.analysis import statistics
from pipeline.analysis.importance import clustered_correlations, importances
from pipeline.analysis.metrics import read_predictions, run_inputs, run_metrics
from pipeline.learners.protocol import FEATURES, RESULTS, LearnerError
from pipeline.storage.files import read_table, write_table


def main() -> None:
    features = read_table(FEATURES)
    predictions = read_predictions(features)
    runs = run_metrics(predictions)
    shap, permutation = (
        read_table(RESULTS / "attribution" / f"{name}.csv") for name in ("shap", "permutation")
    )
    tables = {
        "runs": runs,
        "inputs": run_inputs(features),
        "places": statistics.places(runs),
        "intervals": statistics.bootstrap_intervals(runs),
        "pairs_by_run": statistics.pairs_by_run(runs),
        "pairs_by_budget": statistics.pairs_by_budget(runs),
        "grid_boundary": statistics.grid_boundary(runs),
        "residual_shapes": statistics.residual_shapes(predictions),
        "importances": importances(shap, permutation),
        "correlations": clustered_correlations(features, shap),
    }
    for name, table in tables.items():
        write_table(RESULTS / f"{name}.csv", table)


if __name__ == "__main__":
    try:
        main()
    except (LearnerError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
