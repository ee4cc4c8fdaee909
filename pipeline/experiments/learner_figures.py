"""Figure 2, the SHAP beeswarms and AutoGluon's error maps (II.4, II.5)."""

from pipeline.analysis.metrics import read_predictions
from pipeline.learners.protocol import FEATURES, RESULTS
from pipeline.plots.learners import beeswarms, drawn_error_bars, error_maps, matched_curves
from pipeline.plots.style import save
from pipeline.storage.files import ARTIFACTS, read_table, write_table


def main() -> None:
    features = read_table(FEATURES)
    shap = read_table(RESULTS / "attribution" / "shap.csv")
    curves = matched_curves(read_table(RESULTS / "runs.csv"))
    save(curves, "figure-2")
    write_table(ARTIFACTS / "figures" / "figure-2-bars.csv", drawn_error_bars(curves))
    save(beeswarms(shap, read_table(RESULTS / "importances.csv"), features), "learner-shap")
    save(error_maps(read_predictions(features)), "learner-error-maps")


if __name__ == "__main__":
    main()
