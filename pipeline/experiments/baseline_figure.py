"""Figure 4: the simple baselines beside AutoGluon. It alone among these figures needs the learners' runs."""

from pipeline.plots.baselines import baselines_beside_autogluon
from pipeline.plots.style import save


def main() -> None:
    save(baselines_beside_autogluon(), "figure-4")


if __name__ == "__main__":
    main()
