"""The benchmark's grid of runs and its training budget (IV.6, IV.7, IV.11)."""

from dataclasses import dataclass
from pathlib import Path

FAMILIES = ("autogluon", "lightgbm", "xgboost", "catboost")
LOW_BUDGET_FAMILY = "autogluon"
TARGETS = ("gamma1", "gammaphi")

RESULTS = Path("artifacts/learners")
FEATURES = RESULTS / "features.csv.xz"


class LearnerError(Exception):
    """A failure that the user can put right. It is shown without a traceback."""


@dataclass(frozen=True, order=True)
class Run:
    """One family, tuned at one feature budget on one split."""

    family: str
    k: int
    seed: int

    def __str__(self) -> str:
        return f"{self.family} k={self.k} seed={self.seed}"


@dataclass(frozen=True, kw_only=True)
class Profile:
    """How much is trained. Work is capped by rounds, never by time, so load cannot change a result."""

    name: str
    matched_budgets: tuple[int, ...]
    low_budgets: tuple[int, ...]
    split_seeds: tuple[int, ...]
    evaluations: int
    max_rounds: int  # of a tuned booster

    def runs(self, family: str) -> list[Run]:
        """List the family's runs, by budget and then by split."""
        low_budgets = self.low_budgets if family == LOW_BUDGET_FAMILY else ()
        return [Run(family, k, seed) for k in low_budgets + self.matched_budgets for seed in self.split_seeds]


FULL = Profile(
    name="full",
    matched_budgets=(80, 160, 240, 320, 400),
    low_budgets=(10, 20, 30, 40, 50, 60, 70),
    split_seeds=(42, 43, 44),
    evaluations=60,
    max_rounds=1000,
)
QUICK = Profile(
    name="quick",
    matched_budgets=(20, 80),
    low_budgets=(),
    split_seeds=(42, 43),
    evaluations=2,
    max_rounds=40,
)
PROFILES = {profile.name: profile for profile in (FULL, QUICK)}
