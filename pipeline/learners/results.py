"""Gather a family's outcomes into its result files."""

from dataclasses import asdict

import pandas as pd

from pipeline.learners.protocol import TARGETS, Profile, Run
from pipeline.learners.selection import Record
from pipeline.learners.task import Outcome, load_family

RUN_COLUMNS = ["family", "k", "seed"]


def result_tables(outcomes: dict[Run, Outcome]) -> dict[str, pd.DataFrame]:
    """Return the predictions, the chosen settings and the search traces, each as one table of all runs."""
    ordered = {(run.family, run.k, run.seed): outcomes[run] for run in sorted(outcomes)}
    frames = {
        "predictions": {key: pd.DataFrame(outcome.predictions) for key, outcome in ordered.items()},
        "chosen": {key: pd.DataFrame([outcome.chosen]) for key, outcome in ordered.items()},
        "trace": {key: pd.DataFrame(outcome.trace) for key, outcome in ordered.items()},
    }
    return {
        name: pd.concat(by_run, names=RUN_COLUMNS).reset_index(RUN_COLUMNS) for name, by_run in frames.items()
    }


def protocol_record(family: str, profile: Profile, versions: dict[str, str]) -> Record:
    """Say how the family was trained."""
    return {
        "family": family,
        "profile": asdict(profile),
        "targets": TARGETS,
        **load_family(family).describe(),
        "versions": versions,
    }
