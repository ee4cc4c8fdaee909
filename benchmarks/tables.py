"""One `table` claim over a large table, and quotes through a long text: checked, locked and fixed."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.scaling import Files, written
from benchmarks.timing import AUDIT, once, table_header, table_row

COLUMNS = 10
SIZES = (2_000, 20_000)


def _results(count: int, seed: int) -> list[list[str]]:
    generator = random.Random(seed)
    return [[f"{generator.uniform(1, 99):.2f}" for _ in range(COLUMNS)] for _ in range(count // COLUMNS)]


def _csv(results: list[list[str]]) -> str:
    rows = [["run", *(f"m{column}" for column in range(COLUMNS))]]
    rows += [[f"r{row}", *values] for row, values in enumerate(results)]
    return "".join(",".join(row) + "\n" for row in rows)


def _project(body: str, claims: str, count: int) -> Files:
    text = f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    return {
        "audit.yaml": "manuscript: paper.tex\n",
        "paper.tex": text,
        "claims/all.yaml": f"defaults: {{says: A result, artifact: t.csv}}\nclaims:\n{claims}",
        "t.csv": _csv(_results(count, seed=0)),
    }


def table(count: int) -> Files:
    rows = _csv(_results(count, seed=0)).replace(",", " & ").replace("\n", " \\\\\n")
    body = f"\\begin{{longtable}}{{l{'r' * COLUMNS}}}\\caption{{Runs}}\\\\\n{rows}\\end{{longtable}}"
    claim = "  - {id: t, source: {column: '{m}'}, table: {name: Runs, rows: run, columns: m}}\n"
    return _project(body, claim, count)


def quotes(count: int) -> Files:
    sentences, claims = [], []
    for row, values in enumerate(_results(count, seed=0)):
        for column, value in enumerate(values):
            sentences.append(f"In run r{row}, the measure m{column} came to ${value}$.\n\n")
            source = f"{{column: m{column}, where: {{run: r{row}}}}}"
            quote = f"r{row}, the measure m{column} came to {{}}"
            claims.append(f"  - {{id: c{row}-{column}, quote: '{quote}', source: {source}}}\n")
    return _project("".join(sentences), "".join(claims), count)


def timed(folder: Path, *arguments: str) -> str:
    timing = once([AUDIT, *arguments], folder)
    if timing.code:
        raise SystemExit(f"audit {arguments[0]} failed:\n{timing.output[-2000:]}")
    return f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


def main() -> None:
    shapes: list[Callable[[int], Files]] = [table, quotes]
    table_header("Numbers", "`run`", "`lock`", "`fix --write`, with every number changed")
    for shape in shapes:
        for count in SIZES:
            with tempfile.TemporaryDirectory() as name:
                folder = written(Path(name), shape(count))
                times = [timed(folder, "run"), timed(folder, "lock")]
                (folder / "t.csv").write_text(_csv(_results(count, seed=1)))
                times.append(timed(folder, "fix", "--write"))
                timed(folder, "run")  # which must pass again
                table_row([f"{count:,} in {'one table' if shape is table else 'quotes'}", *times])


if __name__ == "__main__":
    main()
