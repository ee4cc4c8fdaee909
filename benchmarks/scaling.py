"""Every command on the paper, and on generated projects of about one, ten and a hundred times its size."""

from __future__ import annotations

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pypandoc
import typst

from benchmarks.timing import AUDIT, Timing, interleaved, once, table_header, table_row

CLAIMS = 400  # about the paper's
FACTORS = (1, 10, 100)
API = [sys.executable, "-c", "import auditor; auditor.check(auditor.load()).to_pandas()"]
Files = dict[str, str]


def _claims(bodies: list[str]) -> Files:
    lines = (f"  - {{id: c{i}, says: A result, {body}}}\n" for i, body in enumerate(bodies))
    return {"claims/all.yaml": "claims:\n" + "".join(lines)}


def _values(count: int) -> list[str]:
    generator = random.Random(count)
    return [f"{generator.uniform(1, 1000):.4f}" for _ in range(count)]


def small_artifacts(count: int) -> Files:
    values = _values(count)
    claims = [f"printed: {x}, source: {{artifact: runs/{i}.csv, column: x}}" for i, x in enumerate(values)]
    return _claims(claims) | {f"runs/{i}.csv": f"run,x\n{i},{x}\n" for i, x in enumerate(values)}


def wide_table(count: int) -> Files:
    values = _values(count)
    rows = [["run", *(f"x{i}" for i in range(count))], *([f"r{row}", *values] for row in range(10))]
    claims = [
        f"printed: {x}, source: {{artifact: t.csv, column: x{i}, where: {{run: r3}}}}"
        for i, x in enumerate(values)
    ]
    return _claims(claims) | {"t.csv": "".join(",".join(row) + "\n" for row in rows)}


def large_json(count: int) -> Files:
    values = _values(count)
    document = {f"run{i}": {"x": float(x), "history": list(range(30))} for i, x in enumerate(values)}
    claims = [f"printed: {x}, source: {{artifact: t.json, pointer: /run{i}/x}}" for i, x in enumerate(values)]
    return _claims(claims) | {"t.json": json.dumps(document)}


def range_filters(count: int) -> Files:
    source = "{{artifact: t.csv, column: x, where: {{step: {{ge: {}, lt: {}}}}}, reduce: mean}}"
    claims = [f"printed: {10 * i + 4.5}, source: {source.format(10 * i, 10 * i + 10)}" for i in range(count)]
    return _claims(claims) | {"t.csv": "step,x\n" + "".join(f"{i},{i}\n" for i in range(10 * count))}


def groups(count: int) -> Files:
    side = "{{column: {}, where: {{task: t{}}}, by: [model], reduce: mean}}"
    claims = [
        f"artifact: t.csv, holds: a < b, sources: {{a: {side.format('x', i)}, b: {side.format('y', i)}}}"
        for i in range(count)
    ]
    rows = "".join(f"t{i // 12},m{i % 4},{i},{i + 1}\n" for i in range(12 * count))
    return _claims(claims) | {"t.csv": "task,model,x,y\n" + rows}


def derived_chain(count: int) -> Files:
    chain = [f"""printed: {i}.0, value: 'printed("c{i - 1}") + 1'""" for i in range(1, count)]
    return _claims(["printed: 0.0, source: {artifact: t.json}", *chain]) | {"t.json": "0"}


def book(count: int) -> Files:
    values = _values(count)
    prose = "The measurement was repeated under the conditions that the previous chapter describes. "
    text = "".join(
        (f"\\section{{Part}}\\label{{s{i // 20}}}\n" if i % 20 == 0 else "")
        + f"{prose}The yield of plot p{i} is ${x}$ \\cite{{a}}.\n\n"
        for i, x in enumerate(values)
    )
    source = "{{artifact: t.csv, column: yield, where: {{plot: p{}}}}}"
    claims = [f"section: s{i // 20}, printed: {x}, source: {source.format(i)}" for i, x in enumerate(values)]
    table = "plot,yield\n" + "".join(f"p{i},{x}\n" for i, x in enumerate(values))
    return _claims(claims) | {"t.csv": table, "book.tex": text}


SHAPES: list[Callable[[int], Files]] = [
    small_artifacts,
    wide_table,
    large_json,
    range_filters,
    groups,
    derived_chain,
]


def commands(claim: str, manuscript: str | None) -> dict[str, list[str]]:
    arguments = {"run": ["run"], "run --all": ["run", "--all"], "check": ["check", claim]}
    arguments |= {
        f"run --format {kind}": ["run", "--format", kind]
        for kind in ("json", "markdown", "junit", "sarif", "html")
    }
    arguments |= {name: [name] for name in ("lock", "drift", "gate", "mutate")}
    if manuscript:
        arguments |= {
            "run --manuscript": ["run", "--manuscript", manuscript],
            "run --manuscript --format html": ["run", "--manuscript", manuscript, "--format", "html"],
            "coverage": ["coverage", manuscript],
            "fix": ["fix", "--manuscript", manuscript],
            "lint": ["lint", manuscript],
        }
    return {f"`{name}`": [AUDIT, *rest] for name, rest in arguments.items()} | {"Python API, to a table": API}


def written(folder: Path, files: Files) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def shown(timing: Timing) -> str:
    if timing.code:
        raise SystemExit(f"A timed command failed:\n{timing.output[-2000:]}")
    return f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


def as_word(text: str, path: Path) -> None:
    pypandoc.convert_text(text, "docx", "commonmark", outputfile=path)


def as_pdf(text: str, path: Path) -> None:
    path.write_bytes(typst.compile(text.encode()))


def marking(folder: Path, count: int, kind: str, convert: Callable[[str, Path], None]) -> str:
    """Writes a marked copy of a book in which every tenth number is a known error."""
    values = _values(count)
    claims = []
    for i, x in enumerate(values):
        known = ", scale: 2}, known: {kind: paper-error, why: halved" if i % 10 == 0 else ""
        claims.append(f"printed: {x}, source: {{artifact: t.json, pointer: /{i}{known}}}")
    written(folder, _claims(claims) | {"t.json": f"[{', '.join(values)}]"})
    convert(
        "".join(f"The yield of plot p{i} is {x} in all.\n\n" for i, x in enumerate(values)),
        folder / f"book.{kind}",
    )
    return shown(once([AUDIT, "run", "--manuscript", f"book.{kind}", "-o", f"review.{kind}"], folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manuscript", type=Path, help="a copy of the paper, to time coverage on it")
    given = parser.parse_args().manuscript
    manuscript = given.name if given else None
    sizes = [f"{CLAIMS * factor:,} claims" for factor in FACTORS]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run([AUDIT, "init", "--example", scratch / "paper"], check=True, stdout=subprocess.DEVNULL)
        if given:
            shutil.copy(given, scratch / "paper")
        on_paper = commands("scan.dephasing-threshold.n6", manuscript)
        books = [written(scratch / f"book{factor}", book(CLAIMS * factor)) for factor in FACTORS]
        table_header("Command", "The paper", *(f"A LaTeX book, {size}" for size in sizes))
        for label, command in commands("c7", "book.tex").items():
            paper = (
                shown(interleaved([on_paper[label]], scratch / "paper", 5)[0]) if label in on_paper else "-"
            )
            table_row([label, paper, *(shown(once(command, folder)) for folder in books)])
        for kind, convert in (("docx", as_word), ("pdf", as_pdf)):
            counts = [CLAIMS * factor for factor in FACTORS]
            timings = [marking(scratch / f"{kind}{count}", count, kind, convert) for count in counts]
            table_row([f"`run -o review.{kind}`, a tenth marked", "-", *timings])
        table_header("`audit run` on", *sizes)
        for shape in SHAPES:
            folders = (
                written(scratch / f"{shape.__name__}{factor}", shape(CLAIMS * factor)) for factor in FACTORS
            )
            table_row(
                [
                    shape.__name__.replace("_", " "),
                    *(shown(once([AUDIT, "run"], folder)) for folder in folders),
                ]
            )


if __name__ == "__main__":
    main()
