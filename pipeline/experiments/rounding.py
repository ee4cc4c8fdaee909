"""The measured spread of the linear baselines over equally valid readings of the protocol (II.1, II.5)."""

from pipeline.fitting.readings import all_readings, predictor_tables
from pipeline.fitting.spreads import errors_by_budget, ridge_diagnostics
from pipeline.physics.protocol import rate_pairs
from pipeline.storage.files import ARTIFACTS, read_table, write_table

FOLDER = ARTIFACTS / "spread"


def main() -> None:
    rates = rate_pairs()
    tables = predictor_tables(rates)
    plain, ridges = all_readings(tables, "least_squares"), all_readings(tables, "ridge")
    write_table(FOLDER / "errors_by_reading.csv", errors_by_budget(plain + ridges, rates))
    noise = read_table(ARTIFACTS / "robustness" / "noise.csv")
    forest_errors = noise.query("model == 'forest' and eta == 0").joint_mae.to_numpy()
    write_table(FOLDER / "diagnostics_by_reading.csv", ridge_diagnostics(ridges, rates, forest_errors))


if __name__ == "__main__":
    main()
