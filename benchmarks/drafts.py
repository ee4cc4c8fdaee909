"""`audit draft` on a generated paper of 7,500 numbers beside 300 MB of files, with errors planted in it."""

from __future__ import annotations

import argparse
import json
import random
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from benchmarks.timing import AUDIT, once, table_header, table_row

MODELS = [
    f"{family}-{size}" for family in ("oak", "elm", "ash", "fir", "yew") for size in ("s", "m", "l", "xl")
]
MEASURES = ("accuracy", "precision", "recall", "coverage", "sparsity")
DATASETS = ["".join(parts) for parts in product(("ka", "lo", "mi", "ru", "ze", "bo"), "nvtsd", ("ar", "ex"))]
SENTENCES = 25  # for each data set, beside its table of 100 cells
WRONG = 0.02


class Paper:
    """Each number has a line of its own, by which its truth is known."""

    def __init__(self) -> None:
        self.lines = ["\\begin{document}"]
        self.truths: dict[int, tuple[str, float, bool]] = {}  # its kind, its value and whether it is spoiled
        self._random = random.Random(0)

    def add_number(self, kind: str, value: float, before: str, after: str) -> None:
        is_wrong = self._random.random() < WRONG
        printed = value + self._random.choice((-0.03, 0.02, 0.004)) if is_wrong else value
        self.lines.append(f"{before}{printed:.3f}{after}")
        self.truths[len(self.lines)] = kind, value, is_wrong

    def add_section(self, dataset: str, scores: dict[tuple[str, str], float]) -> None:
        self.lines.append(f"\\section{{{dataset}}}")
        for model, measure in self._random.sample(sorted(scores), SENTENCES):
            sentence = f"On {dataset}, the {measure} of {model} is "
            self.add_number("prose", scores[model, measure], sentence, ".")
            self.lines.append("")
        self.lines.append(f"\\begin{{table}}\\caption{{Scores on {dataset}.}}\\begin{{tabular}}{{lrrrrr}}")
        self.lines.append(f"Model & {' & '.join(MEASURES)} \\\\ \\hline")
        for model in MODELS:
            self.lines.append(model)
            for measure in MEASURES:
                self.add_number("table", scores[model, measure], "& ", "")
            self.lines.append("\\\\")
        self.lines.append("\\end{tabular}\\end{table}")


def generate(folder: Path, megabytes: int) -> Paper:
    """Writes the paper, a file of results for each data set, and CSV files of 1 MB that it does not use."""
    draw, paper = random.Random(1).random, Paper()
    (folder / "results").mkdir()
    (folder / "traces").mkdir()
    for dataset in DATASETS:
        scores = {key: 0.5 + 0.45 * draw() for key in product(MODELS, MEASURES)}
        rows = [",".join([model, *(str(scores[model, measure]) for measure in MEASURES)]) for model in MODELS]
        (folder / f"results/{dataset}.csv").write_text("\n".join([f"model,{','.join(MEASURES)}", *rows]))
        paper.add_section(dataset, scores)
    (folder / "paper.tex").write_text("\n".join([*paper.lines, "\\end{document}"]))
    rows = [f"{step},{MODELS[step % 4]},{draw()},{draw()}\n" for step in range(30_000)]
    for part in range(megabytes):
        (folder / f"traces/part{part}.csv").write_text(
            "step,model,loss,norm\n" + "".join(rows[part:][:20_000])
        )
    return paper


def print_accuracy(paper: Paper, report: Path) -> None:
    counts: Counter[tuple[str, bool, str]] = Counter()
    for number in json.loads(report.read_text())["numbers"]:
        if number["line"] in paper.truths and "." in number["text"]:
            kind, value, is_wrong = paper.truths[number["line"]]
            is_decided = number["status"] in ("linked", "disagrees")
            is_astray = is_decided and abs(number["observed"] - value) > 1e-9
            counts[kind, is_wrong, "astray" if is_astray else number["status"]] += 1
    statuses = ("linked", "disagrees", "unsure", "none", "astray")
    table_header("Numbers", "Linked", "Disagree", "Unsure", "None", "Given another source")
    for kind, (is_wrong, name) in product(("table", "prose"), ((False, "right"), (True, "planted"))):
        table_row([f"{kind}, {name}", *(f"{counts[kind, is_wrong, status]:,}" for status in statuses)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=300, help="of files that the paper does not use")
    with tempfile.TemporaryDirectory() as name:
        folder, report = Path(name, "paper"), Path(name, "report.json")
        folder.mkdir()
        paper = generate(folder, parser.parse_args().megabytes)
        table_header("`audit draft`", "CPU time", "Peak memory")
        for label, options in (("`--format json`", ["-o", str(report)]), ("Writing the drafts", [])):
            timing = once([AUDIT, "draft", "paper.tex", *options], folder)
            if timing.code:
                raise SystemExit(timing.output)
            table_row([label, f"{timing.cpu:.1f} s", f"{timing.megabytes:.0f} MB"])
        print_accuracy(paper, report)


if __name__ == "__main__":
    main()
