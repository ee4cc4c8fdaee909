"""The command line of the learner benchmark."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from pipeline.learners.protocol import FAMILIES, FEATURES, FULL, PROFILES, RESULTS, LearnerError, Run
from pipeline.learners.running.environment import require_pinned_versions

QUICK_RESULTS = Path("build/learners-quick")


def parse_options(family: str | None) -> argparse.Namespace:
    """Read the options, refusing those that contradict each other."""
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.learners",
        description="Train the learner benchmark, or repeat one run and compare its predictions.",
    )
    add = parser.add_argument
    add("--family", choices=FAMILIES, default=family, help=f"default: {family or 'all four'}")
    add("--k", type=int, help="with --family and --seed: repeat the run at this budget")
    add("--seed", type=int, help="with --family and --k: repeat the run on this split")
    add("--profile", choices=PROFILES, default=FULL.name, help="quick tries every library in seconds")
    add("--features", type=Path, default=FEATURES, metavar="FILE", help="default: %(default)s")
    add("--output", type=Path, metavar="DIR", help=f"default: {RESULTS}, or {QUICK_RESULTS} when quick")
    add(
        "--checkpoints",
        type=Path,
        default=".checkpoints/learners",
        metavar="DIR",
        help="default: %(default)s",
    )
    add("--cpu-times", type=Path, metavar="DIR", help="also write each run's CPU time to DIR/FAMILY.csv")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where.add_argument("--workers", type=int, metavar="N", help="local workers; default: one for each core")
    options = parser.parse_args()

    if (options.k, options.seed) != (None, None) and None in (options.family, options.k, options.seed):
        parser.error("repeating a run needs all of --family, --k and --seed")
    if options.workers is not None and options.workers < 1:
        parser.error("--workers must be at least 1")
    is_full = options.profile == FULL.name
    options.output = options.output or (RESULTS if is_full else QUICK_RESULTS)
    if not is_full and options.output.resolve().is_relative_to(RESULTS.parent.resolve()):
        parser.error(f"quick results must stay out of {RESULTS.parent}/, where claims would read them")
    return options


def run_stage(work: Callable[[], int | None], *families: str) -> int:
    """Do the work if the families' pinned libraries are installed, and return an exit code."""
    try:
        for family in families:
            require_pinned_versions(family)
        return work() or 0
    except (LearnerError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. The same command resumes from the finished runs.", file=sys.stderr)
        return 130


def main(family: str | None = None) -> int:
    """Exit with 1 if a repeated run differs, and with 2 on an error."""
    options = parse_options(family)
    profile = PROFILES[options.profile]
    families = [options.family] if options.family else FAMILIES

    def train() -> int:
        # Only now: in another environment this import would fail with a traceback.
        from pipeline.learners.running.benchmark import repeat_run, train_family

        if options.k is not None:
            return 0 if repeat_run(Run(options.family, options.k, options.seed), profile, options) else 1
        for name in families:
            train_family(name, profile, options)
        return 0

    return run_stage(train, *families)
