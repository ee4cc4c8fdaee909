import pytest


@pytest.fixture
def fit(empty):
    """A stage that runs fit.sh and owns the folder results, with a claim that results/r.json holds 7."""
    empty.write("audit.yaml", "stages: {fit: {run: [sh, fit.sh], outputs: [results]}}\n")
    empty.write("fit.sh", "mkdir -p results; echo 7 >results/r.json\n")
    empty.claims("printed: 7, source: {artifact: results/r.json}")
    return empty
