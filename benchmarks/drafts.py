"""How often `audit draft` puts the right source first, on the paper with its claims hidden."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

import auditor
from auditor.places.coverage import Number
from auditor.places.tying import cover
from auditor.project.model import Entry
from benchmarks.timing import AUDIT, table_header, table_row

Cell = tuple[str, str | None, tuple[int, ...]]  # artifact, column and rows
LEAST_DIGITS = 3


def sources_by_position(root: Path, manuscript: Path) -> dict[tuple[int, int, int], auditor.Result]:
    """The claim or draft of each number in the text."""
    project = auditor.load(root)
    results = {result.id: result for result in auditor.check(project).results}
    return {
        (*_position(number), part): results[owner.claim.id]
        for number in cover(project, manuscript, drafts=True).numbers
        for part, owner in enumerate(number.owners)
        if isinstance(owner, Entry)
    }


def _position(number: Number) -> tuple[int, int]:
    return number.mention.line, number.mention.start


def cell_of(result: auditor.Result | None, part: int = 0) -> Cell | None:
    selections = list(result.selections.values()) if result else []
    if not selections:
        return None
    selection = selections[min(part, len(selections) - 1)]
    return selection.table.name, selection.source.column, tuple(selection.rows)


def has_one_source(result: auditor.Result) -> bool:
    printed = result.claim.printed
    if not (printed and printed.form == "number" and result.claim.source and cell_of(result)):
        return False
    return len(printed.numbers[0].as_tuple().digits) >= LEAST_DIGITS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manuscript", type=Path, help="a copy of the paper")
    manuscript = parser.parse_args().manuscript.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "paper"
        subprocess.run([AUDIT, "init", "--example", root], check=True, stdout=subprocess.DEVNULL)
        truth = sources_by_position(root, manuscript)
        shutil.rmtree(root / "claims")
        subprocess.run([AUDIT, "draft", manuscript], cwd=root, check=True)
        drafts = sources_by_position(root, manuscript)
    # Each claim counts once, at the first place that prints it.
    first = {
        result.id: position
        for position, result in sorted(truth.items(), key=lambda item: item[0], reverse=True)
    }
    claims = {position: truth[position] for position in first.values() if has_one_source(truth[position])}
    right = {at for at, result in claims.items() if cell_of(drafts.get(at), at[2]) == cell_of(result)}
    verified = {at for at, result in claims.items() if result.verdict is auditor.Verdict.VERIFIED}
    single = {at for at, result in claims.items() if len(result.selections["source"].rows) == 1}
    table_header("Claims with three or more digits", "Claims", "Right source first", "Share")
    for name, members in {
        "One cell, which rounds to the number": verified & single,
        "One cell, whatever the verdict": single,
        "Several rows, whose reduction rounds to the number": verified - single,
    }.items():
        table_row([name, len(members), len(members & right), f"{len(members & right) / len(members):.0%}"])
    for at in sorted(verified - right):
        print(f"Missed {claims[at].id}, with the guess {cell_of(drafts.get(at), at[2])!s:.100}")


if __name__ == "__main__":
    main()
