"""`python -m pipeline.learners`: train a family, or repeat one of its runs."""

from pipeline.learners.running.command import main

if __name__ == "__main__":
    raise SystemExit(main())
