"""The learners' tables without a field and in the weakest one that ends recovery (Abstract, II.3).

They are committed, since the last bits of a spectrum in a field depend on the processor.
"""

from pipeline.fitting.learner_table import learner_table
from pipeline.fitting.threshold import BUDGET_IN_FIELD
from pipeline.physics.protocol import FIELD_QUBITS, rate_pairs
from pipeline.physics.routes import slow_spectrum
from pipeline.storage.files import ARTIFACTS, write_table

COMPARED_FIELDS = (0.0, 0.1)


def main() -> None:
    rates = rate_pairs()
    for field in COMPARED_FIELDS:
        table = learner_table(rates, slow_spectrum(FIELD_QUBITS, field, rates, BUDGET_IN_FIELD))
        write_table(ARTIFACTS / "field" / "features" / f"h{field:g}.csv.xz", table.assign(field=field))


if __name__ == "__main__":
    main()
