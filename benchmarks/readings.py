"""Compares the numbers read from papers' sources with those read from their PDFs.

The list has a line for each paper: its source, its PDF and the name of its group. Paths start at the list's
folder.
"""

from __future__ import annotations

import argparse
import os
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

from auditor.manuscript import mentions
from auditor.manuscript.mentions import Mention
from auditor.manuscript.readers import read_file
from benchmarks.timing import AUDIT, interleaved, table_header, table_row

_REPEATS = 5

Reading = dict[Decimal, list[Mention]]


def decimals_and_powers(root: Path, name: str) -> Reading:
    """Each number with a decimal point or a power of ten, by its signed value."""
    reading: Reading = defaultdict(list)
    for mention in mentions.find(read_file(root / name, name, root)):
        for part in mention.parts:
            has_point = "." in mention.block.text[slice(*part.digits)]
            if (has_point or part.exponent) and not mention.incidental:
                for value in part.printed.numbers:
                    reading[value].append(mention)
    return reading


def counts(reading: Reading) -> Counter[Decimal]:
    """How often each value was read."""
    return Counter({value: len(found) for value, found in reading.items()})


def _surroundings(mention: Mention) -> str:
    return mention.block.text[max(0, mention.start - 30) : mention.end + 15]


def show_surplus(label: str, reading: Reading, other: Reading) -> None:
    """Prints each value that one reading has more often, with the likeliest of its places."""
    for value, surplus in (counts(reading) - counts(other)).items():
        shared = {word for mention in other.get(value, ()) for word in _surroundings(mention).split()}
        odd = min(reading[value], key=lambda found: len(shared.intersection(_surroundings(found).split())))
        print(f"  {label} {value} ×{surplus}, {odd.place}: {_surroundings(odd)}")


def main() -> None:
    """Prints the share of each paper and of each group, and times the PDFs if asked."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--group", help="only the papers of this group")
    parser.add_argument("--differences", action="store_true", help="list the numbers that one side lacks")
    parser.add_argument("--time", action="store_true", help="time `audit coverage` on each PDF")
    options = parser.parse_args()
    root = options.list.resolve().parent
    papers = [line.split() for line in options.list.read_text().splitlines() if line and line[0] != "#"]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    table_header("Paper", "Group", "In both", "Only in the source", "Only in the PDF", "Shared")
    for source, pdf, group in (paper for paper in papers if options.group in (None, paper[2])):
        typed, printed = decimals_and_powers(root, source), decimals_and_powers(root, pdf)
        first, second = counts(typed), counts(printed)
        tally = Counter(
            both=(first & second).total(), source=(first - second).total(), pdf=(second - first).total()
        )
        totals[group].update(tally)
        _row(source, group, tally)
        if options.differences:
            show_surplus("source", typed, printed)
            show_surplus("PDF", printed, typed)
        if options.time:
            _time(root, pdf)
    for group, tally in totals.items():
        _row("All", group, tally)


def _time(root: Path, pdf: str) -> None:
    before = os.times()
    (timing,) = interleaved([[AUDIT, "coverage", pdf, "--format", "json"]], root, _REPEATS)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"  {timing.seconds:.2f} s, {used / _REPEATS:.2f} s of CPU, {timing.megabytes:.0f} MB")


def _row(name: str, group: str, tally: Counter[str]) -> None:
    share = tally["both"] / max(1, tally.total())
    table_row([name, group, tally["both"], tally["source"], tally["pdf"], f"{share:.1%}"])


if __name__ == "__main__":
    main()
