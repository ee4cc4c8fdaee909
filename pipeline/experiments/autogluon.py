"""Train every run of AutoGluon, in the learners' environment (IV.8, IV.11)."""

from pipeline.learners.running.command import main

if __name__ == "__main__":
    raise SystemExit(main("autogluon"))
